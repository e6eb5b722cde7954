//! The one way from a registry to its outputs, for `generate`, `review`, `adopt` and `Build`.

use super::plan::Plan;
use super::{Options, Targets};
use crate::base::error::Result;
use crate::base::source::Sources;
use crate::check::Verdict;
use crate::diagnostic::Finding;
use crate::disk;

/// Renders every output in memory, unless the registry or a template has an error. The findings
/// are about the templates and `generate.keep`; the verdict has the registry's own.
pub fn plan(
    verdict: &Verdict,
    options: &Options,
    sources: &mut Sources,
) -> Result<(Option<Plan>, Vec<Finding>)> {
    let input = &verdict.registry().input;
    let folder = [&options.templates, &input.defaults.templates];
    let folder = folder.into_iter().find_map(Option::as_deref);
    let files = disk::load_templates(folder, sources)?;
    let targets = match Targets::read(sources, &files) {
        Ok(targets) => targets,
        Err(finding) => return Ok((None, vec![finding])),
    };
    let request = targets.request(input, options)?;
    let mut findings = targets.unused_templates();
    let Some(registry) = verdict.checked() else {
        return Ok((None, findings));
    };
    let plan = Plan::new(&registry, &targets, request);
    match (&plan, input.base.manifest) {
        (Err(finding), _) => findings.push(finding.clone()),
        (Ok(plan), Some(manifest)) => findings.extend(plan.unused_keeps(&sources[manifest])),
        (Ok(_), None) => {}
    }
    Ok((plan.ok(), findings))
}
