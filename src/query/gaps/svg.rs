//! The gaps as a map: a bar for each block, in two columns.

use super::{BlockUse, Gaps, Run, SpaceUse, State};
use crate::base::text::markup;

const COLUMN: usize = 690;
const ROW: usize = 18;
const BAR_LEFT: usize = 270;
const BAR: usize = 256;
const USED_LEFT: usize = BAR_LEFT + BAR + 8;
const OPEN_LEFT: usize = USED_LEFT + 40;
const HOLES_PER_LINE_BYTES: usize = 56;
const FAINT: &str = "#59636e";

/// A colour and its meaning.
type Shade = (&'static str, &'static str);

const USED: Shade = ("#1f6feb", "used");
const HOLE: Shade = ("#f0a030", "hole");
const OPEN: Shade = ("#d3e3fb", "still open");
const UNOWNED: Shade = ("#e6e8eb", "not reserved");

pub fn svg(gaps: &Gaps) -> String {
    let mut body = String::new();
    for (index, (colour, meaning)) in [USED, HOLE, OPEN, UNOWNED].into_iter().enumerate() {
        let x = 16 + index * 110;
        body += &format!(
            "<rect x=\"{x}\" y=\"14\" width=\"12\" height=\"12\" fill=\"{colour}\"/><text x=\"{}\" y=\"24\">{meaning}</text>\n",
            x + 18
        );
    }
    let mut bottoms = [2 * ROW; 2];
    for space in &gaps.spaces {
        let (rows, lines) = section(space);
        let column = usize::from(bottoms[1] < bottoms[0]);
        body += &format!(
            "<g transform=\"translate({},{})\">\n{}</g>\n",
            16 + column * COLUMN,
            bottoms[column],
            rows
        );
        bottoms[column] += (lines + 2) * ROW;
    }
    let (width, height) = (
        COLUMN * gaps.spaces.len().clamp(1, 2) + 16,
        bottoms[0].max(bottoms[1]) + ROW,
    );
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\" \
         font-family=\"sans-serif\" font-size=\"12\" fill=\"#1f2328\">\n<title>SPIR-V number reservations</title>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n"
    )
}

/// A space's rows, and how many lines they take.
fn section(space: &SpaceUse) -> (String, usize) {
    let next = space
        .next_free_block
        .map_or(String::new(), |block| format!("next free block: {block}"));
    let mut out = format!(
        "<text y=\"20\" font-weight=\"bold\">{}</text>",
        markup(&space.heading())
    );
    for (x, heading) in [
        (BAR_LEFT, next.as_str()),
        (USED_LEFT, "used"),
        (OPEN_LEFT, "still open"),
    ] {
        out += &format!("<text x=\"{x}\" y=\"20\" fill=\"{FAINT}\">{heading}</text>");
    }
    let mut lines = 0;
    for block in &space.blocks {
        let holes = hole_lines(block).into_iter();
        let holes = holes.map(|line| {
            format!(
                "<text x=\"{BAR_LEFT}\" y=\"9\" font-size=\"10\" fill=\"{FAINT}\">{line}</text>"
            )
        });
        for line in std::iter::once(row(block)).chain(holes) {
            out += &format!(
                "\n<g transform=\"translate(0,{})\">{line}</g>",
                28 + lines * ROW
            );
            lines += 1;
        }
    }
    (out + "\n", lines)
}

fn hole_lines(block: &BlockUse) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for hole in &block.holes {
        match lines.last_mut() {
            Some(line) if line.len() < HOLES_PER_LINE_BYTES => *line += &format!(", {hole}"),
            Some(_) => lines.push(hole.to_string()),
            None => lines.push(format!("holes: {hole}")),
        }
    }
    lines
}

fn row(block: &BlockUse) -> String {
    let whole = Run {
        start: block.start,
        end: block.end,
    };
    let owner: String = block.label().chars().take(22).collect();
    let mut out = format!(
        "<text y=\"11\" fill=\"{FAINT}\">{whole}</text><text x=\"120\" y=\"11\">{}</text>",
        markup(&owner)
    );
    let scale = BAR as f64 / (f64::from(block.end - block.start) + 1.0);
    for (run, (colour, meaning)) in parts(block) {
        let x = BAR_LEFT as f64 + f64::from(run.start - block.start) * scale;
        let width = (f64::from(run.end - run.start) + 1.0) * scale;
        out += &format!(
            "<rect x=\"{x:.2}\" width=\"{width:.2}\" height=\"13\" fill=\"{colour}\"><title>{meaning}: {run}</title></rect>"
        );
    }
    if block.used > 0 {
        out += &format!("<text x=\"{USED_LEFT}\" y=\"11\">{}</text>", block.used);
    }
    if let (true, Some(start)) = (is_owned(block), block.next_free) {
        out += &format!(
            "<text x=\"{OPEN_LEFT}\" y=\"11\">{}</text>",
            Run { start, ..whole }
        );
    }
    out
}

fn is_owned(block: &BlockUse) -> bool {
    matches!(block.state, State::Reserved | State::Undeclared)
}

/// The runs that make up a block. They do not overlap, so each tooltip tells of just what is under it.
fn parts(block: &BlockUse) -> Vec<(Run, Shade)> {
    let mut parts = Vec::new();
    let (mut start, mut used_left) = (block.start, block.used as u32);
    for &hole in &block.holes {
        if start < hole.start {
            parts.push((
                Run {
                    start,
                    end: hole.start - 1,
                },
                USED,
            ));
            used_left -= hole.start - start;
        }
        parts.push((hole, HOLE));
        start = hole.end + 1;
    }
    if used_left > 0 {
        parts.push((
            Run {
                start,
                end: start + (used_left - 1),
            },
            USED,
        ));
    }
    if let Some(start) = start
        .checked_add(used_left)
        .filter(|&start| start <= block.end)
    {
        parts.push((
            Run {
                start,
                end: block.end,
            },
            if is_owned(block) { OPEN } else { UNOWNED },
        ));
    }
    parts
}
