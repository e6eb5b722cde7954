//! `spvreg adopt`: a manifest by which spvreg takes over from Khronos' scripts, and from no more.

use std::collections::BTreeSet;
use std::path::Path;

use crate::base::edit::{self, Edit};
use crate::base::source::Sources;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::KEPT_BUILD_FILE;
use crate::disk::{self, ledger::Ledger};
use crate::generate::Plan;
use crate::json::{self, Node};
use crate::model::input::CURRENT;
use crate::model::registry::Registry;

pub struct Takeover {
    /// Those that have a file in the tree already.
    pub targets: BTreeSet<String>,
    /// Their outputs that stay as they are, or that the tree does without.
    pub keep: Vec<String>,
    /// The files that are spvreg's from now on.
    pub ledger: Ledger,
}

impl Takeover {
    /// `plan` has the outputs of all targets.
    pub fn new(registry: &Registry, plan: &Plan, root: &Path) -> Self {
        let folder = |edition: &str| format!("include/spirv/{edition}/");
        let current = folder(CURRENT);
        let hand_kept = registry
            .current()
            .sets()
            .filter(|(set, _)| registry.manifest.hand_kept_sets.contains(&set.name));
        let hand_kept: BTreeSet<String> = hand_kept
            .map(|(set, _)| format!("{current}{}", set.header))
            .collect();
        let rendered = plan
            .files
            .iter()
            .filter(|file| file.source.is_none() && file.path.starts_with(&current));
        let (taken, left): (Vec<_>, Vec<_>) = rendered.partition(|file| {
            disk::exists(&root.join(&file.path)) && !hand_kept.contains(&file.path)
        });
        let targets: BTreeSet<String> = taken.iter().map(|file| file.target.to_owned()).collect();
        let frozen = registry
            .editions
            .iter()
            .filter(|edition| edition.is_frozen())
            .map(|edition| folder(&edition.name));
        let left = left
            .into_iter()
            .filter(|file| targets.contains(file.target))
            .map(|file| file.path.clone());
        Self {
            keep: frozen.chain(left).collect(),
            ledger: Ledger(
                taken
                    .iter()
                    .map(|file| (file.path.clone(), file.target.to_owned()))
                    .collect(),
            ),
            targets,
        }
    }

    /// The manifest's text: the tree's own with these keys added, or a new one. `findings` are those
    /// of the kept files. A header that a build file lacks already is waived, so that the next is seen.
    pub fn manifest(&self, registry: &Registry, findings: &[Finding]) -> String {
        let mut generate = Node::object();
        generate.set("out", Node::string("."));
        generate.set(
            "targets",
            Node::array(self.targets.iter().map(Node::string)),
        );
        generate.set("keep", Node::array(self.keep.iter().map(Node::string)));
        let unlisted = findings
            .iter()
            .filter(|finding| finding.rule == &KEPT_BUILD_FILE);
        let waivers = Node::array(unlisted.filter_map(waiver));
        let sources = &registry.sources;
        match registry
            .input
            .base
            .manifest
            .and_then(|file| json::parse(&sources[file]).ok())
        {
            Some(tree) if !tree.members().is_empty() => {
                extended(sources, &tree, &generate, &waivers)
            }
            _ => {
                let mut tree = Node::object();
                tree.set("format", Node::number(1));
                tree.set("generate", generate);
                if !waivers.items().is_empty() {
                    tree.set("waivers", waivers);
                }
                json::print(&tree, 0, &ROW_KEYS) + "\n"
            }
        }
    }
}

/// Each of their items takes a line, so that handing a file over is a change of one line.
const ROW_KEYS: [&str; 2] = ["keep", "waivers"];

fn waiver(finding: &Finding) -> Option<Node<'static>> {
    let mut waiver = Node::object();
    waiver.set("rule", Node::string(finding.rule.name));
    waiver.set(
        "entry",
        Node::string(finding.detail.entry.as_ref()?.to_string()),
    );
    waiver.set(
        "reason",
        Node::string("not listed when the tree was adopted"),
    );
    Some(waiver)
}

/// All other bytes of the manifest stay.
fn extended(sources: &Sources, tree: &Node, generate: &Node, waivers: &Node) -> String {
    let source = &sources[tree.span.file];
    let rows = || {
        waivers
            .items()
            .iter()
            .map(|waiver| format!("\n    {}", json::print_line(waiver)))
            .collect::<Vec<_>>()
            .join(",")
    };
    let whole_list = || format!("[{}\n  ]", rows());
    let mut edits = Vec::from_iter(match tree.get("waivers") {
        _ if waivers.items().is_empty() => None,
        None => json::edit::add_member(sources, tree, "waivers", &whole_list()),
        Some(list) => Some(match list.items().last() {
            Some(last) => Edit::new(last.span.at_end(), format!(",{}", rows())),
            None => Edit::new(list.span, whole_list()),
        }),
    });
    edits.extend(json::edit::add_member(
        sources,
        tree,
        "generate",
        &json::print(generate, 1, &ROW_KEYS),
    ));
    if source.text.contains("\r\n") {
        for edit in &mut edits {
            edit.text = edit.text.replace("\r\n", "\n").replace('\n', "\r\n");
        }
    }
    let mut edited = sources.clone();
    edited.replace_text(source.id, edit::apply(&source.text, edits));
    edited[source.id].saved_form()
}
