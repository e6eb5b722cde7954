//! A whole document, with what it includes.

use super::anchors::Anchors;
use super::blocks::{Block, Unread};
use super::lines::{Includes, Preprocessor};
use super::parser::{Lines, Parser};
use crate::base::limits;
use crate::base::source::{FileId, Sources};

pub struct Document {
    /// In order. Those inside a sidebar or a like block stand among the others.
    pub blocks: Vec<Block>,
    pub included: Vec<FileId>,
    pub unread: Vec<Unread>,
}

pub fn parse(sources: &Sources, includes: &Includes, root: FileId) -> Document {
    let mut parser = Parser {
        source: Preprocessor::new(sources, includes, root),
        anchors: Anchors::default(),
        blocks: Vec::new(),
    };
    parser.parse(Lines::default());
    let Parser {
        mut source,
        anchors,
        mut blocks,
    } = parser;
    for block in &mut blocks {
        match block {
            Block::Table(table) => anchors.resolve(table, &mut source.attributes),
            Block::Paragraph(lines) => {
                let mut delimiters = lines.iter();
                if let Some(line) =
                    delimiters.find(|line| line.value.trim_start().starts_with("|==="))
                {
                    let reason = "this table is shown as plain text, as its delimiter is indented or not alone on its line";
                    source.skip(line.span, reason);
                }
            }
            Block::Heading(_) | Block::Listing(_) => {}
        }
    }
    if let Some(span) = source.attributes.overflow {
        let limit = limits::SPECIFICATION_BYTES >> 20;
        blocks.clear();
        source.unread.clear();
        let reason = format!(
            "with its includes and attributes, the text passes the limit of {limit} MiB here"
        );
        source.skip(span, reason);
    }
    let mut included = Vec::from_iter(source.included);
    included.sort();
    Document {
        blocks,
        included,
        unread: source.unread,
    }
}
