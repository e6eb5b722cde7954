//! Holds the generated files against the registry, as `generate --check` does.

use std::path::Path;

use super::Review;
use crate::base::error::Result;
use crate::base::source::Sources;
use crate::base::text::{count, join};
use crate::check::Verdict;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::STALE_OUTPUT;
use crate::disk;
use crate::generate::{Plan, State, Survey, Targets};

const MOST_NAMED: usize = 8;

pub fn compare(review: &mut Review, verdict: Verdict, sources: &mut Sources) -> Result<()> {
    let input = verdict.registry().input.clone();
    let Some(out) = &input.defaults.out else {
        review
            .not_compared
            .push("the outputs, as this tree is not adopted".into());
        return Ok(());
    };
    let Some(registry) = verdict.into_checked() else {
        review
            .not_compared
            .push("the outputs, as the registry has errors".into());
        return Ok(());
    };
    let templates = disk::load_templates(input.defaults.templates.as_deref(), sources)?;
    let read = sources.clone();
    let refuse = |review: &mut Review, finding| {
        review.findings.push(finding);
        review
            .not_compared
            .push("the outputs, as a template has an error".into());
        Ok(())
    };
    let targets = match Targets::read(&read, &templates) {
        Ok(targets) => targets,
        Err(finding) => return refuse(review, finding),
    };
    let request = targets.request(&input, out, &[], false)?;
    let plan = match Plan::new(&registry, &targets, &request) {
        Ok(plan) => plan,
        Err(finding) => return refuse(review, finding),
    };
    let survey = Survey::new(&plan, out, &read)?;
    review.findings.extend(stale(&survey, sources));
    for file in &survey.unowned {
        let file_id = disk::add_source(&out.join(&file.path), Vec::new(), sources);
        review
            .findings
            .push(STALE_OUTPUT.at(sources[file_id].char_at(0), file.to_string()));
    }
    Ok(())
}

/// One command mends them all, so they are one finding. It points at the first line that differs.
fn stale(survey: &Survey, sources: &mut Sources) -> Option<Finding> {
    let ledger = survey.ledger_change();
    let differences = survey.differences.iter();
    let mut files: Vec<(&Path, &[u8], &str)> = differences
        .map(|it| (it.path.as_path(), it.old.as_slice(), it.new))
        .collect();
    if let Some((path, old, new)) = &ledger {
        files.push((path, old.as_deref().unwrap_or_default().as_bytes(), new));
    }
    let &(path, old, new) = files.first()?;
    let names = join(
        files
            .iter()
            .take(MOST_NAMED)
            .map(|(path, ..)| disk::shown(path)),
        ", ",
    );
    let more = if files.len() > MOST_NAMED {
        ", ..."
    } else {
        ""
    };
    let message = format!(
        "{} out of date: {names}{more}",
        count(files.len(), "generated file")
    );
    let file = disk::add_source(path, old.to_vec(), sources);
    let source = &sources[file];
    let same = source
        .text
        .lines()
        .zip(new.lines())
        .take_while(|(old, new)| old == new);
    let offset = source.line_start(same.count() + 1);
    let is_forced = survey
        .differences
        .iter()
        .any(|it| it.state == State::Foreign);
    let force = if is_forced { " --force" } else { "" };
    let finding = STALE_OUTPUT.at(source.char_at(offset), message);
    Some(finding.help(format!(
        "run `spvreg generate{force}`, and commit the result"
    )))
}
