//! Compares text that a person reads with a file that holds what it should be.

use std::path::Path;

use shadebook::compiler::{Report, Severity};
use shadebook::language::Language;

/// Each diagnostic with its line of code, its message in every language, and its fix.
pub fn messages(report: &Report) -> String {
    let mut lines = Vec::new();
    for diagnostic in &report.diagnostics {
        let place = report.sources.locate(diagnostic.span);
        let code = report.sources.get(diagnostic.span.file).text.lines().nth(place.line - 1).unwrap_or_default();
        let severity = if diagnostic.severity() == Severity::Error { "error" } else { "warning" };
        lines.push(format!("{severity} at `{}` in: {}\n", report.sources.text(diagnostic.span), code.trim()));
        lines.extend(Language::ALL.map(|language| format!("  {}\n", diagnostic.message(language))));
        lines.extend(
            diagnostic.edit().map(|(span, text)| format!("  fix: {:?} -> {text:?}\n", report.sources.text(span))),
        );
    }
    lines.concat()
}

/// `path` is relative to the project. On a mismatch the new text is left in a temporary file, to be read and copied over.
#[track_caller]
pub fn assert_snapshot(path: &str, found: &str) {
    let expected = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap_or_default();
    if !expected.lines().eq(found.lines()) {
        let new = Path::new(env!("CARGO_TARGET_TMPDIR")).join(path.replace('/', "-"));
        std::fs::write(&new, found).unwrap();
        panic!("the text has changed. See how with: diff {path} {}", new.display());
    }
}
