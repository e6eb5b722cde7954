//! `spvreg reserve`: gives a vendor the next free block, mask bit or generator id.

use super::Draft;
use crate::base::error::{Error, Result, bail};
use crate::base::limits;
use crate::base::source::Span;
use crate::base::text::{advise_choice, clip, printable};
use crate::diff::conventions::missing_contact;
use crate::model::grammar::TableOf;
use crate::model::registry::Registry;
use crate::model::registry::usage::{Published, Usage};
use crate::model::reservations::{Block, ENUMERANTS, GENERATORS, OPCODES, Space};
use crate::query::gaps::{block_step, next_free_run};

/// What users call the space that spir-v.xml calls `vendor`.
const GENERATOR: &str = "generator";

pub struct Request<'a> {
    pub vendor: &'a str,
    /// Empty for the usual ones.
    pub kinds: &'a [String],
    /// How many numbers, bits or ids.
    pub count: u32,
    pub tool: Option<&'a str>,
    /// Whom to ask about the numbers.
    pub contact: Option<&'a str>,
}

pub fn reserve(draft: &mut Draft, request: &Request, published: &Published) -> Result<()> {
    let vendor = vendor_named(draft.registry(), request.vendor)?;
    let tool = request
        .tool
        .map(|tool| plain_words(tool, "tool's name"))
        .transpose()?;
    let comment = request.contact.map(contact_comment).transpose()?;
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
        let tool = if name == GENERATORS {
            tool.map(str::to_owned)
        } else {
            None
        };
        let block = Block {
            space: name,
            start,
            end,
            vendor: Some(vendor.clone()),
            tool,
            has_comment: comment.is_some(),
            span: Span::default(),
        };
        take(draft, std::slice::from_ref(&block), comment.as_deref())?;
        draft.remarks.push(format!("reserved {}", block.describe()));
        starts.push((block.space, start));
    }
    // One note is enough, as one flag mends them all.
    let reservations = &draft.registry().reservations;
    let first = starts
        .first()
        .and_then(|(space, start)| reservations.space(space)?.block_at(*start));
    draft.advice.extend(first.and_then(missing_contact));
    Ok(())
}

/// As Khronos writes it.
fn contact_comment(contact: &str) -> Result<String> {
    let contact = plain_words(contact, "contact")?;
    Ok(format!(
        "Contact {}",
        contact.strip_prefix("Contact ").unwrap_or(contact)
    ))
}

/// Cuts sorted blocks out of the free blocks that hold them.
pub(super) fn take(draft: &mut Draft, blocks: &[Block], comment: Option<&str>) -> Result<()> {
    let registry = draft.registry();
    let free = |block: &Block| {
        Some(
            registry
                .reservations
                .space(&block.space)?
                .block_at(block.start)?
                .span
                .file,
        )
    };
    let mut edits = Vec::new();
    for blocks in blocks.chunk_by(|one, other| free(one) == free(other)) {
        let taken = free(&blocks[0]).and_then(|file| {
            crate::author::xml_editor::take(&registry.sources[file], blocks, comment)
        });
        let no_room = || {
            Error::new(format!(
                "there is no free room for {}",
                blocks[0].describe()
            ))
        };
        edits.extend(taken.ok_or_else(no_room)?);
    }
    draft.apply(edits)
}

/// The name that spir-v.xml has for a vendor, or that it should get.
pub(super) fn vendor_named(registry: &Registry, word: &str) -> Result<String> {
    let word = plain_words(word, "vendor's name")?;
    if word.eq_ignore_ascii_case("N/A") {
        bail!("`{word}` marks padding, and is no vendor");
    }
    let owners = || {
        registry
            .reservations
            .spaces
            .values()
            .flatten()
            .filter_map(Block::owner)
    };
    let as_written = |name: &str| {
        let spellings = || owners().filter(|owner| owner.eq_ignore_ascii_case(name));
        spellings().max_by_key(|spelling| spellings().filter(|other| other == spelling).count())
    };
    // The first opcodes are those of the body whose suffixes are shared.
    let vendors = &registry.manifest.vendors;
    let is_shared = vendors
        .shared_suffixes
        .iter()
        .any(|shared| shared.eq_ignore_ascii_case(word));
    let resolved = match is_shared {
        true => {
            let first = registry
                .reservations
                .space(OPCODES)
                .and_then(|space| space.block_at(0)?.owner());
            first.ok_or_else(|| {
                Error::new(format!(
                    "`{word}` is no one vendor's suffix; name the vendor"
                ))
            })?
        }
        false => vendors.resolve(word),
    };
    Ok(as_written(word)
        .or_else(|| as_written(resolved))
        .unwrap_or(resolved)
        .to_owned())
}

fn plain_words<'a>(words: &'a str, noun: &str) -> Result<&'a str> {
    let words = words.trim();
    if words.is_empty() || words.len() > limits::NAME_BYTES || printable(words) != words {
        bail!(
            "the {noun} must be one line of 1 to {} bytes",
            limits::NAME_BYTES
        );
    }
    Ok(words)
}

fn spaces_asked_for(registry: &Registry, request: &Request) -> Result<Vec<String>> {
    let words: Vec<&str> = match (request.kinds, request.tool) {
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
    let Registry {
        reservations,
        manifest,
        ..
    } = registry;
    let name = if word == GENERATOR { GENERATORS } else { word };
    if reservations.spaces.contains_key(name) {
        return Ok(name.to_owned());
    } else if reservations.spaces.is_empty() {
        bail!("the registry has no spir-v.xml with blocks");
    }
    match registry
        .current()
        .core()
        .merged
        .kind(word)
        .map(|kind| (kind, reservations.space_of(TableOf::Kind(kind), manifest)))
    {
        Some((kind, Some(space))) if kind.is_mask() => Ok(space.name.to_owned()),
        Some((_, Some(space))) => bail!(
            "the values of `{word}` are reserved with --kind {}",
            space.name
        ),
        Some((_, None)) => bail!("spir-v.xml reserves nothing for `{word}`"),
        None => {
            let choices = reservations
                .spaces
                .keys()
                .map(|name| if name == GENERATORS { GENERATOR } else { name });
            bail!(
                "there is no number space `{}`; {}",
                clip(word),
                advise_choice(word, choices)
            )
        }
    }
}
