//! ShaderLab and Cg to a [`Program`].
//!
//! | stage | from | to |
//! |---|---|---|
//! | [`lexer`], `token` | text | tokens with their places |
//! | `shaderlab` | tokens | properties, and passes with their state and Cg tokens |
//! | `preprocess` | a pass's tokens | the same with macros, includes and what it needs of the `library` written out |
//! | `parser` | those | the syntax tree of `ast` |
//! | `lower` | the tree | typed, inlined, scalar [`ir`] |
//! | `emit` | that | naga IR, for the GPU |
//!
//! `pass` takes one pass through the middle three. A mistake is a [`Problem`], worded in `diagnostics`, and `lint`
//! warns of those that Unity lets by in silence.

mod built_in;
mod diagnostics;
mod emit;
pub mod ir;
mod library;
mod limits;
mod lint;
mod lower;
mod pass;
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
pub use diagnostics::{Diagnostic, Feature, Habit, Insertion, Problem, Report, Severity, ShaderlabProblem, Wanted};
pub use emit::binding;
pub use library::{WordClass, is_built_in_include, vocabulary};
pub use limits::{LOOP_ITERATIONS, Limit};
pub use probe::{Probe, ProbeId, ProbeKind, Risk, Stage};
pub use program::{Attribute, Pass, Program, Stages, Switches, Uniform, Varying, Wireframe};
pub use property::{Origin, Property, PropertyKind};
pub use shaderlab::opens_block;
pub use source::{FileId, Includes, Location, NoIncludes, Source, Sources, Span, Unreadable};
pub use syntax::lexer;

use self::ir::Output;
use self::lint::Lint;
use self::lower::Interface;
use self::pass::DrawnPass;
use self::property::mark_normal_maps;
use self::state::{Blend, RenderState};
use self::variant::{Consulted, Variant};

/// Compiles a `.shader` file. A shader with errors gives only the report of them.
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

/// A program without its wireframe, whose own shader is compiled this far.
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
        Ok((passes, variant)) if !has_errors(&report.diagnostics) => {
            Ok(Translation { passes, interface, variant, report })
        }
        _ => Err(report),
    }
}

fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.severity() == Severity::Error)
}

struct Compiler<'a> {
    includes: &'a dyn Includes,
    sources: Sources,
    interface: Interface,
}

/// `Err` is a mistake that nothing can be read past. Lesser ones gather in the interface's diagnostics.
type Fatal<T> = Result<T, Diagnostic>;

impl Compiler<'_> {
    fn shader(&mut self, text: &str, switches: &Switches) -> Fatal<(Vec<Pass>, Consulted)> {
        let shader = shaderlab::parse(text, &mut self.interface.diagnostics)?;
        let mut variant = Variant::new(&shader.properties, switches);
        let mut drawn = Vec::new();
        for pass in &shader.passes {
            if let Some(mode) = pass.tags.light_mode.as_ref().filter(|_| !pass.tags.is_drawn()) {
                if !pass.tags.misspelt.contains(&"LightMode") {
                    let left_out = Problem::LeftOut(Feature::Pass(mode.unquoted().to_owned()));
                    self.interface.diagnostics.push(left_out.at(mode.span));
                }
                continue;
            }
            let code = pass.program.as_ref().ok_or(Problem::Unsupported(Feature::FixedFunction).at(pass.span))?;
            let state = pass.commands.state(|name| variant.number(name));
            let pragmas = preprocess::pragmas(code, self.includes, &mut self.sources);
            let environment = variant.environment(&pragmas, code.dialect, &pass.tags);
            drawn.push(DrawnPass { index: drawn.len(), shaderlab: pass, code, state, environment });
        }
        if drawn.is_empty() {
            return Err(ShaderlabProblem::NoPass.at(shader.span));
        }

        let declared = shader.properties.iter().map(|declared| &declared.property);
        self.interface.properties = declared.chain(&variant.toggles).cloned().collect();
        let keeps_alpha = drawn.iter().any(|pass| pass.state.reads_frame_alpha());
        let mut passes = Vec::new();
        let mut lint = Lint::new(&shader.properties, &variant);
        for pass in &drawn {
            let (written, stages) = pass.lower(self.includes, &mut self.sources, &mut self.interface)?;
            let Some(probed) = stages else { continue };
            let finished = self.finish(probed, pass.state, keeps_alpha, pass.shaderlab.span)?;
            pass.check_switched_on(self.includes, &mut self.sources, &mut self.interface);
            mark_normal_maps(&written.text.tokens, &mut self.interface.properties);
            lint.add_pass(pass, written, &finished.stages, &self.interface.uniforms);
            passes.push(finished);
        }
        // A mistake may hide a declaration or a use, and so make a sound shader look misspelt.
        if !has_errors(&self.interface.diagnostics) {
            self.interface.diagnostics.extend(lint.finish(&drawn, &self.interface.properties));
        }
        Ok((passes, variant.consulted))
    }

    /// Optimises a pass and holds it to the limits. Unless some blend reads the frame's alpha, that stays 1
    /// throughout and need not be computed.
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
            stages.fragment = fragment.code;
            state.alpha_blend = Blend::REPLACE;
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
