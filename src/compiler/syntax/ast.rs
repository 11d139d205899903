//! Cg as it was written, before any name or type is resolved.

use super::token::Token;
use crate::compiler::Span;
use crate::compiler::ir::Scalar;

/// A name with its place.
pub type Ident = Token;

/// The name of a method's first parameter, which is the struct that it was called on.
pub const THIS: &str = "this";

pub enum Item {
    Struct(Struct),
    Typedef(Variable),
    Global(Variable),
    Function(Function),
}

impl Item {
    pub fn name(&self) -> &Ident {
        match self {
            Self::Struct(it) => &it.name,
            Self::Typedef(variable) | Self::Global(variable) => &variable.name,
            Self::Function(function) => &function.signature.name,
        }
    }
}

pub struct Struct {
    pub name: Ident,
    pub fields: Vec<Variable>,
}

pub struct Function {
    /// The function's name, with the type and semantic of what it returns.
    pub signature: Variable,
    pub parameters: Vec<Variable>,
    pub body: Body,
    /// A method is named as in `Wave::height`, and its first parameter is [`THIS`].
    pub is_method: bool,
}

pub enum Body {
    /// A prototype, or in our library a primitive.
    Absent,
    /// The body has a syntax error, which has been reported.
    Damaged,
    Block(Vec<Stmt>),
}

/// Any declared name: a local, a global, a field or a parameter.
pub struct Variable {
    pub qualifiers: Qualifiers,
    pub type_name: Ident,
    pub name: Ident,
    /// The lengths of an array, outermost first, with `None` for `[]`.
    pub dimensions: Vec<Option<Expr>>,
    pub semantic: Option<Ident>,
    pub initial: Option<Expr>,
}

#[derive(Clone, Copy, Default)]
pub struct Qualifiers {
    pub is_static: bool,
    pub is_const: bool,
    pub is_uniform: bool,
    pub is_in: bool,
    pub is_out: bool,
    pub is_flat: bool,
    pub is_screen_linear: bool,
}

impl Qualifiers {
    /// Whether a parameter takes its argument's value.
    pub fn reads(self) -> bool {
        self.is_in || !self.is_out
    }
}

/// A hint in square brackets, such as `[unroll(4)]`.
pub struct Attribute {
    pub name: Ident,
    pub arguments: Vec<Expr>,
}

pub struct Stmt {
    pub kind: StmtKind,
    /// The place of the statement's first token.
    pub span: Span,
}

pub enum StmtKind {
    Block(Vec<Stmt>),
    /// Locals, after the struct that their declaration defines, if it does.
    Declare(Option<Box<Struct>>, Vec<Variable>),
    Typedef(Vec<Variable>),
    Expr(Expr),
    If(Box<If>),
    Loop(Box<Loop>),
    Switch(Box<Switch>),
    Break,
    Continue,
    Discard,
    Return(Option<Expr>),
}

pub struct If {
    pub condition: Expr,
    pub yes: Stmt,
    pub no: Option<Stmt>,
    /// Whether it has `[branch]`, which forbids Unity's compiler to compute both sides.
    pub must_branch: bool,
}

pub struct Switch {
    pub selector: Expr,
    pub cases: Vec<Case>,
    /// Whether it has `[branch]` or `[forcecase]`, which forbid Unity's compiler to compute every case.
    pub must_branch: bool,
}

/// `for`, `while` and `do` alike.
pub struct Loop {
    pub setup: Option<Stmt>,
    pub condition: Option<Expr>,
    pub step: Option<Expr>,
    pub body: Stmt,
    /// False for `do`.
    pub tests_first: bool,
    pub unrolling: Unrolling,
}

/// What a loop's attribute asks of Unity's compiler.
pub enum Unrolling {
    Unspecified,
    /// `[unroll]`.
    Fully,
    /// `[unroll(n)]`, which also ends the loop after n iterations.
    UpTo(Expr),
    /// `[loop]`.
    Never,
}

pub struct Case {
    /// `None` for `default`.
    pub label: Option<Expr>,
    pub body: Vec<Stmt>,
    /// The place of the word `case` or `default`.
    pub span: Span,
    /// The empty place after the last statement.
    pub end: Span,
}

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

