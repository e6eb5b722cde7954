//! Reads spir-v.xml into blocks, plus findings.

use roxmltree::{Document, Node};

use super::{Block, ENUMERANTS, GENERATORS, OPCODES};
use crate::base::limits;
use crate::base::source::Source;
use crate::base::text::{advise_choice, clip, is_identifier};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{INPUT_LIMIT, RESERVATION_RANGE, XML_SHAPE, XML_SYNTAX};
use crate::json::merge_conflict;

pub fn read(source: &Source) -> (Vec<Block>, Vec<Finding>) {
    let document = match parse(source) {
        Ok(document) => document,
        Err(finding) => return (Vec::new(), vec![finding]),
    };
    let mut reader = Reader {
        source,
        blocks: Vec::new(),
        findings: Vec::new(),
    };
    let root = document.root_element();
    if let Err(finding) = reader.expect(root, &["registry"], &[]) {
        reader.findings.push(finding);
    }
    for ids in root.children().filter(Node::is_element) {
        if let Err(finding) = reader.ids(ids) {
            reader.findings.push(finding);
        }
    }
    (reader.blocks, reader.findings)
}

pub fn parse(source: &Source) -> Result<Document<'_>, Finding> {
    let text = source.readable()?;
    if let Some(offset) = past_limits(text) {
        let message = format!(
            "the XML goes past the limit of {} nested elements, or of as many attributes in one",
            limits::NESTING
        );
        return Err(INPUT_LIMIT.at(source.char_at(offset), message));
    }
    Document::parse(text).map_err(|error| {
        let line = source.line_start(error.pos().row as usize);
        let column = text[line..]
            .char_indices()
            .nth((error.pos().col as usize).saturating_sub(1));
        let offset = match error {
            roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
                text.trim_end().len()
            }
            _ => column.map_or(text.len(), |(at, _)| line + at),
        };
        let cause = error.to_string();
        let cause = cause
            .rsplit_once(" at ")
            .map_or(cause.as_str(), |(cause, _)| cause);
        merge_conflict(source).unwrap_or_else(|| {
            XML_SYNTAX.at(
                source.char_at(offset),
                format!("invalid XML: {}", clip(cause)),
            )
        })
    })
}

/// `roxmltree` recurses for each level and compares attributes pairwise, with no limit of its own.
fn past_limits(text: &str) -> Option<usize> {
    let (mut rest, mut depth) = (text, 0usize);
    loop {
        rest = &rest[rest.find('<')?..];
        let start = text.len() - rest.len();
        let opaque = [
            ("<!--", "-->"),
            ("<![CDATA[", "]]>"),
            ("<?", "?>"),
            ("</", ">"),
        ];
        if let Some((open, close)) = opaque.into_iter().find(|(open, _)| rest.starts_with(open)) {
            depth = depth.saturating_sub(usize::from(open == "</"));
            rest = rest[open.len()..].split_once(close)?.1;
            continue;
        }
        for attributes in 0.. {
            let at = rest.find(['>', '"', '\''])?;
            let (before, mark, after) = (&rest[..at], &rest[at..=at], &rest[at + 1..]);
            if depth == limits::NESTING || attributes > limits::NESTING {
                return Some(start);
            } else if mark == ">" {
                depth += usize::from(!before.ends_with('/'));
                rest = after;
                break;
            }
            rest = after.split_once(mark)?.1;
        }
    }
}

struct Reader<'a> {
    source: &'a Source,
    blocks: Vec<Block>,
    findings: Vec<Finding>,
}

