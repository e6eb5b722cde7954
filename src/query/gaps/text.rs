//! The gaps as a table.

use super::{Gaps, Run, State};
use crate::base::text::printable;

const WIDTH: usize = 100;

pub fn text(gaps: &Gaps) -> String {
    let mut out = String::new();
    for space in &gaps.spaces {
        out += &format!("{}\n", printable(&space.heading()));
        for block in &space.blocks {
            let range = Run {
                start: block.start,
                end: block.end,
            };
            out += &format!(
                "  {range:<17} {:<22} used {:<5} free {}",
                printable(block.label()),
                block.used,
                block.free
            );
            if let Some(start) = block.next_free
                && block.state == State::Reserved
                && block.used > 0
            {
                out += &format!(
                    "  open {}",
                    Run {
                        start,
                        end: block.end
                    }
                );
            }
            let mut line_start = None;
            for hole in &block.holes {
                if line_start.is_none_or(|start| out.len() - start > WIDTH - 12) {
                    line_start = Some(out.len());
                    out += "\n      holes";
                }
                out += &format!(" {hole}");
            }
            out.push('\n');
        }
        if let Some(next) = space.next_free {
            out += &format!("  next free number: {next}\n");
        }
        if let Some(block) = space.next_free_block {
            out += &format!("  next free block: {block}\n");
        }
        out.push('\n');
    }
    out
}
