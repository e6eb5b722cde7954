//! What the AsciiDoc reader sees, for the test that holds it against Asciidoctor.

use std::path::Path;

use crate::base::source::Sources;
use crate::specs;
use crate::specs::asciidoc::{Block, Table, parse, plain};

#[derive(Default)]
pub struct Outline {
    /// Each before those nested in it. A cell has its columns, its rows and its words.
    pub tables: Vec<Vec<(usize, usize, String)>>,
    /// All the text that is shown, with its inline markup.
    pub markup: String,
    /// The start of each piece of that, as it is shown.
    pub shown: String,
    pub unread: usize,
}

pub fn outline(path: &Path) -> Outline {
    let mut sources = Sources::default();
    let files = specs::files(path, &mut sources).expect("the file can be loaded");
    let document = parse(&sources, &files.includes, files.documents[0]);
    let mut outline = Outline {
        unread: document.unread.len(),
        ..Outline::default()
    };
    for block in &document.blocks {
        match block {
            Block::Heading(title) => outline.text(&title.value),
            Block::Paragraph(lines) | Block::Listing(lines) => {
                outline.text(&crate::base::text::join(lines, "\n"));
            }
            Block::Table(table) => outline.table(table),
        }
    }
    outline
}

impl Outline {
    fn text(&mut self, markup: &str) {
        self.markup.extend([markup, "\n"]);
        self.shown.extend([&plain(markup), "\n"]);
    }

    fn table(&mut self, table: &Table) {
        let cells = table.cells.iter();
        let cells = cells.map(|cell| (cell.columns, cell.rows, cell.plain().to_owned()));
        self.tables.push(cells.collect());
        for cell in &table.cells {
            self.text(&cell.markup);
            cell.nested.iter().for_each(|nested| self.table(nested));
        }
    }
}
