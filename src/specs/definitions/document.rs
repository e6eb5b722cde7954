//! Walks a document, and hands each table to the reader for its sort.

use std::path::Path;

use foldhash::{HashMap, HashSet};

use super::cells::{self, is_name, is_opname};
use super::definition::{Definition, Group, Sort, Titles};
use super::front::Front;
use super::instructions::{self, Instruction};
use super::sections::{bold_heading, section_named_in, without_numbering};
use super::specification::Specification;
use super::{enumerants, tokens};
use crate::base::source::{FileId, Name, Sources, Span};
use crate::base::text::join;
use crate::specs::asciidoc::{self, Block, Cell, Includes, Table, Text, plain};

/// A sentence that names a section applies to a table that follows within this many lines of prose.
const LEAD_LINES: usize = 2;

/// A format that looks enough like AsciiDoc for its headings to be read, and its tables to be missed.
pub fn foreign_format(path: &Path) -> Option<&'static str> {
    match path.extension()?.to_str()?.to_lowercase().as_str() {
        "md" | "markdown" => Some("Markdown"),
        "rst" => Some("reStructuredText"),
        _ => None,
    }
}

pub fn read(sources: &Sources, includes: &Includes, file: FileId) -> Specification {
    let mut document = asciidoc::parse(sources, includes, file);
    let mut files = std::iter::once(&file).chain(&document.included);
    let not_text = files.find_map(|&file| sources[file].readable().err());
    let path = Path::new(&sources[file].name);
    let foreign_format = foreign_format(path);
    if not_text.is_some() || foreign_format.is_some() {
        document.blocks.clear();
        document.unread.clear();
    }
    document.unread.extend(foreign_format.map(|format| {
        let reason = format!("this file is {format}, and only AsciiDoc is read");
        sources[file].head().holds(reason)
    }));
    let front = Front::read(&document.blocks);
    let stem = path.file_stem().unwrap_or_default();
    let name = Span::new(file, 0..0).name(stem.to_string_lossy());
    let mut reader = Reader {
        specification: Specification {
            file,
            included: document.included,
            name: front.extension.clone().unwrap_or(name),
            front,
            groups: Vec::new(),
            announced: Vec::new(),
            set_mentions: Vec::new(),
            words: HashSet::default(),
            unread: document.unread,
            not_text,
        },
        heading: String::new(),
        titles: Titles::default(),
        lines_since_lead: 0,
        last_name: None,
        opcodes: HashMap::default(),
    };
    document.blocks.iter().for_each(|block| reader.block(block));
    reader.specification
}

struct Reader {
    specification: Specification,
    heading: String,
    titles: Titles,
    lines_since_lead: usize,
    /// The name in the last heading or title, which words without a name of their own belong to.
    last_name: Option<Name>,
    /// The instructions among the tokens so far.
    opcodes: HashMap<u32, Name>,
}

impl Reader {
    fn block(&mut self, block: &Block) {
        match block {
            Block::Heading(title) => {
                self.note_words(&title.value);
                self.note_set(plain(&title.value));
                self.start_section(title.span, plain(&title.value));
            }
            Block::Paragraph(lines) => {
                if let Some(rule) = lines.iter().find(|line| is_table_rule(&line.value)) {
                    let reason =
                        "this table is in Markdown or reStructuredText, and is shown as plain text";
                    return self
                        .specification
                        .unread
                        .push(rule.span.holds(reason.into()));
                }
                self.note_set(join(lines, " "));
                lines.iter().for_each(|line| self.line(line));
            }
            Block::Listing(lines) => lines.iter().for_each(|line| self.line(line)),
            Block::Table(table) => {
                self.table(table);
                self.titles.lead.clear();
            }
        }
    }

    fn note_words(&mut self, markup: &str) {
        let words = cells::words(markup).map(|word| word.trim_matches('_'));
        for word in words.filter(|word| !word.starts_with(char::is_lowercase)) {
            if !self.specification.words.contains(word) {
                self.specification.words.insert(word.to_owned());
            }
        }
    }

    fn note_set(&mut self, text: String) {
        let lower = text.to_lowercase();
        if lower.contains("instruction set") || lower.contains("extended instruction") {
            let place = self.specification.groups.len();
            self.specification.set_mentions.push((place, text));
        }
    }

    fn start_section(&mut self, span: Span, heading: String) {
        let section = without_numbering(&heading);
        self.last_name = is_name(section).then(|| span.name(section));
        self.titles = Titles {
            section: section_named_in(&heading).unwrap_or_else(|| section.to_owned()),
            ..Titles::default()
        };
        self.heading = heading;
    }

