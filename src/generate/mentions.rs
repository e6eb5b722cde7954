//! Tells which large variables a template could read, so that the others need not be built.
//!
//! A template can read a variable only by spelling its name, so looking at the text errs on the
//! safe side. Tera's own list of a template's variables leaves some out.

use foldhash::HashSet;

use super::Targets;

/// The only words that can follow a variable in a Tera expression.
const KEYWORDS: [&str; 8] = ["and", "or", "not", "in", "is", "if", "else", "for"];

impl Targets<'_> {
    /// Whether the template may read the variable, itself or in a file that it includes or extends.
    pub fn may_read(&self, template: &str, variable: &str) -> bool {
        let (mut pending, mut seen) = (vec![template], HashSet::default());
        while let Some(name) = pending.pop() {
            if let Some(&file) = self.files.get(name).filter(|_| seen.insert(name)) {
                let text = &self.sources[file].text;
                if spells(text, variable) || text.contains("__tera_context") {
                    return true;
                }
                for quote in ['"', '\'', '`'] {
                    pending.extend(text.split(quote));
                }
            }
        }
        self.has_components
    }
}

/// Whether the name stands in the text as a whole word, and not in a phrase such as `grammar files`.
fn spells(text: &str, name: &str) -> bool {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    text.match_indices(name).any(|(at, _)| {
        let rest = &text[at + name.len()..];
        let next = rest.trim_start().split(|c| !is_in_word(c)).next();
        !text[..at].ends_with(is_in_word)
            && !rest.starts_with(is_in_word)
            && next.is_none_or(|word| word.is_empty() || KEYWORDS.contains(&word))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::target::Each;

    /// A stray word in a comment would have every `generate` in an adopted tree build the tables.
    #[test]
    fn no_binding_needs_a_large_variable() {
        let mut sources = Default::default();
        let files = crate::disk::load_templates(None, &mut sources).unwrap();
        let targets = Targets::read(&sources, &files).ok().unwrap();
        let mut bindings = Vec::new();
        for (name, target) in &targets.by_name {
            let outputs = target.outputs.iter().filter(|it| it.each == Each::Edition);
            let templates = outputs.filter_map(|it| it.template.as_ref());
            bindings.extend(templates.map(|template| format!("{name}/{template}")));
        }
        assert!(bindings.iter().any(|it| it == "json/spirv.json.tera"));
        for binding in bindings {
            for variable in ["grammar", "grammars", "reference"] {
                assert!(
                    !targets.may_read(&binding, variable),
                    "{binding}: {variable}"
                );
            }
        }
    }

    #[test]
    fn every_use_of_a_variable_spells_it() {
        for text in [
            "{{grammar}}",
            "{{ grammar.name }}",
            "{% if grammar %}",
            "{% if x %}{% set grammar = 1 %}{% endif %}",
            "{{ [k for k in grammar if k] }}",
            "{{ 1 if grammar\n else 2 }}",
            "{{ [grammar for k in x] }}",
            "{{ grammar is defined and grammar not in x or grammar in y }}",
        ] {
            assert!(spells(text, "grammar"), "{text}");
        }
        for text in [
            "the grammar registry",
            "{{ set.grammar_path }}",
            "{{ grammars }}",
        ] {
            assert!(!spells(text, "grammar"), "{text}");
        }
    }
}
