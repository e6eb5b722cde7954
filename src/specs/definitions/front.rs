//! What a specification says of itself: its name, status and versions.

use super::cells::{is_name, parse_number, words};
use super::requirements::Requirements;
use crate::base::source::{Name, Spanned};
use crate::base::text::{is_plain, join};
use crate::model::grammar::{Version, is_extension_name};
use crate::model::manifest::VERSION_MARK;
use crate::specs::asciidoc::{Block, Table, Text, plain};

#[derive(Default)]
pub struct Front {
    /// The extension that `Name Strings` gives, or else the title.
    pub(super) extension: Option<Name>,
    /// The import strings that it shows. A placeholder at the end is `VERSION_MARK`.
    pub imports: Vec<String>,
    /// `None` if it has no status, or one that says nothing that is known.
    pub status: Option<Spanned<Status>>,
    /// The first number of its `Revision`: for a set, the version of the import string.
    pub revision: Option<u32>,
    /// The least version of SPIR-V.
    pub requires: Option<Spanned<Version>>,
    pub requirements: Requirements,
    /// The years and the holder.
    pub copyright: Option<String>,
}

/// Where the lines of a status differ, the later variant counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Finished,
    Draft,
    Provisional,
}

impl Front {
    pub fn has_status(&self, status: Status) -> bool {
        self.status.is_some_and(|own| own.value == status)
    }

    pub(super) fn read(blocks: &[Block]) -> Self {
        let (mut front, mut title) = (Self::default(), None);
        let mut heading = String::new();
        for block in blocks {
            match block {
                Block::Heading(text) => {
                    if heading.is_empty() {
                        title = extension_in(text);
                    }
                    heading = plain(&text.value);
                }
                Block::Paragraph(lines) => {
                    front.requirements.read_paragraph(&heading, lines);
                    front.text(&heading, lines);
                }
                Block::Listing(lines) => front.text(&heading, lines),
                Block::Table(table) if heading.eq_ignore_ascii_case("version") => {
                    front.revision = front.revision.or_else(|| revision(table));
                }
                Block::Table(_) => {}
            }
        }

        front.extension = front.extension.take().or(title);
        front
    }

    fn text(&mut self, heading: &str, lines: &[Text]) {
        if lines
            .iter()
            .any(|line| line.value.contains("OpExtInstImport"))
        {
            self.imports.extend(import(&join(lines, " ")));
        }
        match heading.to_lowercase().as_str() {
            "name strings" | "name string" if self.extension.is_none() => {
                self.extension = lines.iter().find_map(extension_in);
            }
            "status" => {
                let stated = self
                    .status
                    .into_iter()
                    .chain(lines.iter().filter_map(status));
                self.status = stated.max_by_key(|status| status.value);
            }
            "notice" if self.copyright.is_none() => {
                self.copyright = lines.iter().find_map(|line| copyright(&line.value))
            }
            "dependencies" if self.requires.is_none() => self.requires = required_version(lines),
            _ => {}
        }
    }
}

fn extension_in(line: &Text) -> Option<Name> {
    let name = plain(&line.value);
    (is_name(&name) && is_extension_name(&name)).then(|| line.span.name(name))
}

fn status(line: &Text) -> Option<Spanned<Status>> {
    let text = plain(&line.value).to_lowercase();
    let has = |wanted: &[&str]| words(&text).any(|word| wanted.contains(&word));
    // A template has `Approved by …: TBD`, so an approval needs its date.
    let is_approved = has(&["approved", "ratified"]) && text.contains(char::is_numeric);
    let is_negated = has(&["not", "no", "formerly"]);
    let status = if has(&["provisional", "experimental"]) && !is_negated {
        Status::Provisional
    } else if is_negated || has(&["draft", "proposed"]) {
        Status::Draft
    } else if is_approved || has(&["complete", "final", "shipping", "released"]) {
        Status::Finished
    } else {
        return None;
    };
    Some(line.span.holds(status))
}

/// `2025 Acme Ltd.` for `Copyright (c) 2025 Acme Ltd. Copyright terms at …`.
fn copyright(line: &str) -> Option<String> {
    let line = plain(line);
    let notice = line.split("Copyright").nth(1)?;
    let notice = &notice[notice.find(|c: char| c.is_ascii_digit())?..];
    Some(notice.split("All rights").next()?.trim().to_owned())
}

/// The string in quotes, or set as code, that follows `OpExtInstImport`.
fn import(text: &str) -> Option<String> {
    let after = text.split_once("OpExtInstImport")?.1;
    let quoted = plain(after.trim_start_matches('`').split(['"', '`']).nth(1)?);
    let fixed = quoted.split('<').next()?;
    let version = if fixed.len() < quoted.len() {
        VERSION_MARK
    } else {
        ""
    };
    is_plain(fixed, "._-").then(|| format!("{fixed}{version}"))
}

/// Reads the stock sentence `This extension requires SPIR-V 1.4.`, and none that goes on with a condition.
fn required_version(lines: &[Text]) -> Option<Spanned<Version>> {
    let text = plain(&join(lines, " "));
    let after = text.split_once("This extension requires SPIR-V ")?.1;
    let sentence = after.split(". ").next()?.trim_end_matches('.');
    let (number, rest) = sentence.split_once(' ').unwrap_or((sentence, ""));
    let version = Version::parse(number.trim_end_matches(','))?;
    let line = lines.iter().find(|line| line.value.contains("requires"))?;
    let is_plain_bound = rest.is_empty() || rest.starts_with("and ") || rest == "or later";
    (is_plain_bound && version != Version::Reserved).then(|| line.span.holds(version))
}

fn revision(table: &Table) -> Option<u32> {
    let mut rows = table.cells.chunks_exact(2);
    let row = rows.find(|row| row[0].plain() == "Revision")?;
    parse_number(row[1].plain().split(' ').next()?)
}
