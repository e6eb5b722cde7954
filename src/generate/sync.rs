//! The one comparison of a plan with the disk, which `generate` acts on and `--check` reports.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::plan::{Plan, PlannedFile};
use crate::base::error::{Result, bail};
use crate::base::source::Sources;
use crate::base::{limits, parallel};
use crate::disk::ledger::{self, Ledger};
use crate::disk::{self, Transaction};

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Missing,
    Stale,
    /// It differs, and we did not write it.
    Foreign,
    LeftOver,
}

pub struct Difference<'a> {
    pub path: PathBuf,
    pub state: State,
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only the command prints it")
    )]
    pub old: Vec<u8>,
    pub new: &'a str,
}

pub struct Survey<'a> {
    pub differences: Vec<Difference<'a>>,
    pub fresh: usize,
    /// The output folder holds the registry, whose own files are left as they are.
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only the command prints it")
    )]
    pub is_in_place: bool,
    out: &'a Path,
    before: Option<Ledger>,
    after: Ledger,
}

impl<'a> Survey<'a> {
    pub fn new(plan: &'a Plan, out: &'a Path, sources: &Sources) -> Result<Self> {
        let before = read_ledger(out)?;
        let known = before.clone().unwrap_or_default();
        let inputs = LazyCell::new(|| {
            sources
                .paths()
                .map(|path| disk::real_path(path))
                .collect::<HashSet<_>>()
        });
        let is_input = |path: &Path| disk::exists(path) && inputs.contains(&disk::real_path(path));
        // One copy tells for all: in place, each of them is its own source.
        let is_in_place = plan
            .files
            .iter()
            .rfind(|file| file.path.ends_with(crate::model::input::CORE_FILE))
            .is_some_and(|file| is_input(&out.join(&file.path)));
        let mut survey = Self {
            differences: Vec::new(),
            fresh: 0,
            is_in_place,
            out,
            before,
            after: known.clone(),
        };

        let wanted: Vec<&PlannedFile> = plan
            .files
            .iter()
            .filter(|file| !(file.is_copy && is_in_place))
            .collect();
        let is_fresh = parallel::map(&wanted, |file| {
            disk::holds(&out.join(&file.path), file.text.as_bytes())
        });
        for (file, is_fresh) in wanted.into_iter().zip(is_fresh) {
            survey
                .after
                .0
                .insert(file.path.clone(), file.target.to_owned());
            if is_fresh {
                survey.fresh += 1;
                continue;
            }
            let path = out.join(&file.path);
            let old = disk::read_bytes(&path, limits::FILE_BYTES)?;
            let state = match old {
                None => State::Missing,
                Some(_) if is_input(&path) => {
                    bail!(
                        "the output {} would replace an input; choose another --out",
                        path.display()
                    )
                }
                Some(_) if known.0.contains_key(&file.path) => State::Stale,
                Some(_) => State::Foreign,
            };
            survey.differences.push(Difference {
                path,
                state,
                old: old.unwrap_or_default(),
                new: &file.text,
            });
        }

        let planned: HashSet<&str> = plan
            .files
            .iter()
            .map(|file| file.path.as_str())
            .chain(plan.other_paths.iter().map(|path| path.as_str()))
            .collect();
        let is_requested = |target: &str| {
            plan.request.targets.contains(&target)
                || !(plan.request.is_partial || plan.known_targets.contains(&target))
        };
        for (name, _) in known
            .0
            .iter()
            .filter(|(name, target)| is_requested(target) && !planned.contains(name.as_str()))
        {
            survey.after.0.remove(name);
            let path = out.join(name);
            if !is_input(&path) && !disk::is_folder(&path) {
                let old = disk::read_bytes(&path, limits::FILE_BYTES)?;
                survey.differences.extend(old.map(|old| Difference {
                    path,
                    state: State::LeftOver,
                    old,
                    new: "",
                }));
            }
        }
        Ok(survey)
    }

    /// The ledger's path, and its text before and after, if it has to change.
    #[cfg(feature = "cli")]
    pub fn ledger_change(&self) -> Option<(PathBuf, Option<String>, String)> {
        (self.before.as_ref() != Some(&self.after)).then(|| {
            (
                self.out.join(ledger::FILE_NAME),
                self.before.as_ref().map(Ledger::text),
                self.after.text(),
            )
        })
    }

    /// Wherever this is cut short, the ledger lists all that is ours, so the next run can finish.
    pub fn apply(&self, mut transaction: Transaction) -> Result<()> {
        let ledger_path = self.out.join(ledger::FILE_NAME);
        let mut both = self.before.clone().unwrap_or_default();
        both.0.extend(self.after.0.clone());
        for name in both
            .0
            .keys()
            .map(|name| name.as_str())
            .chain([ledger::FILE_NAME])
        {
            transaction.sweep_beside(&self.out.join(name));
        }
        if self.before.as_ref() != Some(&both) {
            transaction.stage(&[(&ledger_path, both.text().as_bytes())])?;
        }
        let (removals, writes): (Vec<&Difference>, Vec<&Difference>) = self
            .differences
            .iter()
            .partition(|difference| difference.state == State::LeftOver);
        transaction.stage(
            &writes
                .iter()
                .map(|write| (write.path.as_path(), write.new.as_bytes()))
                .collect::<Vec<_>>(),
        )?;
        // Removals go first: where case is not told apart, an old name may be a new file's too.
        removals
            .into_iter()
            .try_for_each(|difference| transaction.remove(&difference.path))?;
        transaction.commit()?;
        if both != self.after {
            transaction.stage(&[(&ledger_path, self.after.text().as_bytes())])?;
            transaction.commit()?;
        }
        Ok(())
    }
}

fn read_ledger(out: &Path) -> Result<Option<Ledger>> {
    let path = out.join(ledger::FILE_NAME);
    let Some(bytes) = disk::read_bytes(&path, limits::FILE_BYTES)? else {
        return Ok(None);
    };
    match Ledger::parse(&String::from_utf8_lossy(&bytes)) {
        Ok(ledger) => Ok(Some(ledger)),
        Err(line) => bail!(
            "{}:{line}: this is not a target and a path inside the output folder; mend or delete the line",
            path.display()
        ),
    }
}
