//! The window.

pub mod job;
mod launch;
mod lean_painter;
mod window;
pub(crate) mod workspace;

pub use crate::ui::panels::viewport::{RenderRequest, RenderedFrame, Renderer};
pub use launch::{Launch, Options, guard_device, native_options, open, run};
pub use window::Window;
