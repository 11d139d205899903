//! Where the pictures go. Each of a frame's pixels covers exactly one of the screen's.

use egui::emath::GuiRounding;
use egui::{Rect, Vec2, vec2};
use glam::UVec2;

use crate::scene::Scene;
use crate::ui::widgets::theme::GAP;

/// The room above a picture for its name and frame time.
pub const CAPTION: f32 = 22.0;

pub struct Layout {
    pub pixels: UVec2,
    /// The same place twice, if one picture was asked for.
    pub pictures: [Rect; 2],
}

impl Layout {
    /// Two pictures go side by side or one above the other, whichever leaves them larger. With no
    /// `aspect` a picture takes all its room, but is never so narrow as to cut off a framed mesh.
    /// Gives `None` where there is no room for a single pixel.
    pub fn new(room: Rect, two: bool, aspect: Option<f32>, pixels_per_point: f32) -> Option<Self> {
        let margin = vec2(1.5 * GAP, 1.5 * GAP + CAPTION);
        let fit = |grid: Vec2| {
            let cell = (room.size() + Vec2::splat(1.5 * GAP)) / grid - margin;
            let cell = (cell * pixels_per_point).min(Vec2::splat(Scene::MAX_SIDE as f32));
            let aspect = aspect.unwrap_or((cell.x / cell.y).max(1.0));
            let height = cell.y.min(cell.x / aspect);
            (cell.min_elem() >= 1.0).then(|| (grid, vec2(odd(height * aspect), odd(height))))
        };
        let grids: &[Vec2] = if two { &[vec2(1.0, 2.0), vec2(2.0, 1.0)] } else { &[Vec2::ONE] };
        let (grid, pixels) = grids.iter().filter_map(|&grid| fit(grid)).max_by(|a, b| a.1.y.total_cmp(&b.1.y))?;

        let size = pixels / pixels_per_point;
        let step = (size + margin) * (grid - Vec2::ONE);
        let first = room.center() + vec2(0.0, CAPTION / 2.0) - (size + step) / 2.0;
        Some(Self {
            pixels: UVec2::new(pixels.x as u32, pixels.y as u32),
            pictures: [first, first + step].map(|min| Rect::from_min_size(min.round_to_pixels(pixels_per_point), size)),
        })
    }
}

/// Only a frame with odd sides has a pixel at its very centre, where a lesson's 0/0 is to be found.
fn odd(pixels: f32) -> f32 {
    ((pixels as u32).saturating_sub(1) | 1) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_stay_inside_their_room_and_apart() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let room = Rect::from_min_size(egui::pos2(13.3, 7.7), vec2(random.f32(), random.f32()) * 2000.0);
            let aspect = random.bool().then(|| 4096_f32.powf(2.0 * random.f32() - 1.0));
            let scale = [1.0, 1.5, 2.0][random.usize(..3)];
            let Some(Layout { pixels, pictures: [a, b] }) = Layout::new(room, true, aspect, scale) else { continue };
            assert_eq!(pixels % 2, UVec2::ONE);
            assert!((a.width() * scale - pixels.x as f32).abs() < 0.01);
            assert!(room.expand(1.0).contains_rect(a.union(b)) && !a.intersects(b), "{room:?} {a:?} {b:?}");
        }
    }

    #[test]
    fn no_room_gives_no_layout() {
        for size in [Vec2::ZERO, vec2(500.0, CAPTION), vec2(-40.0, 300.0)] {
            assert!(Layout::new(Rect::from_min_size(egui::Pos2::ZERO, size), true, None, 1.0).is_none());
        }
    }
}
