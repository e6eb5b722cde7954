//! Runs Tera, and turns its errors into findings.

use std::collections::BTreeMap;

use tera::{Context, ErrorKind, Tera};

use super::{filters, target};
use crate::base::parallel;
use crate::base::source::{Sources, Span};
use crate::base::text::with_lf;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::TEMPLATE_ERROR;
use crate::disk::TemplateFiles;
use crate::generate::view::UnitId;

pub struct Job<'a> {
    pub template: &'a str,
    pub unit_id: UnitId,

    /// Where a target.json asks for it.
    pub listed_at: Span,
}

pub struct Renderer<'a> {
    tera: Tera,
    sources: &'a Sources,
    files: &'a TemplateFiles,
}

impl<'a> Renderer<'a> {
    pub fn new(sources: &'a Sources, files: &'a TemplateFiles) -> Result<Self, Finding> {
        let mut tera = Tera::new();
        tera.autoescape_on([
            ".html",
            ".html.tera",
            ".svg",
            ".svg.tera",
            ".xml",
            ".xml.tera",
        ]);
        filters::register(&mut tera);
        let templates = files
            .iter()
            .filter(|(name, _)| !name.ends_with(target::FILE_NAME));
        let templates = templates
            .map(|(name, file)| Ok((name, with_lf(sources[*file].readable()?))))
            .collect::<Result<Vec<_>, Finding>>()?;
        let mut renderer = Self {
            tera,
            sources,
            files,
        };
        match renderer.tera.add_raw_templates(templates) {
            Ok(()) => Ok(renderer),
            Err(error) => Err(renderer.finding(&error, Span::default())),
        }
    }

    /// The text of each job, in order.
    pub fn render(
        &self,
        contexts: &BTreeMap<UnitId, Context>,
        jobs: &[Job],
    ) -> Result<Vec<String>, Finding> {
        let texts = parallel::map(jobs, |job| {
            let text = self.tera.render(job.template, &contexts[&job.unit_id]);
            text.map_err(|error| self.finding(&error, job.listed_at))
        });
        texts.into_iter().collect()
    }

    fn finding(&self, error: &tera::Error, fallback: Span) -> Finding {
        let (name, line, message) = match error.kind() {
            ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => (
                report.filename().to_owned(),
                (report.span().start_line, report.span().start_col),
                report.message().to_owned(),
            ),
            _ => self.place_in_words(&error.to_string()),
        };
        let Some(source) = self.files.get(&name).map(|file| &self.sources[*file]) else {
            return TEMPLATE_ERROR.at(fallback, message);
        };
        let start = source.line_start(line.0);
        let column = source.text[start..]
            .char_indices()
            .nth(line.1)
            .map_or(0, |(offset, _)| offset);
        let help = match message.contains("filter `rows`") {
            true => loop_for_rows(source.text[start..].lines().next().unwrap_or_default()),
            false => "docs/templates.md lists what templates can use".to_owned(),
        };
        TEMPLATE_ERROR
            .at(
                source.char_at(start + column),
                format!("the template {name} fails: {message}"),
            )
            .help(help)
    }

    /// Tera reports unknown filters, includes and parents only as text.
    fn place_in_words(&self, words: &str) -> (String, (usize, usize), String) {
        let message = words
            .lines()
            .next()
            .unwrap_or_default()
            .trim_start_matches("error: ")
            .to_owned();
        let named = self
            .files
            .keys()
            .filter_map(|name| Some((words.find(name.as_str())?, name)))
            .min();
        let position = |name: &str| {
            let (line, column) = words
                .split_once(&format!("{name}:"))?
                .1
                .lines()
                .next()?
                .split_once(':')?;
            Some((
                line.parse().ok()?,
                column.parse::<usize>().ok()?.saturating_sub(1),
            ))
        };
        named.map_or((String::new(), (1, 0), message.clone()), |(_, name)| {
            (name.clone(), position(name).unwrap_or((1, 0)), message)
        })
    }
}

/// The `for` that replaces the filter `rows` on this line. Earlier releases had that filter.
fn loop_for_rows(line: &str) -> String {
    let arguments = line.split_once("of=").map_or("LIST", |(_, rest)| rest);
    let list = arguments.split([',', ')']).next().unwrap_or_default();
    format!(
        "write `{{% for row in {list} %}}…{{% endfor %}}`, with `{{{{ row.name }}}}` for `${{name}}`; CHANGELOG.md has the other forms"
    )
}
