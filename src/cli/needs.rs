//! `spvreg needs`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::args::formats;
use super::{Console, Format, Outcome, faulty_if, pin};
use crate::base::source::Sources;
use crate::base::text::{count, join, printable};
use crate::diagnostic::report;
use crate::diagnostic::report::markdown::{escape, section};
use crate::disk::Location;
use crate::pin::needs::{self, Needs as Answer};
use crate::pin::places::message_with_places;

#[derive(Args)]
pub struct Needs {
    /// The project's C, C++ and Rust source
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A git checkout of SPIRV-Headers or of a registry, with its history and tags
    #[arg(long, value_name = "CHECKOUT")]
    registry: PathBuf,
    /// How to print the answer
    #[arg(long, default_value = "human", value_parser = formats(&["human", "json", "github", "markdown"]))]
    format: Format,
    /// List each file that is not read, and why
    #[arg(long)]
    passed_over: bool,
}

pub fn run(args: Needs, console: &mut Console) -> Outcome {
    let checkout = Location::named(&args.registry)?;
    let mut sources = Sources::default();
    let answer = needs::needs(&checkout, &args.paths, &mut sources)?;
    let lines = lines(&answer);
    let plain = join(lines.iter().map(|line| printable(line) + "\n"), "");
    match args.format {
        Format::Json => console.print_json(in_json(&answer, &sources)),
        Format::Markdown => console.print(&in_markdown(&answer, &lines, &sources)),
        format => {
            pin::print_places(&answer.findings, &sources, format, console);
            console.print(&match format {
                Format::Github => report::github::notice("needs", &plain),
                _ => plain,
            });
        }
    }
    for line in unread(&answer) {
        console.say(format_args!("warning: {line}"));
    }
    let usage = &answer.usage;
    let tags = count(answer.tags.iter().map(|tag| tag.names.len()).sum(), "tag");
    let mut summary = format!("held {} against {tags}", count(usage.names.len(), "name"));
    if usage.guarded > 0 {
        let uses = count(usage.guarded, "use");
        summary += &format!(", leaving out {uses} under an #if that tests the headers");
    }
    pin::close(&summary, &usage.coverage, args.passed_over, console);
    faulty_if(answer.request.is_none())
}

/// Names all the tags on one commit.
fn title(names: &[String]) -> String {
    match names[1..].join(", ").as_str() {
        "" => names[0].clone(),
        others => format!("{} (also {others})", names[0]),
    }
}

/// A warning for each tag that cannot be read, and one for all such commits.
fn unread(answer: &Answer) -> impl Iterator<Item = String> {
    let tags = answer.unread.iter().map(|tag| {
        let (title, reason) = (title(&tag.names), &tag.reason);
        format!("the tag {title} cannot be read, and may do too: {reason}")
    });
    let commits = count(answer.unread_commits, "commit") + " cannot be read, and may do too";
    tags.chain((answer.unread_commits > 0).then_some(commits))
}

/// The newest tag that lacks nothing, if a later one has lost a name.
fn newest(answer: &Answer) -> Option<usize> {
    let newest = answer.lacking.iter().rposition(|&lacked| lacked == 0);
    newest.filter(|newest| newest + 1 < answer.tags.len())
}

fn lines(answer: &Answer) -> Vec<String> {
    let title = |tag: usize| title(&answer.tags[tag].names);
    let best = title(answer.best);
    let Some(request) = &answer.request else {
        let commit = match &answer.commit {
            Some(id) => format!("first commit that has every name: {id}"),
            None => "no later commit of the checkout has every name either".to_owned(),
        };
        let nearest = format!("no tag has every name; {best} lacks the fewest");
        return vec![nearest, commit];
    };
    let mut lines = vec![format!("oldest tag: {best}")];
    lines.extend(newest(answer).map(|tag| format!("newest tag: {}", title(tag))));
    let between = answer.best..newest(answer).unwrap_or(answer.tags.len());
    let holes = Vec::from_iter(between.filter(|&it| answer.lacking[it] > 0).map(title));
    if !holes.is_empty() {
        lines.push(format!("but not: {}", holes.join(", ")));
    }
    lines.push(request.line.clone());
    if request.accepts_tag_before {
        let before = &answer.tags[answer.best - 1].names[0];
        lines.push(format!(
            "{before} passes that line too, as no version or extension tells the two apart"
        ));
    }
    lines
}

fn in_json(answer: &Answer, sources: &Sources) -> impl serde::Serialize {
    let name = |tag: usize| &answer.tags[tag].names[0];
    let tags = answer.tags.iter().zip(&answer.lacking);
    let tags = tags
        .map(|(tag, &lacked)| json!({ "names": tag.names, "fits": lacked == 0, "unread": null }));
    let mut tags = Vec::from_iter(tags);
    for tag in answer.unread.iter().rev() {
        let item = json!({ "names": tag.names, "fits": null, "unread": tag.reason.to_string() });
        tags.insert(tag.position, item);
    }
    let request = answer.request.as_ref();
    let mut object = json!(report::json::report(sources, &answer.findings));
    object["oldest"] = json!(request.map(|_| name(answer.best)));
    object["newest"] = json!(newest(answer).map(name));
    object["commit"] = json!(answer.commit);
    object["extensions"] = json!(answer.extensions);
    object["find_package"] = json!(request.map(|it| &it.line));
    object["tags"] = tags.into();
    object
}

fn in_markdown(answer: &Answer, lines: &[String], sources: &Sources) -> String {
    let lines = join(lines.iter().map(|it| format!("- {}\n", escape(it))), "");
    let findings = answer.findings.iter();
    let findings = findings.map(|it| escape(&message_with_places(it, sources)));
    format!("## The SPIR-V headers needed\n\n{lines}")
        + &section("Lines that rule out a tag", findings)
        + &section("Not looked at", unread(answer).map(|it| escape(&it)))
}
