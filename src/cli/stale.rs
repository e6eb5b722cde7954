//! The report of `spvreg generate --check`.

use std::ffi::OsString;
use std::time::Duration;

use super::{Console, Outcome};
use crate::base::paths::Slashed;
use crate::base::text::{count, is_plain, join, printable, with_lf};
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
    for (path, _) in &plan.unowned {
        console.print(&format!("unowned: {path}\n"));
    }
    let stale = stale.len();
    if stale == 0 {
        console.say(format_args!("{} up to date", count(survey.fresh, "file")));
    } else {
        let words = arguments
            .iter()
            .skip(1)
            .map(|word| word.to_string_lossy())
            .filter(|word| word != "--check" && word != "--force");
        let words = words.map(|word| {
            if is_plain(&word, "._-+/=:,") {
                word.into_owned()
            } else {
                format!("'{}'", word.replace('\'', r"'\''"))
            }
        });
        let force = if survey
            .differences
            .iter()
            .any(|difference| difference.state == State::Foreign)
        {
            " --force"
        } else {
            ""
        };
        console.say(format_args!(
            "{} out of date; run `spvreg {}{force}`",
            count(stale, "file"),
            join(words, " ")
        ));
    }
    Outcome::faulty_if(stale > 0 || !plan.unowned.is_empty())
}

fn short_diff(
    Difference {
        path,
        state,
        old,
        new,
    }: &Difference,
) -> String {
    let label = match state {
        State::Missing => "missing",
        State::Stale | State::Foreign => "stale",
        State::LeftOver => "left over",
    };
    let mut out = format!("{label}: {}\n", printable(&path.slashed()));
    let old = String::from_utf8_lossy(old);
    let diff = similar::TextDiff::configure()
        .timeout(Duration::from_millis(200))
        .diff_lines(with_lf(&old).as_ref(), new.as_ref())
        .unified_diff()
        .context_radius(1)
        .to_string();
    let most = if matches!(state, State::Missing | State::LeftOver) {
        3
    } else {
        DIFF_LINES
    };
    out.extend(
        diff.lines()
            .take(most)
            .map(|line| format!("  {}\n", printable(&crate::base::text::clip(line)))),
    );
    match diff.lines().count().saturating_sub(most) {
        0 => out,
        more => out + &format!("  ... {}\n", count(more, "more line")),
    }
}
