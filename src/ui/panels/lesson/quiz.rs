//! Questions whose choices are drawn in the viewport and explained.

use egui::{Align2, Frame, Response, Role, Sense, Ui, UiBuilder, Vec2, WidgetInfo, vec2};

use super::paragraph::Type;
use super::prose::Prose;
use crate::course::{Choice, Question};
use crate::ui::widgets::caption;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{self, GAP, Palette, RADIUS};
use crate::workspace::StepProgress;
use crate::workspace::lesson::{LessonAction, LessonPage};
use crate::{label, tr};

pub fn show(ui: &mut Ui, questions: &[Question], page: &LessonPage, progress: &StepProgress, prose: &mut Prose) {
    let language = prose.cx.language;
    for (index, question) in questions.iter().enumerate() {
        ui.add_space(GAP);
        let (number, count) = (index + 1, questions.len());
        caption(ui, &tr!(language, window.question_number, number, count));
        ui.push_id(("question", index), |ui| {
            prose.text(ui, question.prompt.get(language));
            ui.spacing_mut().item_spacing.y = 6.0;
            let solved = question.choices.iter().position(|choice| choice.correct && progress.solved.contains(&index));
            let chosen = page.chosen.get(&index).copied().or(solved);
            for (place, choice) in question.choices.iter().enumerate() {
                let response = show_choice(ui, letter_of(place), choice, chosen == Some(place), prose);
                prose.cx.send_if(response.clicked(), LessonAction::Choose { question: index, choice: place });
            }
        });
    }
}

/// The letter of a choice that is counted from 0.
pub fn letter_of(choice: usize) -> char {
    ('A'..).nth(choice).unwrap_or_default()
}

fn show_choice(ui: &mut Ui, letter: char, choice: &Choice, chosen: bool, prose: &mut Prose) -> Response {
    let (palette, language) = (Palette::of(ui), prose.cx.language);
    let label = prose.paragraph(ui, choice.label.get(language), Type::BODY);
    let name = format!("{letter}. {}", label.spoken());
    let (icon, color, verdict) = match choice.correct {
        true => (Icon::Check, palette.good, label!(language, window.right)),
        false => (Icon::Close, palette.error, label!(language, window.not_this_one)),
    };
    let scope = ui.scope_builder(UiBuilder::new().id_salt(letter).sense(Sense::click()), |ui| {
        let lit = ui.response().hovered() || ui.response().has_focus();
        let fill = if chosen { palette.tint(color) } else { palette.panel };
        let outline = if lit {
            palette.accent
        } else if chosen {
            fill
        } else {
            palette.hovered
        };
        Frame::new().fill(fill).stroke((1.0, outline)).corner_radius(RADIUS).inner_margin(vec2(10.0, 6.0)).show(
            ui,
            |ui| {
                ui.take_available_width();
                ui.horizontal_top(|ui| {
                    let centre = ui.allocate_space(vec2(20.0, 23.0)).1.center();
                    ui.painter().circle_filled(centre, 10.0, if chosen { color } else { palette.raised });
                    if chosen {
                        icon.paint(
                            ui.painter(),
                            egui::Rect::from_center_size(centre, Vec2::splat(13.0)),
                            palette.panel,
                        );
                    } else {
                        ui.painter().text(centre, Align2::CENTER_CENTER, letter, theme::bold(11.5), palette.text);
                    }
                    ui.vertical(|ui| {
                        prose.show(ui, label);
                        if chosen {
                            ui.label(theme::strong(verdict).color(color));
                            prose.text(ui, choice.explanation.get(language));
                        }
                    });
                });
            },
        );
    });
    scope.response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, chosen, &name));
    scope.response.on_hover_cursor(egui::CursorIcon::PointingHand)
}