pub enum ExprKind {
    Literal(Scalar, u32),
    Name(Ident),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<Expr>, Box<Expr>),
    /// `=`, or with an operator `+=` and its kin.
    Assign(Option<Binary>, Box<Expr>, Box<Expr>),
    /// `++` or `--`.
    Step {
        op: Binary,
        target: Box<Expr>,
        gives_old: bool,
    },
    Conditional(Box<Expr>, Box<Expr>, Box<Expr>),
    /// A function call or a constructor.
    Call(Ident, Vec<Expr>),
    /// A call of a method, whose first argument stands before the dot.
    MethodCall(Ident, Vec<Expr>),
    Cast {
        type_name: Ident,
        dimensions: Vec<Option<Expr>>,
        operand: Box<Expr>,
    },
    Member(Box<Expr>, Ident),
    Index(Box<Expr>, Box<Expr>),
    /// The comma operator.
    Sequence(Vec<Expr>),
    /// An initialiser in braces.
    List(Vec<Expr>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unary {
    Plus,
    Negate,
    Not,
    Complement,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binary {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    BitAnd,
    BitXor,
    BitOr,
    And,
    Or,
}

impl Binary {
    /// Each operator with its spelling and precedence.
    pub const ALL: [(Self, &str, u8); 18] = [
        (Self::Multiply, "*", 10),
        (Self::Divide, "/", 10),
        (Self::Remainder, "%", 10),
        (Self::Add, "+", 9),
        (Self::Subtract, "-", 9),
        (Self::ShiftLeft, "<<", 8),
        (Self::ShiftRight, ">>", 8),
        (Self::Less, "<", 7),
        (Self::LessEqual, "<=", 7),
        (Self::Greater, ">", 7),
        (Self::GreaterEqual, ">=", 7),
        (Self::Equal, "==", 6),
        (Self::NotEqual, "!=", 6),
        (Self::BitAnd, "&", 5),
        (Self::BitXor, "^", 4),
        (Self::BitOr, "|", 3),
        (Self::And, "&&", 2),
        (Self::Or, "||", 1),
    ];

    pub fn symbol(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

/// A statement or an expression, as [`Stmt::visit`] meets them.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Stmt(&'a Stmt),
    Expr(&'a Expr),
}

impl Stmt {
    /// Whether every path through the statement ends in a `break`, a `continue` or a `return`.
    pub fn always_jumps(&self) -> bool {
        match &self.kind {
            StmtKind::Break | StmtKind::Continue | StmtKind::Return(_) => true,
            StmtKind::Block(stmts) => stmts.iter().any(Self::always_jumps),
            StmtKind::If(it) => it.yes.always_jumps() && it.no.as_ref().is_some_and(Self::always_jumps),
            StmtKind::Switch(it) => {
                let mut breaks = false;
                self.visit(&mut |part| breaks |= matches!(part, Part::Stmt(Stmt { kind: StmtKind::Break, .. })));
                !breaks && it.cases.iter().any(|case| case.label.is_none())
            }
            _ => false,
        }
    }

    /// Shows the visitor this statement, and every statement and expression inside it.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(Part<'a>)) {
        visitor(Part::Stmt(self));
        let (exprs, stmts): (Vec<&Expr>, Vec<&Stmt>) = match &self.kind {
            StmtKind::Block(stmts) => (vec![], stmts.iter().collect()),
            StmtKind::Declare(_, variables) => {
                (variables.iter().flat_map(|variable| &variable.initial).collect(), vec![])
            }
            StmtKind::Expr(expr) | StmtKind::Return(Some(expr)) => (vec![expr], vec![]),
            StmtKind::If(it) => (vec![&it.condition], it.no.iter().chain([&it.yes]).collect()),
            StmtKind::Loop(it) => {
                (it.condition.iter().chain(&it.step).collect(), it.setup.iter().chain([&it.body]).collect())
            }
            StmtKind::Switch(it) => (vec![&it.selector], it.cases.iter().flat_map(|case| &case.body).collect()),
            StmtKind::Typedef(_)
            | StmtKind::Break
            | StmtKind::Continue
            | StmtKind::Discard
            | StmtKind::Return(None) => {
                return;
            }
        };
        exprs.into_iter().for_each(|expr| expr.visit(visitor));
        stmts.into_iter().for_each(|stmt| stmt.visit(visitor));
    }
}

impl Expr {
    /// Shows the visitor this expression, and every expression inside it.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(Part<'a>)) {
        visitor(Part::Expr(self));
        match &self.kind {
            ExprKind::Literal(..) | ExprKind::Name(_) => {}
            ExprKind::Unary(_, a)
            | ExprKind::Step { target: a, .. }
            | ExprKind::Cast { operand: a, .. }
            | ExprKind::Member(a, _) => a.visit(visitor),
            ExprKind::Binary(_, a, b) | ExprKind::Assign(_, a, b) | ExprKind::Index(a, b) => {
                [a, b].iter().for_each(|expr| expr.visit(visitor))
            }
            ExprKind::Conditional(a, b, c) => [a, b, c].iter().for_each(|expr| expr.visit(visitor)),
            ExprKind::Call(_, list)
            | ExprKind::MethodCall(_, list)
            | ExprKind::Sequence(list)
            | ExprKind::List(list) => list.iter().for_each(|expr| expr.visit(visitor)),
        }
    }

    /// The first expression in this one for which `test` holds.
    pub fn find(&self, test: impl Fn(&ExprKind) -> bool) -> Option<&Self> {
        let mut found = None;
        self.visit(&mut |part| match part {
            Part::Expr(expr) if found.is_none() && test(&expr.kind) => found = Some(expr),
            _ => {}
        });
        found
    }

    /// The variable that an assignment to this expression would change.
    pub fn root(&self) -> Option<&Ident> {
        match &self.kind {
            ExprKind::Name(name) => Some(name),
            ExprKind::Member(base, _) | ExprKind::Index(base, _) => base.root(),
            _ => None,
        }
    }

    /// An assignment's target, as the debugger names it.
    pub fn label(&self) -> String {
        match &self.kind {
            ExprKind::Name(name) => name.text.to_string(),
            ExprKind::Member(base, member) => format!("{}.{}", base.label(), member.text),
            ExprKind::Index(base, index) => format!("{}[{}]", base.label(), index.label()),
            &ExprKind::Literal(scalar, bits) => scalar.number(bits).to_string(),
            _ => "…".to_owned(),
        }
    }
}
