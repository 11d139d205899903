//! Texture slots: a thumbnail, the ways to load a picture, and how the picture is read.

use std::sync::{Arc, Weak};

use egui::{
    Key, Popup, PopupCloseBehavior, Response, RichText, Role, Sense, Sides, StrokeKind, TextEdit, TextureHandle,
    TextureOptions, Ui, Vec2, WidgetInfo, vec2,
};

use super::property::{label_of, tooltip_of};
use super::row;
use crate::compiler::Property;
use crate::files::samples;
use crate::language::Language;
use crate::scene::{Filter, Slot, Texture, Value, Wrap};
use crate::tr;
use crate::ui::shell::dialog::typed_path;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{GAP, Palette, RADIUS, ROW};
use crate::ui::widgets::{caption, cell, choice, color_image, icon_button, primary_button};
use crate::workspace::scene_state::{SceneState, TextureKey};
use crate::workspace::user_textures::{Origin, UserTextures};

const THUMBNAIL: f32 = 2.0 * ROW + 2.0;

#[derive(Default)]
pub struct Slots {
    thumbnails: Vec<(Weak<Texture>, TextureHandle)>,
    typed: String,
    pub pointed_at: Option<TextureKey>,
}

impl Slots {
    pub fn begin_frame(&mut self) {
        self.thumbnails.retain(|(texture, _)| texture.strong_count() > 0);
        self.pointed_at = None;
    }

    pub fn slot(
        &mut self,
        ui: &mut Ui,
        property: &Property,
        state: &mut SceneState,
        user_textures: &mut UserTextures,
        language: Language,
    ) {
        let default = Value::default_of(property);
        let before = [state.scene.value(&property.name), Some(&default)].into_iter().flatten().find_map(Value::as_slot);
        let before = before.expect("a texture's default is a slot").clone();
        let (mut slot, key, label) = (before.clone(), state.key_of(&property.name), label_of(property));

        let row = ui.horizontal_top(|ui| {
            let name = tr!(language, "Change {label}", "更换{label}");
            let thumbnail = self.thumbnail(ui, &slot.texture, &name, user_textures.is_loading(&key));
            self.menu(&thumbnail, &key, Some(&mut slot), state, user_textures, language);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing = vec2(6.0, 2.0);
                let about = describe(&slot.texture, &key, user_textures, ui, language);
                let (_, browse) = Sides::new().shrink_left().truncate().show(
                    ui,
                    |ui| {
                        ui.label(label).on_hover_text(tooltip_of(property));
                        ui.label(about);
                    },
                    |ui| {
                        icon_button(ui, Icon::Open, &tr!(language, "Load a picture into {label}", "为{label}载入图片"))
                    },
                );
                if browse.clicked() {
                    user_textures.browse(ui.ctx(), key.clone(), language);
                }
                ui.horizontal(|ui| sampling(ui, &mut slot, language));
            });
        });
        if row.response.contains_pointer() {
            self.pointed_at = Some(key);
        }
        if slot != before {
            state.set(&property.name, slot.into());
        }
        ui.add_space(2.0);
    }

    /// The pictures that the lesson's button goes through.
    pub fn slideshow(
        &mut self,
        ui: &mut Ui,
        state: &mut SceneState,
        user_textures: &mut UserTextures,
        language: Language,
    ) {
        let showing = state.staging.button.as_ref().map(|button| state.key_of(&button.next));
        ui.horizontal_wrapped(|ui| {
            for (index, texture) in state.slideshow().to_vec().iter().enumerate() {
                let key = TextureKey::Slideshow(index);
                let name = tr!(language, "Change picture {}", "更换第 {} 张图片", index + 1);
                let thumbnail = self.thumbnail(ui, texture, &name, user_textures.is_loading(&key));
                if showing.as_ref() == Some(&key) {
                    ui.painter().rect_stroke(
                        thumbnail.rect,
                        RADIUS,
                        (2.0, Palette::of(ui).accent),
                        StrokeKind::Outside,
                    );
                }
                self.menu(&thumbnail, &key, None, state, user_textures, language);
                if thumbnail.contains_pointer() {
                    self.pointed_at = Some(key);
                }
            }
        });
    }

    fn thumbnail(&mut self, ui: &mut Ui, texture: &Arc<Texture>, name: &str, loading: bool) -> Response {
        let known = self.thumbnails.iter().position(|(known, _)| known.as_ptr() == Arc::as_ptr(texture));
        let index = known.unwrap_or_else(|| {
            let handle =
                ui.ctx().load_texture("thumbnail", color_image(&texture.thumbnail(128)), TextureOptions::LINEAR);
            self.thumbnails.push((Arc::downgrade(texture), handle));
            self.thumbnails.len() - 1
        });
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(THUMBNAIL), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
        let (palette, handle) = (Palette::of(ui), &self.thumbnails[index].1);
        ui.painter().rect_filled(rect, RADIUS, palette.raised);
        egui::Image::new(handle).corner_radius(RADIUS).paint_at(ui, rect);
        let outline = if response.hovered() || response.has_focus() { palette.accent } else { palette.line };
        ui.painter().rect_stroke(rect, RADIUS, (1.0, outline), StrokeKind::Inside);
        if loading {
            ui.painter().rect_filled(rect, RADIUS, palette.panel.gamma_multiply(0.7));
            egui::Spinner::new().paint_at(ui, rect.shrink(2.0 * GAP));
        }
        response.on_hover_text(name)
    }

    fn menu(
        &mut self,
        thumbnail: &Response,
        key: &TextureKey,
        slot: Option<&mut Slot>,
        state: &mut SceneState,
        user_textures: &mut UserTextures,
        language: Language,
    ) {
        let popup =
            Popup::from_toggle_button_response(thumbnail).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        popup.gap(4.0).show(|ui| {
            ui.set_width(320.0);
            ui.horizontal(|ui| {
                if primary_button(ui, (Icon::Open.atom(), language.pick("Choose a file…", "选择文件…"))).clicked()
                {
                    user_textures.browse(ui.ctx(), key.clone(), language);
                    ui.close();
                }
                ui.weak(language.pick("or drop one on the window", "或把文件拖进窗口"));
            });
            if let Some(origin) = self.typed_or_sample(ui, language) {
                user_textures.load(ui.ctx(), key.clone(), origin);
                ui.close();
            }
            if let Some(slot) = slot {
                placement(ui, slot, language);
            }
            if user_textures.get(key).is_some()
                && ui
                    .button((Icon::Reset.atom(), language.pick("Put the original picture back", "恢复原来的图片")))
                    .clicked()
            {
                user_textures.remove(key, state);
                ui.close();
            }
        });
    }

    fn typed_or_sample(&mut self, ui: &mut Ui, language: Language) -> Option<Origin> {
        let hint = language.pick("or type its path, then Enter", "或输入路径后按回车");
        let field = ui.add(TextEdit::singleline(&mut self.typed).hint_text(hint).desired_width(f32::INFINITY));
        let entered = field.accessible_name(language.pick("Picture's path", "图片路径")).lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter));
        ui.add_space(GAP / 2.0);
        caption(ui, language.pick("Samples", "示例图片"));
        let sample = ui.horizontal_wrapped(|ui| samples::names().filter(|&name| ui.button(name).clicked()).last());
        sample.inner.map(Origin::Sample).or(entered.then(|| Origin::File(typed_path(&self.typed))))
    }
}

