//! The question that is asked when closing the window would lose something.

use egui::Context;

use crate::label;
use crate::ui::ViewContext;
use crate::ui::widgets::theme::GAP;
use crate::ui::widgets::{primary_button, sheet};
use crate::workspace::{CloseAction, Obstacle};

pub fn show(ctx: &Context, cx: &mut ViewContext) {
    let (workspace, language) = (cx.workspace, cx.language);
    let Some(obstacle) = workspace.obstacle_to_closing() else { return };
    let reason = match obstacle {
        Obstacle::UnsavedWork => label!(language, window.closing_would_lose_work),
        Obstacle::FailedWrite => {
            label!(language, window.closing_after_failed_write)
        }
        Obstacle::Animation => label!(language, window.closing_waits_for_animation),
        Obstacle::SlowDisk => label!(language, window.closing_waits_for_disk),
    };
    let stays_open = sheet(ctx, label!(language, window.before_you_close), 440.0, language, |ui| {
        ui.label(reason);
        if let Some(error) = &workspace.storage_failure {
            ui.weak(error.message(language));
        }
        ui.add_space(GAP);
        ui.horizontal(|ui| {
            let stay = primary_button(ui, label!(language, window.keep_the_window_open));
            cx.send_if(stay.clicked(), CloseAction::Stay);
            cx.send_if(ui.button(label!(language, window.close_anyway)).clicked(), CloseAction::Force);
        });
    });
    cx.send_if(!stays_open, CloseAction::Stay);
}
