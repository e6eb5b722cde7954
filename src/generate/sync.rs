//! The one comparison of a plan with the disk, which `generate` acts on and `--check` reports.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::plan::{Plan, PlannedFile};
use crate::base::error::{Result, bail};
use crate::base::limits;
use crate::base::paths::Slashed;
use crate::base::source::Sources;
use crate::base::text::with_lf;
use crate::disk::ledger::{self, Ledger};
use crate::disk::{self, Transaction};
use crate::model::manifest::is_kept;

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Missing,
    Stale,
    /// The file differs from the output, and spvreg did not write it.
    Foreign,
    LeftOver,
}

#[derive(Clone)]
pub struct Difference<'a> {
    pub path: PathBuf,
    pub state: State,
    #[cfg(feature = "cli")]
    pub old: Vec<u8>,
    pub new: Cow<'a, str>,
}

pub struct Survey<'a> {
    pub differences: Vec<Difference<'a>>,
    pub fresh: usize,
    /// The user's own files that stay in place of an output.
    pub yielded: Vec<PathBuf>,

    /// The output folder holds the registry itself. Its grammars are inputs, and so do not get the
    /// overlays' entries.
    pub lacks_overlays: bool,
    out: &'a Path,
    before: Option<Ledger>,
    after: Ledger,
}

impl<'a> Survey<'a> {
    pub fn new(plan: &'a Plan, sources: &Sources) -> Result<Self> {
        let out = &plan.request.out;
        let before = ledger::read(out)?;
        let mut survey = Self {
            differences: Vec::new(),
            fresh: 0,
            yielded: Vec::new(),

            lacks_overlays: false,
            out,
            after: before.clone().unwrap_or_default(),
            before,
        };
        let inputs: HashSet<_> = sources.paths().map(|it| disk::real_path(it)).collect();
        let is_input = |path: &Path| disk::exists(path) && inputs.contains(&disk::real_path(path));
        survey.planned_files(plan, sources, is_input)?;
        survey.left_over_files(plan, is_input)?;
        Ok(survey)
    }

    fn planned_files(
        &mut self,
        plan: &'a Plan,
        sources: &Sources,
        is_input: impl Fn(&Path) -> bool,
    ) -> Result<()> {
        let out = self.out;
        let own_source = |file: &PlannedFile| {
            let source = &sources[file.source?];
            disk::is_same_file(source.path.as_ref()?, &out.join(&file.path)).then_some(source)
        };
        // Where the output folder holds the registry, each copy is its own source and is left alone.
        let copies = plan.files.iter().filter(|file| file.source.is_some());
        let is_in_place = copies.clone().next().is_some()
            && copies.clone().all(|file| own_source(file).is_some());
        for file in &plan.files {
            if let Some(source) = own_source(file) {
                let is_same = with_lf(&source.text) == file.text;
                self.lacks_overlays |= is_in_place && !is_same;
                if is_same || is_in_place {
                    continue;
                }
            }
            let listed = self.after.0.insert(file.path.clone(), file.target.clone());
            let is_listed = listed.is_some();
            let path = out.join(&file.path);
            let old = disk::read_bytes(&path, limits::FILE_BYTES)?;
            let state = match old {
                None => State::Missing,
                // Line ends do not count, since git may check a file out with CRLF on Windows.
                Some(old) if str::from_utf8(&old).is_ok_and(|old| with_lf(old) == file.text) => {
                    self.fresh += 1;
                    continue;
                }
                Some(_) if is_input(&path) => bail!(
                    "the output {} would replace an input; choose another --out",
                    path.slashed()
                ),
                // In an adopted tree, the owner may have restored their file since spvreg wrote it.
                Some(_) if file.output.yields && (!is_listed || is_in_place) => {
                    self.after.0.remove(&file.path);
                    self.yielded.push(path);
                    continue;
                }
                Some(_) if is_listed => State::Stale,
                Some(_) => State::Foreign,
            };
            self.differences.push(Difference {
                path,
                state,
                #[cfg(feature = "cli")]
                old: old.unwrap_or_default(),
                new: Cow::from(&file.text),
            });
        }
        Ok(())
    }

    /// Goes through what the ledger lists and the plan does not write.
    fn left_over_files(&mut self, plan: &Plan, is_input: impl Fn(&Path) -> bool) -> Result<()> {
        let planned: HashSet<&str> = plan.files.iter().map(|file| file.path.as_str()).collect();
        let request = &plan.request;
        for (name, target) in self.before.iter().flat_map(|ledger| &ledger.0) {
            let is_requested = request.targets.contains(target);
            if planned.contains(name.as_str()) || (request.is_partial && !is_requested) {
                continue;
            }
            let path = self.out.join(name);
            let is_released =
                is_kept(&request.kept, name) || is_input(&path) || disk::is_folder(&path);
            if !is_released && disk::exists(&path) {
                if plan.others.iter().any(|other| other.path == *name) {
                    continue;
                } else if !disk::is_within(&path, self.out) {
                    bail!(
                        "{} is left over, but a link leads its folder out of {}; delete the file, or its line in {}",
                        path.slashed(),
                        self.out.slashed(),
                        ledger::FILE_NAME
                    );
                }
                self.differences.push(Difference {
                    #[cfg(feature = "cli")]
                    old: disk::read_bytes(&path, limits::FILE_BYTES)?.unwrap_or_default(),
                    path,
                    state: State::LeftOver,
                    new: "".into(),
                });
            }
            self.after.0.remove(name);
        }
        Ok(())
    }

    pub fn in_state(&self, state: State) -> impl Iterator<Item = &Difference<'a>> {
        self.differences.iter().filter(move |it| it.state == state)
    }

    /// What `spvreg generate` needs after it to mend every difference.
    #[cfg(feature = "cli")]
    pub fn force_flag(&self) -> &'static str {
        self.in_state(State::Foreign)
            .next()
            .map_or("", |_| " --force")
    }

    /// Every file that `apply` would change, with the ledger last.
    #[cfg(feature = "cli")]
    pub fn stale(&self) -> Vec<Difference<'a>> {
        let ledger = (self.before.as_ref() != Some(&self.after)).then(|| Difference {
            path: self.out.join(ledger::FILE_NAME),
            state: match self.before {
                Some(_) => State::Stale,
                None => State::Missing,
            },
            old: self
                .before
                .as_ref()
                .map(Ledger::text)
                .unwrap_or_default()
                .into(),
            new: self.after.text().into(),
        });
        self.differences.iter().cloned().chain(ledger).collect()
    }

    /// Wherever this is cut short, the ledger lists all that is ours, so the next run can finish.
    pub fn apply(&self, mut transaction: Transaction) -> Result<()> {
        let ledger_path = self.out.join(ledger::FILE_NAME);
        let mut both = self.before.clone().unwrap_or_default();
        both.0.extend(self.after.0.clone());
        transaction.sweep_beside(&ledger_path);
        for name in both.0.keys() {
            transaction.sweep_beside(&self.out.join(name));
        }
        if self.before.as_ref() != Some(&both) {
            transaction.stage(&ledger_path, &both.text())?;
        }
        for write in self
            .differences
            .iter()
            .filter(|it| it.state != State::LeftOver)
        {
            transaction.stage(&write.path, &write.new)?;
        }
        // Removals go first: where case is not told apart, an old name may be a new file's too.
        for removal in self.in_state(State::LeftOver) {
            transaction.remove(&removal.path)?;
        }
        transaction.commit()?;
        if both != self.after {
            transaction.stage(&ledger_path, &self.after.text())?;
            transaction.commit()?;
        }
        Ok(())
    }
}
