//! Typeset formulas. Laying one out is quick, so its room is known at once; a worker then draws it.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use egui::emath::GuiRounding;
use egui::{Color32, Pos2, Rect, TextureHandle, TextureOptions, Ui, vec2};

use crate::ui::ViewContext;
use crate::ui::widgets::color_image;
use crate::ui::widgets::texture::WHOLE;
use crate::workspace::lesson::{Formula, FormulaPrint, LessonAction};

/// A formula with its measures, in ems.
pub struct Measured {
    formula: Formula,
    pub width: f32,
    pub ascent: f32,
    pub descent: f32,
}

#[derive(Default)]
pub struct Formulas {
    measured: HashMap<Formula, Option<Rc<Measured>>>,
    textures: BTreeMap<FormulaPrint, TextureHandle>,
}

impl Formulas {
    /// `None` if it is not LaTeX, which a course's lint reports.
    pub fn lay_out(&mut self, latex: &str, is_on_its_own_line: bool) -> Option<Rc<Measured>> {
        let measure = |formula: &Formula| {
            let list = formula.lay_out()?;
            let [width, ascent, descent] = [list.width, list.height, list.depth].map(|ems| ems as f32);
            Some(Rc::new(Measured { formula: formula.clone(), width, ascent, descent }))
        };
        self.measured.entry(Formula { latex: latex.to_owned(), is_on_its_own_line }).or_insert_with_key(measure).clone()
    }

    /// `origin` is the left end of the baseline, and `em` is in points.
    pub fn paint(&mut self, ui: &Ui, measured: &Measured, origin: Pos2, em: f32, color: Color32, cx: &mut ViewContext) {
        let scale = ui.pixels_per_point();
        let print = FormulaPrint { formula: measured.formula.clone(), pixels_per_em: (em * scale) as u32 };
        let picture = match cx.workspace.figures.formula(&print) {
            None => return cx.send(LessonAction::ShowFormula(print)),
            Some(None) => return,
            Some(Some(picture)) => picture,
        };
        let above_baseline = FormulaPrint::PADDING + measured.ascent * print.pixels_per_em as f32;
        let corner = origin - vec2(FormulaPrint::PADDING, above_baseline) / scale;
        let load = || ui.load_texture("formula", color_image(picture), TextureOptions::LINEAR);
        let texture = self.textures.entry(print).or_insert_with(load);
        let rect = Rect::from_min_size(corner.round_to_pixels(scale), texture.resolution_vec2() / scale);
        ui.painter().image(texture.id(), rect, WHOLE, color);
    }
}
