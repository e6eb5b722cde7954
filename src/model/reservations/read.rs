//! Reads spir-v.xml into blocks, plus findings.

use roxmltree::{Document, Error, Node};

use super::{Block, ENUMERANTS, GENERATORS, OPCODES};
use crate::base::limits;
use crate::base::source::Source;
use crate::base::text::{advise_choice, clip, did_you_mean, is_identifier};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{INPUT_LIMIT, RESERVATION_RANGE, XML_SHAPE, XML_SYNTAX};
use crate::json::{cause_of, merge_conflict};

pub fn read(source: &Source) -> (Vec<Block>, Vec<Finding>) {
    let document = match parse(source) {
        Ok(document) => document,
        Err(finding) => return (Vec::new(), vec![finding]),
    };
    let mut reader = XmlReader {
        source,
        blocks: Vec::new(),
        findings: Vec::new(),
    };
    let root = document.root_element();
    let fault = reader.expect(root, &["registry"], &[]).err();
    reader.findings.extend(fault);
    for ids in root.children().filter(Node::is_element) {
        let fault = reader.ids(ids).err();
        reader.findings.extend(fault);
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
        let (line, column) = (error.pos().row as usize, error.pos().col as usize);
        let offset = match error {
            Error::UnclosedRootNode | Error::UnexpectedEndOfStream => Some(text.trim_end().len()),
            _ => source.offset_at(line, column.saturating_sub(1)),
        };
        let span = source.char_at(offset.unwrap_or(text.len()));
        let message = format!("invalid XML: {}", clip(&cause_of(error, " at ")));
        merge_conflict(source).unwrap_or(XML_SYNTAX.at(span, message))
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

struct XmlReader<'a> {
    source: &'a Source,
    blocks: Vec<Block>,
    findings: Vec<Finding>,
}

impl XmlReader<'_> {
    fn ids(&mut self, ids: Node) -> Result<(), Finding> {
        let keys = ["type", "start", "end", "vendor", "comment"];
        self.expect(ids, &["ids"], &keys)?;
        let space = self.required(ids, "type")?;
        if !is_identifier(space) {
            let space = clip(space);
            let message = format!("<ids> has the type `{space}`, which is not an identifier");
            return Err(self.fault(ids, message));
        }
        if space == GENERATORS {
            for child in ids.children().filter(Node::is_element) {
                let fault = self.generator(child).err();
                self.findings.extend(fault);
            }
            Ok(())
        } else if let Some(child) = ids.first_element_child() {
            let message =
                format!("<ids type=\"{space}\"> holds an element, as only generator ids do");
            Err(self.fault(child, message))
        } else {
            self.block(ids, space, ["start", "end"])
        }
    }

    fn generator(&mut self, node: Node) -> Result<(), Finding> {
        if node.tag_name().name() == "unused" {
            self.expect(node, &["unused"], &["start", "end", "comment"])?;
            return self.block(node, GENERATORS, ["start", "end"]);
        }
        let keys = ["value", "vendor", "tool", "comment"];
        self.expect(node, &["id", "unused"], &keys)?;
        self.required(node, "vendor")?;
        self.block(node, GENERATORS, ["value", "value"])
    }

    /// `keys` are the attributes that hold the first and the last number.
    fn block(&mut self, node: Node, space: &str, keys: [&str; 2]) -> Result<(), Finding> {
        let words = |key| node.attribute(key).filter(|text| !text.trim().is_empty());
        let mut block = Block {
            space: space.to_owned(),
            start: self.number(node, keys[0])?,
            end: self.number(node, keys[1])?,
            vendor: words("vendor").map(str::to_owned),
            tool: node.attribute("tool").map(str::to_owned),
            #[cfg(feature = "cli")]
            has_comment: words("comment").is_some(),
            span: self.source.span(node.range()),
        };
        let largest = match space {
            OPCODES | GENERATORS => u32::from(u16::MAX),
            ENUMERANTS => u32::MAX,
            _ => u32::BITS - 1,
        };
        if largest < u32::BITS
            && let Some(help) = did_you_mean(space, [OPCODES, ENUMERANTS])
        {
            let message = format!("<ids> has the unknown type `{space}`");
            return Err(self.fault(node, message).help(help));
        } else if block.start > block.end {
            let finding =
                block.finding(&RESERVATION_RANGE, "is reversed: it ends before it starts");
            return Err(finding.help("`start` is the first number and `end` the last"));
        } else if block.end > largest {
            let what = format!("goes past {largest}, the last number of its space");
            let finding = block.finding(&RESERVATION_RANGE, what).help("lower it");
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

    /// With no `keys`, any attribute may stand.
    fn expect(&self, node: Node, tags: &[&str], keys: &[&str]) -> Result<(), Finding> {
        let tag = node.tag_name().name();
        if !tags.contains(&tag) {
            let message = format!("the element <{}> does not belong here", clip(tag));
            let help = advise_choice(tag, tags.iter().copied());
            return Err(self.fault(node, message).help(help));
        }
        let mut attributes = node.attributes().filter(|_| !keys.is_empty());
        let Some(stray) = attributes.find(|it| !keys.contains(&it.name())) else {
            return Ok(());
        };
        let message = format!("<{tag}> has the unknown attribute `{}`", clip(stray.name()));
        let finding = XML_SHAPE.at(self.source.span(stray.range()), message);
        Err(finding.help(advise_choice(stray.name(), keys.iter().copied())))
    }

    fn fault(&self, node: Node, message: String) -> Finding {
        XML_SHAPE.at(self.source.char_at(node.range().start), message)
    }
}
