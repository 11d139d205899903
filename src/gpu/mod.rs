//! The wgpu renderer. Every call blocks, so the window makes them from a worker thread.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use glam::UVec2;

use crate::compiler::Program;
use crate::cpu::Stop;
use crate::scene::{Picture, Scene};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Names the driver to install.
    #[error("no GPU adapter")]
    NoAdapter,
    #[error(transparent)]
    Stopped(#[from] Stop),
    #[error("the GPU failed: {0}")]
    Device(String),
}

/// Keeps pipelines, meshes and textures for as long as their owners live.
pub struct Gpu {}

impl Gpu {
    pub fn headless() -> Result<Self, Error> {
        todo!()
    }
    pub fn new(_device: wgpu::Device, _queue: wgpu::Queue) -> Self {
        todo!()
    }
    pub fn adapter_name(&self) -> String {
        todo!()
    }
    pub fn target(&self, _size: UVec2) -> Result<Target, Error> {
        todo!()
    }

    /// Draws into a target of the scene's size, and gives the time from submit to completion.
    /// Endless loops are caught, and a heavy frame is drawn in strips that let other work through.
    pub fn draw(
        &mut self,
        _program: &Arc<Program>,
        _scene: &Scene,
        _target: &Target,
        _cancel: &AtomicBool,
    ) -> Result<Duration, Error> {
        todo!()
    }
    pub fn read(&self, _target: &Target) -> Result<Picture, Error> {
        todo!()
    }
    /// Draws and reads back.
    pub fn render(&mut self, _program: &Arc<Program>, _scene: &Scene) -> Result<Picture, Error> {
        todo!()
    }
}

/// An `Rgba8Unorm` texture with its depth buffer. Clones share them.
#[derive(Clone)]
pub struct Target {}

impl Target {
    pub fn size(&self) -> UVec2 {
        todo!()
    }
    /// Opaque, and fit for egui's `register_native_texture`.
    pub fn view(&self) -> &wgpu::TextureView {
        todo!()
    }
}
