//! The WGSL tab: the program as the GPU is given it.

use std::sync::Arc;

use egui::{Context, Frame, Label, RichText, ScrollArea, Sides, Ui};

use super::syntax::{CodeStyle, Lexed};
use crate::app::job::{Job, Panic};
use crate::compiler::{Program, WordClass};
use crate::language::Language;
use crate::ui::shell::notices;
use crate::ui::widgets::quiet_button;
use crate::ui::widgets::theme::{Palette, RADIUS};

pub struct WgslTab {
    job: Job<Arc<Program>, Lexed>,
    wgsl: Lexed,
}

impl WgslTab {
    pub fn new(ctx: &Context) -> Self {
        let job = Job::new(ctx, "wgsl", |program: &Arc<Program>, _| Lexed::new(program.wgsl()));
        Self { job, wgsl: Lexed::default() }
    }

    pub fn poll(&mut self) -> Result<(), Panic> {
        if let Some(answer) = self.job.poll() {
            self.wgsl = answer.output?;
        }
        Ok(())
    }

    pub fn show(&mut self, ui: &mut Ui, program: Option<&Arc<Program>>, language: Language) {
        let Some(program) = program else {
            ui.weak(language.pick("There is no WGSL until the shader compiles.", "着色器编译通过后才有 WGSL。"));
            return;
        };
        if !self.job.latest().is_some_and(|asked| Arc::ptr_eq(&*asked, program)) {
            self.job.start(program.clone());
        }
        let about = language.pick(
            "What the GPU runs: your shader in WebGPU's language, with calls written out.",
            "GPU 实际运行的代码：你的着色器译成 WebGPU 的语言，函数调用已展开。",
        );
        let (_, copy) = Sides::new().shrink_left().show(
            ui,
            |ui| ui.add(Label::new(RichText::new(about).small().weak()).truncate()),
            |ui| ui.add(quiet_button(language.pick("Copy", "复制"))),
        );
        if copy.clicked() {
            ui.copy_text(self.wgsl.text().to_owned());
            notices::done(ui.ctx(), language.pick("Copied the WGSL", "已复制 WGSL"));
        }

        let style = CodeStyle { classify, ..CodeStyle::of(ui) };
        Frame::new().fill(Palette::of(ui).well).corner_radius(RADIUS).inner_margin(8).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let scroll = ScrollArea::both().id_salt("wgsl").auto_shrink(false);
            scroll.show_rows(ui, style.line_height, self.wgsl.line_count(), |ui, lines| {
                for line in lines {
                    ui.add(Label::new(self.wgsl.job(self.wgsl.line(line), &style)).extend().selectable(true));
                }
            });
        });
    }
}

fn classify(word: &str) -> Option<WordClass> {
    const KEYWORDS: &str = "break case const continue continuing default discard else false fn if let loop return \
                            struct switch true var";
    const TYPES: &str = "array bool f32 i32 sampler texture_2d u32 vec2 vec3 vec4";
    let is_among = |words: &str| words.split(' ').any(|known| known == word);
    is_among(KEYWORDS).then_some(WordClass::Keyword).or(is_among(TYPES).then_some(WordClass::Type))
}
