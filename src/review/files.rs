//! Edits to the inputs that are plain text: the user's templates, and the files that are kept by
//! hand where spvreg could generate them.

use std::collections::BTreeSet;
use std::path::Path;

use similar::{ChangeTag, TextDiff};

use super::edit::edit;
use super::{Review, Side};
use crate::base::error::Result;
use crate::base::source::Sources;
use crate::base::text::{is_identifier, join};
use crate::diagnostic::{Finding, Scope};
use crate::disk::{self, ledger};
use crate::generate::Plan;
use crate::json::merge_conflict;
use crate::model::registry::Registry;
use crate::model::reservations;

/// Which changes to a file pass by themselves.
#[derive(Clone, Copy, PartialEq)]
enum Allowed {
    Nothing,
    NewLines,
    /// `check` compares the names and values of a kept header's enumerators with the grammar.
    NewEnumerators,
}

/// `grown` has the names of the headers whose sets gain something in this change.
pub fn edits(
    review: &mut Review,
    sides: [Side; 2],
    plan: Option<&Plan>,
    grown: &BTreeSet<&str>,
    sources: &mut Sources,
) -> Result<Vec<Finding>> {
    let mut files = Files {
        review,
        sides,
        sources,
        edits: Vec::new(),
    };
    files.templates()?;
    if let Some(plan) = plan {
        files.kept(plan, grown)?;
    }
    Ok(files.edits)
}

/// Compares files of the base with those of the working tree.
struct Files<'a> {
    review: &'a mut Review,
    sides: [Side<'a>; 2],
    sources: &'a mut Sources,
    edits: Vec<Finding>,
}

impl Files<'_> {
    fn templates(&mut self) -> Result<()> {
        let folders = self
            .sides
            .map(|side| side.registry().input.defaults.templates.as_deref());
        let mut names = BTreeSet::new();
        for (side, folder) in self.sides.iter().zip(folders) {
            let Some(folder) = folder else { continue };
            if !side.location.knows(folder) {
                self.review.lacks_old_state(folder);
                return Ok(());
            }
            names.extend(side.location.template_names(folder)?);
        }
        for name in names {
            self.compare(folders, &name, Allowed::Nothing)?;
        }
        Ok(())
    }

    fn kept(&mut self, plan: &Plan, grown: &BTreeSet<&str>) -> Result<()> {
        let (base, [old, new]) = (self.sides[0].location, self.sides.map(Side::registry));
        // A tree that this change adopts has no output folder yet.
        let old_out = old.input.defaults.out.as_deref();
        let folders = [old_out.unwrap_or(&base.manifest_folder), &plan.request.out];
        if !base.knows(folders[0]) {
            self.review.lacks_old_state(folders[0]);
            return Ok(());
        }
        let kept = |side: &Registry| side.input.kept.paths.clone();
        let mut names = BTreeSet::from_iter([kept(old), kept(new)].concat());
        names.extend(plan.others.iter().map(|file| file.path.clone()));
        // An output that was asked for once stays in use only through its line in this list.
        names.insert(ledger::FILE_NAME.to_owned());
        names.retain(|name| {
            let is_input =
                name.ends_with(".grammar.json") || name.ends_with(reservations::FILE_NAME);
            !is_input && plan.files.iter().all(|file| file.path != *name)
        });

        for name in names {
            let allowed = match name.strip_prefix(&new.current().output_folder()) {
                Some(header) if grown.contains(header) => Allowed::NewEnumerators,
                _ if name.starts_with("include/") || name.starts_with("LICENSE") => {
                    Allowed::Nothing
                }
                _ => Allowed::NewLines,
            };
            self.compare(folders.map(Some), &name, allowed)?;
        }
        Ok(())
    }

    fn compare(&mut self, folders: [Option<&Path>; 2], name: &str, allowed: Allowed) -> Result<()> {
        let paths = folders.map(|folder| folder.map(|folder| folder.join(name)));
        let read = |side: usize| match &paths[side] {
            Some(path) => self.sides[side].location.text(path),
            None => Ok(None),
        };
        let (old, new) = (read(0)?, read(1)?);
        self.review.has_differences |= old != new;
        // An empty file counts as one blank line, so that its loss is a difference too.
        let [old, new] =
            [old, new].map(|text| text.map_or(String::new(), |it| format!("{}\n", it.trim_end())));
        let Some(path) = paths.iter().flatten().next_back().filter(|_| old != new) else {
            return Ok(());
        };
        let file = disk::add_source(path, new.clone().into(), self.sources);
        let source = &self.sources[file];
        let diff = TextDiff::from_lines(&old, &new);
        let lines = |tag| {
            let changes = diff.iter_all_changes().filter(|change| change.tag() == tag);
            Vec::from_iter(changes.map(|change| change.value().trim()))
        };
        let (removed, added) = (lines(ChangeTag::Delete), lines(ChangeTag::Insert));
        let passes = match allowed {
            Allowed::Nothing => false,
            Allowed::NewLines => removed.is_empty() && merge_conflict(source).is_none(),
            Allowed::NewEnumerators => only_adds_enumerators(&removed, &added),
        };
        if passes {
            return Ok(());
        }

        let texts = [removed, added]
            .map(|lines| (!lines.is_empty()).then(|| format!("`{}`", join(lines, " "))));
        let what = format!("text in {}", disk::shown(path));
        let entry = Scope::default().other(name);
        let finding = edit(source.first_difference(&old), entry, &what, texts);
        // Without line numbers, so that a merge which moves the lines keeps the fingerprint.
        let patch = diff.unified_diff().context_radius(1).to_string();
        let patch = join(patch.lines().filter(|line| !line.starts_with("@@")), "\n");
        self.edits.push(finding.values([String::new(), patch]));
        Ok(())
    }
}

/// A line may also get another number, as the line with the set's revision does.
fn only_adds_enumerators(removed: &[&str], added: &[&str]) -> bool {
    let without_numbers = |line: &&str| line.replace(|c: char| c.is_ascii_digit() || c == ',', "");
    let renumbered = BTreeSet::from_iter(removed.iter().map(without_numbers));
    let is_part_of_an_enum = |line: &str| match Vec::from_iter(line.split_whitespace())[..] {
        [] | ["};"] => true,
        ["enum", name, "{"] => is_identifier(name),
        [name, "=", value] => {
            is_identifier(name) && value.starts_with(|c: char| c.is_ascii_digit())
        }
        _ => false,
    };
    let is_a_constant = |line: &&str| line.contains(" = ");
    removed.iter().all(is_a_constant)
        && renumbered.is_subset(&added.iter().map(without_numbers).collect())
        && added
            .iter()
            .all(|line| is_part_of_an_enum(line) || renumbered.contains(&without_numbers(line)))
}
