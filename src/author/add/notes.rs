//! What the user must look at: each guess, and all that is left out or declined.

use crate::base::source::{Sources, Span};

#[derive(Default)]
pub struct Notes {
    lines: Vec<(Span, &'static str, String)>,
    /// Something that has a number, or may have one, is left out, or its number is in doubt.
    pub is_incomplete: bool,
}

impl Notes {
    pub fn guess(&mut self, span: Span, what: impl Into<String>) {
        self.lines.push((span, "guessed", what.into()));
    }

    /// For an entry that is written with one of two numbers. The user must settle which is right.
    pub fn contradiction(&mut self, span: Span, what: String) {
        self.is_incomplete = true;
        self.lines.push((span, "contradiction", what));
    }

    pub fn left_out(&mut self, span: Span, why: impl Into<String>) {
        self.is_incomplete = true;
        self.passed_over(span, why);
    }

    /// For a change that may be right, but that the user must ask for. `what` names the command.
    pub fn declined(&mut self, span: Span, what: String) {
        self.lines.push((span, "declined", what));
    }

    /// For what is no entry, or has no number yet.
    pub fn passed_over(&mut self, span: Span, why: impl Into<String>) {
        self.lines.push((span, "left out", why.into()));
    }

    pub fn lines(mut self, sources: &Sources) -> Vec<String> {
        self.lines.sort();
        self.lines.dedup();
        let line = |(span, label, text): (Span, &str, String)| {
            let source = &sources[span.file];
            let (line, _) = source.line_at(span.start as usize);
            format!("{}:{line}: {label}: {text}", source.name)
        };
        self.lines.into_iter().map(line).collect()
    }
}
