//! Holds the generated files against the registry, as `generate --check` does.

use super::Review;
use crate::base::error::Result;
use crate::base::source::Sources;
use crate::base::text::{count, some_of};
use crate::check::Verdict;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::STALE_OUTPUT;
use crate::disk::{self, Base, ledger};
use crate::generate;
use crate::generate::{Difference, Options, Plan, Survey};

const MOST_NAMED: usize = 8;

/// Returns the plan, if there is one.
pub fn compare(
    review: &mut Review,
    base: &Base,
    verdict: &Verdict,
    sources: &mut Sources,
) -> Result<Option<Plan>> {
    let Some(out) = &verdict.registry().input.defaults.out else {
        review.leaves_out("the outputs, as this tree is not adopted");
        return Ok(None);
    };
    let options = Options {
        out: out.clone(),
        ..Options::default()
    };
    let (plan, findings) = generate::plan(verdict, &options, sources)?;
    review
        .findings
        .extend(findings.into_iter().map(Finding::failing));
    let Some(plan) = plan else {
        let cause = if verdict.has_errors() {
            "the registry has errors"
        } else {
            "a template has an error"
        };
        review.leaves_out(format!("the outputs, as {cause}"));
        return Ok(None);
    };
    let survey = Survey::new(&plan, sources)?;
    review.findings.extend(stale(&survey, sources));
    for (path, message) in plan.unowned() {
        let file = disk::add_source(&out.join(path), Vec::new(), sources);
        let finding = STALE_OUTPUT.at(sources[file].head(), message);
        review.findings.push(finding);
    }
    review.findings.extend(ignored(base, &plan, verdict)?);
    Ok(Some(plan))
}

/// A finding for the inputs and outputs that git ignores: the review would pass on them, and the
/// commit would lack them. A project may ignore its whole output folder, list of outputs and all.
fn ignored(base: &Base, plan: &Plan, verdict: &Verdict) -> Result<Option<Finding>> {
    let (registry, out) = (verdict.registry(), &plan.request.out);
    let inputs = registry.input.layers().flat_map(|layer| layer.files());
    let mut files = Vec::from_iter(inputs.filter_map(|file| registry.sources[file].path.clone()));
    let outputs = Vec::from_iter(plan.files.iter().map(|file| out.join(&file.path)));
    let ledger = [out.join(ledger::FILE_NAME)];
    if base.ignored(&ledger)?.is_empty() || base.ignored(&outputs)?.len() < outputs.len() {
        files.extend(outputs.into_iter().chain(ledger));
    }
    let ignored = base.ignored(&files)?;
    let message = format!("git ignores {}", some_of(&ignored, MOST_NAMED));
    let finding = STALE_OUTPUT.at(registry.manifest_head(), message);
    let help = "correct the ignore file, or run `git add --force`";
    Ok((!ignored.is_empty()).then(|| finding.help(help)))
}

/// One command mends them all, so they are one finding. It points at the first line that differs.
fn stale(survey: &Survey, sources: &mut Sources) -> Option<Finding> {
    let files = survey.stale();
    let Difference { path, old, new, .. } = files.first()?;
    let names = some_of(files.iter().map(|it| disk::shown(&it.path)), MOST_NAMED);
    let size = count(files.len(), "generated file");
    let file = disk::add_source(path, old.to_vec(), sources);
    let span = sources[file].first_difference(new);
    let force = survey.force_flag();
    let help = format!("run `spvreg generate{force}`, and commit the result");
    let finding = STALE_OUTPUT.at(span, format!("{size} out of date: {names}"));
    Some(finding.help(help))
}
