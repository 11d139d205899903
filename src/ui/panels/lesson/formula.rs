//! Typeset formulas. Laying one out is quick, so its room is known at once; a worker then inks it.

use std::collections::HashMap;
use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::{Color32, ColorImage, Context, Pos2, Rect, TextureHandle, TextureOptions, Ui, pos2, vec2};
use ratex_layout::{LayoutOptions, layout, to_display_list};
use ratex_render::{RenderOptions, render_to_png};
use ratex_types::color::Color;
use ratex_types::display_item::DisplayList;
use ratex_types::math_style::MathStyle;

use crate::app::job::Job;
use crate::ui::widgets::color_image;

/// In pixels, round the picture, for strokes that overhang their boxes.
const PADDING: f32 = 3.0;

/// Measured in ems.
#[derive(Clone)]
pub struct Formula(Arc<DisplayList>);

impl Formula {
    pub fn width(&self) -> f32 {
        self.0.width as f32
    }

    pub fn ascent(&self) -> f32 {
        self.0.height as f32
    }

    pub fn descent(&self) -> f32 {
        self.0.depth as f32
    }
}

/// A formula at a whole number of pixels to the em.
#[derive(Clone)]
struct Print(Formula, u32);

impl Print {
    fn key(&self) -> (usize, u32) {
        (Arc::as_ptr(&self.0.0).addr(), self.1)
    }
}

pub struct Formulas {
    laid_out: HashMap<(String, bool), Option<Formula>>,
    inked: HashMap<(usize, u32), Option<TextureHandle>>,
    wanted: Vec<Print>,
    inking: Job<Vec<Print>, Vec<Option<ColorImage>>>,
    is_inking: bool,
}

impl Formulas {
    pub fn new(ctx: &Context) -> Self {
        let inking = Job::new(ctx, "formulas", |prints: &Vec<Print>, _| prints.iter().map(ink).collect());
        Self { laid_out: HashMap::new(), inked: HashMap::new(), wanted: Vec::new(), inking, is_inking: false }
    }

    /// `None` if it is not LaTeX, which a course's lint reports.
    pub fn lay_out(&mut self, latex: &str, on_its_own_line: bool) -> Option<Formula> {
        let typeset = || {
            let style = if on_its_own_line { MathStyle::Display } else { MathStyle::Text };
            let options = LayoutOptions { style, color: Color::WHITE, ..LayoutOptions::default() };
            Some(Formula(Arc::new(to_display_list(&layout(&ratex_parser::parse(latex).ok()?, &options)))))
        };
        self.laid_out.entry((latex.to_owned(), on_its_own_line)).or_insert_with(typeset).clone()
    }

    /// `origin` is the left end of the baseline, and `em` is in points.
    pub fn paint(&mut self, ui: &Ui, formula: &Formula, origin: Pos2, em: f32, color: Color32) {
        let scale = ui.pixels_per_point();
        let print = Print(formula.clone(), (em * scale) as u32);
        match self.inked.get(&print.key()) {
            Some(Some(texture)) => {
                let corner = origin - vec2(PADDING, PADDING + formula.ascent() * print.1 as f32) / scale;
                let rect = Rect::from_min_size(corner.round_to_pixels(scale), texture.resolution_vec2() / scale);
                ui.painter().image(texture.id(), rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), color);
            }
            Some(None) => {}
            None => self.wanted.push(print),
        }
    }

    /// Call once a frame, after painting.
    pub fn update(&mut self, ctx: &Context) {
        let wanted = std::mem::take(&mut self.wanted);
        if let Some(answer) = self.inking.poll() {
            let mut images = answer.output.unwrap_or_default().into_iter();
            for print in &answer.request {
                let texture =
                    images.next().flatten().map(|image| ctx.load_texture("formula", image, TextureOptions::LINEAR));
                self.inked.insert(print.key(), texture);
            }
            self.is_inking = false;
            ctx.request_repaint();
        } else if !self.is_inking && !wanted.is_empty() {
            self.inking.start(wanted);
            self.is_inking = true;
        }
    }
}

/// In white, to be tinted with the colour of the text.
fn ink(Print(formula, pixels): &Print) -> Option<ColorImage> {
    let background_color = Color { a: 0.0, ..Color::WHITE };
    let options =
        RenderOptions { font_size: *pixels as f32, padding: PADDING, background_color, ..RenderOptions::default() };
    let png = render_to_png(&formula.0, &options).ok()?;
    Some(color_image(&image::load_from_memory(&png).ok()?.into_rgba8()))
}
