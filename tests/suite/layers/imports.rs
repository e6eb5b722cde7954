//! Which file of `src/` uses an item of which other, with re-exports followed.

use std::collections::{BTreeMap, BTreeSet};

type Path<'a> = Vec<&'a str>;

#[derive(Default)]
struct Module<'a> {
    file: &'a str,
    /// What each `use` binds.
    names: BTreeMap<&'a str, Path<'a>>,

    /// The paths in its code, and those of its private `use`s.
    mentions: Vec<Path<'a>>,
    /// The words that follow `fn`, `struct` and their kin.
    items: BTreeSet<&'a str>,
}

struct Crate<'a>(BTreeMap<Path<'a>, Module<'a>>);

/// Pairs of a file and one that it uses. `files` has paths within `src/`, and code with no comments.
pub fn imports(files: &[(String, String)]) -> BTreeSet<(&str, &str)> {
    let modules = files
        .iter()
        .map(|(file, code)| (module_path(file), read(file, code)));
    let all = Crate(modules.collect());
    let mut pairs = BTreeSet::new();
    for (here, module) in &all.0 {
        let used = module.mentions.iter();
        let used = used.filter_map(|path| all.home_of(here.clone(), path));
        pairs.extend(used.map(|other| (module.file, other)));
    }
    pairs.retain(|(user, used)| user != used);
    pairs
}

fn module_path(file: &str) -> Path<'_> {
    let parts = file.trim_end_matches(".rs").split('/');
    parts
        .filter(|part| !["mod", "lib"].contains(part))
        .collect()
}

/// Words, `::` and other marks. Strings give nothing.
fn tokens(mut rest: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_');
        let length = if rest.starts_with("r#\"") {
            rest.find("\"#").unwrap() + 2
        } else if let Some(raw) = rest.strip_prefix("r\"") {
            raw.find('"').unwrap() + 3
        } else if first == '"' {
            let mut is_escaped = true;
            let is_end = |c| {
                let is_end = c == '"' && !is_escaped;
                is_escaped = c == '\\' && !is_escaped;
                is_end
            };
            rest.find(is_end).unwrap() + 1
        } else if let Some(mark) = ["::", "'\"'", "'\\\"'"]
            .iter()
            .find(|mark| rest.starts_with(**mark))
        {
            mark.len()
        } else {
            word.unwrap_or(rest.len()).max(first.len_utf8())
        };
        let token;
        (token, rest) = rest.split_at(length);
        if !token.trim().is_empty() && !token.contains('"') {
            tokens.push(token);
        }
    }
    tokens
}

fn read<'a>(file: &'a str, code: &'a str) -> Module<'a> {
    const DEFINING: [&str; 7] = ["const", "enum", "fn", "static", "struct", "trait", "type"];
    let mut module = Module {
        file,
        ..Module::default()
    };
    let tokens = tokens(code);
    let (mut at, mut previous) = (0, "");
    while let Some(&token) = tokens.get(at) {
        at += 1;
        if token == "use" && tokens[at] != "<" {
            let length = tokens[at..].iter().position(|token| *token == ";");
            let tree = &tokens[at..at + length.unwrap()];
            module.bind(tree, !["pub", ")"].contains(&previous));
            at += tree.len();
        } else if DEFINING.contains(&previous) {
            module.items.insert(token);
        } else if previous == "::" {
            module.mentions.last_mut().unwrap().push(token);
        } else if token != "::" && ![".", "mod"].contains(&previous) {
            module.mentions.push(vec![token]);
        }
        previous = token;
    }
    module
}

impl<'a> Module<'a> {
    fn bind(&mut self, tree: &[&'a str], is_private: bool) {
        let (mut path, mut groups, mut alias) = (Path::new(), Vec::new(), None);
        let mut tokens = tree.iter().copied().chain([","]);
        while let Some(token) = tokens.next() {
            let stem = groups.last().copied().unwrap_or(0);
            match token {
                "::" => {}
                "{" => groups.push(path.len()),
                "as" => alias = tokens.next(),
                "," | "}" => {
                    if path.len() > stem {
                        self.bind_leaf(path.clone(), alias.take(), is_private);
                    }
                    if token == "}" {
                        groups.pop();
                    }
                    path.truncate(groups.last().copied().unwrap_or(0));
                }
                word => path.push(word),
            }
        }
    }

    fn bind_leaf(&mut self, mut path: Path<'a>, alias: Option<&'a str>, is_private: bool) {
        if is_private {
            self.mentions.push(path.clone());
        }

        path.pop_if(|last| *last == "self");
        self.names
            .insert(alias.unwrap_or(path[path.len() - 1]), path);
    }
}

impl<'a> Crate<'a> {
    /// The file that defines the item. `None` for a module, and for what is not ours.
    fn home_of(&self, here: Path<'a>, path: &[&'a str]) -> Option<&'a str> {
        let (&first, rest) = path.split_first()?;
        let module = self.0.get(&here)?;
        let child = [&here[..], &[first]].concat();
        let via = |start: &Path<'a>, rest: &[&'a str]| {
            self.home_of(here.clone(), &[start, rest].concat())
        };
        match first {
            "crate" => self.home_of(Path::new(), rest),
            "super" => self.home_of(here.split_last()?.1.to_vec(), rest),
            "self" => self.home_of(here, rest),
            "*" => Some(module.file),
            _ if !rest.is_empty() && self.0.contains_key(&child) => self.home_of(child, rest),
            _ if module.items.contains(first) => Some(module.file),
            _ => match module.names.get(first) {
                Some(bound) if bound[0] != first || (rest.is_empty() && bound.len() > 1) => {
                    via(bound, rest)
                }
                _ => None,
            },
        }
    }
}
