//! Runs Tera, and turns its errors into findings.

use tera::{Context, ErrorKind, Tera};

use super::{filters, target};
use crate::base::source::{Sources, Span};
use crate::base::text::with_lf;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::TEMPLATE_ERROR;
use crate::disk::TemplateFiles;

pub struct Renderer<'a> {
    tera: Tera,
    sources: &'a Sources,
    files: &'a TemplateFiles,
}

impl<'a> Renderer<'a> {
    pub fn new(sources: &'a Sources, files: &'a TemplateFiles) -> Result<Self, Finding> {
        let mut tera = Tera::new();
        let markup = [".html", ".svg", ".xml"].map(|end| [end.to_owned(), format!("{end}.tera")]);
        tera.autoescape_on(markup.into_iter().flatten());
        filters::register(&mut tera);
        let mut templates = Vec::new();
        for (name, file) in files.iter().filter(|it| !it.0.ends_with(target::FILE_NAME)) {
            templates.push((name, with_lf(sources[*file].readable()?)));
        }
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

    /// `listed_at` is where a target.json asks for the template.
    pub fn render(
        &self,
        name: &str,
        context: &Context,
        listed_at: Span,
    ) -> Result<String, Finding> {
        let text = self.tera.render(name, context);
        text.map_err(|error| self.finding(&error, listed_at))
    }

    fn finding(&self, error: &tera::Error, fallback: Span) -> Finding {
        let words = error.to_string();
        let (message, place) = match error.kind() {
            ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => {
                let (line, column) = (report.span().start_line, report.span().start_col);
                (report.message(), (report.filename(), line, column))
            }
            _ => {
                let first_line = words.lines().next().unwrap_or_default();
                let place = self.place_in(&words).unwrap_or_default();
                (first_line.trim_start_matches("error: "), place)
            }
        };
        let (name, line, column) = place;
        let Some(source) = self.files.get(name).map(|file| &self.sources[*file]) else {
            return TEMPLATE_ERROR.at(fallback, message);
        };
        let start = source.line_start(line);
        let help = match message.contains("filter `rows`") {
            true => loop_for_rows(source.text[start..].lines().next().unwrap_or_default()),
            false => "docs/templates.md lists what templates can use".to_owned(),
        };
        let span = source.char_at(source.offset_at(line, column).unwrap_or(start));
        let finding = TEMPLATE_ERROR.at(span, format!("the template {name} fails: {message}"));
        finding.help(help)
    }

    /// The first template that the text names, with the line and column after that name. Tera
    /// reports unknown filters, includes and parents only as text.
    fn place_in(&self, words: &str) -> Option<(&str, usize, usize)> {
        let names = self.files.keys();
        let (_, name) = names.filter_map(|it| Some((words.find(it)?, it))).min()?;
        let position = || {
            let (_, rest) = words.split_once(&format!("{name}:"))?;
            let (line, column) = rest.lines().next()?.split_once(':')?;
            line.parse().ok().zip(column.parse::<usize>().ok())
        };
        let (line, column) = position().unwrap_or((1, 1));
        Some((name, line, column.saturating_sub(1)))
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
