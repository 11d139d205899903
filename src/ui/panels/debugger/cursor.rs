//! Where the student is in a trace: which pass, which stage, and how far through it.

use egui::{Key, Label, Modifiers, RichText, Ui};

use super::query::Shot;
use crate::compiler::{Probe, ProbeKind, Program};
use crate::cpu::{Fragment, Run, Step, Trace};
use crate::language::Language;
use crate::scene::Scene;
use crate::tr;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::slider::Rail;
use crate::ui::widgets::theme::GAP;
use crate::ui::widgets::{choice, icon_button};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cursor {
    /// `None` for the last pass that reached the pixel.
    pass: Option<usize>,
    /// `None` for the fragment shader.
    pub corner: Option<usize>,
    /// The step just taken. `None` once the run is over.
    pub step: Option<usize>,
}

/// The part of a trace that a cursor points at.
#[derive(Clone, Copy)]
pub struct Focus<'a> {
    pub program: &'a Program,
    pub scene: &'a Scene,
    pub trace: &'a Trace,
    pub fragment: &'a Fragment,
    pub run: &'a Run,
    pub step: Option<usize>,
}

impl<'a> Focus<'a> {
    pub fn probe(self, step: usize) -> &'a Probe {
        self.program.probe(self.run.steps[step].probe)
    }

    /// The steps taken so far.
    pub fn taken(self) -> &'a [Step] {
        self.step.map_or(&self.run.steps, |step| &self.run.steps[..=step])
    }

    /// Inputs arrive together, so stepping starts after them.
    fn stops(self) -> std::ops::Range<usize> {
        let len = self.run.steps.len();
        (0..len).find(|&step| self.probe(step).kind != ProbeKind::Input).unwrap_or(len)..len
    }

    /// How often the probe of a step has run, up to that step and in all.
    fn turn(self, step: usize) -> (usize, usize) {
        let count = |steps: &[Step]| steps.iter().filter(|other| other.probe == self.run.steps[step].probe).count();
        (count(&self.run.steps[..=step]), count(&self.run.steps))
    }
}

impl Cursor {
    /// `None` where nothing was drawn.
    pub fn focus<'a>(self, shot: &'a Shot, trace: &'a Trace) -> Option<Focus<'a>> {
        let chosen = trace.fragments.iter().find(|fragment| Some(fragment.pass) == self.pass);
        let fragment = chosen.or(trace.fragments.last())?;
        let run = self.corner.map_or(&fragment.run, |corner| &fragment.corners[corner].run);
        let step = self.step.filter(|&step| step < run.steps.len());
        Some(Focus { program: &shot.program, scene: &shot.scene, trace, fragment, run, step })
    }

    /// Chooses the pass and the stage.
    pub fn stage_menu(&mut self, ui: &mut Ui, focus: Focus, language: Language) {
        let has_passes = focus.trace.fragments.len() > 1;
        let name = |pass: usize, corner: Option<usize>| {
            let stage = match corner {
                None => language.pick("Fragment", "片元").to_owned(),
                Some(corner) => tr!(language, "Vertex {}", "顶点 {}", corner + 1),
            };
            if has_passes { format!("Pass {} · {stage}", pass + 1) } else { stage }
        };
        let corners = [None, Some(0), Some(1), Some(2)];
        let stages = focus.trace.fragments.iter().flat_map(|fragment| corners.map(|corner| (fragment.pass, corner)));
        let stages: Vec<_> = stages.map(|(pass, corner)| ((pass, corner), name(pass, corner))).collect();
        let shown = (focus.fragment.pass, self.corner);
        let mut chosen = shown;
        let options = stages.iter().map(|(stage, name)| (*stage, name.as_str()));
        choice(ui, language.pick("Shader stage to trace", "要追踪的着色阶段"), &mut chosen, options);
        if chosen != shown {
            *self = Self { pass: Some(chosen.0), corner: chosen.1, step: None };
        }
    }

    /// Stepping goes round: after the last step the run is over, and after that comes the first.
    pub fn stepper(&mut self, ui: &mut Ui, focus: Focus, language: Language) {
        let stops = focus.stops();
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut wants = |icon, name, modifiers, key| {
            icon_button(ui, icon, name).clicked() | ui.input_mut(|input| input.consume_key(modifiers, key))
        };
        // The focus may be a step behind the cursor.
        let current = self.step.filter(|&step| step < stops.end);
        let next = current.map_or(stops.start, |step| step + 1)..stops.end;
        if wants(Icon::StepBack, language.pick("Step back", "后退一步"), Modifiers::SHIFT, Key::F11) {
            self.step = (stops.start..current.unwrap_or(stops.end)).next_back();
        }
        if wants(Icon::StepForward, language.pick("Step forward", "前进一步"), Modifiers::NONE, Key::F11) {
            self.step = next.clone().next();
        }
        if wants(Icon::StepOver, language.pick("Step over calls", "跳过函数调用"), Modifiers::NONE, Key::F10) {
            let depth = current.map_or(1, |step| focus.probe(step).calls.len());
            self.step = next.clone().find(|&step| focus.probe(step).calls.len() <= depth);
        }

        ui.add_space(GAP);
        let name = language.pick("Step of the run", "运行到第几步");
        let rail = Rail { name, range: (stops.start as f32, stops.end as f32), whole: true, ..Rail::default() };
        let mut place = current.unwrap_or(stops.end) as f32;
        if rail.show(ui, &mut place, (0.26 * ui.available_width()).min(240.0)).changed() {
            self.step = Some(place as usize).filter(|step| stops.contains(step));
        }
        ui.add_space(GAP);
        ui.add(Label::new(RichText::new(progress(focus, language)).small().weak()).truncate());
    }
}

fn progress(focus: Focus, language: Language) -> String {
    let (first, count) = (focus.stops().start, focus.stops().len());
    let Some(step) = focus.step else {
        return tr!(
            language,
            "All {count} steps. Click a value to picture it.",
            "共 {count} 步。点击数值可把它画成图。"
        );
    };
    let number = (step + 1).saturating_sub(first);
    let mut text = tr!(language, "Step {number} of {count}", "第 {number}/{count} 步");
    if let (turn, turns @ 2..) = focus.turn(step) {
        text += &tr!(language, " · turn {turn} of {turns}", " · 第 {turn}/{turns} 轮");
    }
    format!("{text} · {}", focus.probe(step).calls.join(" › "))
}
