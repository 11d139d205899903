//! The entry points that `app` still calls. They go with it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use glam::UVec2;

use super::{Error, Gpu};
use crate::compiler::Program;
use crate::cpu::{self, Stop};
use crate::scene::{Picture, Scene};

pub struct Target(UVec2, Mutex<Picture>);

impl Target {
    pub fn size(&self) -> UVec2 {
        self.0
    }
}

impl Gpu {
    pub fn among(backends: wgpu::Backends) -> Result<Self, Error> {
        pollster::block_on(Self::open(backends))
    }

    pub fn target(&self, size: UVec2) -> Result<Target, Error> {
        Ok(Target(size, Mutex::default()))
    }

    pub fn read(&self, target: &Target) -> Result<Picture, Error> {
        Ok(std::mem::take(&mut target.1.lock().unwrap()))
    }

    pub fn draw(
        &mut self,
        program: &Arc<Program>,
        scene: &Scene,
        target: &Target,
        cancel: &AtomicBool,
    ) -> Result<Duration, Error> {
        cpu::check_loops(program, scene, cancel)?;
        self.start(program, scene);
        while !cancel.load(Ordering::Relaxed) {
            match self.poll() {
                Some(Ok(rendered)) => {
                    *target.1.lock().unwrap() = rendered.picture;
                    return Ok(rendered.time);
                }
                Some(Err(Error::EndlessLoop(report))) => return Err(Stop::EndlessLoop(report).into()),
                Some(Err(error)) => return Err(error),
                None => self.wait(),
            }
        }
        Err(Stop::Cancelled.into())
    }
}
