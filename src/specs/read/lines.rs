//! AsciiDoc's preprocessor: comments, conditionals, attributes and includes.

use std::borrow::Cow;

use foldhash::HashMap;

use super::{Files, unread};
use crate::base::limits;
use crate::base::source::{FileId, Sources, Span, Spanned};

pub struct Line<'a> {
    /// With attributes replaced, and without trailing white space.
    pub text: Cow<'a, str>,
    pub span: Span,
}

impl Line<'_> {
    /// Where a part of the text stands. Once an attribute has been replaced, that is the whole line.
    pub fn span_of(&self, part: std::ops::Range<usize>) -> Span {
        let start = self.span.start as usize;
        match self.text {
            Cow::Borrowed(_) => Span::new(self.span.file, start + part.start..start + part.end),
            Cow::Owned(_) => self.span,
        }
    }
}

#[derive(Default)]
pub struct Document<'a> {
    pub lines: Vec<Line<'a>>,
    pub files: Vec<FileId>,
    pub unread: Vec<Spanned<String>>,
}

pub fn preprocess<'a>(sources: &'a Sources, files: &'a Files, root: FileId) -> Document<'a> {
    let mut preprocessor = Preprocessor {
        sources,
        files,
        attributes: HashMap::default(),
        open_files: Vec::new(),
        conditions: Vec::new(),
        budget: limits::SPECIFICATION_BYTES,
        document: Document::default(),
    };
    if let Err(fault) = preprocessor.file(root) {
        preprocessor.document.lines.clear();
        preprocessor.document.unread = vec![fault];
    }
    preprocessor.document
}

/// The `target` of a line `include::target[options]`.
pub fn include_target(line: &str) -> Option<&str> {
    directive(line.trim_end(), "include::").map(|(target, _)| target)
}

fn directive<'a>(line: &'a str, keyword: &str) -> Option<(&'a str, &'a str)> {
    line.strip_prefix(keyword)?
        .strip_suffix(']')?
        .split_once('[')
}

struct Preprocessor<'a> {
    sources: &'a Sources,
    files: &'a Files,
    /// By lower-case name.
    attributes: HashMap<String, String>,
    open_files: Vec<FileId>,
    /// For each open conditional: whether its lines count.
    conditions: Vec<(bool, Span)>,
    /// The bytes left for includes and attributes to expand to.
    budget: usize,
    document: Document<'a>,
}

type Outcome<T = ()> = Result<T, Spanned<String>>;

impl<'a> Preprocessor<'a> {
    fn file(&mut self, file: FileId) -> Outcome {
        if !self.document.files.contains(&file) {
            self.document.files.push(file);
        }
        self.open_files.push(file);
        let mut open_comment: Option<(&str, Span)> = None;
        let mut offset = 0;
        for raw in self.sources[file].text.split_inclusive('\n') {
            let text = raw.trim_end();
            let span = Span::new(file, offset..offset + text.len());
            offset += raw.len();
            self.spend(raw.len(), span)?;
            match open_comment {
                Some((fence, _)) if fence == text => open_comment = None,
                Some(_) => {}
                None if text.len() >= 4 && text.bytes().all(|byte| byte == b'/') => {
                    open_comment = Some((text, span))
                }
                None if text.starts_with("//") => {}
                None => self.line(text, span)?,
            }
        }
        if let Some((_, span)) = open_comment {
            self.skip(
                span,
                "this comment is never closed, so it hides the rest of the file",
            );
        }
        self.open_files.pop();
        if let ([], Some(&(false, span))) = (self.open_files.as_slice(), self.conditions.last()) {
            self.skip(
                span,
                "this conditional is never closed, so it hides the rest of the file",
            );
        }
        Ok(())
    }

    fn line(&mut self, text: &'a str, span: Span) -> Outcome {
        let counts = self.conditions.last().is_none_or(|&(counts, _)| counts);
        if directive(text, "endif::").is_some() {
            self.conditions.pop();
        } else if let Some((holds, inline)) = self.condition(text) {
            if inline.is_empty() {
                self.conditions.push((counts && holds, span));
            } else if counts && holds {
                let end = span.end as usize - 1;
                self.content(inline, Span::new(span.file, end - inline.len()..end))?;
            }
        } else if let (true, Some((target, options))) = (counts, directive(text, "include::")) {
            self.include(target, options, span)?;
        } else if counts {
            self.content(text, span)?;
        }
        Ok(())
    }

