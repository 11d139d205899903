//! The current shader as one file that Unity takes, looking as it does here.

use std::ops::Range;
use std::sync::Arc;

use crate::compiler::lexer::{self, Kind};
use crate::compiler::{FileId, Includes, Origin, Program, Property, Source};
use crate::scene::{Scene, Value};

type Edit = (Range<usize>, String);

/// The scene's numbers become the properties' defaults, and every include that is not Unity's own
/// is written out in its place. The rest of the text is left as the student wrote it.
pub fn for_unity(program: &Program, scene: &Scene, includes: &dyn Includes) -> String {
    let shader = program.report.sources.get(FileId::MAIN);
    let mut edits = Inliner { includes, open: Vec::new(), seen: Vec::new() }.edits(shader);
    edits.extend(program.properties.iter().filter_map(|property| new_default(property, scene)));
    apply(&shader.text, edits)
}

fn new_default(property: &Property, scene: &Scene) -> Option<Edit> {
    let Origin::Declared { default: span, .. } = property.origin else { return None };
    let (default, given) = (Value::default_of(property), scene.value(&property.name)?.numbers());
    let numbers: Vec<f32> = (0..default.numbers().len()).map(|at| given.get(at).copied().unwrap_or(0.0)).collect();
    if given.is_empty() || numbers == default.numbers() || !numbers.iter().all(|number| number.is_finite()) {
        return None;
    }
    // Rust prints no exponent, which ShaderLab would not read.
    let list = numbers.iter().map(f32::to_string).collect::<Vec<_>>().join(", ");
    Some((span.range(), if numbers.len() == 1 { list } else { format!("({list})") }))
}

struct Inliner<'a> {
    includes: &'a dyn Includes,
    /// The files being written out, from the shader inwards.
    open: Vec<Arc<str>>,
    seen: Vec<Arc<str>>,
}

impl Inliner<'_> {
    fn edits(&mut self, source: &Source) -> Vec<Edit> {
        self.open.push(source.name.clone());
        let mut edits = Vec::new();
        for (range, name) in directives(&source.text, "include") {
            if let Some(Ok(included)) = self.includes.find(name.trim_matches('"'), source) {
                edits.push((range, self.written_out(&included)));
            }
        }
        self.open.pop();
        edits
    }

    /// A file that includes itself, or asks to be included once, adds nothing the second time.
    fn written_out(&mut self, source: &Source) -> String {
        let pragmas = directives(&source.text, "pragma").into_iter();
        let mut edits: Vec<Edit> =
            pragmas.filter(|(_, word)| *word == "once").map(|(range, _)| (range, String::new())).collect();
        if self.open.contains(&source.name) || (!edits.is_empty() && self.seen.contains(&source.name)) {
            return String::new();
        }
        self.seen.push(source.name.clone());
        edits.extend(self.edits(source));
        apply(&source.text, edits) + "\n"
    }
}

/// Each `#keyword argument` in the text.
fn directives<'a>(text: &'a str, keyword: &str) -> Vec<(Range<usize>, &'a str)> {
    let lexemes: Vec<_> = lexer::lex(text).filter(|lexeme| lexeme.kind != Kind::Comment).collect();
    let spelling = |lexeme: &lexer::Lexeme| &text[lexeme.range.clone()];
    let found = lexemes.array_windows().filter(|[hash, word, _]| spelling(hash) == "#" && spelling(word) == keyword);
    found.map(|[hash, _, argument]| (hash.range.start..argument.range.end, spelling(argument))).collect()
}

fn apply(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let mut text = text.to_owned();
    for (range, replacement) in edits.into_iter().rev() {
        text.replace_range(range, &replacement);
    }
    text
}
