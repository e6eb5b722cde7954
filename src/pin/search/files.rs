//! The first look at a project's files: which of them are source, and what macros they define.

use std::path::Path;

use foldhash::{HashMap, HashSet};

use super::copies::{Copies, has_banner};
use super::preprocess::definitions::Definitions;
use super::preprocess::directives::{dead_code, remove};
use crate::base::error::Result;
use crate::base::lexer::{self, Syntax, Token};
use crate::base::parallel;
use crate::base::source::{FileId, Sources};
use crate::disk::project::{FileType, ProjectFile};

pub struct Source<'f> {
    pub file: &'f ProjectFile,
    pub id: FileId,
    /// That of its name, or else of a file that includes it. `None` for one in another language.
    pub syntax: Option<Syntax>,
    pub is_header: bool,
    pub definitions: Definitions,
    /// Kept if the definitions point into it.
    pub text: Option<String>,
}

/// One for each file, in the same order. Each joins `texts` as an empty file, which gives it its id.
pub fn sources<'f>(
    files: &'f [ProjectFile],
    copies: &Copies,
    texts: &mut Sources,
) -> Result<Vec<Source<'f>>> {
    let source = |file: &'f ProjectFile| Source {
        file,
        id: texts.add(file.name(), Some(file.path.clone()), Vec::new()),
        syntax: match file.file_type {
            FileType::Header | FileType::Unit => Some(Syntax::C),
            FileType::Rust => Some(Syntax::Rust),
            FileType::Prose | FileType::Other => None,
        },
        is_header: file.file_type == FileType::Header,
        definitions: Definitions::default(),
        text: None,
    };
    let mut sources = Vec::from_iter(files.iter().map(source));
    let mut by_name: HashMap<&str, Vec<usize>> = HashMap::default();
    for (index, file) in files.iter().enumerate() {
        by_name.entry(file.base_name()).or_default().push(index);
    }

    // Each round may find that more files are included.
    let mut round = Vec::from_iter(0..files.len());
    while !round.is_empty() {
        let looks = parallel::map(&round, |&index| look(&sources[index], copies));
        for (index, look) in std::mem::take(&mut round).into_iter().zip(looks) {
            let Some(look) = look? else { continue };
            (sources[index].definitions, sources[index].text) = (look.definitions, look.text);
            let syntax = sources[index].syntax;
            let included = look.included.iter();
            for other in included
                .flat_map(|name| by_name.remove(name.as_str()))
                .flatten()
            {
                sources[other].is_header = true;
                if sources[other].syntax.is_none() {
                    sources[other].syntax = syntax;
                    round.push(other);
                }
            }
        }
    }
    Ok(sources)
}

struct Look {
    definitions: Definitions,
    text: Option<String>,
    included: HashSet<String>,
}

fn look(source: &Source, copies: &Copies) -> Result<Option<Look>> {
    let Some(syntax) = source.syntax else {
        return Ok(None);
    };
    let Some(text) = source.file.read()? else {
        return Ok(None);
    };
    let mut definitions = Definitions::default();
    // Most files have no macros, and so are split into tokens only once.
    if syntax == Syntax::C && text.contains("define") {
        let tokens = own_tokens(&text, syntax, copies).unwrap_or_default();
        definitions = Definitions::read(&tokens, source.id);
    }
    Ok(Some(Look {
        included: included_names(&text, syntax),
        text: definitions.have_words().then_some(text),
        definitions,
    }))
}

/// It may find too many, as in a comment, which only has more files read.
fn included_names(text: &str, syntax: Syntax) -> HashSet<String> {
    let lines = text.lines().filter_map(|line| {
        let directive = line
            .trim_start()
            .strip_prefix('#')
            .unwrap_or_default()
            .trim_start();
        let mut quoted = line.split(['"', '<', '>']).skip(1).step_by(2);
        match syntax {
            Syntax::C
                if ["include", "import"]
                    .iter()
                    .any(|it| directive.starts_with(it)) =>
            {
                quoted.next()
            }
            // The last, for `include!(concat!(env!("DIR"), "/list.in"))`.
            Syntax::Rust if line.contains("include!") || line.contains("#[path") => quoted.last(),
            _ => None,
        }
    });
    let names = lines.filter_map(|path| Some(Path::new(path).file_name()?.to_str()?.to_owned()));
    names.collect()
}

/// Without dead code and copies of the headers. `None` if the file is nothing but a copy.
pub fn own_tokens<'t>(text: &'t str, syntax: Syntax, copies: &Copies) -> Option<Vec<Token<'t>>> {
    let mut tokens = lexer::tokens(text, syntax);
    let headers = copies.headers(&tokens);
    remove(&mut tokens, &headers);
    let is_copy = match headers.is_empty() {
        true => has_banner(text),
        false => tokens.is_empty(),
    };
    let dead = dead_code(&tokens);
    remove(&mut tokens, &dead);
    (!is_copy).then_some(tokens)
}
