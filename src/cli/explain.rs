//! `spvreg explain`.

use super::{Console, Outcome};
use crate::base::error::bail;
use crate::base::text::nearest;
use crate::diagnostic::{catalogue, explain};

pub fn run(name: Option<&str>, console: &mut Console) -> Outcome {
    match name.map(|name| catalogue::named(name).ok_or(name)) {
        None => console.print(&explain::index()),
        Some(Ok(rule)) => console.print(explain::rule(rule).trim_start_matches("### ")),
        Some(Err(name)) => match nearest(name, catalogue::all().map(|rule| rule.name)) {
            Some(near) => bail!("there is no rule `{name}`; did you mean `{near}`?"),
            None => bail!("there is no rule `{name}`; `spvreg explain` lists them"),
        },
    }
    Ok(())
}
