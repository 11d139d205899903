//! What stands outside functions: structs, typedefs, namespaces, globals and the functions themselves.

use super::variable::Role;
use super::{Parsed, Parser};
use crate::compiler::Problem;
use crate::compiler::diagnostics::{Feature, Wanted};
use crate::compiler::syntax::ast::{Body, Function, Item, Qualifiers, Struct, THIS, Variable};
use crate::compiler::syntax::lexer::Kind;
use crate::compiler::syntax::token::Token;

impl Parser<'_> {
    pub(super) fn item(&mut self) -> Parsed<()> {
        let attributes = self.attributes()?;
        if self.cursor.eat(";") {
            return Ok(());
        }
        let (first, second) = (self.cursor.peek(), self.cursor.ahead(1));
        if ["}", "return", "if", "for", "while"].iter().any(|start| first.is(start)) || second.is("=") || second.is(".")
        {
            return Err(Problem::OutsideFunction.at(first.span));
        }
        if self.cursor.eat("namespace") {
            let name = self.new_name()?;
            let name = self.declared(name);
            return self.in_namespace(&name.text, |parser| parser.braced(Self::item));
        }
        if self.cursor.eat("cbuffer") {
            self.new_name()?;
            self.semantic()?;
            return self.braced(Self::item);
        }
        let role = if self.cursor.eat("typedef") { Role::Alias } else { Role::Global };
        let (head, definitions) = self.head_with_struct()?;
        let defines_struct = !definitions.is_empty();
        self.items.extend(definitions);
        if defines_struct && !self.at_declarator() {
            return self.semicolon();
        }
        let first = self.declarator(&head, role)?;
        if role == Role::Global && self.cursor.at("(") {
            self.check_qualifiers(&head, Role::Function);
            let function = self.function_or_method_body(first)?;
            self.items.push(Item::Function(function));
            return Ok(());
        }
        if let Some(attribute) = attributes.first() {
            self.report(Problem::AttributeOnGlobal(attribute.name.text.to_string()), attribute.name.span);
        }
        let variables = self.declaration(&head, first, role)?;
        self.items.extend(variables.into_iter().map(if role == Role::Alias { Item::Typedef } else { Item::Global }));
        Ok(())
    }

    /// After a struct's `}`, whether a variable of that struct follows, as opposed to a forgotten `;`.
    pub(super) fn at_declarator(&self) -> bool {
        self.cursor.peek().kind == Kind::Word
            && [";", ",", "=", "[", ":"].iter().any(|sign| self.cursor.ahead(1).is(sign))
    }

    /// Reads a struct from its `{`, and gives its static members, itself and its methods, in that order.
    pub(super) fn structure(&mut self, name: &Token) -> Parsed<Vec<Item>> {
        if self.cursor.at(":") {
            return Err(Problem::Unsupported(Feature::Method).at(self.cursor.peek().span));
        }
        self.type_names.insert(name.text.clone());
        let (mut items, mut fields, mut methods) = (Vec::new(), Vec::new(), Vec::new());
        let mut member = |parser: &mut Self| {
            if parser.cursor.eat(";") {
                parser.report(Problem::SemicolonInStruct, parser.cursor.previous());
                return Ok(());
            }
            let head = parser.head()?;
            let role = if head.qualifiers.is_static { Role::Global } else { Role::Field };
            let mut first = parser.declarator(&head, role)?;
            if parser.cursor.at("(") {
                let receiver = (role == Role::Field).then_some(name);
                if receiver.is_some() {
                    first.name.text = format!("{}::{}", name.text, first.name.text).into();
                }
                methods.push(parser.function(first, receiver)?);
            } else if role == Role::Field {
                fields.extend(parser.declaration(&head, first, role)?);
            } else {
                items.extend(parser.declaration(&head, first, role)?.into_iter().map(Item::Global));
            }
            Ok(())
        };
        self.in_namespace(&name.text, |parser| parser.braced(&mut member))?;
        items.push(Item::Struct(Struct { name: name.clone(), fields }));
        items.extend(methods.into_iter().map(Item::Function));
        Ok(items)
    }

    /// A function whose name is such as `Wave::height` is the body of a method, unless that method is static.
    fn function_or_method_body(&mut self, signature: Variable) -> Parsed<Function> {
        let name = signature.name.clone();
        let Some((owner, _)) = name.text.rsplit_once("::") else { return self.function(signature, None) };
        let is_method = self.type_names.contains(owner) && !self.members.contains(&name.text);
        let receiver = is_method.then(|| Token { text: owner.into(), ..name.clone() });
        self.in_namespace(owner, |parser| parser.function(signature, receiver.as_ref()))
    }

    /// Reads a function from its `(`. A method of the struct `receiver` gets that as its first parameter.
    fn function(&mut self, mut signature: Variable, receiver: Option<&Token>) -> Parsed<Function> {
        let this = receiver.map(|receiver| Variable {
            qualifiers: Qualifiers { is_in: true, is_out: true, ..Qualifiers::default() },
            type_name: receiver.clone(),
            name: Token { text: THIS.into(), ..signature.name.clone() },
            dimensions: Vec::new(),
            semantic: None,
            initial: None,
        });
        let parameters = this.into_iter().chain(self.parameters()?).collect();
        signature.semantic = self.semantic()?;
        if let Some(semantic) = signature.semantic.as_ref().filter(|_| signature.type_name.is("void")) {
            self.report(Problem::MisplacedSemantic(semantic.text.to_string()), semantic.span);
        }
        let body = if self.cursor.eat(";") {
            Body::Absent
        } else {
            self.is_damaged = false;
            let block = self.block()?;
            if self.is_damaged { Body::Damaged } else { Body::Block(block) }
        };
        Ok(Function { signature, parameters, body, is_method: receiver.is_some() })
    }

    fn parameters(&mut self) -> Parsed<Vec<Variable>> {
        self.cursor.expect("(")?;
        if self.cursor.ahead(1).is(")") {
            self.cursor.eat("void");
        }
        let mut parameters: Vec<Variable> = Vec::new();
        while !self.cursor.at(")") && (parameters.is_empty() || self.cursor.eat(",")) {
            let head = self.head()?;
            self.check_qualifiers(&head, Role::Parameter);
            let parameter = self.declarator(&head, Role::Parameter)?;
            if parameter.initial.is_none() && parameters.last().is_some_and(|earlier| earlier.initial.is_some()) {
                self.report(Problem::DefaultBeforeRequired(parameter.name.text.to_string()), parameter.name.span);
            }
            parameters.push(parameter);
        }
        self.cursor.expect(")")?;
        Ok(parameters)
    }

    /// Reads the `: TEXCOORD0` after a name, if there is one. A `register` or `packoffset` changes nothing here.
    pub(super) fn semantic(&mut self) -> Parsed<Option<Token>> {
        if !self.cursor.eat(":") {
            return Ok(None);
        }
        let semantic = self.word(Wanted::Semantic)?;
        if (semantic.is("register") || semantic.is("packoffset")) && self.cursor.eat("(") {
            return self.arguments(")").map(|_| None);
        }
        Ok(Some(semantic))
    }
}
