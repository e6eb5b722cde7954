//! Each rule's examples, as `spvreg explain` prints them, and the page that is made of them.

use std::collections::BTreeSet;
use std::process::Command;
use std::sync::LazyLock;

use expect_test::expect_file;
use pretty_assertions::assert_eq;
use serde_json::json;

use crate::sample::{self, OVERLAY, Sample, Scratch, core};
use crate::support::*;

struct Rule {
    family: String,
    name: String,
    /// All that `explain` prints.
    text: String,
    /// Where its examples stand, in words.
    site: String,
    bad: String,
    good: String,
}

static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let (scratch, mut family, mut rules) = (Scratch::new(), "", Vec::new());
    let index = scratch.call("explain").out;
    for line in index.lines().filter(|line| !line.is_empty()) {
        match line.strip_prefix("  ").and_then(|it| it.split(' ').next()) {
            Some(name) => rules.push(Rule::read(
                family,
                scratch.call(&format!("explain {name}")).out,
            )),
            None => family = line,
        }
    }
    assert!(rules.len() > 100);
    rules
});

impl Rule {
    fn read(family: &str, text: String) -> Self {
        let [name, _, heading, first, _, second] = Vec::from_iter(text.split("\n\n"))[..] else {
            panic!("{text}")
        };
        let example = |block: &str| {
            let lines = Vec::from_iter(block.lines().map(|line| &line[4..]));
            lines
                .join("\n")
                .replace("\\u{0}", "\0")
                .replace("(nothing)", "")
        };
        let (label, site) = heading.trim_end_matches(':').split_once(", in ").unwrap();
        let (bad, good) = if label == "Bad" {
            (first, second)
        } else {
            (second, first)
        };
        Self {
            family: family.into(),
            name: name.into(),
            site: site.into(),
            bad: example(bad),
            good: example(good),
            text,
        }
    }

    fn is_about_additions(&self) -> bool {
        self.family.starts_with("Conventions")
    }

    fn is_about_a_change(&self) -> bool {
        self.family.starts_with("Changes")
    }

    fn has_commands_as_examples(&self) -> bool {
        self.site == "a checkout"
    }

