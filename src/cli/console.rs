//! The two output streams: results on one, progress and summaries on the other.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

use super::{Failure, Outcome, faulty_if};
use crate::base::source::{Source, Sources};
use crate::base::text::printable;
use crate::diagnostic::Finding;
use crate::diagnostic::report::{self, github, human, json};
use crate::disk;
use crate::specs::{self, definitions::Specification};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Human,
    Json,
    Github,
    Markdown,
    Svg,
}

pub struct Console<'a> {
    out: &'a mut dyn Write,
    err: &'a mut dyn Write,
    pub lists_known_faults: bool,
    /// The first failure to write a result.
    failure: Option<io::Error>,
}

impl<'a> Console<'a> {
    pub fn new(out: &'a mut dyn Write, err: &'a mut dyn Write) -> Self {
        Self {
            out,
            err,
            lists_known_faults: false,
            failure: None,
        }
    }

    pub fn print(&mut self, text: &str) {
        if self.failure.is_none() {
            self.failure = self
                .out
                .write_all(text.as_bytes())
                .and_then(|()| self.out.flush())
                .err();
        }
    }

    pub fn print_json(&mut self, value: impl Serialize) {
        match serde_json::to_string_pretty(&value) {
            Ok(text) => self.print(&(text + "\n")),
            Err(error) => self.failure = Some(error.into()),
        }
    }

    /// One line on the second stream. There is nowhere to report a failure of that.
    pub fn say(&mut self, line: impl Display) {
        self.say_styled(&(printable(&line.to_string()) + "\n"));
    }

    pub fn say_styled(&mut self, text: &str) {
        let _ = self.err.write_all(text.as_bytes());
    }

    /// Known faults are left to the summary, but for JSON.
    pub fn findings(&mut self, sources: &Sources, findings: &[Finding], format: Format) {
        if format == Format::Json {
            return self.print_json(json::report(sources, findings));
        }
        let render = |finding: &&Finding| {
            if format != Format::Github {
                return human::render(sources, finding);
            }
            github::render(
                sources,
                finding,
                &path_for_review(&sources[finding.span.file]),
            )
        };
        let shown = findings
            .iter()
            .filter(|finding| self.lists_known_faults || !finding.detail.is_known);
        for batch in report::within_limit(shown).chunks(100) {
            self.print(&batch.iter().map(render).collect::<String>());
        }
    }

    /// Shows the findings that stop a command, and says what follows from them.
    pub fn refuse(
        &mut self,
        sources: &Sources,
        findings: &[Finding],
        consequence: &str,
    ) -> Failure {
        self.findings(sources, findings, Format::Human);
        self.say(format_args!("{}; {consequence}", report::summary(findings)));
        Failure::Faulty
    }

    /// Stops the command if there are errors that leave a part of the registry unread.
    pub fn refuse_unread(
        &mut self,
        sources: &Sources,
        unread: &[Finding],
        format: Format,
    ) -> Outcome {
        if !unread.is_empty() {
            self.findings(sources, unread, format);
            self.say("error: the registry cannot be read in full");
        }
        faulty_if(!unread.is_empty())
    }

    /// Stops the command if a specification cannot be read as text.
    pub fn refuse_unreadable(
        &mut self,
        sources: &Sources,
        specifications: &[Specification],
        format: Format,
    ) -> Outcome {
        let unreadable = specs::unreadable(specifications);
        if !unreadable.is_empty() {
            self.findings(sources, &unreadable, format);
        }
        faulty_if(!unreadable.is_empty())
    }

    /// A reader that has closed the pipe has seen all that it wants.
    pub fn take_failure(&mut self) -> Option<io::Error> {
        self.failure
            .take()
            .filter(|error| error.kind() != io::ErrorKind::BrokenPipe)
    }
}

/// From the root of the checkout, as a pull request names its files.
pub fn path_for_review(source: &Source) -> String {
    let path = source.path.as_deref().and_then(disk::path_in_checkout);
    path.map_or(source.name.clone(), |path| disk::shown(&path))
}
