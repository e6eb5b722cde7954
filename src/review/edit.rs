//! The finding about a value that differs from the base, where `diff` has none.

use crate::base::source::Span;
use crate::base::text::clip;
use crate::diagnostic::catalogue::INPUT_EDITED;
use crate::diagnostic::{EntryPath, Finding};

/// `what` names the value in the message. A side that lacks the value has `None`.
pub fn edit(span: Span, entry: EntryPath, what: &str, values: [Option<String>; 2]) -> Finding {
    let message = match values.each_ref().map(|value| value.as_deref().map(clip)) {
        [Some(old), Some(new)] => format!("{what} changes from {old} to {new}"),
        [Some(old), None] => format!("{what} is deleted; it was {old}"),
        [None, new] => format!("{what} is new: {}", new.unwrap_or_default()),
    };
    let finding = INPUT_EDITED.at(span, message).entry(entry);
    finding.values(values.map(|value| format!("{what}: {value:?}")))
}
