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
    /// A buffer to submit with. It serves any number of submissions, provided that each is read before the next.
    pub fn buffer(device: &wgpu::Device, size: u64) -> wgpu::Buffer {
        resources::buffer(device, size, wgpu::BufferUsages::MAP_READ)
    }

    /// Submits what `encode` records, which ends by filling `buffer`.
    pub fn submit(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        buffer: &wgpu::Buffer,
        encode: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> Self {
        let mut encoder = device.create_command_encoder(&Default::default());
        encode(&mut encoder);
        let commands = encoder.finish();
        let this = Self { buffer: buffer.clone(), submitted: Instant::now(), mapped: Arc::default() };
        queue.submit([commands]);
        let mapped = this.mapped.clone();
        this.buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = mapped.set(result.map(|()| Instant::now())));
        this
    }

    pub fn is_done(&self) -> bool {
        self.mapped.get().is_some()
    }

    /// Once it is done, shows `take` the bytes and the time from submit to completion.
    pub fn read<T>(self, take: impl FnOnce(&[u8], Duration) -> Result<T, Error>) -> Result<T, Error> {
        let done = self.mapped.get().expect("the submission is done").clone().map_err(Error::device)?;
        let taken = take(&self.buffer.get_mapped_range(..).map_err(Error::device)?, done - self.submitted);
        self.buffer.unmap();
        taken
    }
}
