//! The AsciiDoc reader against Asciidoctor, on Khronos' specifications and on odd files.

use std::collections::BTreeSet;

use std::path::Path;
use std::process::Command;

use super::{Block, Table, parse, plain};
use crate::base::source::Sources;

#[derive(Default)]
struct Outline {
    /// Each before those nested in it. A cell has its columns, its rows and its words.
    tables: Vec<Vec<(usize, usize, String)>>,
    /// All the text that is shown, with its inline markup.
    markup: String,
    /// The start of each piece of that, as it is shown.
    shown: String,
    unread: usize,
}

fn outline(path: &Path) -> Outline {
    let mut sources = Sources::default();
    let loaded = crate::specs::load::load_files(path, &mut sources);
    let (documents, includes) = loaded.expect("the file can be loaded");
    let document = parse(&sources, &includes, documents[0]);
    let mut outline = Outline {
        unread: document.unread.len(),
        ..Outline::default()
    };
    for block in &document.blocks {
        match block {
            Block::Heading(title) => outline.text(&title.value),
            Block::Paragraph(lines) | Block::Listing(lines) => {
                outline.text(&crate::base::text::join(lines, "\n"));
            }
            Block::Table(table) => outline.table(table),
        }
    }
    outline
}

impl Outline {
    fn text(&mut self, markup: &str) {
        self.markup.extend([markup, "\n"]);
        self.shown.extend([&plain(markup), "\n"]);
    }

    fn table(&mut self, table: &Table) {
        let cells = table.cells.iter();
        let cells = cells.map(|cell| (cell.columns, cell.rows, cell.plain().to_owned()));
        self.tables.push(cells.collect());
        for cell in &table.cells {
            self.text(&cell.markup);
            cell.nested.iter().for_each(|nested| self.table(nested));
        }
    }
}

/// A cell's columns, its rows and its text.
type Cell = (usize, usize, String);

/// The tables of a page, each before those nested in it, and all its text.
fn read_html(html: &str) -> (Vec<Vec<Cell>>, String) {
    let (mut tables, mut all) = (Vec::<Vec<Cell>>::new(), String::new());
    // For each open table, its place; `None` for one that only lays out a note or a list.
    let mut open: Vec<Option<usize>> = Vec::new();
    for (tag, text) in html.split('<').filter_map(|piece| piece.split_once('>')) {
        let span = |key: &str| {
            tag.split_once(key).map_or(1, |(_, rest)| {
                rest.split('"').nth(1).unwrap().parse().unwrap()
            })
        };
        match (
            tag.split(' ').next().unwrap(),
            open.last().copied().flatten(),
        ) {
            ("table", _) if tag.contains("tableblock") => {
                open.push(Some(tables.len()));
                tables.push(Vec::new());
            }
            ("table", _) => open.push(None),
            ("/table", _) => drop(open.pop()),
            ("td" | "th", Some(place)) => {
                tables[place].push((span("colspan"), span("rowspan"), String::new()))
            }
            _ => {}
        }
        let parts = text.split('&').enumerate();
        let text: String = parts
            .map(|(at, part)| {
                if at == 0 {
                    part.to_owned()
                } else {
                    format!(" {}", part.split_once(';').map_or(part, |(_, rest)| rest))
                }
            })
            .collect();
        if let Some(cell) = open
            .iter()
            .rev()
            .find_map(|place| *place)
            .and_then(|place| tables[place].last_mut())
        {
            cell.2 += &text;
        }
        all.extend([" ", &text]);
    }
    (tables, all)
}

/// A name, a number or an operand stands at the start of its cell.
fn start((columns, rows, text): &Cell) -> Cell {
    (
        *columns,
        *rows,
        text.chars()
            .filter(char::is_ascii_alphanumeric)
            .take(24)
            .collect(),
    )
}

/// The words that could be tokens or their numbers.
fn tokens(text: &str) -> BTreeSet<&str> {
    let is_name = |word: &str| {
        word.matches(char::is_uppercase).count() > 2 && word.contains(char::is_lowercase)
    };
    let is_number =
        |word: &str| word.len() == 4 && word.parse::<u32>().is_ok_and(|number| number > 3000);
    let words = text.split(|c: char| !c.is_ascii_alphanumeric());
    words
        .filter(|word| is_name(word) || is_number(word))
        .collect()
}

#[test]
#[ignore = "needs Khronos' data and Asciidoctor"]
fn the_reader_sees_in_khronos_data_what_asciidoctor_shows() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"cp -r "$root/tests/asciidoc" odd
    IFS=: read -ra places <<<"${SPVREG_KHRONOS_SPECS:?see CONTRIBUTING.md}"
    for place in "${places[@]}"; do
        place=$(cd "$root" && realpath "$place")
        if [ -d "$place" ]; then cp -r "$place"/{extensions,extended,nonsemantic} .; else tar -xf "$place"; fi
    done
    find . -name '*.asciidoc' -o -path './odd/*.adoc' | tee paths | xargs asciidoctor -q -e -a showtitle"#;
    let mut bash = Command::new("bash");
    bash.args(["-euo", "pipefail", "-c", script])
        .current_dir(&folder);
    assert!(
        bash.env("root", env!("CARGO_MANIFEST_DIR"))
            .status()
            .unwrap()
            .success()
    );
    let read = |path: &str| std::fs::read_to_string(folder.path().join(path)).unwrap();

    let (mut total, mut short, mut differences) = (0, 0, Vec::new());
    for path in read("paths").lines() {
        let ours = outline(&folder.path().join(path));
        let (tables, text) =
            read_html(&read(&format!("{}.html", path.rsplit_once('.').unwrap().0)));
        if ours.tables.len() != tables.len() || ours.unread > 0 {
            differences.push(format!(
                "{path}: {} tables for {}, {} unread",
                ours.tables.len(),
                tables.len(),
                ours.unread
            ));
            continue;
        }
        let mut has_dropped_cells = false;
        for (own, theirs) in ours.tables.iter().zip(&tables) {
            // Asciidoctor drops the cells that fill no row. They are read all the same.
            let mut cells = own.iter().map(start);
            if let Some(cell) = theirs
                .iter()
                .map(start)
                .find(|cell| !cells.any(|own| own == *cell))
            {
                differences.push(format!("{path}: no cell {cell:?}"));
            }
            let is_short = own.iter().filter(|cell| !cell.2.is_empty()).count() > theirs.len();
            has_dropped_cells |= is_short;
            (total, short) = (total + 1, short + usize::from(is_short));
        }
        let shown = tokens(&text);
        differences.extend(
            (&shown - &tokens(&ours.markup))
                .iter()
                .map(|word| format!("{path}: {word} is not read")),
        );
        if !has_dropped_cells {
            let read = tokens(&ours.shown);
            // The reader drops an apostrophe or an asterisk within a word.
            let text = text.replace(|c: char| !c.is_ascii_alphanumeric(), "");
            let hidden = read.iter().filter(|word| !text.contains(**word));
            differences.extend(hidden.map(|word| format!("{path}: {word} is not shown")));
        }
    }
    println!("{total} tables, of which Asciidoctor drops cells of {short}");
    pretty_assertions::assert_eq!(differences, [""; 0]);
    assert!(total > 1000 && short * 100 < total);
}
