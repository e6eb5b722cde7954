//! Finds the blocks of a document by Asciidoctor's rules, and drops what that does not show.

use super::anchors::Anchors;
use super::attributes;
use super::blocks::{Block, Text};
use super::lines::{Line, Preprocessor};
use super::marks::{Content, Preamble, content, is_block_title, is_bracketed};
use super::table;
use crate::base::limits;

pub struct Parser<'a> {
    pub source: Preprocessor<'a>,
    pub anchors: Anchors,
    pub blocks: Vec<Block>,
}

/// The lines of the document, or of one delimited block.
#[derive(Default)]
pub struct Lines<'a> {
    /// The next one last. The document takes more from the preprocessor.
    pending: Vec<Line<'a>>,
    /// 0 for the document.
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn parse(&mut self, mut lines: Lines<'a>) {
        let mut preamble = Preamble::default();
        // In the document's header, attributes may follow the author's line with no gap.
        let mut is_in_header = false;
        while let Some(line) = self.next(&mut lines) {
            if line.text.is_empty() || line.text == "+" || line.is_comment() {
                is_in_header &= !line.text.is_empty();
            } else if let Some((name, value)) = attributes::entry(line.text) {
                self.attribute(name, value, line, &mut lines);
            } else if is_bracketed(line.text) {
                let list = self.text(line).value;
                preamble.add(line.text, &list);
            } else if is_block_title(line.text) || (is_in_header && content(line.text).is_none()) {
                let text = self.text(line);
                self.blocks.push(Block::Paragraph(vec![text]));
            } else if let Some(content) = content(line.text) {
                self.delimited(line, content, &std::mem::take(&mut preamble), &mut lines);
            } else if let Some(title) = self.heading(line, &mut lines) {
                is_in_header = self.blocks.is_empty() && !line.text.starts_with("==");
                let title = self.text(title);
                let anchor = std::mem::take(&mut preamble).anchor;
                self.anchors.add_section(anchor, &title.value);
                self.blocks.push(Block::Heading(title));
            } else {
                self.paragraph(line, &std::mem::take(&mut preamble), &mut lines);
            }
        }
    }

    fn next(&mut self, lines: &mut Lines<'a>) -> Option<Line<'a>> {
        match lines.pending.pop() {
            None if lines.depth == 0 => self.source.next(),
            line => line,
        }
    }

    fn next_if(
        &mut self,
        lines: &mut Lines<'a>,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Option<Line<'a>> {
        let line = self.next(lines)?;
        if is_wanted(line.text) {
            return Some(line);
        }
        lines.pending.push(line);
        None
    }

    fn text(&mut self, line: Line) -> Text {
        let text = self.source.attributes.substitute(line.text, line.span);
        self.anchors.scan(&text);
        line.span.holds(text)
    }

    /// A value goes on after ` \`, or the older ` +`.
    fn attribute(&mut self, name: &str, value: &str, line: Line, lines: &mut Lines<'a>) {
        let mut value = value.to_owned();
        if let Some(mark) = [" \\", " +"].into_iter().find(|mark| value.ends_with(mark)) {
            while value.ends_with(mark) {
                value.pop();
                match self.next_if(lines, |text| !text.is_empty()) {
                    Some(next) => value += next.text.trim_start(),
                    None => break,
                }
            }
        }
        self.source
            .attributes
            .assign(name, value.trim_end(), line.span);
    }

    /// The title of `== Title`, or of an underlined line. Inside a block, an underline is a delimiter.
    fn heading(&mut self, line: Line<'a>, lines: &mut Lines<'a>) -> Option<Line<'a>> {
        let text = line.text;
        let title = ['=', '#'].iter().find_map(|&mark| {
            let title = text.strip_prefix(mark)?.trim_start_matches(mark);
            title.starts_with([' ', '\t']).then_some(title)
        });
        if let Some(title) = title {
            return Some(line.part(text.len() - title.trim_start().len()..text.len()));
        }
        let is_underline = |rule: &str| {
            let is_made_of = |mark| !rule.is_empty() && rule.chars().all(|c| c == mark);
            "=-~^+".chars().any(is_made_of) && rule.len().abs_diff(text.chars().count()) < 2
        };
        let may_be_title = lines.depth == 0 && text.contains(char::is_alphanumeric);
        (may_be_title && self.next_if(lines, is_underline).is_some()).then_some(line)
    }

    fn paragraph(&mut self, first: Line<'a>, preamble: &Preamble, lines: &mut Lines<'a>) {
        let styled = preamble.content();
        let goes_on = |text: &str| {
            let starts_block = content(text).is_some() || is_bracketed(text);
            !text.is_empty() && text != "+" && (styled == Some(Content::Verbatim) || !starts_block)
        };
        let mut body = vec![first];
        body.extend(std::iter::from_fn(|| self.next_if(lines, goes_on)));
        match styled {
            Some(Content::Hidden) => {}
            Some(_) => self.listing(&body, preamble),
            None => {
                body.retain(|line| !line.is_comment());
                let texts = body.into_iter().map(|line| self.text(line)).collect();
                self.blocks.push(Block::Paragraph(texts));
            }
        }
    }

    fn listing(&mut self, body: &[Line], preamble: &Preamble) {
        let subs = preamble.value("subs").unwrap_or_default();
        let substitutes = subs.contains("attributes") || subs.contains("normal");
        let text = |&line: &Line| match substitutes {
            true => self.text(line),
            false => line.span.holds(line.text.to_owned()),
        };
        let texts = body.iter().map(text).collect();
        self.blocks.push(Block::Listing(texts));
    }

    fn delimited(
        &mut self,
        open: Line<'a>,
        content: Content,
        preamble: &Preamble,
        lines: &mut Lines<'a>,
    ) {
        // Only an open block takes any style.
        let styled = preamble
            .content()
            .filter(|_| open.text == "--" || preamble.style == "verse");
        let content = styled.unwrap_or(content);
        let close = if open.text.starts_with("```") {
            "```"
        } else {
            open.text
        };
        let mut body = Vec::new();
        let is_closed = loop {
            let line = match content {
                Content::Hidden if lines.depth == 0 => {
                    lines.pending.pop().or_else(|| self.source.next_raw())
                }
                _ => self.next(lines),
            };
            match line {
                Some(line) if line.text != close => body.push(line),
                end => break end.is_some(),
            }
        };
        if !is_closed && content != Content::Blocks {
            let reason = "this block is never closed, so what follows it is not read";
            return self.source.skip(open.span, reason);
        }
        match content {
            Content::Hidden => {}
            Content::Cells => self.table(open, &body, preamble),
            Content::Verbatim if open.text.starts_with('+') => {
                if body.iter().any(|line| line.text.contains("<table")) {
                    self.source.skip(open.span, "a table in HTML is not read");
                }
            }
            Content::Verbatim => self.listing(&body, preamble),
            Content::Blocks if lines.depth >= limits::NESTING => {
                let reason = format!("blocks nest deeper than the limit of {}", limits::NESTING);
                self.source.skip(open.span, reason);
            }
            Content::Blocks => {
                body.reverse();
                self.parse(Lines {
                    pending: body,
                    depth: lines.depth + 1,
                });
            }
        }
    }

    fn table(&mut self, open: Line, body: &[Line], preamble: &Preamble) {
        let format = preamble.value("format").unwrap_or("psv");
        let separator = preamble.value("separator").unwrap_or("|").parse();
        let (Ok(separator), "psv", true) = (separator, format, open.text.starts_with(['|', '!']))
        else {
            let reason =
                "this table is not read, as its cells do not each start with one character";
            return self.source.skip(open.span, reason);
        };
        let (cols, attributes) = (preamble.value("cols"), &mut self.source.attributes);
        let table = table::table(open.span, body, separator, cols, attributes);
        table
            .cells
            .iter()
            .for_each(|cell| self.anchors.scan(&cell.markup));
        self.blocks.push(Block::Table(table));
    }
}
