//! `--update`: makes the operands, capabilities and status of entries say what the specifications state.

use foldhash::HashMap;

use super::compose::Composer;
use super::destination::{Destination, refuse_frozen};
use super::notes::Notes;
use super::request::Request;
use crate::author::Draft;
use crate::author::grammar_editor::{Editors, Field};
use crate::base::edit::Edit;
use crate::base::error::Result;
use crate::base::paths::Slashed;
use crate::base::source::{FileId, Name, Sources};
use crate::base::text::{clip, join};
use crate::diagnostic::EntryPath;
use crate::model::grammar::{self, Entry, Quantifier};
use crate::specs::compare::{capabilities, operands, provisional};
use crate::specs::definitions::{Operand, Status};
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
    let composer = |linked| Composer::new(&linking, linked, request);
    let composers = linking
        .documents
        .iter()
        .map(|it| (it.specification.file, composer(it)));
    let mut corrector = Corrector {
        linking: &linking,
        composers: composers.collect(),
        request,
        sources: &draft.sources,
        notes,
    };
    let mut editors = Editors::of(registry);
    let (mut edits, mut remarks) = (Vec::new(), Vec::new());
    for mut pairs in linking.pairs_by_entry() {
        let (first, path) = (pairs[0], pairs[0].list.path(&pairs[0].entry.name));
        pairs.retain(|pair| request.selects(pair.statement));
        for pair in pairs.iter().filter(|it| !it.statement.agrees_in_number()) {
            let why = format!("the number of {path} stays, as nothing is renumbered");
            corrector.notes.left_out(pair.statement.number.span, why);
        }
        pairs.retain(|pair| pair.is_certain());
        let mut entry = first.entry.clone();
        for (field, change) in corrector.correct(&pairs, &mut entry, &path) {
            if destinations[0].may_edit(registry, entry.span.file) {
                refuse_frozen(first.list.unit)?;
                let editor = editors.editor(entry.span.file)?;
                edits.extend(editor.rewrite(first.list.of, &entry, field));
                remarks.push(change);
            } else {
                let why = format!("an overlay cannot correct {path}");
                corrector.notes.left_out(first.statement.span(), why);
            }
        }
    }
    draft.remarks.extend(remarks);
    Ok(edits)
}

struct Corrector<'a> {
    linking: &'a Linking<'a>,
    composers: HashMap<FileId, Composer<'a>>,
    request: &'a Request,
    sources: &'a Sources,
    notes: &'a mut Notes,
}

