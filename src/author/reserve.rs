//! `spvreg reserve`: gives a vendor the next free block, mask bit or generator id.

use super::{Draft, xml_editor};
use crate::base::error::{Result, bail};
use crate::base::limits;
use crate::base::source::Span;
use crate::base::text::{advise_choice, clip, printable};
use crate::diff::conventions::missing_contact;
use crate::model::grammar::TableOf;
use crate::model::registry::Registry;
use crate::model::registry::usage::{Published, Usage};
use crate::model::reservations::{Block, ENUMERANTS, GENERATORS, OPCODES, Space, block_step};
use crate::query::gaps::next_free_run;

/// What users call the space that spir-v.xml calls `vendor`.
const GENERATOR: &str = "generator";

// The doc comments are `--help` text.
#[derive(clap::Args)]
pub struct Request {
    /// The vendor's name, or its suffix
    #[arg(long, value_name = "NAME")]
    pub vendor: String,
    /// opcode, enumerant, generator or a mask (repeatable) [default: opcode and enumerant]
    #[arg(long = "kind", value_name = "KIND")]
    pub kinds: Vec<String>,
    /// How many numbers, bits or ids; opcodes and enumerants are rounded up to a multiple of 64
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    pub count: u32,
    /// The tool that a generator id is for
    #[arg(long, value_name = "NAME")]
    pub tool: Option<String>,
    /// Whom to ask about the numbers, such as a name and an e-mail address
    #[arg(long, value_name = "TEXT")]
    pub contact: Option<String>,
}

pub fn reserve(draft: &mut Draft, request: &Request, published: &Published) -> Result<()> {
    let vendor = vendor_named(draft.registry(), &request.vendor)?;
    let tool = request
        .tool
        .as_ref()
        .map(|tool| plain_words(tool, "tool's name"));
    let tool = tool.transpose()?;
    let comment = request
        .contact
        .as_deref()
        .map(contact_comment)
        .transpose()?;
    let mut starts = Vec::new();
    for name in spaces_asked_for(draft.registry(), request)? {
        let registry = draft.registry();
        let space = Space {
            name: &name,
            blocks: &registry.reservations.spaces[&name],
        };
        let usage = Usage::with_published(registry, published);
        let count = request.count.checked_next_multiple_of(block_step(&name));
        let Some((start, end)) =
            count.and_then(|count| next_free_run(space, usage.of_space(&name), count))
        else {
            bail!(
                "`{name}` has no room for {} more; `spvreg gaps --kind {name}` shows what is left",
                request.count
            );
        };
        let block = Block {
            tool: tool.filter(|_| name == GENERATORS).map(str::to_owned),
            space: name,
            start,
            end,
            vendor: Some(vendor.clone()),
            has_comment: comment.is_some(),
            span: Span::default(),
        };
        take(draft, std::slice::from_ref(&block), comment.as_deref())?;
        draft.remarks.push(format!("reserved {}", block.describe()));
        starts.push((block.space, start));
    }
    // One note about a missing contact is enough, as `--contact` applies to all the blocks.
    let (space, start) = &starts[0];
    let first = draft.registry().reservations.block_at(space, *start);
    draft.advice.extend(first.and_then(missing_contact));
    Ok(())
}

/// The `comment` of a new block, worded as Khronos words it.
fn contact_comment(contact: &str) -> Result<String> {
    let contact = plain_words(contact, "contact")?;
    let contact = contact.strip_prefix("Contact ").unwrap_or(contact);
    Ok(format!("Contact {contact}"))
}

/// Cuts sorted blocks out of the free blocks that hold them.
pub(super) fn take(draft: &mut Draft, blocks: &[Block], comment: Option<&str>) -> Result<()> {
    let registry = draft.registry();
    let file_of = |block: &Block| {
        let free = registry.reservations.block_at(&block.space, block.start)?;
        Some(free.span.file)
    };
    let mut edits = Vec::new();
    for blocks in blocks.chunk_by(|one, other| file_of(one) == file_of(other)) {
        let source = file_of(&blocks[0]).map(|file| &registry.sources[file]);
        match source.and_then(|source| xml_editor::take(source, blocks, comment)) {
            Some(taken) => edits.extend(taken),
            None => bail!("there is no free room for {}", blocks[0].describe()),
        }
    }
    draft.apply(edits)
}

