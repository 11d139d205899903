//! A line of the `Properties` block: `[Attribute] _Name ("Label", Type) = default`.

use glam::Vec4;

use super::{Parsed, Parser, state, unknown};
use crate::compiler::diagnostics::{Feature, Wanted};
use crate::compiler::syntax::lexer::Kind;
use crate::compiler::syntax::token::Token;
use crate::compiler::{Limit, Origin, Problem, Property, PropertyKind, ShaderlabProblem};

const TYPES: [&str; 8] = ["Float", "Range", "Int", "Integer", "Color", "Vector", "2D", "Cube"];

/// A property of the `Properties` block.
pub struct Declared {
    pub property: Property,
    /// The keywords that it switches, each with the value that turns it on.
    pub keywords: Vec<(String, f32)>,
}

/// `[Name(first, second)]`.
struct Attribute {
    name: String,
    arguments: Vec<String>,
}

impl Parser<'_> {
    pub(super) fn property(&mut self) -> Parsed<()> {
        let mut attributes = Vec::new();
        while self.cursor.eat("[") {
            attributes.push(self.attribute()?);
        }
        let name = self.cursor.expect_kind(Kind::Word, Wanted::Property)?;
        self.cursor.expect("(")?;
        let label = self.cursor.expect_kind(Kind::String, Wanted::Text)?.unquoted().to_owned();
        self.cursor.expect(",")?;
        let type_name = self.cursor.take();
        let range = self.range(&type_name)?;
        // `Vector, 2` only tells Unity's inspector how many fields to show.
        if type_name.text.eq_ignore_ascii_case("Vector") && self.cursor.eat(",") {
            self.number()?;
        }
        let after_type = self.cursor.expect(")")?.after();
        let start = self.cursor.ahead(1).span;
        let kind = self.cursor.expect("=").and_then(|_| self.default_value(&type_name, range)).map_err(|error| {
            let example = match type_name.text.to_ascii_lowercase().as_str() {
                "color" | "vector" => "(1, 1, 1, 1)",
                "2d" | "cube" => "\"white\" {}",
                _ => "1",
            };
            match error.problem {
                Problem::Missing("=") => ShaderlabProblem::PropertyDefault(example).at(after_type),
                Problem::Missing("(") | Problem::Expected { .. } => {
                    ShaderlabProblem::PropertyDefault(example).at(start)
                }
                _ => error,
            }
        })?;
        let origin = Origin::Declared { name: name.span, default: start.to(self.cursor.previous()) };
        if self.cursor.eat(";") {
            self.diagnostics.push(ShaderlabProblem::SemicolonInProperties.at(self.cursor.previous()));
        }

        let property = Property { label, ..Property::new(name.text.to_string(), kind, origin) };
        let mut declared = Declared { property, keywords: Vec::new() };
        attributes.iter().for_each(|attribute| declared.apply(attribute));
        if self.properties.iter().any(|earlier| *earlier.property.name == *name.text) {
            self.diagnostics.push(ShaderlabProblem::RepeatedProperty(name.text.to_string()).at(name.span));
        } else {
            self.properties.push(declared);
        }
        Limit::Numbers.check(self.properties.len(), name.span)
    }

    /// Reads the bounds that follow the type `Range`.
    fn range(&mut self, type_name: &Token) -> Parsed<Option<(f32, f32)>> {
        if !type_name.text.eq_ignore_ascii_case("Range") {
            return Ok(None);
        }
        self.cursor.expect("(")?;
        let low = self.number()?;
        self.cursor.expect(",")?;
        let high = self.number()?;
        self.cursor.expect(")")?;
        Ok(Some((low, high)))
    }

    fn default_value(&mut self, type_name: &Token, range: Option<(f32, f32)>) -> Parsed<PropertyKind> {
        Ok(match type_name.text.to_ascii_lowercase().as_str() {
            number @ ("float" | "range" | "int" | "integer") => {
                PropertyKind::Number { default: self.number()?, range, whole: number.starts_with("int"), power: 1.0 }
            }
            "color" => PropertyKind::Color { default: self.vector()? },
            "vector" => PropertyKind::Vector { default: self.vector()? },
            "2d" | "cube" | "rect" | "any" => {
                let default = self.cursor.expect_kind(Kind::String, Wanted::Text)?.unquoted().to_owned();
                if self.cursor.at("{") {
                    self.skip_block()?;
                }
                PropertyKind::Texture { default }
            }
            "3d" | "2darray" | "cubearray" => {
                return Err(Problem::Unsupported(Feature::VolumeTexture).at(type_name.span));
            }
            _ => return Err(unknown(type_name, TYPES)),
        })
    }

    /// Reads `(x, y, z, w)`. The fourth number may be left out, and is then 1.
    pub(super) fn vector(&mut self) -> Parsed<Vec4> {
        let mut vector = Vec4::W;
        self.cursor.expect("(")?;
        vector.x = self.number()?;
        for index in 1..4 {
            if self.cursor.eat(",") {
                vector[index] = self.number()?;
            }
        }
        self.cursor.expect(")")?;
        Ok(vector)
    }

    /// Reads an attribute after its `[`. An argument may be several words, as in `[Header(Look and feel)]`.
    fn attribute(&mut self) -> Parsed<Attribute> {
        let name = self.cursor.expect_kind(Kind::Word, Wanted::Name)?.text.to_string();
        let mut arguments: Vec<String> = Vec::new();
        let mut end_of_last = 0;
        while !self.cursor.at("]") && !self.cursor.peek().starts_line {
            let token = self.cursor.take();
            match (&*token.text, arguments.last_mut()) {
                ("(" | ",", _) => arguments.push(String::new()),
                (")", _) | (_, None) => {}
                (_, Some(argument)) => {
                    if !argument.is_empty() && token.span.start > end_of_last {
                        argument.push(' ');
                    }
                    argument.push_str(token.unquoted());
                }
            }
            end_of_last = token.span.end;
        }
        self.cursor.expect("]")?;
        arguments.retain(|argument| !argument.is_empty());
        Ok(Attribute { name, arguments })
    }
}

