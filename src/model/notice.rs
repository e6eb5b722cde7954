//! A grammar's copyright lines, as the outputs carry them.

use crate::base::text::comment;
use crate::model::manifest::CoreFacts;
use crate::model::manifest::words::is_word;

pub const COPYRIGHT_TAG: &str = "SPDX-FileCopyrightText:";
pub const LICENSE_TAG: &str = "SPDX-License-Identifier:";

/// The lines, each safe inside a comment of any output language. They start with the SPDX tags
/// that they imply and lack.
pub fn notice(copyright: &[String], facts: &CoreFacts) -> Vec<String> {
    let lines = copyright.iter().flat_map(|line| line.split('\n'));
    let mut lines: Vec<String> = lines.map(comment).collect();
    while lines.last().is_some_and(String::is_empty) {
        lines.pop();
    }
    let lacks = |tag: &str| !lines.iter().any(|line| line.contains(tag));
    let mut tags = Vec::new();
    if lacks(COPYRIGHT_TAG) {
        let owners = lines.iter().filter_map(|line| owner(line));
        tags.extend(owners.map(|owner| format!("{COPYRIGHT_TAG} {owner}")));
    }
    if lacks(LICENSE_TAG) {
        tags.extend(license(&lines, facts).map(|license| format!("{LICENSE_TAG} {license}")));
    }
    [tags, lines].concat()
}

#[cfg(feature = "cli")]
pub fn has_license(copyright: &[String], facts: &CoreFacts) -> bool {
    notice(copyright, facts)
        .iter()
        .any(|line| line.contains(LICENSE_TAG))
}

/// The `2014 Acme` of a line such as `Copyright: 2014 Acme` or `Copyright (c) 2014 Acme`.
pub fn owner(line: &str) -> Option<&str> {
    let rest = line
        .strip_prefix("Copyright")?
        .trim_start_matches("Text")
        .trim_start_matches([':', ' ']);
    let owner = rest.trim_start_matches("(c)").trim_start();
    Some(owner).filter(|it| it.starts_with(|c: char| c.is_ascii_digit()))
}

/// The SPDX identifier that a `License:` line names, or else one that the facts know by its words.
fn license<'a>(lines: &'a [String], facts: &'a CoreFacts) -> Option<&'a str> {
    let text = lines.join(" ");
    let named = lines.iter().filter_map(|it| it.strip_prefix("License:"));
    let known = facts.licenses.iter().filter(|it| text.contains(it.0));
    let mut all = named.map(str::trim).chain(known.map(|it| it.1.as_ref()));
    all.find(|license| is_word(license))
}
