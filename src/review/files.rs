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
    /// `check` holds their names and values against the grammar.
    NewEnumerators,
}

pub fn templates(
    review: &mut Review,
    sides: [Side; 2],
    sources: &mut Sources,
) -> Result<Vec<Finding>> {
    let folders = sides.map(|side| side.registry().input.defaults.templates.as_deref());
    let mut names = BTreeSet::new();
    for (side, folder) in sides.iter().zip(folders) {
        match folder {
            Some(folder) if !side.location.knows(folder) => {
                review.lacks_old_state(folder);
                return Ok(Vec::new());
            }
            Some(folder) => names.extend(side.location.template_names(folder)?),
            None => {}
        }
    }
    let mut findings = Vec::new();
    for name in names {
        findings.extend(compare(
            review,
            sides,
            folders,
            &name,
            Allowed::Nothing,
            sources,
        )?);
    }
    Ok(findings)
}

/// `grown` has the names of the headers whose sets gain something in this change.
pub fn kept(
    review: &mut Review,
    sides: [Side; 2],
    plan: &Plan,
    grown: &BTreeSet<&str>,
    sources: &mut Sources,
) -> Result<Vec<Finding>> {
    let [old, new] = sides.map(Side::registry);
    // A tree that this change adopts has no output folder yet.
    let old_out = old.input.defaults.out.as_deref();
    let folders = [
        old_out.unwrap_or(&sides[0].location.manifest_folder),
        &plan.request.out,
    ];
    if !sides[0].location.knows(folders[0]) {
        review.lacks_old_state(folders[0]);
        return Ok(Vec::new());
    }
    let kept = |side: &Registry| side.input.kept.paths.clone();
    let mut names = BTreeSet::from_iter([kept(old), kept(new)].concat());
    names.extend(plan.other_paths.iter().cloned());
    // A line of this list is all that keeps an output that was asked for once.
    names.insert(ledger::FILE_NAME.to_owned());
    names.retain(|name| {
        let is_input = name.ends_with(".grammar.json") || name.ends_with(reservations::FILE_NAME);
        !is_input && plan.files.iter().all(|file| file.path != *name)
    });

    let mut findings = Vec::new();
    for name in names {
        let header = name.strip_prefix(&format!("include/spirv/{}/", new.current().name));
        let allowed = match header {
            Some(header) if grown.contains(header) => Allowed::NewEnumerators,
            _ if name.starts_with("include/") || name.starts_with("LICENSE") => Allowed::Nothing,
            _ => Allowed::NewLines,
        };
        findings.extend(compare(
            review,
            sides,
            folders.map(Some),
            &name,
            allowed,
            sources,
        )?);
    }
    Ok(findings)
}

fn compare(
    review: &mut Review,
    sides: [Side; 2],
    folders: [Option<&Path>; 2],
    name: &str,
    allowed: Allowed,
    sources: &mut Sources,
) -> Result<Option<Finding>> {
    let paths = folders.map(|folder| folder.map(|folder| folder.join(name)));
    let read = |side: Side, path: &Option<_>| {
        path.as_deref()
            .map_or(Ok(None), |path| side.location.text(path))
    };
    let (old, new) = (read(sides[0], &paths[0])?, read(sides[1], &paths[1])?);
    review.has_differences |= old != new;
    // An empty file counts as one blank line, so that its loss is a difference too.
    let [old, new] =
        [old, new].map(|text| text.map_or(String::new(), |it| format!("{}\n", it.trim_end())));
    if old == new {
        return Ok(None);
    }
    let path = paths
        .iter()
        .flatten()
        .next_back()
        .expect("a side has the file");
    let file = disk::add_source(path, new.clone().into(), sources);
    let diff = TextDiff::from_lines(&old, &new);
    let lines = |tag| {
        let changes = diff.iter_all_changes().filter(|change| change.tag() == tag);
        Vec::from_iter(changes.map(|change| change.value().trim()))
    };
    let (removed, added) = (lines(ChangeTag::Delete), lines(ChangeTag::Insert));
    let passes = match allowed {
        Allowed::Nothing => false,
        Allowed::NewLines => removed.is_empty() && merge_conflict(&sources[file]).is_none(),
        Allowed::NewEnumerators => only_adds_enumerators(&removed, &added),
    };
    if passes {
        return Ok(None);
    }

    let equal = diff
        .iter_all_changes()
        .take_while(|it| it.tag() == ChangeTag::Equal);
    let span = sources[file].char_at(sources[file].line_start(equal.count() + 1));
    let texts = [removed, added]
        .map(|lines| (!lines.is_empty()).then(|| format!("`{}`", join(lines, " "))));
    let what = format!("text in {}", disk::shown(path));
    let entry = Scope::default().other(name);
    let mut finding = edit(span, entry, &what, texts.each_ref().map(Option::as_deref));
    // Without line numbers, so that a merge which moves the lines keeps the fingerprint.
    let patch = diff.unified_diff().context_radius(1).to_string();
    let patch = join(patch.lines().filter(|line| !line.starts_with("@@")), "\n");
    finding.detail.values = Some([String::new(), patch]);
    Ok(Some(finding))
}

/// A line may also get another number, as the one with the set's revision does.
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
