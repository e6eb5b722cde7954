//! Turns a `serde_json` error into a finding in an editor's words.

use crate::base::source::Source;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{ENCODING, INVALID_MANIFEST, JSON_SYNTAX, MERGE_CONFLICT};

pub fn merge_conflict(source: &Source) -> Option<Finding> {
    let is_marker = |start: &&str| ["<<<<<<<", "|||||||", "=======", ">>>>>>>"].contains(start);
    let mut lines = (1..).zip(source.text.lines());
    let (line, marker) = lines.find_map(|(at, it)| Some((at, it.get(..7).filter(is_marker)?)))?;
    let start = source.line_start(line);
    let message = format!("the merge conflict marker `{marker}` is left in the file");
    let finding = MERGE_CONFLICT.at(source.span(start..start + marker.len()), message);
    Some(finding.help("finish the merge: keep what belongs and delete the marker lines"))
}

/// A parser's message without the place that it ends with.
pub fn cause_of(error: impl ToString, before_place: &str) -> String {
    let mut message = error.to_string();
    message.truncate(message.rfind(before_place).unwrap_or(message.len()));
    message
}

pub fn describe(source: &Source, error: &serde_json::Error) -> Finding {
    let offset = source.line_start(error.line()) + error.column().saturating_sub(1);
    let span = source.char_at(offset);
    let (before, rest) = source.text.split_at(span.start as usize);
    let cause = cause_of(error, " at line ");
    if error.is_data() {
        return INVALID_MANIFEST.at(span, cause);
    }
    if let Some(conflict) = merge_conflict(source) {
        return conflict;
    }
    let previous = source.char_at(before.trim_end().len().saturating_sub(1));
    if source.text.trim().is_empty() {
        JSON_SYNTAX.at(span, "the file is empty")
    } else if error.is_eof() {
        let message = "the file ends too early: a `}`, `]` or `\"` is missing";
        JSON_SYNTAX.at(span, message)
    } else if rest.starts_with('\0') {
        ENCODING
            .at(span, "the file holds a NUL byte, as UTF-16 text does")
            .help("save it as UTF-8")
    } else if rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#') {
        JSON_SYNTAX
            .at(span, "JSON does not allow a comment")
            .help("delete the comment")
    } else if cause == "trailing comma" {
        JSON_SYNTAX
            .at(previous, "JSON does not allow a trailing comma")
            .help("delete the comma")
    } else if cause.starts_with("expected `,`") && rest.starts_with(['"', '{', '[']) {
        let finding = JSON_SYNTAX.at(span, format!("invalid JSON: {cause}"));
        let hint = "a comma or a closing bracket is missing after this";
        finding.related(previous, hint)
    } else {
        JSON_SYNTAX.at(span, format!("invalid JSON: {cause}"))
    }
}
