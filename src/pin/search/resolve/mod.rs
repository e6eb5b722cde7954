//! Tells whether a path in the source means a generated name, may mean one, or does not.
//!
//! No compiler's view is to be had, as the include paths and the macros of a build are unknown.
//! So a name counts unless the source gives a reason to doubt it, and a doubt is reported too.

mod fit;
mod project;
mod reader;
mod readings;

use smol_str::SmolStr;

pub use fit::Certainty;
pub use project::{File, Project};

use super::code::mark::UNKNOWN;
use super::outline::{Call, LOCAL, Mention, Slot};
use super::vocabulary::{Generated, Path};
use crate::base::lexer::Syntax;
use crate::base::parallel;
use crate::base::source::Span;
use crate::model::naming::Language;
use reader::Reader;
use readings::{Own, Readings};

/// How many Rust macros that call each other are followed.
const MOST_MACROS: usize = 64;

pub struct Use {
    /// An index of the generated names. `None` for a name that is only spelt like them.
    pub name: Option<usize>,
    pub certainty: Certainty,
    pub span: Span,
    /// As the source spells it or a macro makes it.
    pub spelling: Path,
}

/// Those of each file.
pub fn uses(project: &Project, files: &[File]) -> Vec<Vec<Use>> {
    let opened_by_headers = project.opened_by_headers();
    parallel::map(files, |&file| match file.outline.mentions[..] {
        [] => Vec::new(),
        _ => mentions(
            project,
            &Reader::new(project, &opened_by_headers, file),
            file,
        ),
    })
}

fn mentions(project: &Project, reader: &Reader, file: File) -> Vec<Use> {
    let mut found = Vec::new();
    for mention in &file.outline.mentions {
        let site = Site {
            project,
            reader,
            mention,
            is_in_function: file.outline.blocks[mention.spot.block].1 == LOCAL,
        };
        match (site.best(&mention.path, &mention.spans), &mention.call) {
            (Some(best), _) => found.push(best),
            (None, Some(call)) if project.vocabulary.syntax == Syntax::C => {
                found.extend(site.c_argument(call))
            }
            (None, Some(Call::Macro(slot))) => found.extend(site.rust_argument(slot)),
            (None, _) => {}
        }
    }
    // A qualifier that is not known tells the reader nothing.
    for doubt in &mut found {
        if let (Some(name), Certainty::Possible) = (doubt.name, doubt.certainty)
            && doubt.spelling.iter().any(|word| word == UNKNOWN)
        {
            doubt.spelling = project.vocabulary.names[name].path.clone();
        }
    }
    found
}

struct Site<'s> {
    project: &'s Project<'s>,
    reader: &'s Reader<'s>,
    mention: &'s Mention,
    is_in_function: bool,
}

