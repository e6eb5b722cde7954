//! `spvreg review`.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::args::{Input, formats};
use super::console::path_for_review;
use super::{Console, Format, Outcome, editing};
use crate::author::Draft;
use crate::base::error::{Result, bail};
use crate::base::source::Sources;
use crate::base::text::count;
use crate::check::Verdict;
use crate::diagnostic::report::json;
use crate::diagnostic::{Finding, Level, Severity};
use crate::disk::{self, Location, Transaction};
use crate::json::Node;
use crate::json::path::OldList;
use crate::model::manifest::Waiver;
use crate::review::{self, Review as Report, markdown};

#[derive(Args)]
pub struct Review {
    /// The git revision that the change is for; the working tree is compared with its merge base
    pub base: String,
    /// Compare with the extensions' AsciiDoc: a file, or a folder of them [default: the manifest's]
    #[arg(long, value_name = "PATH")]
    pub specs: Option<PathBuf>,
    /// Write a waiver with this reason for each break, and each breach of a convention
    #[arg(long, value_name = "REASON", value_parser = reason)]
    pub accept: Option<String>,
    /// How to print the review
    #[arg(long, default_value = "human", value_parser = formats(&["human", "json", "github", "markdown"]))]
    pub format: Format,
    #[command(flatten)]
    pub input: Input,
}

fn reason(text: &str) -> std::result::Result<String, &'static str> {
    match text.trim() {
        "" => Err("say why the change is intended"),
        text => Ok(text.to_owned()),
    }
}

pub fn run(args: Review, console: &mut Console) -> Result<Outcome> {
    let location = args.input.locate(console)?;
    let base = location.at_merge_base(args.base.strip_prefix("git:").unwrap_or(&args.base))?;
    let transaction = match args.accept {
        Some(_) => Some(Transaction::begin(&location.root, true)?),
        None => None,
    };
    let mut sources = Sources::default();
    let old = args.input.load(&base, &mut sources)?;
    let new = args.input.load(&location, &mut sources)?;

    let mut report = review::review(&base, &old, &new, args.specs.as_deref(), &mut sources)?;
    for overlay in args
        .input
        .overlays
        .iter()
        .filter(|folder| !base.knows(folder))
    {
        report.not_compared.push(format!(
            "{} with its old state, as it is outside the repository",
            disk::shown(overlay)
        ));
    }

    if let Some((reason, transaction)) = args.accept.zip(transaction) {
        let waivers = report.accept(&reason);
        if waivers.is_empty() {
            console.say("there is no break and no breach of a convention to accept");
        } else {
            let name = save(&waivers, &new, &location, transaction)?;
            console.say(format_args!(
                "wrote {} to {name}",
                count(waivers.len(), "waiver")
            ));
        }
    }
    print(&report, &sources, args.format, console);
    if report.has_acceptable() {
        console.say(format_args!(
            "if each break and breach is intended, run `spvreg review {} --accept REASON`",
            args.base
        ));
    }
    console.say(format_args!("the change {}", report.verdict()));
    console.say(report.closing_line());
    Ok(Outcome::faulty_if(report.errors() > 0))
}

/// Returns the name of the file.
fn save(
    waivers: &[Waiver],
    verdict: &Verdict,
    location: &Location,
    transaction: Transaction,
) -> Result<String> {
    if verdict.registry().input.base.manifest.is_none() && location.manifest_folder == location.root
    {
        bail!(
            "waivers need a manifest, and one in {} would change how that folder is read; `spvreg import` makes a registry of it",
            disk::shown(&location.root)
        );
    }
    let mut draft = Draft::new(verdict);
    let file = draft.manifest(&location.manifest_folder)?;
    draft.state(
        file,
        &["waivers"],
        Node::array(waivers.iter().map(Waiver::to_json)),
        OldList::Grows,
    )?;
    editing::save(transaction, &draft.changes())?;
    Ok(draft.sources[file].name.clone())
}

#[derive(Serialize)]
struct Json<'a, F, A> {
    passes: bool,
    #[serde(flatten)]
    findings: F,
    accepted: Vec<Accepted<'a, A>>,
    not_compared: &'a [String],
}

#[derive(Serialize)]
struct Accepted<'a, A> {
    #[serde(flatten)]
    change: A,
    reason: &'a str,
}

fn print(report: &Report, sources: &Sources, format: Format, console: &mut Console) {
    let mut open: Vec<Finding> = report.open().into_iter().cloned().collect();
    match format {
        Format::Markdown => console.print(&markdown::render(report, sources, |finding| {
            path_for_review(&sources[finding.span.file])
        })),
        Format::Json => {
            let accepted = report.accepted().map(|(finding, reason)| Accepted {
                change: json::item(sources, finding),
                reason,
            });
            console.print_json(Json {
                passes: report.errors() == 0,
                findings: json::report(sources, &open),
                accepted: accepted.collect(),
                not_compared: &report.not_compared,
            });
        }
        _ => {
            // GitHub shows ten notes, and the additions would crowd out those that matter.
            open.retain(|it| {
                format == Format::Human
                    || it.is_error()
                    || it.rule.is_advice
                    || it.rule.level != Some(Level::Addition)
            });
            open.extend(report.accepted().map(|(finding, reason)| {
                Finding {
                    severity: Severity::Note,
                    ..finding
                        .clone()
                        .help(format!("accepted as intended: {reason}"))
                }
            }));
            // In a terminal, the end is what stays in view.
            open.sort_by_key(|finding| format == Format::Human && finding.is_error());
            console.findings(sources, &open, format);
        }
    }
}