/// The picture's name and size, and whether it had to be made smaller.
fn describe(
    texture: &Texture,
    key: &TextureKey,
    user_textures: &UserTextures,
    ui: &Ui,
    language: Language,
) -> RichText {
    let size = |size: glam::UVec2| format!("{}×{}", size.x, size.y);
    let now = size(texture.size());
    let text = match user_textures.get(key).filter(|own| *own.loaded.texture == *texture) {
        Some(own) if own.loaded.was_scaled() => {
            let was = size(own.loaded.original_size);
            RichText::new(tr!(language, "scaled down from {was} to {now}", "已从 {was} 缩小到 {now}"))
                .color(Palette::of(ui).warning)
        }
        Some(own) => RichText::new(format!("{now} · {}", own.name)).weak(),
        None => RichText::new(now).weak(),
    };
    text.small()
}

fn sampling(ui: &mut Ui, slot: &mut Slot, language: Language) {
    let wraps = [
        (Wrap::Repeat, language.pick("Repeat", "重复")),
        (Wrap::Clamp, language.pick("Clamp", "钳制")),
        (Wrap::Mirror, language.pick("Mirror", "镜像")),
    ];
    choice(ui, language.pick("Wrap", "环绕方式"), &mut slot.wrap, wraps);
    let filters = [
        (Filter::Point, language.pick("Point", "点采样")),
        (Filter::Bilinear, language.pick("Bilinear", "双线性")),
        (Filter::Trilinear, language.pick("Trilinear", "三线性")),
    ];
    choice(ui, language.pick("Filter", "过滤方式"), &mut slot.filter, filters);
    // They are set in the thumbnail's menu, or by a lesson's link, which must not pass unseen.
    let Slot { tiling, offset, .. } = *slot;
    if (tiling, offset) != (glam::Vec2::ONE, glam::Vec2::ZERO) {
        let text = RichText::new(format!("×({}, {}) +({}, {})", tiling.x, tiling.y, offset.x, offset.y)).small().weak();
        ui.add(egui::Label::new(text).truncate()).on_hover_text(language.pick("Tiling and offset", "平铺与偏移"));
    }
}

fn placement(ui: &mut Ui, slot: &mut Slot, language: Language) {
    ui.add_space(GAP / 2.0);
    caption(ui, language.pick("For TRANSFORM_TEX", "用于 TRANSFORM_TEX"));
    for (label, pair) in
        [(language.pick("Tiling", "平铺"), &mut slot.tiling), (language.pick("Offset", "偏移"), &mut slot.offset)]
    {
        ui.horizontal(|ui| {
            cell(ui, 56.0, |ui| ui.label(label));
            row::numbers(ui, label, AsMut::<[f32; 2]>::as_mut(pair), ["x", "y"]);
        });
    }
}
