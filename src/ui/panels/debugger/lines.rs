//! The Lines view: the code that ran, with each line's value beside it.

use std::collections::BTreeMap;

use egui::text::LayoutJob;
use egui::{
    Align, Align2, Atom, Button, Color32, Frame, Label, Layout, Rect, RichText, ScrollArea, Sense, Ui, UiBuilder, Vec2,
    vec2,
};

use crate::compiler::{FileId, ProbeId, ProbeKind};
use crate::language::Language;
use crate::ui::ViewContext;
use crate::ui::panels::editor::syntax::{CodeStyle, Lexed, indentation};
use crate::ui::widgets::theme::{self, GAP, Palette, RADIUS, SMALL};
use crate::workspace::debugger::{Cursor, DebugAction, Focus, Function, Line, value};
use crate::{label, tr};

enum Row<'a> {
    Heading(String),
    Received(usize),
    Code { file: FileId, number: usize, margin: usize, line: Option<&'a Line> },
}

#[derive(Default)]
pub struct LinesView {
    files: BTreeMap<FileId, Lexed>,
    /// The step that the view was last scrolled to.
    followed: Option<usize>,
}

impl LinesView {
    /// Fills the `ui`. Gives the probe whose value was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        focus: Focus,
        functions: &[Function],
        pictured: Option<ProbeId>,
        cx: &mut ViewContext,
    ) -> Option<ProbeId> {
        let language = cx.language;
        let rows: Vec<Row> = functions.iter().flat_map(|function| self.rows(function, focus, language)).collect();
        let has_moved = std::mem::replace(&mut self.followed, focus.step) != focus.step;
        let current = rows.iter().position(|row| focus.step.is_some_and(|step| row.steps().contains(&step)));

        let style = CodeStyle::of(ui);
        let height = style.line_height + 2.0;
        let mut clicked = None;
        Frame::new().fill(Palette::of(ui).well).corner_radius(RADIUS).inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(GAP / 2.0, 0.0);
            ui.spacing_mut().interact_size.y = height - 2.0;
            ui.spacing_mut().button_padding = vec2(GAP / 2.0, 0.0);
            ui.visuals_mut().widgets.inactive.weak_bg_fill = Palette::of(ui).line;
            let scroll = ScrollArea::vertical().id_salt("lines").auto_shrink(false).animated(false);
            scroll.show_rows(ui, height, rows.len(), |ui, in_view| {
                let first = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width() - GAP, height));
                let rect_of = |index: usize| first.translate(vec2(0.0, (index as f32 - in_view.start as f32) * height));
                if let Some(current) = current.filter(|_| has_moved) {
                    ui.scroll_to_rect(rect_of(current).expand2(vec2(0.0, height)), None);
                }
                for index in in_view.clone() {
                    let (row, rect) = (&rows[index], rect_of(index));
                    if current == Some(index) {
                        ui.painter().rect_filled(rect, 3, Palette::of(ui).accent.gamma_multiply(0.2));
                    }
                    let builder = UiBuilder::new().id_salt(index).max_rect(rect);
                    ui.scope_builder(builder.layout(Layout::right_to_left(Align::Center)), |ui| {
                        clicked = values(ui, row, focus, pictured, language).or(clicked);
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                            if self.code(ui, row, focus, &style) {
                                let step = next_run(focus, row.steps());
                                cx.send(DebugAction::Cursor(Cursor { step, ..cx.workspace.debugger.cursor }));
                            }
                        });
                    });
                }
            });
        });
        clicked
    }

    fn rows<'a>(&mut self, function: &'a Function, focus: Focus, language: Language) -> Vec<Row<'a>> {
        let Function { ref name, file, ref extent, ref received, ref lines } = *function;
        let source = focus.program.report.sources.get(file);
        let lexed = self.files.entry(file).or_default();
        if lexed.text() != &*source.text {
            *lexed = Lexed::new(source.text.clone());
        }
        let text_of = |number: usize| &lexed.text()[lexed.line(number - 1)];
        let is_code = |&number: &usize| !matches!(text_of(number).trim().as_bytes(), [] | [b'/', b'/', ..]);
        let numbers = || extent.clone().into_iter().flatten().filter(is_code);
        let margin = numbers().map(|number| indentation(text_of(number)).len()).min().unwrap_or(0);

        let heading = match file {
            FileId::MAIN => format!("{name}()"),
            _ => {
                let file = &source.name;
                tr!(language, debugger.function_in_file, name, file)
            }
        };
        let code = numbers().map(|number| Row::Code { file, number, margin, line: lines.get(&number) });
        [Row::Heading(heading)].into_iter().chain(received.iter().copied().map(Row::Received)).chain(code).collect()
    }

    /// Says whether it was clicked.
    fn code(&self, ui: &mut Ui, row: &Row, focus: Focus, style: &CodeStyle) -> bool {
        let weak = Palette::of(ui).weak;
        let mut gutter = |text: &str| {
            let (rect, _) = ui.allocate_exact_size(vec2(style.gutter_width(ui, 0) - GAP, 0.0), Sense::hover());
            style.paint(ui.painter(), rect.right_center(), Align2::RIGHT_CENTER, text, weak);
            ui.add_space(GAP / 2.0);
        };
        let job: LayoutJob = match *row {
            Row::Heading(ref heading) => {
                ui.add_space(GAP / 2.0);
                ui.add(Label::new(RichText::new(heading).font(theme::bold(SMALL)).weak()).truncate());
                return false;
            }
            Row::Received(step) => {
                gutter("→");
                let declaration = format!("{} {}", focus.probe(step).type_name, focus.probe(step).name);
                Lexed::new(declaration.as_str()).job(0..declaration.len(), style)
            }
            Row::Code { file, number, margin, line } => {
                gutter(&number.to_string());
                let range = self.files[&file].line(number - 1);
                ui.multiply_opacity(if line.is_some() { 1.0 } else { 0.45 });
                self.files[&file].job(range.start + margin..range.end, style)
            }
        };
        // Not a stop for the keyboard, which has the stepper.
        let sense = if row.steps().is_empty() { Sense::hover() } else { Sense::CLICK };
        ui.add(Label::new(job).truncate().sense(sense)).clicked()
    }
}

