//! A registry that is quick to run on, and has every real entry that a test speaks of.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use crate::support::*;

/// The files of `registry/`, in their own layout. A long list keeps its first and last entries,
/// every sixteenth, and those whose name stands in a test or a manifest. All capabilities stay,
/// as other entries refer to them.
pub static REGISTRY: LazyLock<BTreeMap<String, Vec<u8>>> = LazyLock::new(|| {
    let mut registry = files(&repository("registry"));
    let mut texts = files(&repository("tests/suite"));
    texts.extend(files(&repository("tests/specifications")));
    let manifests = [&registry["registry.json"], &registry["facts.json"]];
    let words = texts
        .values()
        .chain(manifests)
        .flat_map(|text| text.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_'));
    let words: HashSet<String> = words
        .map(|word| String::from_utf8_lossy(word).into())
        .collect();
    for (path, bytes) in &mut registry {
        if ["spirv.core", "opencl.std", "glsl.std"]
            .iter()
            .any(|name| path.contains(name))
        {
            *bytes = thin(str::from_utf8(bytes).unwrap(), &words).into();
        }
    }
    registry
});

fn thin(grammar: &str, words: &HashSet<String>) -> String {
    let (mut kept, mut done) = (String::new(), 0);
    for ranges in entry_ranges(grammar) {
        let entry = |index: usize| {
            serde_json::from_str::<serde_json::Value>(&grammar[ranges[index].clone()]).unwrap()
        };
        if ranges.len() < 40 || name(&entry(0)) == "Matrix" {
            continue;
        }
        for index in (4..ranges.len() - 1).filter(|index| index % 16 != 0) {
            let entry = entry(index);
            let mut names = items(&entry["aliases"])
                .iter()
                .map(text)
                .chain([name(&entry)]);
            if !names
                .any(|name| words.contains(name) || words.contains(name.trim_start_matches("Op")))
            {
                kept += &grammar[done..ranges[index].start];
                done = ranges[index + 1].start;
            }
        }
    }
    kept + &grammar[done..]
}
