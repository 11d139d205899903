//! The window's state.

pub mod action;
pub mod clock;
pub mod library;
pub mod progress;
pub mod route;
pub mod scene_state;
pub mod spherical_angles;
pub mod user_textures;
