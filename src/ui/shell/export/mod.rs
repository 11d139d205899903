//! Taking work out: the frame, the comparison sheet, an animation, or the shader for Unity.

mod animation;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Context, Ui};
use image::buffer::ConvertBuffer;

use animation::Animation;

use crate::app::job::Job;
use crate::app::workspace::Workspace;
use crate::files::{self, export, text};
use crate::language::Language;
use crate::tr;
use crate::ui::shell::dialog::Dialog;
use crate::ui::shell::notices;
use crate::workspace::action::Action;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Product {
    Clipboard,
    Frame,
    Sheet,
    Animation,
    Shader,
}

/// Holds what was on show when the export was asked for, however long the dialog stays open.
type Writer = Arc<dyn Fn(&Path) -> Result<(), files::Error> + Send + Sync>;

pub struct Exporter {
    dialog: Dialog<Writer>,
    saving: Job<(Writer, PathBuf), Result<(), files::Error>>,
    animation: Option<Animation>,
}

pub fn menu(ui: &mut Ui, actions: &mut Vec<Action>, language: Language) {
    for (product, label) in [
        (Product::Clipboard, language.pick("Copy the frame", "复制当前帧")),
        (Product::Frame, language.pick("Save the frame…", "保存当前帧…")),
        (Product::Sheet, language.pick("Save both panes and their difference…", "保存两个画面及其差异…")),
        (Product::Animation, language.pick("Export an animation…", "导出动画…")),
        (Product::Shader, language.pick("Save the shader for Unity…", "保存为 Unity 着色器…")),
    ] {
        if ui.button(label).clicked() {
            actions.push(Action::Export(product));
            ui.close();
        }
    }
}

impl Exporter {
    pub fn new(ctx: &Context) -> Self {
        let saving = Job::new(ctx, "export", |(write, path): &(Writer, PathBuf), _| write(path));
        Self { dialog: Dialog::default(), saving, animation: None }
    }

    pub fn begin(&mut self, ctx: &Context, product: Product, workspace: &Workspace, language: Language) {
        if product == Product::Shader && workspace.editor.is_stale() {
            let refusal = language.pick(
                "Mend the code first: Unity would not take it as it is.",
                "请先修正代码：Unity 无法使用现在的版本。",
            );
            notices::problem(ctx, refusal);
        } else if self.try_begin(ctx, product, workspace, language).is_none() {
            notices::problem(ctx, language.pick("There is no picture to export yet.", "还没有可导出的画面。"));
        }
    }

    fn try_begin(&mut self, ctx: &Context, product: Product, workspace: &Workspace, language: Language) -> Option<()> {
        let frame = workspace.viewport.frame()?.clone();
        let name = workspace.editor.source().name;
        let stem = Path::new(&*name).file_stem().unwrap_or_default().display();
        let mut ask = |ending: &str, write: Writer| {
            self.dialog.save(ctx, write, language.pick("Save", "保存"), &format!("{stem}{ending}"))
        };
        match product {
            Product::Clipboard => {
                ctx.copy_image((*frame.image).clone());
                notices::done(ctx, language.pick("Copied the frame", "已复制当前帧"));
            }
            Product::Frame => ask(".png", Arc::new(move |path| export::png(path, &frame.picture().convert()))),
            Product::Sheet => {
                let [a, b] = workspace.viewport.compared()?.pair.clone();
                let sheet = move || export::sheet(&a.picture().convert(), &b.picture().convert());
                ask("-sheet.png", Arc::new(move |path| export::png(path, &sheet())));
            }
            Product::Shader => {
                let (program, scene, includes) =
                    (workspace.editor.program()?.clone(), workspace.state.scene.clone(), workspace.editor.includes());
                ask(
                    ".shader",
                    Arc::new(move |path| text::save(path, &export::for_unity(&program, &scene, &*includes)?)),
                );
            }
            Product::Animation => {
                self.animation = Some(Animation::new(
                    ctx,
                    frame.shot.program,
                    frame.shot.scene,
                    workspace.state.clock.end(),
                    stem.to_string(),
                ));
            }
        }
        Some(())
    }

    pub fn update(&mut self, ctx: &Context, language: Language) {
        if let Some(request) = self.dialog.poll(ctx, language) {
            self.saving.follow_with(request);
        }
        if let Some(answer) = self.saving.poll()
            && notices::unless_failed(ctx, answer.output, language).is_some()
        {
            announce(ctx, &answer.request.1, language);
        }
        self.animation.take_if(|animation| !animation.show(ctx, language));
    }
}

fn announce(ctx: &Context, path: &Path, language: Language) {
    notices::done(ctx, tr!(language, "Saved {}", "已保存 {}", path.display()));
}
