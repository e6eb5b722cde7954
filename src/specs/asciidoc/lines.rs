//! AsciiDoc's preprocessor: conditionals and includes.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::attributes::Attributes;
use super::blocks::Unread;
use crate::base::limits;
use crate::base::source::{FileId, Sources, Span};

/// For a file and the target of one of its `include::` lines: that file, or why it was not loaded.
pub type Includes = HashMap<(FileId, String), Result<FileId, String>>;

/// A line of the source without its trailing white space, or a part of one.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a str,
    pub span: Span,
}

impl Line<'_> {
    pub fn part(self, range: Range<usize>) -> Self {
        let start = self.span.start as usize;
        Self {
            span: Span::new(self.span.file, start + range.start..start + range.end),
            text: &self.text[range],
        }
    }

    pub fn is_comment(self) -> bool {
        self.text.starts_with("//") && !self.text.starts_with("///")
    }
}

/// The `target` of a line `include::target[options]`, which may stand inside a conditional.
pub fn include_target(line: &str) -> Option<&str> {
    let from_keyword = &line[line.find("include::")?..];
    directive(from_keyword.trim_end(), "include::").map(|(target, _)| target)
}

fn directive<'a>(line: &'a str, keyword: &str) -> Option<(&'a str, &'a str)> {
    line.strip_prefix(keyword)?
        .strip_suffix(']')?
        .split_once('[')
}

/// It gives a line at a time, since a condition depends on the attributes that the parser has seen.
pub struct Preprocessor<'a> {
    sources: &'a Sources,
    includes: &'a Includes,
    /// Each with the offset of its next line.
    open_files: Vec<(FileId, usize)>,
    /// For each open conditional: whether its lines count.
    conditions: Vec<(bool, Span)>,
    pub attributes: Attributes,
    pub included: HashSet<FileId>,
    pub unread: Vec<Unread>,
}

impl<'a> Preprocessor<'a> {
    pub fn new(sources: &'a Sources, includes: &'a Includes, root: FileId) -> Self {
        Self {
            sources,
            includes,
            open_files: vec![(root, 0)],
            conditions: Vec::new(),
            attributes: Attributes::new(),
            included: HashSet::default(),
            unread: Vec::new(),
        }
    }

    pub fn next(&mut self) -> Option<Line<'a>> {
        while let Some(line) = self.next_raw() {
            if let Some(line) = self.after_conditions(line) {
                match directive(line.text, "include::") {
                    Some((target, options)) => self.include(target, options, line.span),
                    None => return Some(line),
                }
            }
        }
        if let Some(&(_, span)) = self.conditions.iter().find(|(counts, _)| !counts) {
            let reason = "this conditional is never closed, so it hides the rest of the file";
            self.skip(span, reason);
            self.conditions.clear();
        }
        None
    }

    /// The next line as it is written, as inside a comment.
    pub fn next_raw(&mut self) -> Option<Line<'a>> {
        loop {
            let (file, offset) = self.open_files.last_mut()?;
            let rest = &self.sources[*file].text[*offset..];
            let Some(raw) = rest.split_inclusive('\n').next() else {
                self.open_files.pop();
                continue;
            };
            let text = raw.trim_end();
            let span = Span::new(*file, *offset..*offset + text.len());
            *offset += raw.len();
            let has_room = self.attributes.spend(raw.len(), span);
            return has_room.then_some(Line { text, span });
        }
    }

    pub fn skip(&mut self, span: Span, reason: impl Into<String>) {
        self.unread.push(span.holds(reason.into()));
    }

    /// What is left of a line: all of it, the text that its own conditional guards, or nothing.
    fn after_conditions(&mut self, line: Line<'a>) -> Option<Line<'a>> {
        let Line { text, span } = line;
        let counts = self.conditions.last().is_none_or(|&(counts, _)| counts);
        let (holds, guarded) = if let Some((names, guarded)) = directive(text, "ifdef::") {
            (self.attributes.are_set(names), guarded)
        } else if let Some((names, guarded)) = directive(text, "ifndef::") {
            (!self.attributes.are_set(names), guarded)
        } else if let Some((_, expression)) = directive(text, "ifeval::") {
            let holds = self.attributes.evaluate(expression, span);
            if counts && holds.is_none() {
                let reason = "this condition compares neither two numbers nor two strings, so what it guards is not read";
                self.skip(span, reason);
            }
            (holds == Some(true), "")
        } else if directive(text, "endif::").is_some() {
            self.conditions.pop();
            return None;
        } else {
            return counts.then_some(line);
        };
        if guarded.is_empty() {
            self.conditions.push((counts && holds, span));
            return None;
        }
        let end = text.len() - 1;
        (counts && holds).then(|| line.part(end - guarded.len()..end))
    }

    fn include(&mut self, target: &str, options: &str, span: Span) {
        let selects_part = ["lines=", "tag=", "tags="]
            .iter()
            .any(|option| options.contains(option));
        match self.includes.get(&(span.file, target.to_owned())) {
            Some(Ok(_)) if selects_part => {
                self.skip(span, "an include of part of a file is not read")
            }
            Some(Ok(file)) if self.open_files.iter().any(|(open, _)| open == file) => {
                self.skip(span, "this file includes itself")
            }
            Some(Ok(_)) if self.open_files.len() >= limits::NESTING => {
                let limit = limits::NESTING;
                self.skip(
                    span,
                    format!("includes nest deeper than the limit of {limit}"),
                );
            }
            Some(Ok(file)) => {
                self.included.insert(*file);
                self.open_files.push((*file, 0));
            }
            Some(Err(reason)) => self.skip(span, reason),
            None => self.skip(span, "the included file was not loaded"),
        }
    }
}
