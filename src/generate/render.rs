//! Runs Tera, and turns its errors into findings.

use std::collections::{BTreeMap, BTreeSet};

use tera::{Context, ErrorKind, Kwargs, State, Tera, Value};

use super::target;
use crate::base::parallel;
use crate::base::source::{Sources, Span};
use crate::base::text::{self, with_lf};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::TEMPLATE_ERROR;
use crate::disk::TemplateFiles;
use crate::generate::view::{Subject, View};
use crate::json;

pub struct Job<'a> {
    pub template: &'a str,
    pub subject: Subject,
    /// Where a target.json asks for it.
    pub listed_at: Span,
}

pub struct Renderer<'a> {
    tera: Tera,
    sources: &'a Sources,
    files: &'a TemplateFiles,
    /// The view's values. Freeing them takes a tenth of a run, so that is left to the owner.
    values: Vec<Value>,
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
        tera.register_filter("comment", |text: &str, _: Kwargs, _: &State| {
            text::comment(text)
        });
        tera.register_filter("json_string", |text: &str, _: Kwargs, _: &State| {
            json::quote(text)
        });
        tera.register_filter("rust_string", |text: &str, _: Kwargs, _: &State| {
            text::rust_string(text)
        });
        tera.register_filter("hex", |number: u32, _: Kwargs, _: &State| {
            format!("{number:#010x}")
        });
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
            values: Vec::new(),
        };
        match renderer.tera.add_raw_templates(templates) {
            Ok(()) => Ok(renderer),
            Err(error) => Err(renderer.finding(&error, Span::default())),
        }
    }

    /// The text of each job, in order.
    pub fn render(&mut self, view: &View, jobs: &[Job]) -> Result<Vec<String>, Finding> {
        let mut used = BTreeMap::new();
        for job in jobs {
            if !used.contains_key(job.template) {
                used.insert(
                    job.template,
                    self.tera
                        .get_template_variables(job.template)
                        .map_err(|error| self.finding(&error, job.listed_at))?,
                );
            }
        }
        let needs = |job: &Job| {
            used[job.template]
                .iter()
                .map(|name| (*name, View::narrow(name, job.subject)))
                .collect::<Vec<_>>()
        };
        let is_shared = |(_, subject): &(&str, Subject)| *subject == Subject::default();
        let needed = Vec::from_iter(
            jobs.iter()
                .flat_map(needs)
                .filter(is_shared)
                .collect::<BTreeSet<_>>(),
        );
        let shared: BTreeMap<_, _> = needed
            .iter()
            .zip(parallel::map(&needed, |(name, subject)| {
                view.variable(name, *subject)
            }))
            .collect();

        // Core's outputs are by far the largest, so they start first, one a task. Each set or
        // frozen edition is one task, which builds its own variables and soon frees them again.
        let mut order: Vec<(usize, &Job)> = jobs.iter().enumerate().collect();
        order.sort_by_key(|(_, job)| job.subject);
        let tasks: Vec<_> = order
            .chunk_by(|(_, a), (_, b)| a.subject == b.subject && a.subject != Subject::default())
            .collect();
        let rendered = parallel::map(&tasks, |task| {
            let mut own = BTreeMap::new();
            let mut render = |job: &Job| {
                let mut context = Context::new();
                for need @ (name, subject) in needs(job) {
                    let value = shared.get(&need).unwrap_or_else(|| {
                        own.entry(need)
                            .or_insert_with(|| view.variable(name, subject))
                    });
                    value
                        .iter()
                        .for_each(|value| context.insert_value(name.to_owned(), value.clone()));
                }
                // Buffers that double from one size share the allocator's pages, which saves megabytes.
                let mut text = Vec::with_capacity(4096);
                self.tera
                    .render_to(job.template, &context, &mut text)
                    .map_err(|error| self.finding(&error, job.listed_at))?;
                String::from_utf8(text)
                    .map_err(|error| TEMPLATE_ERROR.at(job.listed_at, error.to_string()))
            };
            task.iter()
                .map(|(index, job)| (*index, render(job)))
                .collect::<Vec<_>>()
        });
        self.values = shared.into_values().flatten().collect();
        rendered
            .into_iter()
            .flatten()
            .collect::<BTreeMap<_, _>>()
            .into_values()
            .collect()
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
