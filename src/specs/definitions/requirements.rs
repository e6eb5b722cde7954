//! Reads the sentences that say what else a module with the extension or set must have.

use crate::base::source::Spanned;
use crate::base::text::{clip, join};
use crate::model::grammar::{Version, is_extension_name};
use crate::model::manifest::Requirement;
use crate::specs::asciidoc::{Text, Unread, plain};

/// The words that may stand between the names in a list of requirements. Any other word could
/// change what the sentence means, as in "requires A, unless B is used".
const FILLERS: &str = "a also and both either extends extension extensions following higher later \
                       of one or SPIR-V the version";

#[derive(Default)]
pub struct Requirements {
    pub stated: Vec<Spanned<Requirement>>,
    /// The sentences that seem to state a requirement, in a form that is not read.
    pub unread: Vec<Unread>,
}

impl Requirements {
    pub(super) fn read_paragraph(&mut self, heading: &str, lines: &[Text]) {
        let is_dependency = heading.eq_ignore_ascii_case("dependencies");
        if !is_dependency && !lines.iter().any(|line| line.value.contains("declared")) {
            return;
        }
        let text = join(lines.iter().map(|line| plain(&line.value)), " ");
        for sentence in text.split(". ").map(|it| it.trim_end_matches('.')) {
            let span = lines[0].span;
            let found = match companion(heading, sentence) {
                Some(requirement) => Some(vec![requirement]),
                None if is_dependency && seems_to_require(sentence) => dependencies(sentence),
                None => continue,
            };
            match found {
                Some(all) => self.stated.extend(all.into_iter().map(|it| span.holds(it))),
                None => self.unread.push(span.holds(format!(
                    "cannot tell what this sentence requires: {}",
                    clip(sentence)
                ))),
            }
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !"_.-".contains(c));
    words.filter(|word| word.contains(char::is_alphanumeric))
}

fn seems_to_require(sentence: &str) -> bool {
    (sentence.contains("require") || sentence.contains("depends on"))
        && !sentence.contains("not require")
        && (sentence.contains('_') || sentence.ends_with(':'))
}

/// Reads "If the A capability is declared then the B capability must be declared". Under a heading
/// such as "Validation Rules for Shader Capabilities", it holds only with that capability too.
fn companion(heading: &str, sentence: &str) -> Option<Requirement> {
    let rest = sentence.split_once("If the ")?.1;
    let (condition, rest) = rest.split_once(" capability is declared")?;
    let required = rest.split_once(" capability must ")?.0;
    let required = required.split_once(" the ")?.1;
    let scope = heading.split_once("Rules for ").map(|(_, rest)| rest);
    let scope = scope.and_then(|rest| Some(rest.split_once(" Capabilities")?.0));
    requirement(
        &[required],
        &Vec::from_iter(scope.into_iter().chain([condition])),
    )
    .filter(|_| rest.contains("must be declared") || rest.contains("must also be declared"))
}

/// Reads "This extension requires A, and B or C", and "If Capability is used, A is required".
fn dependencies(sentence: &str) -> Option<Vec<Requirement>> {
    let (mut conditions, mut claim) = (Vec::new(), sentence.trim_start_matches(['-', ' ']));
    if !claim.starts_with("This ") {
        let clause;
        (clause, claim) = claim.split_once(", ")?;
        let is_name = |word: &&str| word.starts_with(char::is_uppercase);
        conditions.extend(words(clause).skip(1).filter(is_name));
        let is_negated = words(clause).any(|word| ["no", "not", "Unless"].contains(&word));
        if conditions.len() != 1 || conditions[0].contains('_') || is_negated {
            return None;
        }
    }
    let list = (claim
        .split_once("requires ")
        .or(claim.split_once("depends on ")))
    .map(|(_, list)| list)
    .or(claim.strip_suffix(" is required"))?;
    // Prose may be spelt out in brackets, as in "the memory model (A or SPIR-V 1.5)".
    let list = match list.strip_suffix(')').and_then(|it| it.split_once('(')) {
        Some((prose, names)) if !prose.contains('_') => names,
        _ => list,
    };
    let list = list.replace("or later", "").replace("or higher", "");
    let mut all = Vec::new();
    for part in list.split(" and ") {
        let is_filler = |word: &&str| FILLERS.split(' ').any(|filler| filler == *word);
        let names = Vec::from_iter(words(part).filter(|word| !is_filler(word)));
        let is_version = |name: &&str| name.contains('.') && Version::parse(name).is_some();
        if !names
            .iter()
            .all(|it| is_extension_name(it) || is_version(it))
        {
            return None;
        }
        let is_choice = words(part).any(|word| word == "or" || word == "one");
        // A version alone is the extension's least version, which is a fact of its own.
        for choices in names.chunks(if is_choice { names.len().max(1) } else { 1 }) {
            if !choices.iter().all(is_version) {
                all.push(requirement(choices, &conditions)?);
            }
        }
    }
    (!all.is_empty()).then_some(all)
}

fn requirement(one_of: &[&str], conditions: &[&str]) -> Option<Requirement> {
    Some(Requirement {
        one_of: one_of
            .iter()
            .map(|it| it.parse().ok())
            .collect::<Option<_>>()?,
        conditions: conditions
            .iter()
            .map(|it| it.parse().ok())
            .collect::<Option<_>>()?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(sentence: &str) -> Option<String> {
        Some(join(dependencies(sentence)?, "; "))
    }

    #[test]
    fn lists_choices_and_conditions_are_read() {
        for (sentence, expected) in [
            ("This extension requires SPV_A_a", "SPV_A_a"),
            (
                "This extension requires SPV_A_a, SPV_A_b and SPV_A_c",
                "SPV_A_a; SPV_A_b; SPV_A_c",
            ),
            (
                "This extension requires SPV_A_a, SPV_A_b or SPIR-V 1.5",
                "SPV_A_a or SPV_A_b or 1.5",
            ),
            (
                "This extension requires SPIR-V 1.2 or later and \"SPV_A_a\"",
                "SPV_A_a",
            ),
            (
                "This extension depends on and extends the SPV_A_a extension",
                "SPV_A_a",
            ),
            (
                "This extension requires one of the following: - SPV_A_a - SPV_A_b",
                "SPV_A_a or SPV_A_b",
            ),
            (
                "If GearsA is used, SPV_A_a is required",
                "SPV_A_a, with GearsA",
            ),
            (
                "In modules that declare Shader, this extension requires a model (SPV_A_a or SPIR-V version 1.5+)",
                "SPV_A_a or 1.5, with Shader",
            ),
        ] {
            assert_eq!(read(sentence).as_deref(), Some(expected), "{sentence}");
        }
    }

    #[test]
    fn a_sentence_with_other_words_is_not_guessed_at() {
        for sentence in [
            "This extension requires SPV_A_a if gears are used",
            "This extension requires SPV_A_a and interacts with SPV_A_b",
            "This extension requires SPV_A_a (or a driver that has it)",
            "This extension requires SVP_A_a",
            "This extension requires the following extensions:",
            "If Kernel is not declared, SPV_A_a is required",
            "If GearsA or CogsA is used, SPV_A_a is required",
        ] {
            assert!(seems_to_require(sentence), "{sentence}");
            assert_eq!(read(sentence), None, "{sentence}");
        }
    }
}
