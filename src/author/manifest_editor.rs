//! Adds to a registry's manifest, and leaves all its other bytes alone.

use crate::base::edit;
use crate::base::source::{FileId, Sources};
use crate::json::layout::Layout;
use crate::json::{self, Node};

/// Each of their items takes a line, so that handing a file over is a change of one line.
const ROW_KEYS: [&str; 3] = ["keep", "waivers", "faults_at_adoption"];

/// The manifest's text as it is to be saved, with the members of `additions`. A list that the
/// manifest has already gains their items.
pub fn extended(sources: &Sources, manifest: Option<FileId>, additions: &Node) -> String {
    let source = manifest.map(|file| &sources[file]);
    let tree = source.and_then(|source| json::parse(source).ok());
    let layout = tree.as_ref().and_then(|tree| Layout::of(sources, tree));
    let (Some(source), Some(tree), Some(layout)) = (source, &tree, layout) else {
        let mut tree = Node::object();
        tree.set("format", Node::number(1));
        for member in additions.members() {
            tree.set(member.key.clone(), member.value.clone());
        }
        return json::print(&tree, 0, &ROW_KEYS) + "\n";
    };
    let edits = additions.members().iter().map(|member| {
        let (key, items) = (member.key.as_ref(), member.value.items());
        match tree.get(key) {
            Some(list) => {
                let models = Vec::from_iter(list.items());
                layout.insert_items(list, models.len(), items, &models)
            }
            None if items.is_empty() => {
                layout.append_member(tree, key, &json::print(&member.value, 1, &ROW_KEYS))
            }
            None => layout.insert_list(tree, key, items, &[]),
        }
    });
    source.saved_form_of(&edit::apply(&source.text, edits.collect()))
}
