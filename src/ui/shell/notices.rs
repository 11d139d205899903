//! The notices, in the window's corner.

use egui::{Align2, Area, Context, Frame, Id, Label, Order, Sides, vec2};

use crate::label;
use crate::ui::ViewContext;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::icon_button;
use crate::ui::widgets::theme::{GAP, Palette};
use crate::workspace::Action;

pub fn show(ctx: &Context, cx: &mut ViewContext) {
    let (notices, language) = (cx.workspace.notices(), cx.language);
    if notices.is_empty() {
        return;
    }
    let area = Area::new(Id::unique("notice area")).order(Order::Foreground);
    area.anchor(Align2::RIGHT_BOTTOM, vec2(-2.0 * GAP, -2.0 * GAP)).show(ctx, |ui| {
        let palette = Palette::of(ui);
        for notice in notices {
            let (icon, color) =
                if notice.is_problem() { (Icon::Warning, palette.error) } else { (Icon::Check, palette.good) };
            Frame::popup(ui.style()).fill(palette.tint(color)).inner_margin(12).show(ui, |ui| {
                ui.set_width(400.0);
                let (_, dismiss) = Sides::new().shrink_left().show(
                    ui,
                    |ui| {
                        icon.show(ui, color);
                        ui.add(Label::new(&notice.text).wrap());
                    },
                    |ui| icon_button(ui, Icon::Close, label!(language, window.dismiss)),
                );
                cx.send_if(dismiss.clicked(), Action::Dismiss(notice.text.clone()));
            });
        }
    });
}
