//! A submission, and the bytes that it leaves for the processor to read.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

use super::{Error, resources};

pub struct Readback {
    buffer: wgpu::Buffer,
    submitted: Instant,
    /// When the buffer was mapped, which follows all the work that was submitted with it.
    mapped: Arc<OnceLock<Result<Instant, wgpu::BufferAsyncError>>>,
}

impl Readback {
    /// Submits what `encode` records, which ends by filling a buffer of `size` bytes.
    pub fn submit(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        size: u64,
        encode: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Self {
        let buffer = resources::buffer(device, size, wgpu::BufferUsages::MAP_READ);
        let mut encoder = device.create_command_encoder(&Default::default());
        encode(&mut encoder, &buffer);
        let commands = encoder.finish();
        let this = Self { buffer, submitted: Instant::now(), mapped: Arc::default() };
        queue.submit([commands]);
        let mapped = this.mapped.clone();
        this.buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = mapped.set(result.map(|()| Instant::now())));
        this
    }

    pub fn is_done(&self) -> bool {
        self.mapped.get().is_some()
    }

    /// Once it is done: the bytes, and the time from submit to completion.
    pub fn read(&self) -> Result<(wgpu::BufferView, Duration), Error> {
        let done = self.mapped.get().expect("the submission is done").clone().map_err(Error::device)?;
        Ok((self.buffer.get_mapped_range(..).map_err(Error::device)?, done - self.submitted))
    }
}
