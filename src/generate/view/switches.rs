//! What the C tables need to look an entry up with a `switch`.

use std::ops::Range;

use foldhash::HashSet;

use crate::model::grammar::Entry;
use crate::model::naming::c;

/// gcc's time grows with the square of a switch's cases.
const MOST_CASES: usize = 2048;

/// A run of entries whose numbers differ only in their low bits, and which share a switch. An
/// addition thus changes no page but its own.
pub struct Page {
    pub high_bits: u32,
    pub entries: Range<usize>,
}

/// How many low bits a page spans, and the pages. Most tables are one page of 32 bits.
pub fn pages(entries: &[Entry]) -> (u32, Vec<Page>) {
    let high = |entry: &Entry, bits| entry.number.value.checked_shr(bits).unwrap_or(0);
    let runs = |bits| entries.chunk_by(move |a, b| high(a, bits) == high(b, bits));
    let fits = |bits: &u32| runs(*bits).all(|run| run.len() <= MOST_CASES);
    let bits = (0..=u32::BITS).rev().find(fits).unwrap_or(0);
    let mut end = 0;
    let pages = runs(bits).map(|run| {
        end += run.len();
        Page {
            high_bits: high(&run[0], bits),
            entries: end - run.len()..end,
        }
    });
    (bits, pages.collect())
}

/// Whether two of the names would be the same `case`.
pub fn share_a_hash<'a>(mut names: impl Iterator<Item = &'a str>) -> bool {
    let mut hashes = HashSet::default();
    !names.all(|name| hashes.insert(c::name_hash(name)))
}
