//! Choosing an adapter, and opening a device on it.

use std::sync::{Mutex, PoisonError};

use wgpu::{AdapterInfo, Backends, DeviceType};

use super::{Error, Gpu};

/// Making two instances at once has crashed NVIDIA's Vulkan driver. A window has made its own before any of these.
fn instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _lock = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    wgpu::Instance::new(descriptor)
}

/// The adapters of all the instance's back ends, fastest first.
async fn adapters(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
    let mut adapters = instance.enumerate_adapters(Backends::all()).await;
    adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        // OpenGL does not say what kind a card is.
        DeviceType::Other => 2,
        DeviceType::VirtualGpu => 3,
        DeviceType::Cpu => 4,
    });
    adapters
}

/// Whether an adapter runs on the processor.
pub fn is_software(adapter: &AdapterInfo) -> bool {
    adapter.device_type == DeviceType::Cpu
}

/// Which adapters a [`Gpu`] was chosen from.
#[derive(Clone)]
pub(super) struct Origin {
    backends: Backends,
    /// Those that opened, but failed before they had finished a frame.
    broken: Vec<AdapterInfo>,
}

impl Origin {
    async fn open(self) -> Result<Gpu, Error> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        descriptor.backends &= self.backends;
        let mut adapters = adapters(&instance(descriptor)).await;
        // The sort is stable, so broken adapters go last, and the most recently broken last of all.
        adapters.sort_by_key(|adapter| self.broken.iter().rposition(|broken| *broken == adapter.get_info()));

        let mut first_error = None;
        for adapter in adapters {
            let descriptor = wgpu::DeviceDescriptor {
                required_limits: adapter.limits(),
                memory_hints: wgpu::MemoryHints::MemoryUsage,
                ..Default::default()
            };
            match adapter.request_device(&descriptor).await {
                Ok((device, queue)) => return Ok(Gpu::new(device, queue, self)),
                Err(error) => _ = first_error.get_or_insert(Error::device(error)),
            }
        }
        Err(first_error.unwrap_or(Error::NoAdapter))
    }
}

impl Gpu {
    /// Opens the fastest adapter of those back ends that gives a device.
    ///
    /// The device is the renderer's own, so that no shader can queue ahead of a window's drawing or lose its device.
    /// The instance is its own too, since lavapipe draws for an instance's devices in turn.
    pub async fn open(backends: Backends) -> Result<Self, Error> {
        Origin { backends, broken: Vec::new() }.open().await
    }

    /// A new device, after [`Error::Device`]. If this one never finished a frame, other adapters are preferred.
    pub fn reopen(&self) -> impl Future<Output = Result<Self, Error>> + use<> {
        let mut origin = self.origin.clone();
        origin.broken.extend((!self.has_drawn).then(|| self.device.adapter_info()));
        origin.open()
    }

    /// Whether [`Gpu::reopen`] chose this adapter only because no untried one was left.
    pub(super) fn has_failed_before(&self) -> bool {
        self.origin.broken.contains(&self.device.adapter_info())
    }
}
