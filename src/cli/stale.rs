//! The report of `spvreg generate --check`.

use std::ffi::OsString;
use std::time::Duration;

use super::{Console, Outcome, faulty_if};
use crate::base::paths::Slashed;
use crate::base::text::{clip, count, is_plain, join, printable, with_lf};
use crate::generate::{Difference, Plan, State, Survey};

const DIFF_LINES: usize = 12;

pub fn report(
    plan: &Plan,
    survey: &Survey,
    arguments: &[OsString],
    console: &mut Console,
) -> Outcome {
    let stale = survey.stale();
    for difference in &stale {
        console.print(&short_diff(difference));
    }
    let unowned = plan.unowned();
    for (path, _) in &unowned {
        console.print(&format!("unowned: {path}\n"));
    }
    let stale = stale.len();
    if stale == 0 {
        console.say(format_args!("{} up to date", count(survey.fresh, "file")));
    } else {
        let words = arguments.iter().skip(1).map(|word| word.to_string_lossy());
        let words = words.filter(|word| word != "--check" && word != "--force");
        let command = join(words.map(|word| for_shell(&word)), " ") + survey.force_flag();
        let files = count(stale, "file");
        console.say(format_args!("{files} out of date; run `spvreg {command}`"));
    }
    faulty_if(stale > 0 || !unowned.is_empty())
}

fn for_shell(word: &str) -> String {
    match is_plain(word, "._-+/=:,") {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

fn short_diff(file: &Difference) -> String {
    let (label, most) = match file.state {
        State::Missing => ("missing", 3),
        State::Stale | State::Foreign => ("stale", DIFF_LINES),
        State::LeftOver => ("left over", 3),
    };
    let mut out = format!("{label}: {}\n", printable(&file.path.slashed()));
    let (old, new) = (String::from_utf8_lossy(&file.old), &file.new);
    let diff = similar::TextDiff::configure()
        .timeout(Duration::from_millis(200))
        .diff_lines(with_lf(&old).as_ref(), new.as_ref())
        .unified_diff()
        .context_radius(1)
        .to_string();
    for line in diff.lines().take(most) {
        out += &format!("  {}\n", printable(&clip(line)));
    }
    match diff.lines().count().saturating_sub(most) {
        0 => out,
        more => out + &format!("  ... {}\n", count(more, "more line")),
    }
}
