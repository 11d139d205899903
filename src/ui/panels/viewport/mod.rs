//! The two panes: side by side, split, or as their difference.

mod layout;
mod legend;
mod orbit;
mod panes;
mod toolbar;

use std::sync::Arc;

use egui::{Align2, Color32, Rect, Ui, UiBuilder, vec2};

use layout::Layout;
pub use panes::has_focus;
pub use toolbar::toolbar;

use super::controls::is_lit;
use super::debugger::Overlay;
use crate::label;
use crate::scene::Picture;
use crate::ui::ViewContext;
use crate::ui::widgets::texture::FrameTexture;
use crate::workspace::viewport::{Against, Mode, ViewAction};

#[derive(Default)]
pub struct Panes {
    textures: [FrameTexture; 2],
    overlay: Overlay,
}

/// A picture's place on the screen, and its name.
type Surface = (Rect, &'static str);

impl Panes {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        let (workspace, viewport, language) = (cx.workspace, &cx.workspace.viewport, cx.language);
        let room = ui.available_rect_before_wrap();
        let layout = Layout::new(room, viewport.mode != Mode::Split, workspace.aspect(), ui.pixels_per_point());
        let size = layout.as_ref().map(|layout| layout.pixels);
        cx.send_if(size != viewport.size, ViewAction::Resize(size));
        let Some(Layout { pictures, .. }) = layout else { return };

        let (names, renderers) = match viewport.against {
            Against::Reference => (["GPU", label!(language, window.cpu_reference)], ["GPU", "CPU"]),
            Against::Target => {
                ([label!(language, window.your_shader), label!(language, window.target)], ["CPU", "CPU"])
            }
        };
        let surfaces = match viewport.mode {
            Mode::SideBySide => self.side_by_side(ui, pictures, names, cx),
            Mode::Split => self.split(ui, pictures[0], names, cx),
            Mode::Difference => self.difference(ui, pictures, cx),
        };

        // A variable's picture covers the CPU's pane, so that the shader's own stays in view.
        let covered = if viewport.against == Against::Reference { surfaces.len() - 1 } else { 0 };
        for (index, &(rect, name)) in surfaces.iter().enumerate() {
            let pane = panes::surface(ui, index, rect, name);
            orbit::follow_pointer(ui, &pane, cx);
            // The target is another program's picture, of which the debugger knows nothing.
            if index == 0 || viewport.against == Against::Reference {
                self.overlay.show(ui, &pane, index == covered, cx);
            }
        }
        if viewport.mode == Mode::Split {
            panes::divider(ui, pictures[0], cx);
        }
        if workspace.program().is_some_and(|program| is_lit(program)) {
            orbit::light_dial(ui, pictures[0], cx);
        }
        for (side, (pane, who)) in viewport.panes().iter().zip(renderers).enumerate() {
            let room = match surfaces.get(side) {
                Some(&(rect, _)) => rect,
                None => pictures[0].with_min_y(pictures[0].top() + 32.0),
            };
            panes::status(ui, room, pane, who, cx);
        }
    }

    /// Shows the part of a picture that lies in `clip`, or black until there is one.
    fn paint(&mut self, ui: &Ui, side: usize, [rect, clip]: [Rect; 2], picture: Option<&Arc<Picture>>, tint: Color32) {
        match picture {
            Some(picture) => self.textures[side].paint(&ui.painter_at(clip), rect, picture, tint),
            None => _ = ui.painter().rect_filled(clip, 0, Color32::BLACK),
        }
    }

    fn side_by_side(
        &mut self,
        ui: &Ui,
        pictures: [Rect; 2],
        names: [&'static str; 2],
        cx: &ViewContext,
    ) -> Vec<Surface> {
        for (side, pane) in cx.workspace.viewport.panes().iter().enumerate() {
            self.paint(ui, side, [pictures[side]; 2], pane.frame.as_ref().map(|frame| &frame.picture), Color32::WHITE);
            panes::caption(ui, pictures[side], Align2::LEFT_TOP, names[side], pane.frame_time);
        }
        pictures.into_iter().zip(names).collect()
    }

    /// Both halves are of one moment unless a pane is behind, or the seam would show a difference that is not there.
    fn split(&mut self, ui: &Ui, rect: Rect, names: [&str; 2], cx: &ViewContext) -> Vec<Surface> {
        let viewport = &cx.workspace.viewport;
        let (left, right) = rect.split_left_right_at_fraction(viewport.split);
        let pair = viewport.compared();
        for (side, (half, corner)) in [(left, Align2::LEFT_TOP), (right, Align2::RIGHT_TOP)].into_iter().enumerate() {
            let pane = &viewport.panes()[side];
            let frame = pair.map(|compared| &compared.pair[side]).or(pane.frame.as_ref());
            self.paint(ui, side, [rect, half], frame.map(|frame| &frame.picture), Color32::WHITE);
            panes::caption(ui, rect, corner, names[side], pane.frame_time);
        }
        vec![(rect, label!(cx.language, window.split_picture))]
    }

    /// A difference that is no longer current is dimmed until the next one comes.
    fn difference(&mut self, ui: &mut Ui, [rect, beside]: [Rect; 2], cx: &mut ViewContext) -> Vec<Surface> {
        let (viewport, language) = (&cx.workspace.viewport, cx.language);
        let name = label!(language, window.amplified_difference);
        let difference = viewport.last_compared().and_then(|compared| compared.difference.as_ref());
        let tint = if viewport.compared().is_some() { Color32::WHITE } else { Color32::from_gray(110) };
        self.paint(ui, 0, [rect; 2], difference, tint);
        panes::caption(ui, rect, Align2::LEFT_TOP, name, None);

        let corner = beside.min + vec2(4.0, -layout::CAPTION + 2.0);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(Rect::from_min_max(corner, ui.max_rect().max)));
        let comparison = viewport.compared().map(|compared| &compared.comparison);
        cx.send_if(legend::show(&mut ui, comparison, viewport.against, language), ViewAction::InspectWorstPixel);
        vec![(rect, name)]
    }
}
