//! Numbers in the code that can be dragged or nudged.

use std::ops::Range;

use super::edit::Edit;
use super::syntax::Lexed;
use crate::compiler::lexer::Kind;

/// A decimal literal with its sign. It moves by its last digit and keeps its form, so an `int` stays one.
#[derive(Clone, Debug)]
pub struct Number {
    pub range: Range<usize>,
    /// The value, counted in its last digit.
    units: i64,
    /// `None` without a decimal point.
    decimals: Option<usize>,
    suffix: String,
    /// Whether a minus sign would run into the one before it and read as `--`.
    follows_minus: bool,
}

impl Number {
    pub fn at(lexed: &Lexed, place: usize) -> Option<Self> {
        let Range { mut start, end } = lexed.touching(place, Kind::Number)?;
        let text = lexed.text();
        let digits = text[start..end].trim_end_matches(['f', 'F', 'h', 'H']);
        let suffix = text[start + digits.len()..end].to_owned();
        let decimals = digits.split_once('.').map(|(_, fraction)| fraction.len());
        let mut units: i64 = digits.replace('.', "").parse().ok()?;

        let ends_operand = |(kind, text): (Kind, &str)| match kind {
            Kind::Word => text != "return",
            Kind::Punctuation => matches!(text, ")" | "]"),
            _ => true,
        };
        if text[..start].ends_with('-') && !lexed.before(start - 1).next().is_some_and(ends_operand) {
            (start, units) = (start - 1, -units);
        }
        Some(Self { range: start..end, units, decimals, suffix, follows_minus: text[..start].ends_with('-') })
    }

    /// The edit that moves it by so many of its last digit.
    pub fn moved(&self, steps: i64) -> Edit {
        let units = self.units.saturating_add(steps);
        let sign = match (units < 0, self.follows_minus) {
            (false, _) => "",
            (true, false) => "-",
            (true, true) => " -",
        };
        let mut digits = format!("{:01$}", units.unsigned_abs(), self.decimals.unwrap_or(0) + 1);
        if let Some(decimals) = self.decimals {
            digits.insert(digits.len() - decimals, '.');
        }
        Edit::new(self.range.clone(), format!("{sign}{digits}{}", self.suffix))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moved(text: &str, steps: i64) -> Option<String> {
        let number = Number::at(&Lexed::new(text), text.find(|c: char| c.is_ascii_digit())?)?;
        let mut text = text.to_owned();
        number.moved(steps).apply(&mut text);
        Some(text)
    }

    #[test]
    fn a_number_keeps_its_form_and_its_meaning() {
        assert_eq!(moved("a * 0.03;", 9).unwrap(), "a * 0.12;");
        assert_eq!(moved("i < 12", -13).unwrap(), "i < -1");
        assert_eq!(moved("f(-.5f)", 7).unwrap(), "f(0.2f)");
        assert_eq!(moved("a-0.1", -3).unwrap(), "a- -0.2");
        assert_eq!(moved("return -1.0;", 10).unwrap(), "return 0.0;");
        for fixed in ["2D", "0xff", "1e-5", "3u", "float2 a", "// 4"] {
            assert_eq!(moved(fixed, 1), None, "{fixed}");
        }
    }
}
