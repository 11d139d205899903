//! The Hazards view: where a NaN or an infinity is first made, over the whole frame.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use egui::{Color32, Context, Label, RichText, ScrollArea, Sides, TextureHandle, Ui};
use glam::UVec2;

use super::query::Shot;
use super::scale::NOT_FINITE;
use super::variable::paint;
use crate::compiler::Span;
use crate::cpu::{self, HazardKind, Stop};
use crate::language::Language;
use crate::tr;
use crate::ui::panels::editor::place;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{Palette, strong};
use crate::ui::widgets::{card, remark};

pub struct Hazards {
    pub texture: TextureHandle,
    pub places: Vec<Place>,
}

/// One operation in the code, whichever call reached it.
pub struct Place {
    span: Span,
    /// What went wrong at `first`.
    kind: HazardKind,
    pub first: UVec2,
    pub pixels: usize,
}

impl Hazards {
    pub fn find(ctx: &Context, Shot { program, scene }: &Shot, cancel: &AtomicBool) -> Result<Self, Stop> {
        let field = cpu::hazards(program, scene, cancel)?;
        let mut found = BTreeMap::new();
        for (probe, index) in field.iter().zip(0..).filter_map(|(probe, index)| Some((probe?, index))) {
            let first = UVec2::new(index % field.size.x, index / field.size.x);
            found.entry(program.probe(probe).span).or_insert((first, 0)).1 += 1;
        }
        let mut places = Vec::new();
        for (span, (first, pixels)) in found {
            let trace = cpu::trace(program, scene, first)?;
            let mut hazards = trace.fragments.iter().flat_map(|fragment| &fragment.run.hazards);
            let hazard = hazards.find(|hazard| program.probe(hazard.probe).span == span);
            places.extend(hazard.map(|hazard| Place { span, kind: hazard.kind, first, pixels }));
        }
        let colors =
            field.iter().map(|probe| if probe.is_some() { NOT_FINITE } else { Color32::from_black_alpha(120) });
        Ok(Self { texture: paint(ctx, field.size, colors), places })
    }

    /// Gives the pixel that the student asked to trace.
    pub fn show(&self, ui: &mut Ui, shot: &Shot, language: Language) -> Option<UVec2> {
        let (palette, report) = (Palette::of(ui), &shot.program.report);
        let about = language.pick(
            "A hazard is arithmetic with no answer. It makes NaN (not a number) or infinity, which GPUs draw in different ways.",
            "隐患是指没有结果的运算。它会产生 NaN（非数）或无穷大，不同的 GPU 会画出不同的结果。",
        );
        let mut asked = None;
        ScrollArea::vertical().id_salt("hazards").auto_shrink(false).show(ui, |ui| {
            if self.places.is_empty() {
                let news = language.pick("No pixel of this frame meets a hazard.", "这一帧没有任何像素遇到隐患。");
                remark(ui, Icon::Check, palette.good, news);
            }
            for &Place { span, kind, first, pixels } in &self.places {
                card(ui, palette.error, |ui| {
                    let title = format!(
                        "{} · {} · {}",
                        place(report, span, language),
                        kind.name(language),
                        count(pixels, language)
                    );
                    let (_, trace) = Sides::new().shrink_left().truncate().show(
                        ui,
                        |ui| ui.label(strong(title)),
                        |ui| ui.button(language.pick("Trace it", "追踪")),
                    );
                    ui.add(Label::new(RichText::new(report.sources.text(span)).monospace()).truncate());
                    ui.label(remedy(kind, language));
                    asked = asked.or(trace.clicked().then_some(first));
                });
            }
            ui.label(RichText::new(about).small().weak());
        });
        asked
    }
}

pub fn count(pixels: usize, language: Language) -> String {
    tr!(language, "{pixels} {}", "{pixels} {}", language.pick(if pixels == 1 { "pixel" } else { "pixels" }, "个像素"))
}

fn remedy(kind: HazardKind, language: Language) -> &'static str {
    match kind {
        HazardKind::ZeroOverZero | HazardKind::DivisionByZero => language.pick(
            "The divisor is 0 here. Keep it above zero, as in max(x, 0.0001).",
            "这里的除数是 0。让它保持大于零，例如 max(x, 0.0001)。",
        ),
        HazardKind::NormalizeZero => language.pick(
            "A vector of length 0 has no direction. Divide by max(length(v), 0.0001) instead.",
            "长度为 0 的向量没有方向。可改为除以 max(length(v), 0.0001)。",
        ),
        HazardKind::RootOfNegative | HazardKind::PowerOfNegative => language.pick(
            "The number is negative here. Pass max(x, 0) or abs(x).",
            "这里的数是负的。请改为传入 max(x, 0) 或 abs(x)。",
        ),
        HazardKind::Logarithm => language.pick(
            "A logarithm needs a number above 0. Pass max(x, 0.0001).",
            "对数要求参数大于 0。请改为传入 max(x, 0.0001)。",
        ),
        HazardKind::Angle => language.pick(
            "asin and acos need −1 to 1, so clamp first. atan2 needs a point other than (0, 0).",
            "asin 和 acos 要求参数在 −1 到 1 之间，请先 clamp；atan2 的参数不能是 (0, 0)。",
        ),
        HazardKind::Overflow => language.pick(
            "The result is too large for a float. Limit what goes into it.",
            "结果超出了 float 的范围。请限制输入的大小。",
        ),
    }
}
