//! ShaderLab and Cg to a [`Program`].
//!
//! | stage | from | to |
//! |---|---|---|
//! | [`lexer`], `token` | text | tokens with their places |
//! | `shaderlab` | tokens | properties, and passes with their state and Cg tokens |
//! | `preprocess` | a pass's tokens | the same with includes and macros written out |
//! | `parser` | those | the syntax tree of `ast` |
//! | `lower` | the tree | typed, inlined, scalar [`ir`] |
//! | `emit` | that | naga IR, for the GPU |
//!
//! A mistake is a [`Problem`], worded in `diagnostics`.

mod built_in;
mod diagnostics;
mod emit;
pub mod ir;
mod library;
mod limits;
mod lower;
mod preprocess;
mod probe;
mod program;
mod property;
mod shaderlab;
mod source;
pub mod state;
mod syntax;
mod types;
mod variant;
mod wireframe;

pub use built_in::{BuiltIn, TextureInfo};
pub use diagnostics::{Diagnostic, Feature, Problem, Report, Severity, ShaderlabProblem, Wanted};
pub use emit::binding;
pub use library::{WordClass, vocabulary};
pub use limits::{LOOP_TURNS, Limit};
pub use probe::{Probe, ProbeId, ProbeKind, Risk, Stage};
pub use program::{Attribute, Pass, Program, Stages, Switches, Uniform, Varying, Wireframe};
pub use property::{Origin, Property, PropertyKind};
pub use source::{FileId, Includes, Location, NoIncludes, Source, Sources, Span, Unreadable};
pub use syntax::lexer;

use self::ir::Output;
use self::lower::{Interface, Unit};
use self::preprocess::Preprocessor;
use self::state::{Blend, RenderState};
use self::syntax::token::Token;
use self::syntax::{parser, token};
use self::variant::{Consulted, Variant};

/// A shader with errors gives a report instead.
pub fn compile(source: &Source, includes: &dyn Includes, switches: &Switches) -> Result<Program, Report> {
    let Translation { passes, interface, variant, report } = translate(source, includes, switches)?;
    let Interface { properties, uniforms, textures, probes, loops, .. } = interface;
    Ok(Program {
        wireframe: wireframe::of(&passes[0]),
        passes,
        properties,
        uniforms,
        textures,
        probes,
        loops,
        report,
        variant,
    })
}

struct Translation {
    passes: Vec<Pass>,
    interface: Interface,
    variant: Consulted,
    report: Report,
}

fn translate(source: &Source, includes: &dyn Includes, switches: &Switches) -> Result<Translation, Report> {
    let mut compiler = Compiler { includes, sources: Sources::new(source.clone()), interface: Interface::default() };
    let outcome = compiler.shader(&source.text, switches);
    let Compiler { sources, mut interface, .. } = compiler;
    let mut diagnostics = std::mem::take(&mut interface.diagnostics);
    let outcome = outcome.map_err(|fatal| diagnostics.push(fatal));
    // Whatever else is wrong with a shader that we cannot run is beside the point.
    if let Some(unsupported) = diagnostics.iter().find(|it| matches!(it.problem, Problem::Unsupported(_))) {
        diagnostics = vec![unsupported.clone()];
    }
    let report = Report::new(sources, diagnostics);
    match outcome {
        Ok((passes, variant)) if report.diagnostics.iter().all(|it| it.severity() == Severity::Warning) => {
            Ok(Translation { passes, interface, variant, report })
        }
        _ => Err(report),
    }
}

struct Compiler<'a> {
    includes: &'a dyn Includes,
    sources: Sources,
    interface: Interface,
}

/// `Err` is a mistake that nothing can be read past. Others gather in the interface.
type Fatal<T> = Result<T, Diagnostic>;

