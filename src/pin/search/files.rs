//! The first pass over a project's files: which of them are source, and what macros they define.

use foldhash::HashMap;

use super::copies::{Copies, has_banner};
use super::preprocess::definitions::Definitions;
use super::preprocess::directives::{dead_code, remove};
use crate::base::error::Result;
use crate::base::lexer::{self, Syntax, Token};
use crate::base::parallel;
use crate::base::source::{FileId, Sources};
use crate::disk;
use crate::disk::project::{FileType, ProjectFile};

pub struct Source<'f> {
    pub file: &'f ProjectFile,
    pub id: FileId,
    /// The language that the file's extension stands for, or else that of a file that includes it.
    /// `None` for a file in another language.
    pub syntax: Option<Syntax>,
    pub is_header: bool,
    pub definitions: Definitions,
    /// The file's text, kept only if a finding might point into one of its macros.
    pub text: Option<String>,
    /// What it includes that is not among the files: a path, or the macro that stands for one.
    pub unread_includes: Vec<String>,
}

/// A `Source` for each file, in the same order. Each is added to `texts` as an empty file, to get
/// an id.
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
        unread_includes: Vec::new(),
    };
    let mut sources = Vec::from_iter(files.iter().map(source));
    let mut by_name: HashMap<&str, Vec<usize>> = HashMap::default();
    for (index, file) in files.iter().enumerate() {
        by_name.entry(file.base_name()).or_default().push(index);
    }

    // Each round may find that more files are included.
    let mut round = Vec::from_iter(0..files.len());
    while !round.is_empty() {
        let passes = parallel::map(&round, |&index| first_pass(&sources[index], copies));
        for (index, pass) in std::mem::take(&mut round).into_iter().zip(passes) {
            let Some(pass) = pass? else { continue };
            (sources[index].definitions, sources[index].text) = (pass.definitions, pass.text);
            for (path, is_own) in pass.includes {
                let same_name = by_name.get(base_name(&path)).map_or(&[][..], Vec::as_slice);
                // Include paths are not known, so a file is found by its name. But `..` is exact.
                let beside = files[index].path.with_file_name(&path);
                let is_beside = |&it: &usize| disk::is_same_file(&files[it].path, &beside);
                let is_elsewhere = path.contains("..")
                    && disk::exists(&beside)
                    && !same_name.iter().any(is_beside);
                if is_own && (same_name.is_empty() || is_elsewhere) {
                    sources[index].unread_includes.push(path);
                }
                for &other in same_name {
                    sources[other].is_header = true;
                    if sources[other].syntax.is_none() {
                        sources[other].syntax = sources[index].syntax;
                        round.push(other);
                    }
                }
            }
        }
    }
    Ok(sources)
}

pub fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

struct FirstPass {
    definitions: Definitions,
    text: Option<String>,
    includes: Vec<(String, bool)>,
}

fn first_pass(source: &Source, copies: &Copies) -> Result<Option<FirstPass>> {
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
    let includes = text.lines().filter_map(|line| include(line, syntax));
    Ok(Some(FirstPass {
        includes: includes.collect(),
        text: definitions.have_words().then_some(text),
        definitions,
    }))
}

/// What the line includes, and whether that is the project's own rather than a `<system>` header.
/// It may find too many, as in a comment, which only has more files read.
fn include(line: &str, syntax: Syntax) -> Option<(String, bool)> {
    if syntax == Syntax::Rust {
        // The last string, for `include!(concat!(env!("DIR"), "/list.in"))`.
        let is_include = line.contains("include!") || line.contains("#[path");
        let path = line.rsplit('"').nth(1).filter(|_| is_include)?;
        return Some((path.to_owned(), true));
    }
    let directive = line.trim_start().strip_prefix('#')?.trim_start();
    let keywords = ["include_next", "include", "import"];
    let operand = keywords.iter().find_map(|it| directive.strip_prefix(it))?;
    let operand = operand.trim();
    let path = operand.split(['"', '<', '>']).nth(1);
    let path = path.or(operand.split_whitespace().next())?;
    Some((path.to_owned(), !operand.starts_with('<')))
}

/// The file's tokens, without dead code and copies of the headers. `None` if it is nothing but a
/// copy.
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
