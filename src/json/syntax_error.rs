//! Turns a `serde_json` error into a finding in an editor's words.

use crate::base::source::Source;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{ENCODING, INVALID_MANIFEST, JSON_SYNTAX, MERGE_CONFLICT};

pub fn merge_conflict(source: &Source) -> Option<Finding> {
    let mut offset = 0;
    for line in source.text.split_inclusive('\n') {
        if ["<<<<<<<", "|||||||", "=======", ">>>>>>>"]
            .iter()
            .any(|mark| line.starts_with(mark))
        {
            let message = format!(
                "the merge conflict marker `{}` is left in the file",
                &line[..7]
            );
            let finding = MERGE_CONFLICT.at(source.span(offset..offset + 7), message);
            return Some(
                finding.help("finish the merge: keep what belongs and delete the marker lines"),
            );
        }
        offset += line.len();
    }
    None
}

pub fn describe(source: &Source, error: &serde_json::Error) -> Finding {
    let offset = source.line_start(error.line()) + error.column().saturating_sub(1);
    let span = source.char_at(offset);
    let (before, rest) = source.text.split_at(span.start as usize);
    let cause = error.to_string();
    let cause = cause
        .rsplit_once(" at line ")
        .map_or(cause.as_str(), |(cause, _)| cause);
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
        JSON_SYNTAX.at(
            span,
            "the file ends too early: a `}`, `]` or `\"` is missing",
        )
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
        JSON_SYNTAX
            .at(span, format!("invalid JSON: {cause}"))
            .related(
                previous,
                "a comma or a closing bracket is missing after this",
            )
    } else {
        JSON_SYNTAX.at(span, format!("invalid JSON: {cause}"))
    }
}