impl Reader<'_> {
    fn ids(&mut self, ids: Node) -> Result<(), Finding> {
        self.expect(
            ids,
            &["ids"],
            &["type", "start", "end", "vendor", "comment"],
        )?;
        let space = self.required(ids, "type")?;
        if !is_identifier(space) {
            return Err(self.fault(
                ids,
                format!(
                    "<ids> has the type `{}`, which is not an identifier",
                    clip(space)
                ),
            ));
        }
        if space != GENERATORS {
            if let Some(child) = ids.first_element_child() {
                return Err(self.fault(
                    child,
                    format!("<ids type=\"{space}\"> holds an element, as only generator ids do"),
                ));
            }
            return self.block(ids, space, "start", "end");
        }
        for child in ids.children().filter(Node::is_element) {
            let read = match child.tag_name().name() {
                "unused" => self
                    .expect(child, &["unused"], &["start", "end", "comment"])
                    .and_then(|()| self.block(child, space, "start", "end")),
                _ => self
                    .expect(
                        child,
                        &["id", "unused"],
                        &["value", "vendor", "tool", "comment"],
                    )
                    .and_then(|()| self.required(child, "vendor"))
                    .and_then(|_| self.block(child, space, "value", "value")),
            };
            self.findings.extend(read.err());
        }
        Ok(())
    }

    fn block(
        &mut self,
        node: Node,
        space: &str,
        start_key: &str,
        end_key: &str,
    ) -> Result<(), Finding> {
        let mut block = Block {
            space: space.to_owned(),
            start: self.number(node, start_key)?,
            end: self.number(node, end_key)?,
            vendor: node
                .attribute("vendor")
                .filter(|vendor| !vendor.trim().is_empty())
                .map(str::to_owned),
            tool: node.attribute("tool").map(str::to_owned),
            #[cfg(feature = "cli")]
            has_comment: node
                .attribute("comment")
                .is_some_and(|text| !text.trim().is_empty()),
            span: self.source.span(node.range()),
        };
        let largest = match space {
            OPCODES | GENERATORS => u32::from(u16::MAX),
            ENUMERANTS => u32::MAX,
            _ if crate::base::text::nearest(space, [OPCODES, ENUMERANTS]).is_some() => {
                let finding = self.fault(node, format!("<ids> has the unknown type `{space}`"));
                return Err(finding.help(advise_choice(space, [OPCODES, ENUMERANTS])));
            }
            _ => u32::BITS - 1,
        };
        let fault = |what: String| {
            RESERVATION_RANGE
                .at(block.span, format!("{} {what}", block.describe()))
                .entry(block.path())
        };
        if block.start > block.end {
            return Err(fault("is reversed: it ends before it starts".into())
                .help("`start` is the first number and `end` the last"));
        } else if block.end > largest {
            let finding = fault(format!("goes past {largest}, the last number of its space"))
                .help("lower it");
            if block.start > largest {
                return Err(finding);
            }
            self.findings.push(finding);
            block.end = largest;
        }
        self.blocks.push(block);
        Ok(())
    }

    fn number(&self, node: Node, key: &str) -> Result<u32, Finding> {
        let text = self.required(node, key)?;
        let fault =
            |what: &str| self.fault(node, format!("`{key}` is `{}`, which {what}", clip(text)));
        let (digits, radix) = match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
            Some(digits) => (digits, 16),
            None => (text.strip_prefix('+').unwrap_or(text), 10),
        };
        match u32::from_str_radix(digits, radix) {
            Ok(8..) if radix == 10 && digits.starts_with('0') => {
                Err(fault("tools that paste it into C read as octal")
                    .help("delete the leading zero"))
            }
            Ok(number) if !digits.starts_with('+') => Ok(number),
            _ => Err(fault("is not a 32-bit number")),
        }
    }

    fn required<'n>(&self, node: Node<'n, '_>, key: &str) -> Result<&'n str, Finding> {
        node.attribute(key)
            .ok_or_else(|| self.fault(node, format!("<{}> lacks `{key}`", node.tag_name().name())))
    }

    fn expect(&self, node: Node, tags: &[&str], keys: &[&str]) -> Result<(), Finding> {
        let tag = node.tag_name().name();
        if !tags.contains(&tag) {
            let finding = self.fault(
                node,
                format!("the element <{}> does not belong here", clip(tag)),
            );
            return Err(finding.help(advise_choice(tag, tags.iter().copied())));
        }
        match node
            .attributes()
            .find(|attribute| !keys.is_empty() && !keys.contains(&attribute.name()))
        {
            Some(stray) => {
                let message = format!("<{tag}> has the unknown attribute `{}`", clip(stray.name()));
                Err(XML_SHAPE
                    .at(self.source.span(stray.range()), message)
                    .help(advise_choice(stray.name(), keys.iter().copied())))
            }
            None => Ok(()),
        }
    }

    fn fault(&self, node: Node, message: String) -> Finding {
        XML_SHAPE.at(self.source.char_at(node.range().start), message)
    }
}