impl Row<'_> {
    fn steps(&self) -> &[usize] {
        match self {
            Self::Received(step) => std::slice::from_ref(step),
            Self::Code { line: Some(line), .. } => &line.steps,
            Self::Heading(_) | Self::Code { line: None, .. } => &[],
        }
    }
}

/// When a line next runs, so that clicking it again and again goes through a loop's iterations.
fn next_run(focus: Focus, line: &[usize]) -> Option<usize> {
    let steps = &focus.run.steps;
    let span = focus.probe(*line.last()?).span;
    let from = focus.step.map_or(0, |step| step + 1);
    (from..steps.len()).chain(0..from).find(|&step| focus.probe(step).span == span)
}

/// From the right. Gives the probe whose value was clicked.
fn values(ui: &mut Ui, row: &Row, focus: Focus, pictured: Option<ProbeId>, language: Language) -> Option<ProbeId> {
    let palette = Palette::of(ui);
    let mut clicked = None;
    for &index in row.steps().iter().rev().take(3) {
        let (step, probe) = (&focus.run.steps[index], focus.probe(index));
        let is_finite = step.value.iter().all(|component| component.is_finite());
        let mut text = value::brief(probe, &step.value);
        if row.steps().len() > 1 && probe.kind == ProbeKind::Assignment {
            text = format!("{} = {text}", probe.name);
        }
        let text = RichText::new(text).font(egui::FontId::monospace(SMALL)).color(if is_finite {
            palette.strong
        } else {
            palette.error
        });
        let button = match value::color(probe, &step.value) {
            Some([r, g, b]) => Button::new((swatch(Color32::from_rgb(r, g, b)), text)),
            None => Button::new(text),
        };
        let button = ui.add(button.selected(pictured == Some(step.probe)).corner_radius(4));
        let full = value::full(probe, &step.value);
        let hint = label!(language, debugger.click_to_picture_value);
        if button.accessible_name(&full).on_hover_text(format!("{full}\n{hint}")).clicked() && probe.len > 0 {
            clicked = Some(step.probe);
        }
    }
    if let Row::Code { line: Some(line), .. } = row {
        if let Some(hazard) = line.hazard {
            ui.label(RichText::new(hazard.name(language)).font(theme::bold(SMALL)).color(palette.error));
        }
        if line.iterations > 1 {
            ui.label(RichText::new(format!("×{}", line.iterations)).small().weak());
        }
    }
    clicked
}

pub fn swatch(color: Color32) -> Atom<'static> {
    Atom::paint(Vec2::splat(11.0), move |ui, args| {
        let edge = (1.0, Palette::of(ui).weak.gamma_multiply(0.6));
        ui.painter().rect(args.rect, 2, color, edge, egui::StrokeKind::Inside);
    })
}
