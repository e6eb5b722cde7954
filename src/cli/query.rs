//! The commands that answer a question: `gaps`, `show` and `explain`.

use super::args::{self, Format, Gaps, Show};
use super::{Console, Outcome, report_unreadable};
use crate::analysis::{gaps, show};
use crate::base::error::{Result, bail};
use crate::base::source::Sources;
use crate::base::text::{join, nearest};
use crate::diagnostic::{catalogue, explain};
use crate::model::registry::Registry;
use crate::{check, disk};

pub fn gaps(args: Gaps, console: &mut Console) -> Result<Outcome> {
    with_registry(&args.input, args.format, console, |registry, console| {
        let gaps = gaps::survey(registry, args.kind.as_deref(), args.vendor.as_deref())?;
        match args.format {
            Format::Json => console.print_json(&gaps),
            Format::Svg => console.print(&gaps::svg(&gaps)),
            _ => console.print(&gaps::text(&gaps)),
        }
        Ok(Outcome::Fine)
    })
}

pub fn show(args: Show, console: &mut Console) -> Result<Outcome> {
    with_registry(&args.input, args.format, console, |registry, console| {
        let answer = show::look_up(registry, &args.query, args.set.as_deref())?;
        match args.format {
            Format::Json => console.print_json(&answer),
            _ => console.print(&join(answer.matches.iter().map(show::Match::text), "\n")),
        }
        if !answer.suggestions.is_empty() {
            console.say(format_args!(
                "nothing is called `{}`; did you mean {}?",
                args.query,
                answer.suggestions.join(", ")
            ));
        } else if !answer.blocks.is_empty() {
            console.say(format_args!(
                "nothing has the number {}; it lies in {}",
                args.query,
                join(answer.blocks.iter().map(|block| block.describe()), " and ")
            ));
        } else if answer.matches.is_empty() {
            console.say(format_args!("nothing matches `{}`", args.query));
        }
        Ok(Outcome::faulty_if(answer.matches.is_empty()))
    })
}

pub fn explain(name: Option<&str>, console: &mut Console) -> Result<Outcome> {
    match name.map(|name| catalogue::named(name).ok_or(name)) {
        None => console.print(&explain::index()),
        Some(Ok(rule)) => console.print(explain::rule(rule).trim_start_matches("### ")),
        Some(Err(name)) => match nearest(name, catalogue::all().map(|rule| rule.name)) {
            Some(near) => bail!("there is no rule `{name}`; did you mean `{near}`?"),
            None => bail!("there is no rule `{name}`; `spvreg explain` lists them"),
        },
    }
    Ok(Outcome::Fine)
}

fn with_registry(
    input: &args::Input,
    format: Format,
    console: &mut Console,
    answer: impl FnOnce(&Registry, &mut Console) -> Result<Outcome>,
) -> Result<Outcome> {
    let mut sources = Sources::default();
    let input = disk::load(
        &input.locate_or_builtin(console)?,
        &input.overlays,
        &mut sources,
    )?;
    let (registry, findings) = check::check(&sources, &input);
    if report_unreadable(console, &sources, &findings, format) {
        return Ok(Outcome::Faulty);
    } else if crate::diagnostic::has_errors(&findings) {
        console.say("note: the registry has errors; `spvreg check` shows them");
    }
    answer(&registry, console)
}