    fn sample(&self, example: &str) -> Sample {
        let sample = Sample::new();
        let instructions = format!(r#"{{ "instructions" : [ {example} ] }}"#);
        let keeping = |path: &str| {
            let manifest = json!({ "generate": { "out": ".", "keep": [path] } });
            Sample::new()
                .with(sample::MANIFEST, manifest.to_string())
                .with(path, example)
        };
        match self.site.as_str() {
            "core's instructions" => sample.with(sample::CORE, core(example, "")),
            "core's kinds" => sample.with(sample::CORE, core("", example)),
            "a NonSemantic set" => {
                sample.with("unified1/extinst.nonsemantic.x.grammar.json", instructions)
            }
            "spir-v.xml" => sample.with(sample::XML, format!("<registry>{example}</registry>")),
            "an overlay's kinds" => {
                sample.with(OVERLAY, format!(r#"{{ "operand_kinds" : [ {example} ] }}"#))
            }
            "a template" => sample.with("templates/t/t.tera", example).with(
                "templates/t/target.json",
                r#"{ "outputs" : [ { "template" : "t.tera", "path" : "t" } ] }"#,
            ),
            site if site.starts_with("an overlay") => sample.with(OVERLAY, instructions),
            site if site.starts_with("a rolling set") => sample.with_rolling_set(example),
            path if path.ends_with(".asciidoc") => sample.with_extensions().with(path, example),
            "unified1/Example.h" => sample.with(&self.site, example),
            path if example.contains(r#""acme""#) => sample.with(path, example).with(
                "unified1/extinst.acme.grammar.json",
                r#"{ "instructions" : [] }"#,
            ),
            path if path.ends_with(".h") || path.ends_with(".gn") => keeping(path),
            path => sample.with(path, example),
        }
    }

    /// What stands in the example's place on the old side of a comparison.
    fn before(&self) -> &str {
        match self.is_about_additions() {
            false => &self.good,
            true if self.site.ends_with("example.grammar.json") => {
                r#"{ "revision" : 1, "instructions" : [] }"#
            }
            true => "",
        }
    }

    /// The name and the whole text of each finding that an example gets.
    fn findings(&self, example: &str) -> Vec<(String, String)> {
        let scratch = Scratch::new();
        let input = self.sample(example).save(&scratch, "registry");
        let command = if self.is_about_additions() || self.is_about_a_change() {
            self.sample(self.before()).save(&scratch, "before");
            "diff @before".to_owned()
        } else if self.site == "a template" {
            "generate --templates @registry/templates --target t".to_owned()
        } else if self.site.ends_with(".asciidoc") {
            format!("check --specs @registry/{}", self.site)
        } else {
            "check".to_owned()
        };
        let output = scratch.call(&format!("{command} {input}"));
        assert!(output.code < 2, "{}: {}", self.name, output.err);
        let mut findings = blocks(&output.out);
        findings.retain(|(name, _)| *name == self.name || !self.may_come_with(name));
        findings
    }

    /// Some changes come only in the company of another.
    fn may_come_with(&self, other: &str) -> bool {
        let is_of_additions = RULES
            .iter()
            .any(|it| it.name == other && it.is_about_additions());
        let companion = match self.name.as_str() {
            "numbers-skipped" => "entry-added",
            "printed-name-changed" => "alias-added",
            "name-lost" => "version-changed",
            "foreign-block" => "borrowed-capability",
            "set-removed" | "set-added" | "import-changed" | "header-changed" => "fact-changed",
            _ => "",
        };
        if self.is_about_additions() {
            // The examples of blocks are shorter without contacts.
            !is_of_additions || [companion, "contact-missing"].contains(&other)
        } else {
            // The sample is so small that most keys are new to it.
            self.is_about_a_change()
                && (is_of_additions || [companion, "key-added"].contains(&other))
        }
    }
}

/// Splits a report into findings, each with its rule.
fn blocks(report: &str) -> Vec<(String, String)> {
    let named = |block: &str| {
        let name = block.split(['[', ']']).nth(1)?;
        Some((name.to_owned(), format!("{block}\n\n")))
    };
    report.split("\n\n").filter_map(named).collect()
}

/// `UPDATE_EXPECT=1 cargo test` takes new wording into the snapshot.
#[test]
fn each_bad_example_gives_its_rule_once_and_nothing_else() {
    let mut messages = String::new();
    for rule in RULES.iter().filter(|rule| !rule.has_commands_as_examples()) {
        let (names, texts): (Vec<_>, String) = rule.findings(&rule.bad).into_iter().unzip();
        assert_eq!(names, [rule.name.as_str()], "{texts}");
        messages += &texts;
    }
    expect_file!["rules/messages.txt"].assert_eq(&messages);
}

#[test]
fn so_does_each_example_that_is_a_command() {
    let project = Project::small();
    project.edit(MANIFEST, |manifest| {
        manifest["generate"]["targets"] = json!(["c"])
    });
    project.replace(MANIFEST, "\"waivers\": [", "\"waivers\" : [");
    project.run("generate").exits(0);
    project.commit_all();
    let mut messages = String::new();
    for rule in RULES.iter().filter(|rule| rule.has_commands_as_examples()) {
        for (example, expected) in [(&rule.bad, vec![rule.name.as_str()]), (&rule.good, vec![])] {
            project
                .shell(&format!("git checkout -q . && {example}"))
                .exits(0);
            let (names, texts): (Vec<_>, String) =
                blocks(&project.run("review HEAD").out).into_iter().unzip();
            assert_eq!(names, expected);
            // The lines of the real registry move with each release.
            let is_worded = |line: &&str| !line.contains(['|']) && !line.contains("-->");
            messages.extend(texts.split_inclusive('\n').filter(is_worded));
        }
    }
    expect_file!["rules/messages-of-review.txt"].assert_eq(&messages);
}

#[test]
fn no_good_example_gives_a_finding() {
    for rule in RULES.iter().filter(|rule| !rule.has_commands_as_examples()) {
        assert_eq!(rule.findings(&rule.good), [], "{}", rule.name);
    }
}

#[test]
fn rules_have_distinct_names_and_an_explanation() {
    assert_eq!(
        BTreeSet::from_iter(RULES.iter().map(|rule| &rule.name)).len(),
        RULES.len()
    );
    for rule in RULES.iter() {
        assert!(rule.text.split("\n\n").nth(1).unwrap().ends_with('.'));
        assert!(
            rule.name
                .chars()
                .all(|c| c.is_ascii_lowercase() || c == '-')
        );
    }
}

#[test]
fn the_rules_page_is_fresh() {
    let mut page = String::from(
        "# Rules\n\n<!-- Made from the rule table by `UPDATE_EXPECT=1 cargo test`. -->\n\n\
        `spvreg explain RULE` prints one of these. Each example runs as a test.\n",
    );
    for family in RULES.chunk_by(|a, b| a.family == b.family) {
        page += &format!("\n## {}\n", family[0].family);
        page.extend(family.iter().map(|rule| format!("\n### {}", rule.text)));
    }
    expect_file!["../../docs/rules.md"].assert_eq(&page);
}

#[test]
#[ignore = "needs gcc and g++"]
fn each_waived_bad_example_compiles() {
    let waivable = Vec::from_iter(
        RULES
            .iter()
            .filter(|rule| rule.text.contains("\n\nError. ")),
    );
    assert!(waivable.len() > 20);
    for rule in waivable
        .into_iter()
        .filter(|rule| !rule.has_commands_as_examples())
    {
        println!("{}", rule.name);
        let scratch = Scratch::new();
        let input = rule.sample(&rule.bad).save(&scratch, "registry") + " --overlay @waivers";
        // A waived error may uncover the next, as a huge opcode is in no block either.
        let mut waivers = Vec::new();
        scratch.write("waivers/registry.json", "{}");
        for _ in 0..2 {
            for error in scratch
                .call(&format!("check {input} --format json"))
                .findings()
            {
                waivers.push(
                    json!({ "rule": error["rule"], "entry": error["entry"], "reason": "test" }),
                );
            }
            scratch.write(
                "waivers/registry.json",
                json!({ "waivers": waivers }).to_string(),
            );
        }
        let targets = "--target c --target cpp --target cpp11 --target rust";
        assert_eq!(
            scratch
                .call(&format!("generate {input} --out @out {targets}"))
                .code,
            0
        );
        Run::of(Command::new(repository("tests/compile-outputs")).arg(scratch.path().join("out")))
            .exits(0);
    }
}
