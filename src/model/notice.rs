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

/// Of `Copyright: 2014 Acme` or `Copyright (c) 2014 Acme`, the years and the name.
pub fn owner(line: &str) -> Option<&str> {
    let rest = line
        .strip_prefix("Copyright")?
        .trim_start_matches("Text")
        .trim_start_matches([':', ' ']);
    let owner = rest.trim_start_matches("(c)").trim_start();
    if owner.starts_with(|c: char| c.is_ascii_digit()) {
        Some(owner)
    } else {
        None
    }
}

fn license<'a>(lines: &'a [String], facts: &'a CoreFacts) -> Option<&'a str> {
    let named = lines
        .iter()
        .filter_map(|line| Some(line.strip_prefix("License:")?.trim()));
    let text = lines.join(" ");
    let known = facts
        .licenses
        .iter()
        .filter(|(words, _)| text.contains(words.as_str()));
    named
        .chain(known.map(|(_, license)| license.as_ref()))
        .find(|license| is_word(license))
}
