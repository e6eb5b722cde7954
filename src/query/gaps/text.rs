//! The gaps as a table.

use super::{Gaps, State};
use crate::base::text::printable;

const WIDTH: usize = 100;

pub fn text(gaps: &Gaps) -> String {
    let mut out = String::new();
    for space in &gaps.spaces {
        out += &format!("{}\n", printable(&space.heading()));
        for block in &space.blocks {
            let (range, label) = (block.range, printable(block.label()));
            let (used, free) = (block.used, block.free);
            out += &format!("  {range:<17} {label:<22} used {used:<5} free {free}");
            if let (Some(open), State::Reserved, 1..) = (block.open(), block.state, used) {
                out += &format!("  open {open}");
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
