//! The window's own graphics device, and what happens when it fails.
//!
//! eframe cannot replace a lost device, so a new process takes over. A device that is lost straight away is taken for a
//! fault of its back end, such as Direct3D 12 under Wine, and the new process is told to use the others.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context as _, bail};
use egui::{Context, Id};
use wgpu::{Backend, Backends};

use super::Options;
use crate::platform::{Ending, Storage};

/// A device that lasts no longer than this never really worked.
const AT_ONCE: Duration = Duration::from_secs(10);

/// Turns the device's errors, on which wgpu would panic, into notices. If it is lost, saves the work and calls
/// `on_loss` with whether that worked.
pub fn guard_device(
    device: &wgpu::Device,
    ctx: &Context,
    storage: &Arc<dyn Storage>,
    on_loss: impl Fn(bool) + Send + 'static,
) {
    let (ctx, storage) = (ctx.clone(), Arc::downgrade(storage));
    device.on_uncaptured_error(Arc::new(move |error| {
        with_errors(&ctx, |errors| errors.push(format!("GPU: {error}")));
        ctx.request_repaint();
    }));
    device.set_device_lost_callback(move |_, _| {
        on_loss(storage.upgrade().is_none_or(|storage| storage.close(Ending::Interrupted, Duration::MAX)));
    });
}

pub fn take_errors(ctx: &Context) -> Vec<String> {
    with_errors(ctx, std::mem::take)
}

fn with_errors<R>(ctx: &Context, change: impl FnOnce(&mut Vec<String>) -> R) -> R {
    ctx.data_mut(|data| change(data.get_temp_mut_or_default(Id::unique("device errors"))))
}

/// The back ends that this build has and that `WGPU_BACKEND` allows.
pub fn allowed_backends() -> Backends {
    Backends::from_env().unwrap_or(Backends::PRIMARY | Backends::GL) & wgpu::Instance::enabled_backend_features()
}

/// A window whose device has been lost.
pub struct Loss {
    pub backend: Backend,
    pub allowed: Backends,
    pub lasted: Duration,
    /// How the window before it ended.
    pub last_ending: Ending,
}

impl Loss {
    /// Never returns to eframe: on a lost device its painter panics, and dropping the surface then aborts.
    pub fn hand_over(&self, is_saved: bool, options: &Options) -> ! {
        let work = if is_saved { "Your work is saved" } else { "Your latest changes could not be saved" };
        eprintln!("The graphics device was lost. {work}.");
        let outcome = self.reopen(options).inspect_err(|error| eprintln!("error: {error:#}"));
        std::process::exit(outcome.is_err().into())
    }

    /// The new window finds this one interrupted, and so holds the draft.
    fn reopen(&self, options: &Options) -> anyhow::Result<()> {
        let Some(backends) = self.backends_to_try() else {
            bail!("the graphics device keeps being lost. Updating the graphics driver may help");
        };
        eprintln!("The window is reopening.");
        let names = Backend::ALL.into_iter().filter(|&backend| backends.contains(backend.into())).map(Backend::to_str);
        let mut command = std::process::Command::new(std::env::current_exe()?);
        options.course.iter().for_each(|folder| _ = command.arg("--course").arg(folder));
        options.include_folders.iter().for_each(|folder| _ = command.arg("-I").arg(folder));
        // Later on, the student's bookmark knows better than the command line where they were.
        command.arg("--").args(options.target.iter().filter(|_| self.lasted < AT_ONCE));
        command.env("WGPU_BACKEND", Vec::from_iter(names).join(","));
        command.spawn().map(drop).context("the window could not be reopened")
    }

    /// The last back end gets one more try, unless this window was that try.
    fn backends_to_try(&self) -> Option<Backends> {
        let others = self.allowed - self.backend.into();
        match (self.lasted < AT_ONCE, others.is_empty()) {
            (false, _) => Some(self.allowed),
            (true, false) => Some(others),
            (true, true) => (self.last_ending == Ending::Clean).then_some(self.allowed),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_that_is_lost_at_once_gives_way_to_each_other_back_end_in_turn() {
        let mut allowed = Backends::DX12 | Backends::VULKAN | Backends::GL;
        let next = |backend, allowed, seconds, last_ending| {
            Loss { backend, allowed, lasted: Duration::from_secs(seconds), last_ending }.backends_to_try()
        };
        assert_eq!(next(Backend::Dx12, allowed, 60, Ending::Interrupted), Some(allowed));
        for backend in [Backend::Dx12, Backend::Vulkan] {
            allowed = next(backend, allowed, 1, Ending::Interrupted).unwrap();
        }
        assert_eq!(allowed, Backends::GL);
        assert_eq!(next(Backend::Gl, allowed, 1, Ending::Clean), Some(Backends::GL));
        assert_eq!(next(Backend::Gl, allowed, 1, Ending::Interrupted), None);
    }
}
