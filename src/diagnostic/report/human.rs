//! rustc's format, with the source lines.

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};

use super::headline;
use crate::base::source::{Sources, Span};
use crate::base::text::printable;
use crate::diagnostic::{self, Finding, Severity};

/// A longer line, as in minified JSON, is quoted only from the finding on.
const LONGEST_LINE: usize = 400;

/// Always coloured; the output stream strips what its terminal does not want.
pub fn render(sources: &Sources, finding: &Finding) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let mut group = Group::with_title(level.primary_title(headline(finding)).id(finding.rule.name));
    // A release has hundreds of harmless changes; each gets its place but no excerpt.
    if finding.rule.level >= Some(diagnostic::Level::Text) && finding.detail.help.is_none() {
        group = group.element(origin(sources, finding.span));
    } else {
        group = group.elements(excerpt(sources, finding.span, None));
        for (span, message) in &finding.detail.related {
            group = group.elements(excerpt(sources, *span, Some(message)));
        }
        if let Some(help) = &finding.detail.help {
            group = group.element(Level::HELP.message(printable(help)));
        }
    }
    Renderer::styled().render(&[group]) + "\n\n"
}

fn origin(sources: &Sources, span: Span) -> Origin<'static> {
    let source = &sources[span.file];
    let (line, column) = source.position(span.start as usize);
    Origin::path(printable(&source.name))
        .line(line)
        .char_column(column)
}

/// The source line of a span. A related place has a `label`; the finding's own place has none.
fn excerpt<'a>(sources: &'a Sources, span: Span, label: Option<&str>) -> Vec<Element<'a>> {
    let source = &sources[span.file];
    let start = span.start as usize;
    let (number, line) = source.line_at(start);
    if line.len() > LONGEST_LINE {
        let end = source.char_at((start + 60).min(line.end)).start as usize;
        let label = label.map_or(String::new(), |label| format!("{label}: "));
        let words = format!("{label}{}...", &source.text[start..end]);
        return vec![
            origin(sources, span).into(),
            Level::NOTE.no_name().message(printable(&words)).into(),
        ];
    }
    let text = source.text[line.clone()].trim_end_matches('\r');
    let within = |offset: u32| (offset as usize - line.start).min(text.len());
    let kind = label.map_or(AnnotationKind::Primary, |_| AnnotationKind::Context);
    let marked = kind.span(within(span.start)..within(span.end));
    let snippet = Snippet::source(text).path(printable(&source.name));
    let annotation = marked.label(label.map(printable));
    vec![snippet.line_start(number).annotation(annotation).into()]
}
