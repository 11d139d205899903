//! Declarations such as `static const float a = 1, b[2];`: a head with the qualifiers and the type, then declarators.

use super::{Parsed, Parser};
use crate::compiler::diagnostics::{Feature, Habit, Wanted};
use crate::compiler::syntax::ast::{Expr, Item, Qualifiers, Variable};
use crate::compiler::syntax::lexer::Kind;
use crate::compiler::syntax::token::Token;
use crate::compiler::{Limit, Problem};

pub const QUALIFIERS: [&str; 19] = [
    "static",
    "const",
    "uniform",
    "in",
    "out",
    "inout",
    "inline",
    "nointerpolation",
    "noperspective",
    "centroid",
    "linear",
    "precise",
    "extern",
    "row_major",
    "column_major",
    "volatile",
    "shared",
    "snorm",
    "unorm",
];

/// What a declaration declares.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Global,
    Local,
    Field,
    Parameter,
    Function,
    /// A `typedef`.
    Alias,
}

impl Role {
    fn allows(self, qualifier: &str) -> bool {
        match qualifier {
            "in" | "out" | "inout" => self == Self::Parameter,
            "uniform" => matches!(self, Self::Global | Self::Parameter),
            "extern" | "shared" => self == Self::Global,
            "inline" => self == Self::Function,
            "static" => matches!(self, Self::Global | Self::Local | Self::Function),
            "const" => self != Self::Field,
            _ => true,
        }
    }
}

/// What all the names of one declaration share.
pub struct Head {
    pub qualifiers: Qualifiers,
    /// The qualifiers as they are written.
    words: Vec<Token>,
    pub type_name: Token,
}

