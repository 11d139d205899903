//! Syntax tree to [`Code`], by running the shader on symbols instead of numbers.
//!
//! Each variable is a run of cells, and each cell holds the node that last gave it a value. A call
//! runs the callee's body. A branch runs both sides, then selects between the cells that differ.
//! Types are checked along the way, which is why the library's intrinsics can be generic.
//!
//! So `float a = 1; if (x > 0) a = x; return a * 2;` leaves no variable and no branch, only
//! `select(x > 0, x, 1) * 2`. `flow` does the same for jumps, and `rolled` for the loops that must stay loops.

mod call;
mod convert;
mod csharp;
mod declare;
mod deferred;
mod effects;
mod entry;
mod expr;
mod flow;
mod frame;
mod global;
mod interface;
mod lint;
mod loops;
mod operator;
mod overload;
mod place;
mod primitive;
mod probe;
mod rolled;
mod scope;
mod semantic;
mod stmt;
mod switch;
mod termination;
mod unset;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::entry::lower_pass;
pub use self::interface::Interface;
pub use self::primitive::NATIVE;
pub use self::termination::UNROLL_LIMIT;

use self::deferred::Deferred;
use self::flow::{Flow, Target};
use self::frame::Frame;
use self::lint::VectorSource;
use self::loops::LoopContext;
use self::overload::Overload;
use self::scope::{Scopes, Symbol};
use self::unset::Unset;
use super::ir::{Builder, Id, Scalar};
use super::syntax::ast::Item;
use super::syntax::token::{Name, Token};
use super::types::Type;
use super::{Diagnostic, Limit, Problem, Sources, Span, Stage};

/// A pass's program, parsed.
pub struct Unit<'a> {
    pub items: &'a [Item],
    /// Further names that a misspelt one may have been meant as.
    pub macros: &'a [Name],
    pub sources: &'a Sources,
    /// The pass's index among the passes that are drawn.
    pub pass: usize,
    /// Ten times the number after `#pragma target`.
    pub target: u32,
}

/// A mistake has been reported, and the statement that holds it is abandoned.
struct Reported;

type Lowered<T> = Result<T, Reported>;

/// A value of any type, as the nodes of its scalars.
#[derive(Clone)]
struct Value {
    ty: Type,
    ids: Vec<Id>,
}

struct Lowerer<'a> {
    unit: &'a Unit<'a>,
    stage: Stage,
    interface: &'a mut Interface,
    ir: Builder,
    scopes: Scopes,
    /// The overloads of each name, in the order of their declarations.
    functions: FxHashMap<Name, Vec<Overload<'a>>>,
    /// Every name that any of the student's functions assigns to.
    assigned: FxHashSet<Name>,
    /// The cells of the globals and the static locals that are assigned to.
    changing_globals: Vec<usize>,
    /// The static locals that are assigned to, by the places of their names.
    static_locals: FxHashMap<Span, Symbol>,
    /// The calls that are open, innermost last.
    frames: Vec<Frame>,
    flow: Flow,
    /// Where `continue`, `break` and `return` lead, innermost last.
    targets: Vec<Target>,
    open_guards: usize,
    /// Inside an `if` with `[branch]`: which invocations came to it, and its condition.
    forced_branch: Option<[Id; 2]>,
    loops: LoopContext,
    /// The values that stand for variables that have none yet.
    unset: FxHashMap<Id, Unset>,
    deferred: Deferred,
    /// How many derivatives have been taken in reachable code, those that fold away included.
    derivatives: usize,
    /// The latest vector that could explain a truncation, with its place.
    last_vector: Option<(VectorSource, Span)>,
    /// The values that are the w of a position.
    point_ws: FxHashSet<Id>,
    /// How many statements and expressions are open, in all frames together.
    depth: usize,
    function_count: usize,
    /// Set while code is run only to learn something about it. It then leaves no probes.
    probes_off: bool,
}

impl<'a> Lowerer<'a> {
    /// Declares everything in the unit, ready for a call.
    fn new(unit: &'a Unit<'a>, stage: Stage, interface: &'a mut Interface) -> Self {
        let mut ir = Builder::default();
        let flow = Flow::start(&mut ir);
        let mut lowerer = Self {
            unit,
            stage,
            interface,
            ir,
            scopes: Scopes::default(),
            functions: FxHashMap::default(),
            assigned: effects::assigned_anywhere(unit),
            changing_globals: Vec::new(),
            frames: Vec::new(),
            flow,
            targets: Vec::new(),
            open_guards: 0,
            forced_branch: None,
            loops: LoopContext::default(),
            static_locals: FxHashMap::default(),
            unset: FxHashMap::default(),
            deferred: Deferred::default(),
            derivatives: 0,
            last_vector: None,
            point_ws: FxHashSet::default(),
            depth: 0,
            function_count: 0,
            probes_off: false,
        };
        unit.items.iter().for_each(|item| lowerer.item(item));
        lowerer
    }

    fn report(&mut self, problem: Problem, span: Span) -> Reported {
        let span = self.students_span(span);
        self.interface.report(problem.at(span));
        Reported
    }

    fn fail<T>(&mut self, problem: Problem, span: Span) -> Lowered<T> {
        Err(self.report(problem, span))
    }

    /// For a mistake that Unity's compiler finds only in code that can run.
    fn report_if_reachable(&mut self, problem: Problem, span: Span) {
        if !self.is_unreachable() {
            self.report(problem, span);
        }
    }

    /// Unity compiles for shader model 5 from `#pragma target 4.5` on, and for 4 below that.
    fn require_shader_model_5(&mut self, name: &Token) {
        if self.unit.target < 45 {
            self.report_if_reachable(Problem::NeedsTarget(name.text.to_string()), name.span);
        }
    }

    /// Past any limit everything fails at once, and nothing more is reported.
    fn check_limit(&mut self, limit: Limit, count: usize, span: Span) -> Lowered<()> {
        limit.check(count, span).map_err(|Diagnostic { problem, span }| {
            let reported = self.report(problem, span);
            self.interface.is_exhausted = true;
            reported
        })
    }

    /// A place in our library stands for the student's call that led there.
    fn students_span(&self, span: Span) -> Span {
        let calls = self.frames.iter().rev().map(|frame| frame.call);
        std::iter::once(span).chain(calls).find(|&span| !self.is_built_in(span)).unwrap_or(span)
    }

    fn is_built_in(&self, span: Span) -> bool {
        self.unit.sources.is_built_in(span.file)
    }

    /// Counts work against the program's limit.
    fn count_steps(&mut self, steps: usize, span: Span) -> Lowered<()> {
        if self.interface.is_exhausted {
            return Err(Reported);
        }
        self.interface.steps += steps;
        self.check_limit(Limit::Expansion, self.interface.steps, span)
    }

    /// Runs one level of the tree. Depth is counted across calls, since they share the stack.
    fn nested<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        self.count_steps(1, span)?;
        self.check_limit(Limit::Nesting, self.depth, span)?;
        self.depth += 1;
        let lowered = lower(self);
        self.depth -= 1;
        lowered
    }

    fn zero(&mut self, ty: &Type) -> Value {
        Value { ids: ty.scalars().map(|scalar| self.ir.constant(0, scalar)).collect(), ty: ty.clone() }
    }

    /// A value that nothing can be folded with. When the shader runs it is zero.
    fn unknown_scalar(&mut self, scalar: Scalar) -> Id {
        let zero = self.ir.constant(0, scalar);
        self.ir.var(zero)
    }

    fn scalar(&self, id: Id) -> Value {
        Value { ty: Type::scalar(self.ir.code.scalar(id)), ids: vec![id] }
    }
}