impl Compiler<'_> {
    fn shader(&mut self, text: &str, switches: &Switches) -> Fatal<(Vec<Pass>, Consulted)> {
        let tokens = token::tokenize(text, FileId::MAIN);
        let (start, end) =
            [tokens.first(), tokens.last()].map(|token| token.map_or(Span::default(), |token| token.span)).into();
        let shader = shaderlab::parse(tokens, end.after(), &mut self.interface.diagnostics)?;
        let mut variant = Variant::new(&shader.properties, switches);
        let mut drawn = Vec::new();
        for pass in &shader.passes {
            let is_drawn = |mode: &&Token| {
                ["Always", "ForwardBase"].iter().any(|drawn| mode.unquoted().eq_ignore_ascii_case(drawn))
            };
            if let Some(mode) = pass.scope.light_mode.as_ref().filter(|mode| !is_drawn(mode)) {
                self.interface
                    .diagnostics
                    .push(Problem::LeftOut(Feature::Pass(mode.unquoted().to_owned())).at(mode.span));
                continue;
            }
            let mut state = RenderState::default();
            pass.scope.commands.iter().for_each(|command| command.apply(&mut state, |name| variant.number(name)));
            let mut keywords = variant.keywords(&pass.program);
            if pass.scope.light_mode.as_ref().is_some_and(|mode| mode.unquoted().eq_ignore_ascii_case("ForwardBase")) {
                keywords.extend(["UNITY_PASS_FORWARDBASE", "DIRECTIONAL", "USING_DIRECTIONAL_LIGHT"].map(String::from));
            }
            drawn.push((pass, state, keywords));
        }
        if drawn.is_empty() {
            return Err(ShaderlabProblem::NoPass.at(start));
        }

        let declared = shader.properties.iter().map(|declared| declared.property.clone());
        self.interface.properties = declared.chain(variant.toggles).collect();
        let keeps_alpha = drawn.iter().any(|(_, state, _)| state.reads_frame_alpha());
        let mut passes = Vec::new();
        for (index, (pass, state, keywords)) in drawn.into_iter().enumerate() {
            let probed = self.stages(pass, index, &keywords)?;
            // Only the student's macros can break our includes.
            let misplaced = self.interface.diagnostics.iter_mut().filter(|it| self.sources.is_built_in(it.span.file));
            misplaced.for_each(|diagnostic| diagnostic.span = pass.span);
            if let Some(probed) = probed {
                passes.push(self.finish(probed, state, keeps_alpha, pass.span)?);
            }
        }
        Ok((passes, variant.consulted))
    }

    fn stages(&mut self, pass: &shaderlab::Pass, index: usize, keywords: &[String]) -> Fatal<Option<Stages>> {
        let end = pass.end.ok_or(Problem::Unsupported(Feature::FixedFunction).at(pass.span))?;
        let diagnostics = &mut self.interface.diagnostics;
        let text = Preprocessor::new(self.includes, &mut self.sources, diagnostics).run(&pass.program, keywords)?;
        for pragma in &text.pragmas {
            match &*pragma[0].text {
                "surface" => return Err(Problem::Unsupported(Feature::Surface).at(pragma[0].span)),
                "geometry" | "hull" | "domain" => {
                    return Err(Problem::Unsupported(Feature::GeometryStage).at(pragma[0].span));
                }
                _ => {}
            }
        }
        let entry = |stage: &'static str| {
            let named = text.pragmas.iter().rev().find(|pragma| pragma[0].is(stage)).and_then(|pragma| pragma.get(1));
            named.ok_or_else(|| ShaderlabProblem::MissingPragma(stage).at(pass.span))
        };
        let items = parser::parse(&text.tokens, end, diagnostics).map_err(|error| {
            // A mistake that shows only in one of our includes was made just before it.
            let so_far = text.tokens.iter().map(|token| token.span).take_while(|&span| span != error.span);
            let last_written = so_far.filter(|span| !self.sources.is_built_in(span.file)).last();
            match self.sources.is_built_in(error.span.file) {
                true => error.problem.at(last_written.unwrap_or(pass.span)),
                false => error,
            }
        })?;
        let unit = Unit { items: &items, macros: &text.macros, sources: &self.sources, pass: index };
        Ok(lower::lower_pass(&unit, [entry("vertex")?, entry("fragment")?], &mut self.interface))
    }

    /// Unless some blend reads it, the frame's alpha stays 1 throughout, and need not be computed.
    fn finish(&mut self, probed: Stages, mut state: RenderState, keeps_alpha: bool, span: Span) -> Fatal<Pass> {
        let mut stages = probed.clone();
        if !keeps_alpha && state.color_blend == Blend::REPLACE {
            let mut fragment = ir::Builder::from(stages.fragment);
            let one = fragment.float(1.0);
            fragment
                .code
                .outputs
                .iter_mut()
                .filter(|(output, _)| *output == Output::Color(3))
                .for_each(|(_, id)| *id = one);
            (stages.fragment, state.alpha_blend) = (fragment.code, Blend::REPLACE);
        } else if !keeps_alpha {
            state.alpha_blend = Blend::KEEP;
        }
        let stages = stages.optimised();
        Limit::Operations.check(stages.vertex.len().max(stages.fragment.len()), span)?;
        Limit::Varyings.check(
            stages.fragment.inputs().filter(|(input, _)| matches!(input, ir::Input::Varying(_))).count(),
            span,
        )?;
        let unsound = stages.fragment.loops_with_unsound_derivatives();
        self.interface.diagnostics.extend(unsound.into_iter().map(|span| Problem::UnsoundDerivative.at(span)));
        Ok(Pass { state, stages, probed })
    }
}