    fn line(&mut self, line: &Text) {
        let text = line.value.trim();
        self.note_words(text);
        if let Some(heading) = bold_heading(text) {
            self.start_section(line.span, heading);
        } else if let Some(section) = section_named_in(text) {
            (self.titles.lead, self.titles.section) = (section.clone(), section);
            self.lines_since_lead = 0;
        } else if self.heading.starts_with("New ") && is_name(text) {
            let announced = (line.span.name(text), self.heading.clone());
            self.specification.announced.push(announced);
        } else if let Some(token) = tokens::read_line(line) {
            self.tokens(line.span, vec![token]);
        } else if text.contains('|') && text.starts_with(|c: char| c.is_ascii_digit()) {
            let cells = asciidoc::cells_of_line(line);
            if instructions::are_words(&cells, self.last_name.as_ref()) {
                let mut instruction = self.words(&cells);
                // Such a line is too loosely written to hold its word count against it.
                if let Ok((_, definition)) = &mut instruction {
                    definition.wrong_word_count = None;
                }
                self.instruction(instruction);
            }
        } else if text.contains(char::is_alphanumeric) {
            self.lines_since_lead += 1;
            if self.lines_since_lead > LEAD_LINES {
                self.titles.lead.clear();
            }
        }
    }

    fn table(&mut self, table: &Table) {
        table
            .cells
            .iter()
            .for_each(|cell| self.note_words(&cell.markup));
        let titled = instructions::read_table(table, self.imports_set());
        if !titled.is_empty() {
            return titled.into_iter().for_each(|one| self.instruction(one));
        }
        if instructions::are_words(&table.cells, self.last_name.as_ref()) {
            let instruction = self.words(&table.cells);
            return self.instruction(instruction);
        }
        let (rows, tokens) = (
            enumerants::read(table),
            tokens::read_table(table, &self.titles.section),
        );
        if !tokens.is_empty() && !rows.as_ref().is_some_and(|rows| rows.is_plainly_meant) {
            self.tokens(table.span, tokens);
        } else if let Some(rows) = rows {
            let group = self.group(Sort::Enumerants, table.span, rows.definitions);
            (group.titles.header, group.nameless) = (rows.title, rows.nameless);
        } else if let Some(cell) = table.cells.iter().find(|cell| is_part_of_definition(cell)) {
            let reason = "this table seems to define something, in an unknown form";
            self.specification
                .unread
                .push(cell.span.holds(reason.into()));
        } else {
            let nested = table.cells.iter().flat_map(|cell| &cell.nested);
            nested.for_each(|table| self.table(table));
        }
    }

    fn imports_set(&self) -> bool {
        !self.specification.front.imports.is_empty()
    }

    /// Words that stand alone take the name before them, or else that of the token with their opcode.
    fn words(&mut self, cells: &[Cell]) -> Instruction {
        let is_plausible = |name: &Name| is_opname(name) || self.imports_set();
        let token = || self.opcodes.get(&cells::number(&cells[1])?.value).cloned();
        let name = self.last_name.clone().filter(is_plausible).or_else(token);
        let reason = "these words of an instruction have no heading that is its name";
        let name = name.ok_or_else(|| cells[0].span.holds(reason.to_owned()))?;
        instructions::read_words(name, cells, None, self.imports_set())
    }

    fn instruction(&mut self, instruction: Instruction) {
        match instruction {
            Ok((sort, definition)) => {
                let awaits_words = definition.operands.stated().is_none();
                self.last_name = awaits_words.then(|| definition.name.clone());
                self.group(sort, definition.name.span, vec![definition]);
            }
            Err(unread) => self.specification.unread.push(unread),
        }
    }

    fn tokens(&mut self, span: Span, tokens: Vec<Definition>) {
        let instructions = tokens.iter().filter(|token| is_opname(&token.name));
        let numbered =
            |token: &Definition| Some((token.number.stated()?.value, token.name.clone()));
        self.opcodes.extend(instructions.filter_map(numbered));
        self.group(Sort::Tokens, span, tokens);
    }

    fn group(&mut self, sort: Sort, span: Span, definitions: Vec<Definition>) -> &mut Group {
        let groups = &mut self.specification.groups;
        groups.push(Group {
            sort,
            span,
            titles: self.titles.clone(),
            definitions,
            nameless: Vec::new(),
        });
        groups.last_mut().expect("one was just added")
    }
}

/// `|---|---|` or `+---+---+`, the line under a table's header in other formats.
fn is_table_rule(line: &str) -> bool {
    let line = line.trim();
    let is_made_of = |marks: &str| line.chars().all(|c| marks.contains(c));
    (is_made_of("|-: ") && line.contains('|') && line.contains('-'))
        || (is_made_of("+-=") && line.matches('+').count() > 2 && line.contains(['-', '=']))
}

/// Whether a cell is one that only the table of an instruction or of enumerants has.
fn is_part_of_definition(cell: &Cell) -> bool {
    let text = cell.plain().replace('\n', " ").to_lowercase();
    let labels = [
        "implicitly declares",
        "extra operands",
        "result <id>",
        "<id> result",
        "<id> result type",
    ];
    labels.contains(&text.as_str())
}