impl Declared {
    /// An attribute that we do not know changes nothing, as in Unity.
    fn apply(&mut self, Attribute { name, arguments }: &Attribute) {
        let Self { property, keywords } = self;
        let keyword = |suffix: &str| format!("{}_{suffix}", property.name).to_uppercase().replace(' ', "_");
        let first = arguments.first();
        match (name.trim_start_matches("Material"), &mut property.kind) {
            ("Header", _) => property.header = Some(arguments.join(", ")),
            ("Tooltip", _) => property.tooltip = Some(arguments.join(", ")),
            ("HideInInspector", _) => property.hidden = true,
            ("Normal", PropertyKind::Texture { .. }) => property.is_normal_map = true,
            ("IntRange", PropertyKind::Number { whole, .. }) => *whole = true,
            ("PowerSlider", PropertyKind::Number { power, .. }) => {
                *power = first.and_then(|text| text.parse().ok()).filter(|&power: &f32| power > 0.0).unwrap_or(1.0);
            }
            (toggle @ ("Toggle" | "ToggleOff" | "ToggleUI"), &mut PropertyKind::Number { default, .. }) => {
                match toggle {
                    "Toggle" => keywords.push((first.cloned().unwrap_or_else(|| keyword("ON")), 1.0)),
                    "ToggleOff" => keywords.push((first.cloned().unwrap_or_else(|| keyword("OFF")), 0.0)),
                    _ => {}
                }
                property.kind = PropertyKind::Toggle { default };
            }
            ("KeywordEnum", &mut PropertyKind::Number { default, .. }) if first.is_some() => {
                let options = state::numbered(arguments);
                keywords.extend(options.iter().map(|(option, value)| (keyword(option), *value)));
                property.kind = PropertyKind::Choice { default, options };
            }
            ("Enum", &mut PropertyKind::Number { default, .. }) => {
                let listed = arguments
                    .as_chunks()
                    .0
                    .iter()
                    .filter_map(|[name, value]| Some((name.clone(), value.parse().ok()?)));
                let options = first.and_then(|name| state::unity_enum(name)).unwrap_or_else(|| listed.collect());
                if !options.is_empty() {
                    property.kind = PropertyKind::Choice { default, options };
                }
            }
            _ => {}
        }
    }
}
