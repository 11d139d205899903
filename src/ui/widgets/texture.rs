//! Showing the workspace's pictures.

use std::sync::Arc;

use egui::{Color32, ColorImage, Painter, Pos2, Rect, TextureHandle, TextureOptions, pos2};

use crate::scene::Picture;

/// All of a texture, in its own coordinates.
pub const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

pub fn color_image(picture: &Picture) -> ColorImage {
    ColorImage::from_rgba_unmultiplied([picture.width() as usize, picture.height() as usize], picture)
}

/// A texture for a stream of frames, which is uploaded only when the picture changes.
#[derive(Default)]
pub struct FrameTexture(Option<(Arc<Picture>, TextureHandle)>);

impl FrameTexture {
    /// Each pixel must be opaque or black, for which alpha needs no multiplying in.
    pub fn paint(&mut self, painter: &Painter, rect: Rect, picture: &Arc<Picture>, tint: Color32) {
        let image = || {
            let size = [picture.width() as usize, picture.height() as usize];
            ColorImage::new(size, bytemuck::pod_collect_to_vec(picture.as_raw()))
        };
        let load = || (picture.clone(), painter.ctx().load_texture("frame", image(), TextureOptions::NEAREST));
        let (shown, texture) = self.0.get_or_insert_with(load);
        if !Arc::ptr_eq(shown, picture) {
            // `set` would make a new texture for every frame.
            if shown.dimensions() == picture.dimensions() {
                texture.set_partial([0, 0], image(), TextureOptions::NEAREST);
            } else {
                texture.set(image(), TextureOptions::NEAREST);
            }
            *shown = picture.clone();
        }
        painter.image(texture.id(), rect, WHOLE, tint);
    }
}
