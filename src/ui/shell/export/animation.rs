//! The sheet that exports a GIF or an animated PNG, with progress and cancel.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use egui::{Context, ProgressBar, Ui};
use glam::UVec2;

use crate::app::job::Job;
use crate::compiler::Program;
use crate::cpu::{self, Stop};
use crate::files::{self, export, export::Clip};
use crate::language::Language;
use crate::scene::{Picture, Scene};
use crate::tr;
use crate::ui::shell::dialog::Dialog;
use crate::ui::shell::notices;
use crate::ui::widgets::slider;
use crate::ui::widgets::theme::{GAP, Palette};
use crate::ui::widgets::{cell, primary_button, segmented, sheet};

pub struct Animation {
    stem: String,
    ending: &'static str,
    clip: Clip,
    /// The frame's shape, and how many pixels its longer side is to have.
    shape: UVec2,
    long_side: u32,
    dialog: Dialog<()>,
    job: Job<(PathBuf, Clip, UVec2), Result<(), Halt>>,
    frames_drawn: Arc<AtomicU32>,
}

#[derive(Debug, thiserror::Error)]
enum Halt {
    #[error(transparent)]
    File(#[from] files::Error),
    #[error(transparent)]
    Frame(#[from] Stop),
}

impl notices::Worded for Halt {
    fn message(&self, language: Language) -> String {
        match self {
            Self::File(error) => error.message(language),
            Self::Frame(_) => {
                tr!(language, "A loop does not end in one of the frames.", "某一帧里有一个循环不会结束。")
            }
        }
    }
}

impl Animation {
    pub fn new(ctx: &Context, program: Arc<Program>, scene: Scene, seconds: f32, stem: String) -> Self {
        let frames_drawn = Arc::new(AtomicU32::new(0));
        let (counter, waker, shape) = (frames_drawn.clone(), ctx.clone(), scene.size);
        let job = Job::new(ctx, "animation", move |(path, clip, size): &(PathBuf, Clip, UVec2), cancel| {
            counter.store(0, Ordering::Relaxed);
            export::animation(path, *clip, |time| {
                let mut picture = Picture::default();
                cpu::render_into(&program, &Scene { size: *size, time, ..scene.clone() }, &mut picture, cancel)?;
                counter.fetch_add(1, Ordering::Relaxed);
                waker.request_repaint_after_secs(0.1);
                Ok(picture)
            })
        });
        let clip = Clip { start: 0.0, seconds: seconds.min(Clip::MAX_SECONDS), fps: 25 };
        Self { stem, ending: "gif", clip, shape, long_side: 480, dialog: Dialog::default(), job, frames_drawn }
    }

    fn size(&self) -> UVec2 {
        (self.shape.as_vec2() * self.long_side as f32 / self.shape.max_element() as f32)
            .round()
            .as_uvec2()
            .max(UVec2::ONE)
    }

    /// Says whether it is still open. Dropping it cancels an export, which then leaves no file.
    pub fn show(&mut self, ctx: &Context, language: Language) -> bool {
        if let Some(answer) = self.job.poll()
            && notices::unless_failed(ctx, answer.output, language).is_some()
        {
            super::announce(ctx, &answer.request.0, language);
            return false;
        }
        let shown = sheet(ctx, language.pick("Export an animation", "导出动画"), 380.0, language, |ui| {
            ui.add_enabled_ui(!self.job.is_busy(), |ui| self.form(ui, language));
            ui.add_space(GAP);
            ui.horizontal(|ui| self.buttons(ui, language));
        });
        if let Some(((), path)) = self.dialog.poll(ctx, language) {
            self.job.start((path, self.clip, self.size()));
        }
        shown.is_some()
    }

    fn form(&mut self, ui: &mut Ui, language: Language) {
        let line = |ui: &mut Ui, label: &str, control: &mut dyn FnMut(&mut Ui)| {
            ui.horizontal(|ui| {
                cell(ui, 130.0, |ui| ui.label(label));
                ui.name_inputs(label, control);
            });
        };
        line(ui, language.pick("Format", "格式"), &mut |ui| {
            segmented(ui, &mut self.ending, [("gif", "GIF"), ("png", language.pick("Animated PNG", "动态 PNG"))]);
        });
        for (label, seconds, least) in [
            (language.pick("From", "起始时间"), &mut self.clip.start, 0.0),
            (language.pick("Length", "时长"), &mut self.clip.seconds, 0.1),
        ] {
            line(ui, label, &mut |ui| {
                drop(ui.add(slider::field(seconds).speed(0.05).range(least..=Clip::MAX_SECONDS).suffix(" s")))
            });
        }
        line(ui, language.pick("Frames a second", "每秒帧数"), &mut |ui| {
            segmented(ui, &mut self.clip.fps, [(12, "12"), (25, "25"), (30, "30"), (Clip::MAX_GIF_FPS, "50")]);
        });
        line(ui, language.pick("Longer side", "长边像素"), &mut |ui| {
            segmented(ui, &mut self.long_side, [(320, "320"), (480, "480"), (720, "720"), (1280, "1280")]);
        });
    }

    fn buttons(&mut self, ui: &mut Ui, language: Language) {
        let frames = self.clip.frames();
        if self.job.is_busy() {
            if ui.button(language.pick("Cancel", "取消")).clicked() {
                self.job.cancel();
            }
            let drawn = self.frames_drawn.load(Ordering::Relaxed);
            cell(ui, 76.0, |ui| ui.weak(format!("{drawn} / {frames}")));
            ui.add(ProgressBar::new(drawn as f32 / frames as f32).desired_height(6.0).fill(Palette::of(ui).accent));
        } else {
            if primary_button(ui, language.pick("Export…", "导出…")).clicked() {
                self.dialog.save(
                    ui.ctx(),
                    (),
                    language.pick("Save the animation", "保存动画"),
                    &format!("{}.{}", self.stem, self.ending),
                );
            }
            let UVec2 { x, y } = self.size();
            ui.weak(tr!(language, "{frames} frames of {x}×{y}", "{frames} 帧，{x}×{y}"));
        }
    }
}
