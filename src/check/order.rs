//! Entries that are out of numerical order.

use super::Checker;
use crate::base::edit::Edit;
use crate::base::source::{Sources, Span};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::ORDER;
use crate::model::grammar::Entry;
use crate::model::registry::{Edition, List, Unit};

pub fn check(checker: &mut Checker, _: &Edition, unit: &Unit) {
    let sources = &checker.registry.sources;
    for list in unit.lists() {
        let has_sound_number = |entry: &&Entry| !checker.earlier.blames(entry.number.span);
        let entries = Vec::from_iter(list.table.iter().filter(has_sound_number));
        let mut has_fix = false;
        for second in (1..entries.len()).filter(|&it| number(entries[it - 1]) > number(entries[it]))
        {
            // One fix sorts the whole list; the first error that no waiver lifts carries it.
            if let Some(finding) = checker.report(misplaced(list, &entries, second))
                && finding.is_error()
                && !has_fix
            {
                finding.detail.fix.edits = sorting(sources, &entries);
                has_fix = true;
            }
        }
    }
}

fn sorting(sources: &Sources, entries: &[&Entry]) -> Vec<Edit> {
    let mut sorted = entries.to_vec();
    sorted.sort_by_key(|entry| number(entry));
    let slots = entries.iter().map(|entry| entry.span);
    let moves = slots.zip(sorted).filter(|(slot, it)| *slot != it.span);
    let edit = |(slot, entry): (Span, &Entry)| Edit::new(slot, sources.text(entry.span));
    moves.map(edit).collect()
}

fn number(entry: &Entry) -> u32 {
    entry.number.value
}

fn misplaced(list: List, entries: &[&Entry], second: usize) -> Finding {
    let (high, low) = (entries[second - 1], entries[second]);
    let fits_without_high = second < 2 || number(entries[second - 2]) <= number(low);
    let fits_without_low = entries
        .get(second + 1)
        .is_none_or(|next| number(high) <= number(next));
    let (suspect, other, side) = if fits_without_high && !fits_without_low {
        (high, low, "before")
    } else {
        (low, high, "after")
    };
    let [own, others] = [suspect, other].map(|entry| list.of.spell(number(entry)));
    let neighbour = list.show(&other.name);
    let what =
        format!("({own}) is out of numerical order: it stands {side} {neighbour} ({others})");
    ORDER
        .at(suspect.number.span, what)
        .about(list, &suspect.name)
        .related(other.number.span, format!("its neighbour {neighbour}"))
        .help("correct the number, or move the entry; `spvreg check --fix` sorts the list")
}
