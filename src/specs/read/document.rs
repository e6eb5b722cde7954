//! Walks a document, and hands each table to the reader for its sort.

use std::path::Path;

use foldhash::HashSet;

use super::enumerants::Tokens;
use super::lines::{Line, preprocess};
use super::{
    Definition, EXTENSION_PREFIX, Files, Group, Specification, Subject, Titles, enumerants, inline,
    instructions, table, title_key, tokens, unread,
};
use crate::base::source::{FileId, Name, Sources, Span, Spanned};

pub fn read(sources: &Sources, files: &Files, file: FileId) -> Specification {
    let mut document = preprocess(sources, files, file);
    let not_text = document
        .files
        .iter()
        .find_map(|&file| sources[file].readable().err());
    if not_text.is_some() {
        document.lines.clear();
        document.unread.clear();
    }
    let stem = Path::new(&sources[file].name)
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    let specification = Specification {
        name: Span::new(file, 0..0).name(stem),
        files: document.files,
        imports: Vec::new(),
        is_provisional: false,
        revision: None,
        groups: Vec::new(),
        names: HashSet::default(),
        announced: Vec::new(),
        unread: document.unread,
        not_text,
    };
    let mut reader = Reader {
        specification,
        heading: Name::default(),
        titles: Titles::default(),
        is_named: false,
        tokens: Tokens::default(),
    };
    reader.document(&document.lines);
    let mut specification = reader.specification;
    let definitions = specification
        .groups
        .iter()
        .flat_map(|group| &group.definitions);
    specification.names = definitions
        .map(|definition| definition.name.to_string())
        .collect();
    settle_literals(&mut specification.groups);
    specification
}

/// The table of a kind has that kind's name over it. One under `Value` explains a plain literal.
fn settle_literals(groups: &mut [Group]) {
    let tables = groups.iter().filter(|group| group.titles.header == "Value");
    let titles: HashSet<String> = tables
        .map(|group| title_key(&group.titles.section))
        .collect();
    let definitions = groups.iter_mut().flat_map(|group| &mut group.definitions);
    for operand in definitions
        .flat_map(|definition| &mut definition.operands)
        .flatten()
    {
        operand.settle(|title| titles.contains(&title_key(title)));
    }
}

struct Reader {
    specification: Specification,
    heading: Name,
    titles: Titles,
    /// The text has given the extension's name, which then replaces the file's.
    is_named: bool,
    tokens: Tokens,
}

impl Reader {
    fn document(&mut self, mut lines: &[Line]) {
        // How many lines of prose have passed since a sentence named a section.
        let mut distance = 0;
        while let [line, rest @ ..] = lines {
            lines = rest;
            if table::is_delimiter(&line.text) {
                let Some(end) = rest.iter().position(|line| table::is_delimiter(&line.text)) else {
                    return self
                        .specification
                        .unread
                        .push(unread(line.span, "this table is never closed"));
                };
                self.table(&rest[..end]);
                self.titles.lead.clear();
                lines = &rest[end + 1..];
            } else if let Some(heading) = heading(line, rest.first()) {
                self.start_section(line.span.name(heading));
            } else if let Some(section) = section_named_in(&line.text) {
                (self.titles.lead, self.titles.section, distance) = (section.clone(), section, 0);
            } else if line.text.contains(char::is_alphanumeric) && !line.text.starts_with('[') {
                self.prose(line);
                distance += 1;
                if distance > 2 {
                    self.titles.lead.clear();
                }
            }
        }
    }

    fn start_section(&mut self, heading: Name) {
        self.titles = Titles {
            section: without_numbering(&heading).to_owned(),
            ..Titles::default()
        };
        self.heading = heading;
    }

    fn prose(&mut self, line: &Line) {
        let specification = &mut self.specification;
        let is_under = |heading: &str| {
            self.heading
                .trim_end_matches('s')
                .eq_ignore_ascii_case(heading.trim_end_matches('s'))
        };
        if is_under("Name Strings") && !self.is_named {
            let name = inline::plain(&line.text);
            if name.starts_with(EXTENSION_PREFIX) && inline::is_name(&name) {
                (specification.name, self.is_named) = (line.span.name(name), true);
            }
        } else if is_under("Status") {
            let status = inline::plain(line.text.trim_start_matches(['-', ' '])).to_lowercase();
            specification.is_provisional |= status.starts_with("provisional");
        } else if line.text.contains("OpExtInstImport") {
            specification
                .imports
                .extend(line.text.split('"').nth(1).map(str::to_owned));
        } else if self.heading.starts_with("New ") && inline::is_name(line.text.trim()) {
            specification
                .announced
                .push(line.span.name(line.text.trim()));
        } else if let Some(token) = tokens::read_line(line) {
            self.assign(vec![token]);
        } else if line.text.contains('|')
            && line
                .text
                .trim_start()
                .starts_with(|c: char| c.is_ascii_digit())
        {
            self.listing(line);
        }
    }

    /// A line such as `4 | 5000 | <id> Result Type | <id> Result | <id> X`.
    fn listing(&mut self, line: &Line) {
        let barred = Line {
            text: format!("| {}", line.text).into(),
            span: line.span,
        };
        let words = table::cells(&[barred]);
        if !line.text.contains("<id>") || words.get(1).and_then(table::Cell::number).is_none() {
            return;
        }
        let name = without_numbering(&self.heading).to_owned();
        self.instruction(if inline::is_name(&name) {
            instructions::read_listing(self.heading.span.name(name), &words)
        } else {
            Err(unread(
                line.span,
                "these words of an instruction have no heading that is its name",
            ))
        });
    }