/// The name that spir-v.xml has for a vendor, or that it should get.
pub(super) fn vendor_named(registry: &Registry, word: &str) -> Result<String> {
    let word = plain_words(word, "vendor's name")?;
    if word.eq_ignore_ascii_case("N/A") {
        bail!("`{word}` marks padding, and is no vendor");
    }
    let (reservations, vendors) = (&registry.reservations, &registry.manifest.vendors);
    let owners = reservations
        .spaces
        .values()
        .flatten()
        .flat_map(Block::owner);
    let as_written = |name: &str| {
        let spellings = || owners.clone().filter(|it| it.eq_ignore_ascii_case(name));
        spellings().max_by_key(|spelling| spellings().filter(|other| other == spelling).count())
    };
    let mut shared = vendors.shared_suffixes.iter();
    let resolved = if !shared.any(|suffix| suffix.eq_ignore_ascii_case(word)) {
        vendors.resolve(word)
    } else if let Some(owner) = reservations.block_at(OPCODES, 0).and_then(Block::owner) {
        // A shared suffix such as `KHR` stands for the standards body, which has the first opcodes.
        owner
    } else {
        bail!("`{word}` is no one vendor's suffix; name the vendor");
    };
    let written = as_written(word).or_else(|| as_written(resolved));
    Ok(written.unwrap_or(resolved).to_owned())
}

fn plain_words<'a>(words: &'a str, noun: &str) -> Result<&'a str> {
    let (words, limit) = (words.trim(), limits::NAME_BYTES);
    if words.is_empty() || words.len() > limit || printable(words) != words {
        bail!("the {noun} must be one line of 1 to {limit} bytes");
    }
    Ok(words)
}

fn spaces_asked_for(registry: &Registry, request: &Request) -> Result<Vec<String>> {
    let words: Vec<&str> = match (&request.kinds[..], &request.tool) {
        ([], None) => vec![OPCODES, ENUMERANTS],
        ([], Some(_)) => vec![GENERATOR],
        (kinds, _) => kinds.iter().map(String::as_str).collect(),
    };
    let mut spaces = Vec::new();
    for word in words {
        let space = space_named(registry, word)?;
        if !spaces.contains(&space) {
            spaces.push(space);
        }
    }
    if request.tool.is_some() && !spaces.iter().any(|space| space == GENERATORS) {
        bail!("only a generator id has a tool; add --kind {GENERATOR}");
    }
    Ok(spaces)
}

/// A mask goes by its name in the grammar or in spir-v.xml.
fn space_named(registry: &Registry, word: &str) -> Result<String> {
    let reservations = &registry.reservations;
    let name = if word == GENERATOR { GENERATORS } else { word };
    if reservations.spaces.contains_key(name) {
        return Ok(name.to_owned());
    } else if reservations.spaces.is_empty() {
        bail!("the registry has no spir-v.xml with blocks");
    }
    let Some(kind) = registry.current().core().kind(word) else {
        let names = reservations.spaces.keys();
        let choices = names.map(|name| if name == GENERATORS { GENERATOR } else { name });
        let advice = advise_choice(word, choices);
        bail!("there is no number space `{}`; {advice}", clip(word));
    };
    match reservations.space_of(TableOf::Kind(kind), &registry.manifest) {
        Some(Space { name, .. }) if kind.is_mask() => Ok(name.to_owned()),
        Some(Space { name, .. }) => bail!("the values of `{word}` are reserved with --kind {name}"),
        None => bail!("spir-v.xml reserves nothing for `{word}`"),
    }
}
