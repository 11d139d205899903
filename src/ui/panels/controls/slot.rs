//! Texture slots: a thumbnail, the ways to load a picture, and how the picture is read.

use std::sync::{Arc, Weak};

use egui::{
    Key, Popup, PopupCloseBehavior, Response, RichText, Role, Sense, Sides, StrokeKind, TextEdit, TextureHandle,
    TextureOptions, Ui, Vec2, WidgetInfo, vec2,
};

use super::property::{label_of, tooltip_of};
use super::row;
use crate::compiler::Property;
use crate::language::Language;
use crate::scene::{Filter, Slot, Texture, Value, Wrap};
use crate::ui::ViewContext;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{GAP, Palette, RADIUS, ROW};
use crate::ui::widgets::{caption, cell, choice, color_image, icon_button, primary_button};
use crate::workspace::FileRef;
use crate::workspace::scene::{SceneAction, TextureKey, TextureOrigin, UserTexture};
use crate::{label, tr};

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

    pub fn slot(&mut self, ui: &mut Ui, property: &Property, cx: &mut ViewContext) {
        let (state, user_textures, language) = (&cx.workspace.scene, cx.workspace.textures(), cx.language);
        let default = Value::default_of(property);
        let before = [state.scene.value(&property.name), Some(&default)].into_iter().flatten().find_map(Value::as_slot);
        let before = before.expect("a texture's default is a slot").clone();
        let (mut slot, key, label) = (before.clone(), state.key_of(&property.name), label_of(property));

        let row = ui.horizontal_top(|ui| {
            let name = tr!(language, window.change, label);
            let thumbnail = self.thumbnail(ui, &slot.texture, &name, user_textures.is_loading(&key));
            self.menu(&thumbnail, &key, Some(&mut slot), cx);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing = vec2(6.0, 2.0);
                let about = describe(&slot.texture, user_textures.get(&key), ui, language);
                let (_, browse) = Sides::new().shrink_left().truncate().show(
                    ui,
                    |ui| {
                        ui.label(label).on_hover_text(tooltip_of(property));
                        ui.label(about);
                    },
                    |ui| icon_button(ui, Icon::Open, &tr!(language, window.load_a_picture_into, label)),
                );
                cx.send_if(browse.clicked(), SceneAction::ChoosePicture(Some(key.clone())));
                ui.horizontal(|ui| sampling(ui, &mut slot, language));
            });
        });
        if row.response.contains_pointer() {
            self.pointed_at = Some(key);
        }
        if slot != before {
            cx.send(SceneAction::Set(property.name.clone(), slot.into()));
        }
        ui.add_space(2.0);
    }

    /// The pictures that the lesson's button goes through.
    pub fn slideshow(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        let (state, user_textures, language) = (&cx.workspace.scene, cx.workspace.textures(), cx.language);
        let showing = state.spec.button.as_ref().map(|button| state.key_of(&button.next));
        ui.horizontal_wrapped(|ui| {
            for (index, texture) in state.slideshow.iter().enumerate() {
                let key = TextureKey::Slideshow(index);
                let number = index + 1;
                let name = tr!(language, window.change_picture, number);
                let thumbnail = self.thumbnail(ui, texture, &name, user_textures.is_loading(&key));
                if showing.as_ref() == Some(&key) {
                    ui.painter().rect_stroke(
                        thumbnail.rect,
                        RADIUS,
                        (2.0, Palette::of(ui).accent),
                        StrokeKind::Outside,
                    );
                }
                self.menu(&thumbnail, &key, None, cx);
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

    fn menu(&mut self, thumbnail: &Response, key: &TextureKey, slot: Option<&mut Slot>, cx: &mut ViewContext) {
        let language = cx.language;
        let popup =
            Popup::from_toggle_button_response(thumbnail).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        popup.gap(4.0).show(|ui| {
            ui.set_width(320.0);
            ui.horizontal(|ui| {
                if primary_button(ui, (Icon::Open.atom(), label!(language, window.choose_a_file))).clicked() {
                    cx.send(SceneAction::ChoosePicture(Some(key.clone())));
                    ui.close();
                }
                ui.weak(label!(language, window.or_drop_a_file));
            });
            if let Some(origin) = self.typed_or_sample(ui, language) {
                cx.send(SceneAction::LoadPicture(Some(key.clone()), origin));
                ui.close();
            }
            if let Some(slot) = slot {
                placement(ui, slot, language);
            }
            if cx.workspace.textures().get(key).is_some()
                && ui.button((Icon::Reset.atom(), label!(language, window.restore_picture))).clicked()
            {
                cx.send(SceneAction::RemovePicture(key.clone()));
                ui.close();
            }
        });
    }

    fn typed_or_sample(&mut self, ui: &mut Ui, language: Language) -> Option<TextureOrigin> {
        let hint = label!(language, window.or_type_a_path);
        let field = ui.add(TextEdit::singleline(&mut self.typed).hint_text(hint).desired_width(f32::INFINITY));
        let entered = field.accessible_name(label!(language, window.picture_path)).lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter));
        ui.add_space(GAP / 2.0);
        caption(ui, label!(language, window.samples));
        let sample = ui.horizontal_wrapped(|ui| {
            TextureOrigin::samples().filter(|sample| ui.button(sample.name()).clicked()).last()
        });
        sample.inner.or(entered.then(|| TextureOrigin::File(FileRef::typed(&self.typed))))
    }
}

/// The picture's name and size, and whether it had to be made smaller.
fn describe(texture: &Texture, own: Option<&UserTexture>, ui: &Ui, language: Language) -> RichText {
    let size = |size: glam::UVec2| format!("{}×{}", size.x, size.y);
    let now = size(texture.size());
    let own = own.and_then(|own| Some((own.loaded.as_ref()?, own.origin.name())));
    let text = match own.filter(|(loaded, _)| *loaded.texture == *texture) {
        Some((loaded, _)) if loaded.was_scaled() => {
            let was = size(loaded.original_size);
            RichText::new(tr!(language, window.scaled_down_from_to, was, now)).color(Palette::of(ui).warning)
        }
        Some((_, name)) => RichText::new(format!("{now} · {name}")).weak(),
        None => RichText::new(now).weak(),
    };
    text.small()
}

fn sampling(ui: &mut Ui, slot: &mut Slot, language: Language) {
    let wraps = [
        (Wrap::Repeat, label!(language, window.repeat)),
        (Wrap::Clamp, label!(language, window.clamp)),
        (Wrap::Mirror, label!(language, window.mirror)),
    ];
    slot.wrap = choice(ui, label!(language, window.wrap), slot.wrap, wraps).unwrap_or(slot.wrap);
    let filters = [
        (Filter::Point, label!(language, window.point)),
        (Filter::Bilinear, label!(language, window.bilinear)),
        (Filter::Trilinear, label!(language, window.trilinear)),
    ];
    slot.filter = choice(ui, label!(language, window.filter), slot.filter, filters).unwrap_or(slot.filter);
    // They are set in the thumbnail's menu, or by a lesson's link, which must not pass unseen.
    let Slot { tiling, offset, .. } = *slot;
    if (tiling, offset) != (glam::Vec2::ONE, glam::Vec2::ZERO) {
        let text = RichText::new(format!("×({}, {}) +({}, {})", tiling.x, tiling.y, offset.x, offset.y)).small().weak();
        ui.add(egui::Label::new(text).truncate()).on_hover_text(label!(language, window.tiling_and_offset));
    }
}

fn placement(ui: &mut Ui, slot: &mut Slot, language: Language) {
    ui.add_space(GAP / 2.0);
    caption(ui, label!(language, window.for_transform_tex));
    for (label, pair) in
        [(label!(language, window.tiling), &mut slot.tiling), (label!(language, window.offset), &mut slot.offset)]
    {
        ui.horizontal(|ui| {
            cell(ui, 56.0, |ui| ui.label(label));
            row::numbers(ui, label, AsMut::<[f32; 2]>::as_mut(pair), ["x", "y"]);
        });
    }
}