    /// Whether a conditional holds, and the text that it guards if that is on the same line.
    fn condition(&self, text: &'a str) -> Option<(bool, &'a str)> {
        let is_set = |name: &str| self.attributes.contains_key(&name.to_lowercase());
        let are_set = |names: &str| names.split(',').any(|all| all.split('+').all(is_set));
        if let Some((names, inline)) = directive(text, "ifdef::") {
            Some((are_set(names), inline))
        } else if let Some((names, inline)) = directive(text, "ifndef::") {
            Some((!are_set(names), inline))
        } else {
            // Expressions are not evaluated. Reading too much gives a finding; reading too little would hide one.
            directive(text, "ifeval::").map(|_| (true, ""))
        }
    }

    fn content(&mut self, text: &'a str, span: Span) -> Outcome {
        let entry = text.strip_prefix(':').and_then(|rest| rest.split_once(':'));
        let entry = entry.map(|(name, value)| (name.trim_end(), value));
        match entry.filter(|(name, _)| is_attribute_name(name.trim_matches('!'))) {
            Some((name, _)) if name.contains('!') => {
                self.attributes
                    .remove(&name.trim_matches('!').to_lowercase());
            }
            Some((name, value)) => {
                let value = self.substitute(value.trim(), span)?.into_owned();
                self.attributes.insert(name.to_lowercase(), value);
            }
            None => {
                let text = self.substitute(text, span)?;
                self.document.lines.push(Line { text, span });
            }
        }
        Ok(())
    }

    fn include(&mut self, target: &str, options: &str, span: Span) -> Outcome {
        let selects_part = ["lines=", "tag=", "tags="]
            .iter()
            .any(|option| options.contains(option));
        match self.files.includes.get(&(span.file, target.to_owned())) {
            Some(Ok(_)) if selects_part => {
                self.skip(span, "an include of part of a file is not read")
            }
            Some(Ok(file)) if self.open_files.contains(file) => {
                self.skip(span, "this file includes itself")
            }
            Some(Ok(_)) if self.open_files.len() >= limits::NESTING => {
                self.skip(
                    span,
                    format!("includes nest deeper than the limit of {}", limits::NESTING),
                );
            }
            Some(Ok(file)) => self.file(*file)?,
            Some(Err(reason)) => self.skip(span, reason),
            None => self.skip(span, "the included file was not loaded"),
        }
        Ok(())
    }

    fn substitute(&mut self, text: &'a str, span: Span) -> Outcome<Cow<'a, str>> {
        let mut result = String::new();
        let mut done = 0;
        for (open, _) in text.match_indices('{') {
            let after = &text[open + 1..];
            let name = &after[..after.find(|c| !is_attribute_char(c)).unwrap_or(after.len())];
            let value = self
                .attributes
                .get(&name.to_lowercase())
                .map(String::as_str)
                .or(built_in(name));
            if let (Some(value), true) = (value, after[name.len()..].starts_with('}')) {
                result += &text[done..open];
                result += value;
                done = open + name.len() + 2;
                self.spend(value.len(), span)?;
            }
        }
        Ok(if done == 0 {
            text.into()
        } else {
            (result + &text[done..]).into()
        })
    }

    fn spend(&mut self, bytes: usize, span: Span) -> Outcome {
        self.budget = self.budget.checked_sub(bytes).ok_or_else(|| {
            let limit = limits::SPECIFICATION_BYTES >> 20;
            unread(span, format!("with its includes and attributes, the text passes the limit of {limit} MiB here"))
        })?;
        Ok(())
    }

    fn skip(&mut self, span: Span, reason: impl Into<String>) {
        self.document.unread.push(unread(span, reason));
    }
}

fn is_attribute_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}

fn is_attribute_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(is_attribute_char)
}

fn built_in(name: &str) -> Option<&'static str> {
    match name {
        "nbsp" | "sp" => Some(" "),
        "empty" | "blank" | "zwsp" | "wj" => Some(""),
        "lt" => Some("<"),
        "gt" => Some(">"),
        "plus" => Some("+"),
        _ => None,
    }
}
