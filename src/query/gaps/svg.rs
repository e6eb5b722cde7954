//! The gaps as a map: a bar for each block, in two columns.

use super::{BlockUse, Gaps, Run, SpaceUse, State};
use crate::base::text::{join, markup};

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
        let (x, label_x) = (16 + index * 110, 34 + index * 110);
        body += &format!("<rect x=\"{x}\" y=\"14\" width=\"12\" height=\"12\" fill=\"{colour}\"/>");
        body += &format!("<text x=\"{label_x}\" y=\"24\">{meaning}</text>\n");
    }
    let mut bottoms = [2 * ROW; 2];
    for space in &gaps.spaces {
        let (rows, lines) = section(space);
        let column = usize::from(bottoms[1] < bottoms[0]);
        let (x, y) = (16 + column * COLUMN, bottoms[column]);
        body += &format!("<g transform=\"translate({x},{y})\">\n{rows}</g>\n");
        bottoms[column] += (lines + 2) * ROW;
    }
    let width = COLUMN * gaps.spaces.len().clamp(1, 2) + 16;
    let height = bottoms[0].max(bottoms[1]) + ROW;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\" \
         font-family=\"sans-serif\" font-size=\"12\" fill=\"#1f2328\">\n<title>SPIR-V number reservations</title>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n"
    )
}

/// A space's rows, and how many lines they take.
fn section(space: &SpaceUse) -> (String, usize) {
    let next = join(
        space
            .next_free_block
            .map(|it| format!("next free block: {it}")),
        "",
    );
    let heading = markup(&space.heading());
    let mut out = format!("<text y=\"20\" font-weight=\"bold\">{heading}</text>");
    for (x, heading) in [
        (BAR_LEFT, next.as_str()),
        (USED_LEFT, "used"),
        (OPEN_LEFT, "still open"),
    ] {
        out += &format!("<text x=\"{x}\" y=\"20\" fill=\"{FAINT}\">{heading}</text>");
    }
    let mut lines = Vec::new();
    for block in &space.blocks {
        let style = format!("x=\"{BAR_LEFT}\" y=\"9\" font-size=\"10\" fill=\"{FAINT}\"");
        lines.push(row(block));
        lines.extend(
            hole_lines(block)
                .iter()
                .map(|it| format!("<text {style}>{it}</text>")),
        );
    }
    for (line, y) in lines.iter().zip((28..).step_by(ROW)) {
        out += &format!("\n<g transform=\"translate(0,{y})\">{line}</g>");
    }
    (out + "\n", lines.len())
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
    let (whole, owner) = (
        block.range,
        markup(&String::from_iter(block.label().chars().take(22))),
    );
    let mut out = format!("<text y=\"11\" fill=\"{FAINT}\">{whole}</text>");
    out += &format!("<text x=\"120\" y=\"11\">{owner}</text>");
    let scale = BAR as f64 / whole.size() as f64;
    for (run, (colour, meaning)) in parts(block) {
        let x = BAR_LEFT as f64 + f64::from(run.start - whole.start) * scale;
        let width = run.size() as f64 * scale;
        out += &format!(
            "<rect x=\"{x:.2}\" width=\"{width:.2}\" height=\"13\" fill=\"{colour}\"><title>{meaning}: {run}</title></rect>"
        );
    }
    if block.used > 0 {
        out += &format!("<text x=\"{USED_LEFT}\" y=\"11\">{}</text>", block.used);
    }
    if let Some(open) = block.open().filter(|_| is_owned(block)) {
        out += &format!("<text x=\"{OPEN_LEFT}\" y=\"11\">{open}</text>");
    }
    out
}

fn is_owned(block: &BlockUse) -> bool {
    matches!(block.state, State::Reserved | State::Undeclared)
}

/// The runs that make up a block. They do not overlap, so a tooltip describes only what is under it.
fn parts(block: &BlockUse) -> Vec<(Run, Shade)> {
    let last_used = block.used_runs.last().map(|run| run.end);
    let rest = block.range.after(last_used.as_slice());
    let mut parts = Vec::from_iter(block.used_runs.iter().map(|&run| (run, USED)));
    parts.extend(block.holes.iter().map(|&run| (run, HOLE)));
    parts.extend(rest.map(|run| (run, if is_owned(block) { OPEN } else { UNOWNED })));
    parts.sort_by_key(|(run, _)| run.start);
    parts
}