    fn table(&mut self, lines: &[Line]) {
        let cells = table::cells(lines);
        if let (true, Some(row)) = (
            self.heading.as_str() == "Version",
            cells
                .chunks_exact(2)
                .find(|row| row[0].plain() == "Revision"),
        ) {
            self.specification.revision = row[1].number().map(|number| number.value);
        }
        let instructions = instructions::read(&cells);
        if !instructions.is_empty() {
            return instructions
                .into_iter()
                .for_each(|outcome| self.instruction(outcome));
        }
        let lists_tokens = self.heading.to_lowercase().contains("token");
        let rows = enumerants::read(&cells, &self.tokens);
        if let Some(table) = rows.filter(|table| {
            !(lists_tokens && self.titles.lead.is_empty() && table.title.is_empty())
        }) {
            let mut definitions = Vec::new();
            for row in table.rows {
                match row {
                    Ok(definition) => definitions.push(definition),
                    Err(fault) => self.specification.unread.push(fault),
                }
            }
            let titles = Titles {
                header: table.title,
                ..self.titles.clone()
            };
            return self.specification.groups.push(Group {
                subject: Subject::Enumerants,
                titles,
                definitions,
            });
        }
        let tokens = tokens::read_table(&cells, &self.titles.section);
        if let (true, Some(cell)) = (
            tokens.is_empty(),
            cells.iter().find(|cell| holds_definition(cell)),
        ) {
            self.specification.unread.push(unread(
                cell.span,
                "this table seems to define something, in an unknown form",
            ));
        }
        self.assign(tokens);
    }

    fn assign(&mut self, definitions: Vec<Definition>) {
        self.tokens.extend(
            definitions
                .iter()
                .map(|token| (token.name.to_string(), token.number)),
        );
        self.specification.groups.push(Group {
            subject: Subject::Tokens,
            titles: self.titles.clone(),
            definitions,
        });
    }

    fn instruction(&mut self, outcome: Result<(Subject, Definition), Spanned<String>>) {
        match outcome {
            Ok((subject, definition)) => {
                let group = Group {
                    subject,
                    titles: self.titles.clone(),
                    definitions: vec![definition],
                };
                self.specification.groups.push(group);
            }
            Err(fault) => self.specification.unread.push(fault),
        }
    }
}

/// Whether a cell is one that only the table of an instruction or of enumerants has.
fn holds_definition(cell: &table::Cell) -> bool {
    let text = cell.plain().replace('\n', " ").to_lowercase();
    [
        "implicitly declares",
        "extra operands",
        "result <id>",
        "<id> result",
        "<id> result type",
    ]
    .contains(&text.as_str())
}

/// The title of `== Title`, of an underlined line, or of a numbered line in bold.
fn heading(line: &Line, next: Option<&Line>) -> Option<String> {
    let text = &line.text;
    let is_underline = |rule: &str| {
        let is_rule = ['=', '-', '~', '^', '+']
            .iter()
            .any(|&mark| rule.chars().all(|c| c == mark));
        // Four dashes close a listing.
        is_rule
            && rule.len() > 2
            && rule != "----"
            && rule.len().abs_diff(text.chars().count()) <= 3
    };
    let after_marks = text.trim_start_matches('=');
    if after_marks.len() < text.len() && after_marks.starts_with(' ') {
        return Some(inline::plain(after_marks.trim_end_matches('=')));
    }
    let is_bold =
        text.ends_with('*') && text.matches('*').count() == 2 && text.starts_with(['*', '[']);
    if !is_bold && !next.is_some_and(|next| is_underline(&next.text)) {
        return None;
    }
    let title = inline::plain(text);
    let is_numbered = without_numbering(&title).len() < title.len();
    if title.starts_with(char::is_alphanumeric) && (is_numbered || !is_bold) {
        Some(title)
    } else {
        None
    }
}

/// `Ray Flags` for `3.RF, Ray Flags`.
fn without_numbering(title: &str) -> &str {
    match title.split_once(' ') {
        Some((number, rest))
            if number.starts_with(|c: char| c.is_ascii_digit()) && number.contains('.') =>
        {
            rest
        }
        _ => title,
    }
}

/// `Storage Class` for `Modify Section 3.7, "Storage Class", adding a row`.
fn section_named_in(line: &str) -> Option<String> {
    if !line.contains("ection") && !line.contains("table in") {
        return None;
    }
    let text = inline::plain(line).replace(" <id>", "");
    let words: Vec<&str> = text.split(' ').collect();
    let is_number =
        |word: &str| word.starts_with(|c: char| c.is_ascii_digit()) && word.contains('.');
    let number = words.windows(2).position(|pair| {
        let keyword = pair[0].to_lowercase();
        (keyword.ends_with("section") || keyword == "in") && is_number(pair[1])
    })?;
    let mut title = Vec::new();
    for word in words[number + 2..]
        .iter()
        .skip_while(|word| **word == "the")
    {
        let bare = word.trim_matches(|c: char| !c.is_alphanumeric());
        if !bare.starts_with(char::is_uppercase)
            && !["and", "of"].contains(&bare)
            && title.len() != 1
        {
            break;
        }
        if ["add", "adding", "to", "table", "list"].contains(&bare) {
            break;
        }
        title.push(bare);
        if word.ends_with([',', '"', ')', ':', '.']) {
            break;
        }
    }
    if title.is_empty() {
        None
    } else {
        Some(title.join(" "))
    }
}
