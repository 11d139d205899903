//! The editor and the debugger around one CPU pane, which needs neither an adapter nor a course.

use std::sync::Arc;

use egui::{ColorImage, Event, Key, Modifiers, PointerButton, Pos2, Rect, Role, Sense, Ui, vec2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node};
use glam::UVec2;
use shadebook::app::job;
use shadebook::compiler::{NoIncludes, Program, Source};
use shadebook::cpu;
use shadebook::language::Language;
use shadebook::scene::Scene;
use shadebook::store::Store;
use shadebook::ui::panels::debugger::{DebugFrame, Debugger};
use shadebook::ui::panels::editor::Editor;
use shadebook::ui::widgets::theme;

use crate::support::{Scratch, wait_until};

/// Odd, so that one pixel lies at the very centre.
pub const SIZE: UVec2 = UVec2::new(41, 31);

/// A shader with `helpers` on line 5, whose fragment function has `body` from line 7 on.
pub fn shader(helpers: &str, body: &str) -> String {
    format!(
        r#"Shader "Test" {{ Properties {{ _MainTex ("Picture", 2D) = "white" {{}} }} SubShader {{ Pass {{ CGPROGRAM
#pragma vertex vert_img
#pragma fragment frag
#include "UnityCG.cginc"
{helpers}
float4 frag(v2f_img i) : SV_Target {{
{body}
}}
ENDCG }} }} }}"#
    )
}

pub struct Parts {
    pub editor: Editor,
    pub debugger: Debugger,
    pub scene: Scene,
    pub language: Language,
    pub pane: Rect,
    store: Arc<Store>,
    drawn: Option<(Arc<Program>, Scene, Option<Arc<ColorImage>>)>,
}

impl Parts {
    fn show(&mut self, ui: &mut Ui) {
        let Self { editor, debugger, scene, language, pane, drawn, .. } = self;
        editor.update(ui.ctx(), *language);
        editor.compile(&scene.switches());
        let subject = editor.program().cloned().map(|program| {
            drawn.take_if(|(old_program, old_scene, _)| !Arc::ptr_eq(old_program, &program) || old_scene != scene);
            let (.., picture) = drawn.get_or_insert_with(|| {
                let frame = cpu::render(&program, scene);
                editor.stopped(if let Err(cpu::Stop::EndlessLoop(report)) = &frame {
                    Some(report.clone())
                } else {
                    None
                });
                let size = scene.size.as_usizevec2().to_array();
                let image = frame.ok().map(|frame| Arc::new(ColorImage::from_rgba_unmultiplied(size, &frame)));
                (program.clone(), scene.clone(), image)
            });
            DebugFrame { program, scene: scene.clone(), gpu: None, cpu: picture.clone(), seconds: 4.0 }
        });
        debugger.update(subject, *language);

        let response = ui.allocate_response(vec2(scene.size.x as f32, scene.size.y as f32) * 8.0, Sense::click());
        *pane = response.rect;
        debugger.overlay(ui, &response, *pane, true, *language);
        ui.columns_const(|[code, pixel]| {
            code.horizontal(|ui| editor.code_tools(ui, *language));
            editor.code_tab(code, *language, &debugger.line_values());
            pixel.horizontal(|ui| debugger.tools(ui, *language));
            debugger.tab(pixel, *language);
        });
    }
}

pub struct Rig {
    pub harness: Harness<'static, Option<Parts>>,
}

impl Rig {
    pub fn new(scratch: &Scratch, code: &str) -> Self {
        let builder = Harness::builder().with_size(vec2(1300.0, 800.0)).with_step_dt(0.02);
        let show = |ui: &mut Ui, parts: &mut Option<Parts>| parts.iter_mut().for_each(|parts| parts.show(ui));
        let mut harness = builder
            .with_context_setup(|ctx| theme::install(ctx, theme::SystemFonts::find()))
            .build_ui_state(show, None);
        let store = Arc::new(Store::open(scratch.path("data"), || ()));
        *harness.state_mut() = Some(Parts {
            editor: Editor::new(&harness.ctx, store.clone(), |_, _| {}),
            debugger: Debugger::new(&harness.ctx),
            scene: Scene::flat(SIZE),
            language: Language::English,
            pane: Rect::NOTHING,
            store,
            drawn: None,
        });
        let mut rig = Self { harness };
        rig.open("first", code);
        rig
    }

    pub fn parts(&mut self) -> &mut Parts {
        self.harness.state_mut().as_mut().unwrap()
    }

    pub fn open(&mut self, key: &str, code: &str) {
        self.parts().editor.open(key, Source::new("test.shader", code), Arc::new(NoIncludes));
        self.settle();
    }

    /// Runs until no job has had anything to do for a few frames.
    pub fn settle(&mut self) {
        let mut quiet = 0;
        wait_until("the jobs finish", || {
            self.harness.step();
            quiet = if job::all_answered(&self.harness.ctx) { quiet + 1 } else { 0 };
            quiet > 3
        });
    }

    pub fn until(&mut self, what: &str, holds: impl Fn(&mut Self) -> bool) {
        wait_until(what, || {
            self.settle();
            holds(self)
        });
    }

    pub fn text(&mut self) -> String {
        self.parts().editor.text().to_owned()
    }

    pub fn has_draft(&mut self, key: &str) -> bool {
        self.parts().store.draft(key).is_some()
    }

    /// Of the centre pixel, from the last good program.
    pub fn color(&mut self) -> [u8; 4] {
        let Parts { editor, scene, .. } = self.parts();
        cpu::render(editor.program().unwrap(), scene).unwrap().get_pixel(SIZE.x / 2, SIZE.y / 2).0
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    pub fn click(&mut self, label: &str) {
        self.harness.get_all_by_label(label).next().unwrap().click();
        self.settle();
    }

    pub fn click_containing(&mut self, text: &str) {
        self.harness.get_all_by_label_contains(text).next().unwrap().click();
        self.settle();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    pub fn write(&mut self, text: &str) {
        self.send(Event::Text(text.to_owned()));
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        for event in [Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)] {
            self.harness.event(event);
            self.harness.run_steps(2);
        }
        self.settle();
    }

    pub fn code(&self) -> Node<'_> {
        self.harness.get_by_role(Role::MultilineTextInput)
    }

    /// Puts the caret after the first `marker`, by keyboard.
    pub fn caret_after(&mut self, marker: &str) {
        let text = self.text();
        let before = &text[..text.find(marker).unwrap() + marker.len()];
        self.code().focus();
        self.settle();
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::Home);
        let (lines, last) =
            before.rsplit_once('\n').map_or((0, before), |(above, last)| (above.split('\n').count(), last));
        (0..lines).for_each(|_| self.harness.key_press(Key::ArrowDown));
        last.chars().for_each(|_| self.harness.key_press(Key::ArrowRight));
        self.settle();
    }
}
