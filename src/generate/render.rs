//! Runs Tera, and turns its errors into findings.

use std::collections::BTreeMap;

use tera::{Context, ErrorKind, Kwargs, State, Tera, Value};

use super::{TemplateFiles, target};
use crate::finding::Finding;
use crate::rules::manifest::TEMPLATE_ERROR;
use crate::source::{Sources, Span};
use crate::text::{self, with_lf};
use crate::view::{Subject, View};
use crate::{json, parallel};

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
        tera.autoescape_on([".html", ".html.tera", ".svg", ".svg.tera", ".xml", ".xml.tera"]);
        tera.register_filter("comment", |text: &str, _: Kwargs, _: &State| text::comment(text));
        tera.register_filter("json_string", |text: &str, _: Kwargs, _: &State| json::quote(text));
        tera.register_filter("rust_string", |text: &str, _: Kwargs, _: &State| text::rust_string(text));
        tera.register_filter("hex", |number: u32, _: Kwargs, _: &State| format!("{number:#010x}"));
        let templates = files.iter().filter(|(name, _)| !name.ends_with(target::FILE_NAME));
        let templates = templates
            .map(|(name, file)| Ok((name, with_lf(sources[*file].readable()?))))
            .collect::<Result<Vec<_>, Finding>>()?;
        let mut renderer = Self { tera, sources, files, values: Vec::new() };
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
            used[job.template].iter().map(|name| (*name, View::narrow(name, job.subject))).collect::<Vec<_>>()
        };
        // Core's outputs are by far the largest, so they start first and the small ones fill in.
        let mut needed: Vec<(&str, Subject)> = jobs.iter().flat_map(needs).collect();
        needed.sort_by_key(|&(name, subject)| (subject, name));
        needed.dedup();
        let mut order: Vec<usize> = (0..jobs.len()).collect();
        order.sort_by_key(|&index| jobs[index].subject);
        let values: BTreeMap<_, _> =
            needed.iter().zip(parallel::map(&needed, |(name, subject)| view.variable(name, *subject))).collect();
        let rendered = parallel::map(&order, |&index| {
            let job = &jobs[index];
            let mut context = Context::new();
            for need in needs(job) {
                if let Some(value) = &values[&need] {
                    context.insert_value(need.0.to_owned(), value.clone());
                }
            }
            self.tera.render(job.template, &context).map_err(|error| self.finding(&error, job.listed_at))
        });
        self.values = values.into_values().flatten().collect();
        order.into_iter().zip(rendered).collect::<BTreeMap<_, _>>().into_values().collect()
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
        let column = source.text[start..].char_indices().nth(line.1).map_or(0, |(offset, _)| offset);
        TEMPLATE_ERROR
            .at(source.char_at(start + column), format!("the template {name} fails: {message}"))
            .help("docs/templates.md lists what templates can use")
    }

    /// Tera reports unknown filters, includes and parents only as text.
    fn place_in_words(&self, words: &str) -> (String, (usize, usize), String) {
        let message = words.lines().next().unwrap_or_default().trim_start_matches("error: ").to_owned();
        let named = self.files.keys().filter_map(|name| Some((words.find(name.as_str())?, name))).min();
        let position = |name: &str| {
            let (line, column) = words.split_once(&format!("{name}:"))?.1.lines().next()?.split_once(':')?;
            Some((line.parse().ok()?, column.parse::<usize>().ok()?.saturating_sub(1)))
        };
        named.map_or((String::new(), (1, 0), message.clone()), |(_, name)| {
            (name.clone(), position(name).unwrap_or((1, 0)), message)
        })
    }
}
