//! Replaces or removes a member of a JSON object, in the file's own layout.

use crate::base::edit::Edit;
use crate::base::source::Span;
use crate::json::Node;
use crate::json::layout::Layout;

/// A member that the object has keeps its place; a new one follows the `earlier` keys. `None`
/// removes it, if it is not the only one. The `models` are objects like this one.
pub fn set_member(
    layout: &Layout,
    object: &Node,
    earlier: &[&str],
    key: &str,
    value: Option<&Node>,
    models: &[&Node],
) -> Vec<Edit> {
    let members = object.members();
    let Some(place) = members.iter().position(|member| member.key == key) else {
        return Vec::from_iter(
            value.map(|value| layout.insert_member(object, earlier, key, value, models)),
        );
    };
    let own = &members[place];
    let (start, end) = match (value, place.checked_sub(1), members.get(place + 1)) {
        (Some(value), ..) => {
            // The layout prints a value only as that of a further member, which is cut to size here.
            let models = if own.value.items().is_empty() {
                models
            } else {
                &[object][..]
            };
            let member = layout
                .insert_member(object, &[key], key, value, models)
                .text;
            let text = member
                .split_once(':')
                .map_or("", |(_, text)| text.trim_start());
            return vec![Edit::new(own.value.span, text)];
        }
        (None, Some(before), _) => (members[before].value.span.end, own.value.span.end),
        (None, None, Some(next)) => (own.key_span.start, next.key_span.start),
        (None, None, None) => return Vec::new(),
    };
    vec![Edit::new(
        Span {
            start,
            end,
            ..object.span
        },
        "",
    )]
}
