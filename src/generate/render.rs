//! Runs Tera, and turns its errors into findings.

use std::sync::Arc;

use tera::{Context, ErrorKind, Tera};

use super::pattern::{mark_tags, unmark_tags};
use super::{filters, target};
use crate::base::parallel;
use crate::base::source::{Sources, Span};
use crate::base::text::with_lf;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::TEMPLATE_ERROR;
use crate::disk::TemplateFiles;
use crate::generate::view::{Layout, Store, UnitId, Variable, View};

pub struct Job<'a> {
    pub template: &'a str,
    pub unit_id: UnitId,
    pub layout: Layout,
    /// Where a target.json asks for it.
    pub listed_at: Span,
}

pub struct Renderer<'a> {
    tera: Tera,
    sources: &'a Sources,
    files: &'a TemplateFiles,
}

impl<'a> Renderer<'a> {
    pub fn new(
        sources: &'a Sources,
        files: &'a TemplateFiles,
        store: Arc<Store>,
    ) -> Result<Self, Finding> {
        let mut tera = Tera::new();
        tera.autoescape_on([
            ".html",
            ".html.tera",
            ".svg",
            ".svg.tera",
            ".xml",
            ".xml.tera",
        ]);
        filters::register(&mut tera, store);
        let templates = files
            .iter()
            .filter(|(name, _)| !name.ends_with(target::FILE_NAME));
        let templates = templates
            .map(|(name, file)| Ok((name, mark_tags(&with_lf(sources[*file].readable()?)))))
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
    pub fn render(&self, view: &View, jobs: &[Job]) -> Result<Vec<String>, Finding> {
        let needs = jobs.iter().map(|job| self.variables(job));
        let needs = needs.collect::<Result<Vec<_>, Finding>>()?;
        let values = view.values(needs.iter().flatten().copied().collect());
        // The tables take longest, so they start first.
        let mut order = Vec::from_iter(0..jobs.len());
        order.sort_by_key(|&index| !needs[index].iter().any(Variable::holds_entries));
        let mut texts = parallel::map(&order, |&index| {
            let mut context = Context::new();
            for variable in &needs[index] {
                if let Some(value) = values.get(variable) {
                    context.insert_value(variable.name.to_owned(), value.clone());
                }
            }
            let job = &jobs[index];
            let text = self.tera.render(job.template, &context);
            (
                index,
                text.map(unmark_tags)
                    .map_err(|error| self.finding(&error, job.listed_at)),
            )
        });
        texts.sort_by_key(|(index, _)| *index);
        texts.into_iter().map(|(_, text)| text).collect()
    }

    /// What the job's template and its includes use.
    fn variables(&self, job: &Job) -> Result<Vec<Variable<'_>>, Finding> {
        let names = self.tera.get_template_variables(job.template);
        let names = names.map_err(|error| self.finding(&error, job.listed_at))?;
        let variable = |name| Variable::new(name, job.unit_id, job.layout);
        Ok(names.into_iter().map(variable).collect())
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
        TEMPLATE_ERROR
            .at(
                source.char_at(start + column),
                format!("the template {name} fails: {message}"),
            )
            .help("docs/templates.md lists what templates can use")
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
