//! `spvreg needs`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::args::formats;
use super::{Console, Format, Outcome, pin};
use crate::base::error::Result;
use crate::base::source::Sources;
use crate::base::text::{count, join, printable};
use crate::diagnostic::report;
use crate::diagnostic::report::markdown::{escape, section};
use crate::disk::{Location, project};
use crate::pin::needs::{self, Needs as Answer, Tag};
use crate::pin::uses::with_places_in_message;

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

pub fn run(args: Needs, console: &mut Console) -> Result<Outcome> {
    let checkout = Location::named(&args.registry)?;
    let mut sources = Sources::default();
    let answer = needs::needs(&checkout, project::list(&args.paths)?, &mut sources)?;
    let lines = lines(&answer);
    let plain = join(lines.iter().map(|line| printable(line) + "\n"), "");
    match args.format {
        Format::Json => console.print_json(in_json(&answer, &sources)),
        Format::Markdown => console.print(&in_markdown(&answer, &lines, &sources)),
        format => {
            pin::print_places(answer.findings.clone(), &sources, format, console);
            console.print(&match format {
                Format::Github => report::github::notice("needs", &plain),
                _ => plain,
            });
        }
    }
    for line in unread(&answer) {
        console.say(format_args!("warning: {line}"));
    }
    let tags = answer.tags.iter().map(|tag| tag.names.len()).sum();
    let mut summary = format!(
        "held {} against {}",
        count(answer.names_used, "name"),
        count(tags, "tag")
    );
    if answer.optional_uses > 0 {
        let uses = count(answer.optional_uses, "use");
        summary += &format!(", leaving out {uses} under an #if that tests the headers");
    }
    let coverage = pin::coverage(&answer.coverage, args.passed_over, console);
    console.say(format_args!("{summary}; {coverage}"));
    Ok(Outcome::faulty_if(answer.fitting.is_empty()))
}

fn title(tag: &Tag) -> String {
    match tag.names.split_first() {
        Some((first, others @ [_, ..])) => format!("{first} (also {})", join(others, ", ")),
        _ => join(&tag.names, ""),
    }
}

fn unread(answer: &Answer) -> impl Iterator<Item = String> {
    answer.tags.iter().filter_map(|tag| {
        let reason = tag.content.as_ref().err()?;
        Some(format!(
            "the tag {} cannot be read, and may do too: {reason}",
            title(tag)
        ))
    })
}

/// The readable tags in this range that lack a name.
fn unfitting(answer: &Answer, range: std::ops::Range<usize>) -> Vec<usize> {
    let is_readable = |&tag: &usize| answer.tags[tag].content.is_ok();
    Vec::from_iter(
        range
            .filter(is_readable)
            .filter(|tag| !answer.fitting.contains(tag)),
    )
}

/// The newest fitting tag, if a later one has lost a name.
fn newest(answer: &Answer) -> Option<usize> {
    let newest = *answer.fitting.last()?;
    (!unfitting(answer, newest..answer.tags.len()).is_empty()).then_some(newest)
}

fn find_package(answer: &Answer) -> Option<String> {
    let components = match answer.extensions.is_empty() {
        true => String::new(),
        false => format!(" COMPONENTS {}", join(&answer.extensions, " ")),
    };
    let line = format!("find_package(SPIRV-Headers REQUIRED{components})");
    (!answer.fitting.is_empty()).then_some(line)
}

fn lines(answer: &Answer) -> Vec<String> {
    let title = |tag: usize| title(&answer.tags[tag]);
    let Some(&last) = answer.fitting.last() else {
        let nearest = title(answer.best);
        return vec![format!("no tag has every name; {nearest} lacks the fewest")];
    };
    let mut lines = vec![format!("oldest tag: {}", title(answer.best))];
    lines.extend(newest(answer).map(|tag| format!("newest tag: {}", title(tag))));
    let holes = unfitting(answer, answer.best..last);
    if !holes.is_empty() {
        lines.push(format!(
            "but not: {}",
            join(holes.into_iter().map(title), ", ")
        ));
    }
    lines.extend(find_package(answer));
    let before = answer.before.map(|tag| &answer.tags[tag]);
    if let Some(Tag {
        names,
        content: Ok(content),
    }) = before
        && answer
            .extensions
            .iter()
            .all(|it| content.offered.contains(it))
    {
        lines.push(format!(
            "{} passes that line too, so ask for the release's version as well",
            names[0]
        ));
    }
    lines
}

fn in_json(answer: &Answer, sources: &Sources) -> impl serde::Serialize {
    let name = |tag: usize| &answer.tags[tag].names[0];
    let tags = answer.tags.iter().enumerate().map(|(index, tag)| {
        let fits = tag.content.is_ok().then(|| answer.fitting.contains(&index));
        json!({ "names": tag.names, "fits": fits, "unread": tag.content.as_ref().err() })
    });
    let mut object = json!(report::json::report(sources, &answer.findings));
    object["oldest"] = json!(answer.fitting.first().copied().map(name));
    object["newest"] = json!(newest(answer).map(name));
    object["extensions"] = json!(answer.extensions);
    object["find_package"] = json!(find_package(answer));
    object["tags"] = tags.collect();
    object
}

fn in_markdown(answer: &Answer, lines: &[String], sources: &Sources) -> String {
    let lines = join(lines.iter().map(|it| format!("- {}\n", escape(it))), "");
    let findings = answer.findings.iter().cloned();
    let findings = findings.map(|it| escape(&with_places_in_message(it, sources).message));
    format!("## The SPIR-V headers needed\n\n{lines}")
        + &section("Lines that rule out a tag", findings)
        + &section("Not looked at", unread(answer).map(|it| escape(&it)))
}
