use super::Checker;
use crate::base::edit::Edit;
use crate::base::source::Sources;
use crate::diagnostic::catalogue::ORDER;
use crate::model::grammar::Entry;
use crate::model::registry::{Edition, List, Unit};

pub fn check(checker: &mut Checker, _: &Edition, unit: &Unit) {
    let sources = &checker.registry.sources;
    for list in unit
        .lists()
        .filter(|list| !list.table.entries.is_sorted_by_key(number))
    {
        let entries: Vec<&Entry> = list
            .table
            .entries
            .iter()
            .filter(|entry| !checker.earlier.blames(entry.number.span))
            .collect();
        let mut has_fix = false;
        for second in
            (1..entries.len()).filter(|&index| number(entries[index - 1]) > number(entries[index]))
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
    let moves = entries
        .iter()
        .zip(sorted)
        .filter(|(slot, entry)| slot.span != entry.span);
    moves
        .map(|(slot, entry)| Edit::new(slot.span, sources.text(entry.span)))
        .collect()
}

fn number(entry: &Entry) -> u32 {
    entry.number.value
}

fn misplaced(list: List, entries: &[&Entry], second: usize) -> crate::diagnostic::Finding {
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
    let describe = |entry: &Entry| {
        format!(
            "{} ({})",
            list.show(&entry.name),
            list.of.spell(number(entry))
        )
    };
    ORDER
        .at(
            suspect.number.span,
            format!(
                "{} is out of numerical order: it stands {side} {}",
                describe(suspect),
                describe(other)
            ),
        )
        .entry(list.path(&suspect.name))
        .related(
            other.number.span,
            format!("its neighbour {}", list.show(&other.name)),
        )
        .help("correct the number, or move the entry; `spvreg check --fix` sorts the list")
}
