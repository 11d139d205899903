//! Moving through a trace: which pass, which stage, and how far.

use egui::{Key, Label, Modifiers, RichText, Ui};

use crate::language::Language;
use crate::ui::ViewContext;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::slider::Rail;
use crate::ui::widgets::theme::GAP;
use crate::ui::widgets::{choice, icon_button};
use crate::workspace::debugger::{Cursor, DebugAction, Focus};
use crate::{label, tr};

/// Chooses the pass and the stage.
pub fn stage_menu(ui: &mut Ui, focus: Focus, cx: &mut ViewContext) {
    let Some(fragment) = focus.fragment else { return };
    let language = cx.language;
    let has_passes = focus.trace.fragments.len() > 1;
    let name = |pass: usize, corner: Option<usize>| {
        let stage = match corner {
            None => label!(language, debugger.fragment).to_owned(),
            Some(corner) => {
                let number = corner + 1;
                tr!(language, debugger.vertex, number)
            }
        };
        if has_passes { format!("Pass {} · {stage}", pass + 1) } else { stage }
    };
    let corners = [None, Some(0), Some(1), Some(2)];
    let stages = focus.trace.fragments.iter().flat_map(|fragment| corners.map(|corner| (fragment.pass, corner)));
    let stages: Vec<_> = stages.map(|(pass, corner)| ((pass, corner), name(pass, corner))).collect();
    let shown = (fragment.pass, cx.workspace.debugger.cursor.corner);
    let options = stages.iter().map(|(stage, name)| (*stage, name.as_str()));
    if let Some((pass, corner)) = choice(ui, label!(language, debugger.shader_stage_to_trace), shown, options) {
        cx.send(DebugAction::Cursor(Cursor { pass: Some(pass), corner, step: None }));
    }
}

/// Stepping goes round: after the last step the run is over, and after that comes the first.
pub fn stepper(ui: &mut Ui, focus: Focus, cx: &mut ViewContext) {
    let (mut cursor, language) = (cx.workspace.debugger.cursor, cx.language);
    let stops = focus.stops();
    ui.spacing_mut().item_spacing.x = 2.0;
    let mut wants = |icon, name, modifiers, key| {
        icon_button(ui, icon, name).clicked() | ui.input_mut(|input| input.consume_key(modifiers, key))
    };
    // The focus may be a step behind the cursor.
    let current = cursor.step.filter(|&step| step < stops.end);
    let next = current.map_or(stops.start, |step| step + 1)..stops.end;
    if wants(Icon::StepBack, label!(language, debugger.step_back), Modifiers::SHIFT, Key::F11) {
        cursor.step = (stops.start..current.unwrap_or(stops.end)).next_back();
    }
    if wants(Icon::StepForward, label!(language, debugger.step_forward), Modifiers::NONE, Key::F11) {
        cursor.step = next.clone().next();
    }
    if wants(Icon::StepOver, label!(language, debugger.step_over_calls), Modifiers::NONE, Key::F10) {
        let depth = current.map_or(1, |step| focus.probe(step).calls.len());
        cursor.step = next.clone().find(|&step| focus.probe(step).calls.len() <= depth);
    }

    ui.add_space(GAP);
    let name = label!(language, debugger.step_of_the_run);
    let rail = Rail { name, range: (stops.start as f32, stops.end as f32), whole: true, ..Rail::default() };
    let mut place = current.unwrap_or(stops.end) as f32;
    if rail.show(ui, &mut place, (0.26 * ui.available_width()).min(240.0)).changed() {
        cursor.step = Some(place as usize).filter(|step| stops.contains(step));
    }
    ui.add_space(GAP);
    ui.add(Label::new(RichText::new(progress(focus, language)).small().weak()).truncate());
    cx.send_if(cursor != cx.workspace.debugger.cursor, DebugAction::Cursor(cursor));
}

fn progress(focus: Focus, language: Language) -> String {
    let (first, count) = (focus.stops().start, focus.stops().len());
    let Some(step) = focus.step else {
        if count == 1 {
            return tr!(language, debugger.one_step);
        }
        return tr!(language, debugger.all_steps, count);
    };
    let number = (step + 1).saturating_sub(first);
    let mut text = tr!(language, debugger.step_number, number, count);
    if let (number, count @ 2..) = focus.iteration(step) {
        text += &tr!(language, debugger.iteration_number, number, count);
    }
    format!("{text} · {}", focus.probe(step).calls.join(" › "))
}
