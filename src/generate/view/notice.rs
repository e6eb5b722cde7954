//! A grammar's copyright lines, as the outputs carry them.

use crate::base::text::comment;
use crate::model::manifest::CoreFacts;
use crate::model::manifest::words::is_word;

const HOLDER_TAG: &str = "SPDX-FileCopyrightText:";
const LICENSE_TAG: &str = "SPDX-License-Identifier:";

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
    if lacks(HOLDER_TAG) {
        let holders = lines.iter().filter_map(|line| holder(line));
        tags.extend(holders.map(|holder| format!("{HOLDER_TAG} {holder}")));
    }
    if lacks(LICENSE_TAG) {
        tags.extend(license(&lines, facts).map(|license| format!("{LICENSE_TAG} {license}")));
    }
    [tags, lines].concat()
}

/// Of `Copyright: 2014 Acme` or `Copyright (c) 2014 Acme`, the years and the name.
fn holder(line: &str) -> Option<&str> {
    let rest = line
        .strip_prefix("Copyright")?
        .trim_start_matches([':', ' ']);
    let holder = rest.trim_start_matches("(c)").trim_start();
    if holder.starts_with(|c: char| c.is_ascii_digit()) {
        Some(holder)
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
