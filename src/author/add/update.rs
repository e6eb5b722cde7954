//! `--update`: makes the operands, capabilities and status of entries say what the specifications state.

use foldhash::HashMap;

use super::compose::Composer;
use super::destination::{Destination, refuse_frozen};
use super::notes::Notes;
use crate::author::Draft;
use crate::author::grammar_editor::{Editors, Field};
use crate::base::edit::Edit;
use crate::base::error::Result;
use crate::base::source::{FileId, Name};
use crate::base::text::{clip, join};
use crate::model::grammar::{self, Entry};
use crate::specs::compare::{capabilities, operands, word_counts};
use crate::specs::definitions::Operand;
use crate::specs::link::{Linking, Pair, family};

/// What a capability declares decides which other differences matter, so one correction may call for another.
const MOST_ROUNDS: usize = 4;

pub fn correct(draft: &mut Draft, destinations: &[Destination], notes: &mut Notes) -> Result<()> {
    for _ in 0..MOST_ROUNDS {
        let edits = corrections(draft, destinations, notes)?;
        if edits.is_empty() {
            break;
        }
        draft.apply(edits)?;
    }
    Ok(())
}

/// The specifications count together, since each may add a capability to one entry.
fn corrections(
    draft: &mut Draft,
    destinations: &[Destination],
    notes: &mut Notes,
) -> Result<Vec<Edit>> {
    let (registry, request) = (draft.registry(), destinations[0].request);
    let linking = Linking::new(registry, destinations.iter().map(|own| own.specification));
    let composers = linking.documents.iter().map(|linked| {
        (
            linked.specification.file,
            Composer::new(&linking, linked, request),
        )
    });
    let composers: HashMap<FileId, Composer> = composers.collect();
    let mut editors = Editors::of(registry);
    let (mut edits, mut remarks) = (Vec::new(), Vec::new());
    for mut pairs in linking.pairs_by_entry() {
        let Pair {
            statement,
            list,
            entry,
            ..
        } = pairs[0];
        let path = list.path(&entry.name);
        for Pair { statement, .. } in pairs
            .iter()
            .filter(|pair| !pair.statement.agrees_in_number())
        {
            let why = format!("the number of {path} stays, as nothing is renumbered");
            notes.left_out(statement.number.span, why);
        }
        pairs.retain(|pair| pair.statement.agrees_in_number() && !pair.is_doubtful());
        let mut new = entry.clone();
        let mut changes = Vec::new();
        if let Some(operands) = corrected_operands(&linking, &pairs, &composers, notes) {
            new.operands = operands;
            let change = format!(
                "changed the operands of {path} from {} to {}",
                labelled(entry),
                labelled(&new)
            );
            changes.push((Field::Operands, change));
        }
        if let Some(capabilities) = corrected_capabilities(&linking, &pairs, notes) {
            new.capabilities = capabilities;
            let [from, to] = [entry, &new].map(|own| join(&own.capabilities, ", "));
            changes.push((
                Field::Capabilities,
                format!("changed the capabilities of {path} from [{from}] to [{to}]"),
            ));
        }
        if pairs
            .iter()
            .any(|&pair| repeats_old_extension(&linking, pair))
        {
            new.extensions.clear();
            changes.push((
                Field::Extensions,
                format!("dropped the extensions of {path}, as its capability names them"),
            ));
        }
        let is_final = |pair: &Pair| {
            !pair.statement.is_restated && !pair.statement.specification.front.is_provisional
        };
        if entry.provisional && !request.provisional && pairs.iter().any(is_final) {
            new.provisional = false;
            changes.push((
                Field::Provisional,
                format!("{path} is no longer provisional"),
            ));
        }
        for (field, change) in changes {
            if destinations[0].may_edit(registry, entry.span.file) {
                refuse_frozen(list.unit)?;
                edits.extend(
                    editors
                        .editor(entry.span.file)?
                        .rewrite(list.of, &new, field),
                );
                remarks.push(change);
            } else {
                notes.left_out(
                    statement.span(),
                    format!("an overlay cannot correct {path}"),
                );
            }
        }
    }
    draft.remarks.extend(remarks);
    Ok(edits)
}

/// As `signature`, with the names, since two operands of one kind may have changed places.
fn labelled(entry: &Entry) -> String {
    let operand = |operand: &grammar::Operand| match &operand.name {
        Some(name) => format!("{operand} {}", clip(name)),
        None => operand.to_string(),
    };
    format!("({})", join(entry.operands.iter().map(operand), ", "))
}

