//! `spvreg review`.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::args::{Input, formats};
use super::console::path_for_review;
use super::{Console, Format, Outcome, faulty_if};
use crate::base::error::{Result, bail};
use crate::base::source::Sources;
use crate::base::text::{count, short_hash};
use crate::diagnostic::report::{github, json};
use crate::diagnostic::{Finding, Level, Severity};
use crate::disk::{self, Base, Location, Transaction};
use crate::json::{Node, print as json_text};
use crate::model::manifest::{PARTS_FOLDER, Waiver};
use crate::review::{self, Review as Report, Side, markdown};

#[derive(Args)]
pub struct Review {
    /// The git revision that the change is for; the working tree is compared with its merge base
    pub base: String,
    /// Compare with the extensions' AsciiDoc: a file, or a folder of them [default: the manifest's]
    #[arg(long, value_name = "PATH")]
    pub specs: Option<PathBuf>,
    /// Record with this reason that each edit, break and breach of a convention is intended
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

pub fn run(args: Review, console: &mut Console) -> Outcome {
    let location = args.input.locate(console)?;
    let base = Base::find(
        args.base.strip_prefix("git:").unwrap_or(&args.base),
        &location,
    )?;
    let transaction = match args.accept {
        Some(_) => Some(Transaction::begin(&location.root, true)?),
        None => None,
    };
    let mut sources = Sources::default();
    let old = base
        .registry
        .as_ref()
        .map(|it| args.input.load(it, &mut sources))
        .transpose()?;
    let old = base.registry.as_ref().zip(old.as_ref());
    let old = old.map(|(location, verdict)| Side { location, verdict });
    let new = Side {
        location: &location,
        verdict: &args.input.load(&location, &mut sources)?,
    };
    let mut report = review::review(&base, old, new, args.specs.as_deref(), &mut sources)?;
    for overlay in &args.input.overlays {
        if old.is_some_and(|old| !old.location.knows(overlay)) {
            report.lacks_old_state(overlay);
        }
    }
    if let Some((reason, transaction)) = args.accept.zip(transaction) {
        let waivers = report.accept(&reason);
        if waivers.is_empty() {
            console.say("there is no edit, no break and no breach of a convention to accept");
        } else {
            let name = save(&waivers, &base, &location, transaction)?;
            console.say(format_args!(
                "wrote {} to {name}",
                count(waivers.len(), "waiver")
            ));
        }
    }
    print(&report, &sources, args.format, console);
    console.say(report.base_line());
    if report.is_empty() && base.is_head() {
        console.say("warning: that is HEAD itself; to review commits that are already on the branch, name an earlier one");
    }
    if report.has_acceptable() {
        console.say(format_args!(
            "if each edit, break and breach is intended, run `spvreg review {} --accept REASON`",
            args.base
        ));
    }
    console.say(report.verdict("the change"));
    console.say(report.closing_line());
    faulty_if(report.errors() > 0)
}

/// Writes a new file, so that no other branch can conflict with it. Returns its name.
fn save(
    waivers: &[Waiver],
    base: &Base,
    location: &Location,
    mut transaction: Transaction,
) -> Result<String> {
    let list = Node::array(waivers.iter().map(Waiver::to_json));
    let text = json_text(&Node::from_members([("waivers", list)]), 0, &["waivers"]) + "\n";
    // The depth comes first, so that release notes give the reasons in order.
    let hash = short_hash(&(base.commit.clone() + &text));
    let name = format!("accepted-{:0>6}-{hash}.json", base.depth()?);
    let path = location.manifest_folder.join(PARTS_FOLDER).join(name);
    if disk::exists(&path) {
        bail!(
            "{} is in the way; restore it, or give another reason",
            disk::shown(&path)
        );
    }
    transaction.stage(&path, &text)?;
    transaction.commit()?;
    Ok(disk::shown(&path))
}

#[derive(Serialize)]
struct Json<'a, F, A> {
    passes: bool,
    verdict: &'a str,
    base: &'a str,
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
                verdict: match report.errors() {
                    _ if report.is_empty() => "no-difference",
                    0 => "passes",
                    _ => "fails",
                },
                base: &report.base_commit,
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
                let help = format!("accepted as intended: {reason}");
                finding.clone().help(help).severity(Severity::Note)
            }));
            // In a terminal, the end is what stays in view.
            open.sort_by_key(|finding| format == Format::Human && finding.is_error());
            if format == Format::Github {
                let summary = format!("{}; {}", report.verdict("the change"), report.base_line());
                console.print(&github::notice("review", &summary));
            }
            console.findings(sources, &open, format);
        }
    }
}
