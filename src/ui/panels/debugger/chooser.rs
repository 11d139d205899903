//! Choosing the variable to picture, and which of its components.

use egui::{Button, DragValue, Popup, RichText, ScrollArea, Ui};
use rustc_hash::FxHashSet;

use crate::compiler::{Probe, ProbeId, ProbeKind, Program, Stage};
use crate::language::Language;
use crate::ui::ViewContext;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::segmented;
use crate::workspace::debugger::{DebugAction, Focus, Function, Variable, value};
use crate::{label, tr};

const MOST_SUGGESTED: usize = 18;

pub fn menu(ui: &mut Ui, program: &Program, cx: &mut ViewContext) {
    let (variable, language) = (&cx.workspace.debugger.variable, cx.language);
    let name = |id| {
        let probe = program.probe(id);
        let line = program.report.sources.locate(probe.span).line;
        let function = probe.calls.last().map_or("", String::as_str);
        let name = &probe.name;
        match probe.kind {
            ProbeKind::Input => tr!(language, debugger.input_of_function, name, function),
            _ => tr!(language, debugger.variable_on_line, name, line),
        }
    };
    let chosen = variable.as_ref().and_then(|variable| variable.find(program));
    let title = chosen.map_or(label!(language, debugger.choose_a_variable).to_owned(), name);
    Popup::menu(&ui.button((title, Icon::Down.atom()))).show(|ui| {
        let (ids, height) = (offered(program), ui.spacing().interact_size.y);
        ui.set_min_width(200.0);
        ScrollArea::vertical().max_height(320.0).show_rows(ui, height, ids.len(), |ui, rows| {
            for &id in &ids[rows] {
                if ui.selectable_label(chosen == Some(id), name(id)).clicked() {
                    cx.send(DebugAction::Watch(Some(Variable::new(program, id))));
                }
            }
        });
    });
    if let Some((variable, id)) = variable.as_ref().zip(chosen) {
        let mut changed = variable.clone();
        components(ui, program.probe(id), &mut changed.component, language);
        cx.send_if(changed.component != variable.component, DebugAction::Watch(Some(changed)));
    }
}

/// The fragment shader's first. A helper has probes for each call, of which this has the first.
fn offered(program: &Program) -> Vec<ProbeId> {
    let mut seen = FxHashSet::default();
    let is_offered = |&id: &ProbeId| {
        let Probe { kind, name, len, span, stage, .. } = program.probe(id);
        *len > 0 && !matches!(kind, ProbeKind::Hazard(_)) && seen.insert((span, name, stage))
    };
    let mut ids: Vec<_> = program.probe_ids().filter(is_offered).collect();
    ids.sort_by_key(|&id| (program.probe(id).stage == Stage::Vertex, program.probe(id).calls.len()));
    ids
}

fn components(ui: &mut Ui, probe: &Probe, chosen: &mut usize, language: Language) {
    let components = value::visible(probe);
    if components.len() > 4 {
        let index = DragValue::new(chosen).range(components.start..=components.end - 1);
        ui.add(index).accessible_name(label!(language, debugger.component));
    } else if components.len() > 1 {
        let names: Vec<_> = components.clone().map(|component| value::component_name(probe, component)).collect();
        *chosen = segmented(ui, *chosen, components.zip(names.iter().map(String::as_str))).unwrap_or(*chosen);
    }
}

/// A button for each of the first variables that the pixel's run assigned.
pub fn suggestions(ui: &mut Ui, focus: Focus, functions: &[Function]) -> Option<Variable> {
    let mut seen = FxHashSet::default();
    let steps = functions.iter().flat_map(|function| function.lines.values()).flat_map(|line| &line.steps);
    let is_new =
        |&&step: &&usize| focus.probe(step).kind == ProbeKind::Assignment && seen.insert(&focus.probe(step).name);
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        for &step in steps.filter(is_new).take(MOST_SUGGESTED) {
            if ui.add(Button::new(RichText::new(&focus.probe(step).name).monospace())).clicked() {
                chosen = Some(Variable::new(focus.program, focus.run.steps[step].probe));
            }
        }
    });
    chosen
}
