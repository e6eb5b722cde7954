//! The gaps as a map: a bar for each block, in two columns.

use super::{BlockUse, Gaps, Run, SpaceUse, State};
use crate::base::text::markup;

const COLUMN: usize = 600;
const ROW: usize = 18;
const BAR_LEFT: usize = 270;
const BAR: usize = 256;
const USED: &str = "#1f6feb";
const HOLE: &str = "#f0a030";
const OPEN: &str = "#d3e3fb";
const UNOWNED: &str = "#e6e8eb";

pub fn svg(gaps: &Gaps) -> String {
    let mut body = String::new();
    for (index, (colour, meaning)) in [
        (USED, "used"),
        (HOLE, "hole"),
        (OPEN, "still open"),
        (UNOWNED, "not reserved"),
    ]
    .into_iter()
    .enumerate()
    {
        let x = 16 + index * 110;
        body += &format!(
            "<rect x=\"{x}\" y=\"14\" width=\"12\" height=\"12\" fill=\"{colour}\"/><text x=\"{}\" y=\"24\">{meaning}</text>\n",
            x + 18
        );
    }
    let mut bottoms = [2 * ROW; 2];
    for space in &gaps.spaces {
        let column = usize::from(bottoms[1] < bottoms[0]);
        body += &format!(
            "<g transform=\"translate({},{})\">\n{}</g>\n",
            16 + column * COLUMN,
            bottoms[column],
            section(space)
        );
        bottoms[column] += (space.blocks.len() + 2) * ROW;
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

fn section(space: &SpaceUse) -> String {
    let next = space
        .next_free_block
        .map_or(String::new(), |block| format!("next free: {block}"));
    let mut out = format!(
        "<text y=\"20\" font-weight=\"bold\">{}</text><text x=\"{BAR_LEFT}\" y=\"20\" fill=\"#59636e\">{next}</text>\n",
        markup(&space.heading())
    );
    for (index, block) in space.blocks.iter().enumerate() {
        out += &format!(
            "<g transform=\"translate(0,{})\">{}</g>\n",
            28 + index * ROW,
            row(block)
        );
    }
    out
}

fn row(block: &BlockUse) -> String {
    let whole = Run {
        start: block.start,
        end: block.end,
    };
    let scale = BAR as f64 / (f64::from(block.end - block.start) + 1.0);
    let bar = |run: Run, colour: &str| {
        let (x, width) = (
            BAR_LEFT as f64 + f64::from(run.start - block.start) * scale,
            (f64::from(run.end - run.start) + 1.0) * scale,
        );
        format!(
            "<rect x=\"{x:.2}\" width=\"{width:.2}\" height=\"13\" fill=\"{colour}\"><title>{run}</title></rect>"
        )
    };
    let owner: String = block.label().chars().take(22).collect();
    let mut out = format!(
        "<text y=\"11\" fill=\"#59636e\">{whole}</text><text x=\"120\" y=\"11\">{}</text>",
        markup(&owner)
    );
    out += &bar(
        whole,
        if matches!(block.state, State::Reserved | State::Undeclared) {
            OPEN
        } else {
            UNOWNED
        },
    );
    if block.used > 0 {
        let spanned = block.used as u32
            + block
                .holes
                .iter()
                .map(|hole| hole.end - hole.start + 1)
                .sum::<u32>();
        out += &bar(
            Run {
                start: block.start,
                end: block.start + spanned - 1,
            },
            USED,
        );
        out.extend(block.holes.iter().map(|hole| bar(*hole, HOLE)));
        out += &format!(
            "<text x=\"{}\" y=\"11\">{}</text>",
            BAR_LEFT + BAR + 8,
            block.used
        );
    }
    out
}