/// An operand that the entry has, under the same name or in the same place, keeps its kind and name.
fn corrected_operands(
    linking: &Linking,
    pairs: &[Pair],
    composers: &HashMap<FileId, Composer>,
    notes: &mut Notes,
) -> Option<Vec<grammar::Operand>> {
    let differences = operands::differences(linking, pairs);
    let sides = differences
        .iter()
        .map(|(sides, _)| sides)
        .max_by_key(|sides| sides.stated.len())?;
    let statement = sides.pair.statement;
    let stating = pairs
        .iter()
        .filter(|pair| pair.statement.operands().stated().is_some());
    let only_grows = sides.only_adds();
    let doubt = if sides.are_described && sides.stated.is_empty() {
        Some("its table has no column for them")
    } else if statement.is_restated && !only_grows {
        Some("this specification only restates it")
    } else if stating.count() > differences.len() && !only_grows {
        Some("another specification agrees with them")
    } else if statement
        .definitions
        .iter()
        .any(|own| word_counts::miscounted_words(own).is_some())
    {
        Some("its word count does not confirm those that are listed")
    } else {
        None
    };
    if let Some(doubt) = doubt {
        notes.left_out(
            statement.span(),
            format!("the operands of {} stay, as {doubt}", statement.shown()),
        );
        return None;
    }
    let composer = composers[&statement.specification.file].operands();
    let operand = |(place, cell): (usize, &&Operand)| match sides.counterpart(place) {
        Some(own) => grammar::Operand {
            quantifier: cell.quantifier,
            ..own.clone()
        },
        None => composer.operand(cell, statement, sides.are_described, notes),
    };
    Some(sides.stated.iter().enumerate().map(operand).collect())
}

/// Whether the entry names only the extension's earlier names, which its capabilities name too.
/// A module with the new name could not use it, and Khronos then drops the list.
fn repeats_old_extension(
    linking: &Linking,
    Pair {
        statement, entry, ..
    }: Pair,
) -> bool {
    let name = statement.specification.name.as_str();
    let is_repeated = |old: &Name| {
        let mut enablers = entry
            .capabilities
            .iter()
            .filter_map(|own| linking.core.capability(own));
        old.as_str() != name
            && family(old) == family(name)
            && enablers.any(|capability| {
                capability
                    .extensions
                    .iter()
                    .any(|own| own.value == old.value)
            })
    };
    !statement.is_capability()
        && statement.name == entry.name.as_str()
        && !entry.extensions.is_empty()
        && entry.extensions.iter().all(is_repeated)
}

fn corrected_capabilities(
    linking: &Linking,
    pairs: &[Pair],
    notes: &mut Notes,
) -> Option<Vec<Name>> {
    let sides = capabilities::Sides::of(linking, pairs).filter(|sides| !sides.is_harmless)?;
    let Pair {
        statement, entry, ..
    } = pairs[0];
    let is_restated = pairs.iter().all(|pair| pair.statement.is_restated);
    let is_ours = |name: &&str| !linking.declarers(name).is_empty();
    let doubt = match sides
        .lacking
        .iter()
        .find(|name| linking.core.capability(name).is_none())
    {
        Some(word) => Some(format!("`{}` is no capability that is known", clip(word))),
        // A restatement can add its own capability to others, and can do no more.
        None if is_restated
            && !(sides.surplus.is_empty()
                && sides.lacking.iter().all(is_ours)
                && !entry.capabilities.is_empty()) =>
        {
            Some("it is only restated here".to_owned())
        }
        None => None,
    };
    if let Some(doubt) = doubt {
        notes.left_out(
            statement.span(),
            format!("the capabilities of {} stay, as {doubt}", statement.shown()),
        );
        return None;
    }
    let is_kept = |name: &&Name| {
        !sides
            .surplus
            .contains(linking.capability(name).unwrap_or(name))
    };
    let mut names: Vec<Name> = entry.capabilities.iter().filter(is_kept).cloned().collect();
    let stated = pairs
        .iter()
        .flat_map(|pair| pair.statement.capability_words());
    for name in stated.filter_map(|word| linking.capability(word)) {
        if sides.lacking.contains(name) && names.iter().all(|own| own.as_str() != name) {
            names.push(statement.span().name(name));
        }
    }
    Some(names)
}