impl Corrector<'_> {
    /// Returns each field that it changed, and a remark about that.
    fn correct(
        &mut self,
        pairs: &[Pair],
        entry: &mut Entry,
        path: &EntryPath,
    ) -> Vec<(Field, String)> {
        let mut changes = Vec::new();
        if let Some(operands) = self.operands(pairs) {
            let [from, to] = [&entry.operands, &operands].map(|it| labelled(it));
            let change = format!("changed the operands of {path} from ({from}) to ({to})");
            changes.push((Field::Operands, change));
            entry.operands = operands;
        }
        if let Some(capabilities) = self.capabilities(pairs) {
            let [from, to] = [&entry.capabilities, &capabilities].map(|it| join(it, ", "));
            let change = format!("changed the capabilities of {path} from [{from}] to [{to}]");
            changes.push((Field::Capabilities, change));
            entry.capabilities = capabilities;
        }
        if pairs
            .iter()
            .any(|&it| repeats_old_extension(self.linking, it))
        {
            let change = format!("dropped the extensions of {path}, as its capability names them");
            changes.push((Field::Extensions, change));
            entry.extensions.clear();
        }
        if entry.provisional && !self.request.provisional && self.is_finished(pairs) {
            changes.push((
                Field::Provisional,
                format!("{path} is no longer provisional"),
            ));
            entry.provisional = false;
        }
        changes
    }

    fn is_finished(&mut self, pairs: &[Pair]) -> bool {
        let is_finished = provisional::contradicting(pairs).is_some();
        let is_open = |it: &&Pair| {
            !it.statement.is_restated
                && !it
                    .linked
                    .specification
                    .front
                    .has_status(Status::Provisional)
        };
        if let Some(pair) = pairs.iter().find(is_open).filter(|_| !is_finished) {
            let why = "stays provisional, as its status does not say that it is finished; once that is `Complete`";
            self.decline(*pair, why);
        }
        is_finished
    }

    /// Whether a change that takes something from the entry may be made: only if `--only` names it.
    fn may_narrow(&mut self, pair: Pair, why: &str) -> bool {
        if self.request.only.is_empty() {
            self.decline(pair, &format!("{why}; if that is right"));
        }
        !self.request.only.is_empty()
    }

    fn decline(&mut self, pair: Pair, why: &str) {
        let (path, statement) = (pair.statement.path(), pair.statement);
        let file = &self.sources[statement.specification.file].name;
        let into = self
            .request
            .overlay
            .iter()
            .map(|it| format!(" --into {}", it.folder.slashed()));
        let command = format!("spvreg add {file}{} --update --only {path}", join(into, ""));
        self.notes
            .declined(statement.span(), format!("{path} {why}, run `{command}`"));
    }

    /// An operand that the entry has, under the same name or in the same place, keeps its kind and name.
    fn operands(&mut self, pairs: &[Pair]) -> Option<Vec<grammar::Operand>> {
        let differences = operands::differences(self.linking, pairs);
        let (sides, _) = differences.iter().max_by_key(|it| it.0.stated.len())?;
        let statement = sides.pair.statement;
        let stating = pairs
            .iter()
            .filter(|it| it.statement.operands().stated().is_some());
        let composer = &self.composers[&statement.specification.file].operands;
        let mut is_narrower = false;
        let operand = |(place, cell): (usize, &&Operand)| match sides.counterpart(place) {
            Some(own) => {
                is_narrower |=
                    own.quantifier == Quantifier::Variadic && cell.quantifier < own.quantifier;
                let quantifier = cell.quantifier;
                Ok(grammar::Operand {
                    quantifier,
                    ..own.clone()
                })
            }
            None => composer
                .operand(cell, statement, self.notes)
                .map_err(|it| it.value),
        };
        let operands = if sides.are_described && sides.stated.is_empty() {
            Err("its table has no column for them".to_owned())
        } else if statement.is_restated && !sides.only_adds() {
            Err("this specification only restates it".to_owned())
        } else if stating.count() > differences.len() && !sides.only_adds() {
            Err("another specification agrees with them".to_owned())
        } else if statement.wrong_word_counts().next().is_some() {
            Err("its word count does not confirm those that are listed".to_owned())
        } else {
            sides.stated.iter().enumerate().map(operand).collect()
        };
        if let Err(doubt) = &operands {
            let why = format!("the operands of {} stay, as {doubt}", statement.shown());
            self.notes.left_out(statement.span(), why);
        }
        let why = "keeps its variadic operand, which the specification allows at most once";
        operands
            .ok()
            .filter(|_| !is_narrower || self.may_narrow(sides.pair, why))
    }

    fn capabilities(&mut self, pairs: &[Pair]) -> Option<Vec<Name>> {
        let linking = self.linking;
        let sides = capabilities::Sides::of(linking, pairs).filter(|sides| !sides.is_harmless)?;
        let (statement, entry) = (pairs[0].statement, pairs[0].entry);
        // A restatement can add its own capability to others, and can do no more.
        let only_adds_own = sides.surplus.is_empty()
            && sides
                .lacking
                .iter()
                .all(|it| !linking.declarers(it).is_empty())
            && !entry.capabilities.is_empty();
        let is_restated = pairs.iter().all(|pair| pair.statement.is_restated);
        let unknown = sides
            .lacking
            .iter()
            .find(|it| linking.core.capability(it).is_none());
        let doubt = unknown.map(|word| format!("`{}` is no capability that is known", clip(word)));
        let restated =
            (is_restated && !only_adds_own).then(|| "it is only restated here".to_owned());
        if let Some(doubt) = doubt.or(restated) {
            let why = format!("the capabilities of {} stay, as {doubt}", statement.shown());
            self.notes.left_out(statement.span(), why);
            return None;
        }
        // An entry that its extension alone enables may be in modules which lack the capability.
        let is_unguarded = entry.capabilities.is_empty() && !entry.extensions.is_empty();
        let narrowing = match statement.is_capability() {
            true => sides.declares_less.then_some(
                "keeps what it implicitly declares, though the specification lists less",
            ),
            false => is_unguarded.then_some(
                "still needs only its extension, though the specification names a capability",
            ),
        };
        if narrowing.is_some_and(|why| !self.may_narrow(pairs[0], why)) {
            return None;
        }
        let is_kept = |name: &&Name| {
            !sides
                .surplus
                .contains(linking.capability(name).unwrap_or(name))
        };
        let mut names: Vec<Name> = entry.capabilities.iter().filter(is_kept).cloned().collect();
        let stated = pairs.iter().flat_map(|it| it.statement.capability_words());
        for name in stated.filter_map(|word| linking.capability(word)) {
            if sides.lacking.contains(name) && names.iter().all(|own| own.as_str() != name) {
                names.push(statement.span().name(name));
            }
        }
        Some(names)
    }
}

/// With the names, since two operands of one kind may have changed places.
fn labelled(operands: &[grammar::Operand]) -> String {
    join(operands.iter().map(grammar::Operand::with_name), ", ")
}

/// Whether the entry names only the extension's earlier names, which its capabilities name too.
/// A module with the new name could not use it, and Khronos then drops the list.
fn repeats_old_extension(linking: &Linking, pair: Pair) -> bool {
    let (statement, entry) = (pair.statement, pair.entry);
    let name = statement.specification.name.as_str();
    let is_repeated = |old: &Name| {
        let mut enablers = linking.core.capabilities.listed_by(entry);
        old.as_str() != name
            && family(old) == family(name)
            && enablers.any(|it| it.mention_of(old).is_some())
    };
    !statement.is_capability()
        && statement.name == entry.name.as_str()
        && !entry.extensions.is_empty()
        && entry.extensions.iter().all(is_repeated)
}