impl Parser<'_> {
    pub(super) fn head(&mut self) -> Parsed<Head> {
        let (qualifiers, words) = self.qualifiers();
        self.cursor.eat("struct");
        Ok(Head { qualifiers, words, type_name: self.type_name()? })
    }

    /// A head whose type may be a struct that is defined on the spot. Gives the items that define it too.
    pub(super) fn head_with_struct(&mut self) -> Parsed<(Head, Vec<Item>)> {
        let (qualifiers, words) = self.qualifiers();
        let is_definition = self.cursor.eat("struct") && !self.is_type_before_name();
        if !is_definition {
            return Ok((Head { qualifiers, words, type_name: self.type_name()? }, Vec::new()));
        }
        let name = if self.cursor.at("{") {
            // No student can write this name, and no two structs share it.
            Token { text: format!("struct {}", self.cursor.position).into(), ..self.cursor.peek().clone() }
        } else {
            self.new_name()?
        };
        let type_name = self.declared(name);
        let items = self.structure(&type_name)?;
        Ok((Head { qualifiers, words, type_name }, items))
    }

    fn is_type_before_name(&self) -> bool {
        self.is_type(self.cursor.peek()) && self.cursor.ahead(1).kind == Kind::Word
    }

    fn qualifiers(&mut self) -> (Qualifiers, Vec<Token>) {
        let (mut qualifiers, mut words) = (Qualifiers::default(), Vec::new());
        loop {
            let next = self.cursor.peek();
            match &*next.text {
                "static" => qualifiers.is_static = true,
                "const" => qualifiers.is_const = true,
                "uniform" => qualifiers.is_uniform = true,
                "in" => qualifiers.is_in = true,
                "out" => qualifiers.is_out = true,
                "inout" => (qualifiers.is_in, qualifiers.is_out) = (true, true),
                "nointerpolation" => qualifiers.is_flat = true,
                "noperspective" => qualifiers.is_screen_linear = true,
                "public" | "private" | "protected" | "readonly" => {
                    self.report(Problem::Csharp(Habit::Modifier(next.text.to_string())), next.span);
                }
                word if word == "sample" || QUALIFIERS.contains(&word) => {}
                _ => return (qualifiers, words),
            }
            words.push(self.cursor.take());
        }
    }

    pub(super) fn check_qualifiers(&mut self, head: &Head, role: Role) {
        for (position, word) in head.words.iter().enumerate() {
            let is_repeated = head.words[..position].iter().any(|earlier| earlier.text == word.text);
            let contradicts = head.qualifiers.is_static && (word.is("uniform") || word.is("extern"));
            if is_repeated || contradicts || !role.allows(&word.text) {
                self.report(Problem::MisplacedQualifier(word.text.to_string()), word.span);
            }
        }
    }

    /// Gives `unsigned int` and `vector<float, 3>` their short names.
    pub(super) fn type_name(&mut self) -> Parsed<Token> {
        let mut name = self.path(Wanted::Type)?;
        // A shader may declare a `SurfaceOutput` of its own, so lowering explains that name.
        if let Some(feature) = Feature::named(&name.text).filter(|feature| *feature != Feature::Surface) {
            return Err(Problem::Unsupported(feature).at(name.span));
        }
        if name.is("unsigned") {
            name.text = format!("u{}", self.word(Wanted::Type)?.text).into();
        } else if (name.is("vector") || name.is("matrix")) && self.cursor.eat("<") {
            let scalar = self.word(Wanted::Type)?.text;
            let mut sides = Vec::new();
            while self.cursor.eat(",") {
                sides.push(self.cursor.expect_kind(Kind::Number, Wanted::Number)?.text);
            }
            self.cursor.expect(">")?;
            name.text = format!("{scalar}{}", sides.join("x")).into();
        }
        Ok(name)
    }

    /// One name of a declaration, with its dimensions, its semantic and its initial value.
    pub(super) fn declarator(&mut self, head: &Head, role: Role) -> Parsed<Variable> {
        if self.cursor.at("[") {
            return Err(Problem::Csharp(Habit::ArrayType).at(head.type_name.span.to(self.cursor.peek().span)));
        }
        let name = self.new_name()?;
        let name = match role {
            Role::Global | Role::Function | Role::Alias => self.declared(name),
            Role::Local | Role::Parameter => self.resolved(name),
            Role::Field => name,
        };
        if role == Role::Alias {
            self.type_names.insert(name.text.clone());
        }
        let dimensions = self.dimensions()?;
        let semantic = self.semantic()?;
        let initial = if self.cursor.eat("=") { Some(self.initialiser()?) } else { None };
        match (role, &semantic, &initial) {
            (Role::Local, Some(semantic), _) => {
                self.report(Problem::MisplacedSemantic(semantic.text.to_string()), semantic.span);
            }
            (Role::Field, _, Some(initial)) => {
                self.report(Problem::FieldWithValue(name.text.to_string()), initial.span)
            }
            (Role::Local, _, None) if head.qualifiers.is_const && !head.qualifiers.is_static => {
                self.report(Problem::ConstWithoutValue(name.text.to_string()), name.span);
            }
            _ => {}
        }
        let Head { qualifiers, type_name, .. } = head;
        Ok(Variable { qualifiers: *qualifiers, type_name: type_name.clone(), name, dimensions, semantic, initial })
    }

    pub(super) fn dimensions(&mut self) -> Parsed<Vec<Option<Expr>>> {
        let mut dimensions = Vec::new();
        while self.cursor.eat("[") {
            Limit::Nesting.check(dimensions.len(), self.cursor.previous())?;
            dimensions.push(if self.cursor.at("]") { None } else { Some(self.assignment()?) });
            self.cursor.expect("]")?;
        }
        Ok(dimensions)
    }

    /// The rest of `float a = 1, b;` after its first variable.
    pub(super) fn declaration(&mut self, head: &Head, first: Variable, role: Role) -> Parsed<Vec<Variable>> {
        self.check_qualifiers(head, role);
        let mut variables = vec![first];
        while self.cursor.eat(",") {
            if self.cursor.peek().kind == Kind::Number {
                return Err(Problem::DecimalComma.at(self.cursor.previous()));
            }
            variables.push(self.declarator(head, role)?);
        }
        self.semicolon()?;
        Ok(variables)
    }
}