impl Site<'_> {
    /// What the surest start of the path means, and of those the longest.
    fn best(&self, path: &[SmolStr], spans: &[Span]) -> Option<Use> {
        let mut best: Option<Use> = None;
        for length in (1..=path.len()).rev() {
            let Some((certainty, name)) = self.meaning(&path[..length]) else {
                continue;
            };
            if best.as_ref().is_none_or(|best| certainty > best.certainty) {
                best = Some(Use {
                    name,
                    certainty,
                    span: written_end(&path[..length], &spans[..length]),
                    spelling: path[..length].to_vec(),
                });
            }
            if certainty == Certainty::Resolved {
                break;
            }
        }
        best
    }

    fn meaning(&self, path: &[SmolStr]) -> Option<(Certainty, Option<usize>)> {
        let vocabulary = self.project.vocabulary;
        let (word, qualifiers) = path.split_last()?;
        let sought = &vocabulary.roles(word).ends;
        let unheard_of = vocabulary.unheard_of(qualifiers.last().map(SmolStr::as_str), word);
        if sought.is_empty() && unheard_of.is_empty() {
            return None;
        }
        let readings = self.reader.read(path, self.mention.spot);
        let known = sought.iter().rev().filter_map(|&index| {
            let certainty = self.certainty(&readings, &vocabulary.names[index])?;
            Some((certainty, Some(index)))
        });
        known.max_by_key(|(certainty, _)| *certainty).or_else(|| {
            // Any project has words such as `OpTy`. So a name that no registry has counts only if it
            // is qualified as SPIR-V's: by `Spv` in C, by `spv` in C++, and by its crate in Rust.
            let is_qualified = |name: &Generated| {
                let length = name.path.len() + usize::from(name.language == Language::Rust);
                let mut whole = readings.paths.iter().filter(|it| it.len() >= length);
                path.len() >= length.min(2)
                    && whole.any(|it| self.project.fit(it, name) == Some(Certainty::Resolved))
            };
            let is_own = readings.own != Own::No || self.project.declares(word);
            (!is_own && unheard_of.iter().any(is_qualified)).then_some((Certainty::Resolved, None))
        })
    }

    fn certainty(&self, readings: &Readings, name: &Generated) -> Option<Certainty> {
        let paths = readings.paths.iter();
        let paths = paths.filter(|path| path.len() >= name.path.len() || !self.is_label(path));
        let best = paths
            .filter_map(|path| self.project.fit(path, name))
            .max()?;
        match (readings.own, best) {
            (Own::No, _) => Some(best),
            (Own::Yes, Certainty::Possible) => None,
            (Own::Yes | Own::Perhaps, _) => Some(Certainty::Possible),
        }
    }

    /// For `TEST(Suite, OpLoad)` with no namespace opened: a macro outside functions that mostly
    /// gets other words declares something by this one.
    fn is_label(&self, path: &[SmolStr]) -> bool {
        let Some(Call::Macro(slot)) = &self.mention.call else {
            return false;
        };
        path.len() == 1 && !self.is_in_function && !self.project.may_lead_to_generated(slot)
    }

    /// A stem, handed to what may be a macro that was not expanded.
    fn c_argument(&self, call: &Call) -> Vec<Use> {
        let (project, word) = (self.project, self.mention.path[0].as_str());
        match call {
            Call::List => self.stems(),
            Call::Macro(slot) if project.may_lead_to_generated(slot) => self.stems(),
            Call::Function if !project.identifiers.contains(word) && !project.has_scope(word) => {
                self.stems()
            }
            _ => Vec::new(),
        }
    }

    /// A word in the call of a Rust macro.
    fn rust_argument(&self, slot: &Slot) -> Vec<Use> {
        let (Slot::Argument(callee, _) | Slot::Member(callee)) = slot;
        let (project, Mention { path, spans, .. }) = (self.project, self.mention);
        let (mut macros, mut found, mut done) = (vec![callee], Vec::new(), 0);
        let mut is_followed = true;
        while let Some(name) = macros.get(done) {
            done += 1;
            for rules in project.rules(name).iter().take(MOST_MACROS) {
                for prefix in rules.prefixes.iter().take(MOST_MACROS) {
                    let made = [prefix.as_slice(), path].concat();
                    // Any word is tried behind any prefix, so most that this makes is unheard of.
                    let meaning = self.meaning(&made).filter(|(_, name)| name.is_some());
                    found.extend(meaning.map(|(certainty, name)| Use {
                        name,
                        certainty,
                        span: spans[0],
                        spelling: made,
                    }));
                }
                for callee in rules.callees.iter().take(MOST_MACROS) {
                    if macros.len() < MOST_MACROS && !macros.contains(&callee) {
                        macros.push(callee);
                    }
                }
                is_followed &= !rules.pastes && rules.prefixes.len() <= MOST_MACROS;
            }
        }
        let is_out_of_sight = project.rules(callee).is_empty()
            && project.may_lead_to_generated(slot)
            && !self.reader.read(path, self.mention.spot).is_bound;
        if is_out_of_sight || !is_followed || macros.len() == MOST_MACROS {
            found.extend(self.stems());
        }
        found
    }

    /// Each sought name that the word is the stem of.
    fn stems(&self) -> Vec<Use> {
        let vocabulary = self.project.vocabulary;
        let names = vocabulary.roles(&self.mention.path[0]).is_stem_of.iter();
        let found = names.map(|&index| Use {
            name: Some(index),
            certainty: Certainty::Possible,
            span: self.mention.spans[0],
            spelling: vocabulary.names[index].path.clone(),
        });
        found.collect()
    }
}

/// The place of as much of the path's end as is written in one piece.
fn written_end(path: &[SmolStr], spans: &[Span]) -> Span {
    let is_whole = |index: usize| spans[index].range().len() == path[index].len();
    let mut span = spans[path.len() - 1];
    for index in (1..path.len()).rev() {
        let before = spans[index - 1];
        // There is just room for a `::` between the two.
        let is_next = before.file == span.file && before.end + 2 == span.start;
        if !is_next || !is_whole(index) || !is_whole(index - 1) {
            break;
        }
        span.start = before.start;
    }
    span
}
