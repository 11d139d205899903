//! The window: joins the `ui`, the `workspace` and a `platform` into a running program.
//!
//! ```text
//! input ─► ui ─► Action ─► workspace.update ─► Effect ─► platform ─► Action
//!          ▲                     │
//!          └────── reads ────────┘
//! ```

mod device;
mod host;
mod launch;
mod lean_painter;
mod window;

pub use device::guard_device;
pub use launch::{Launch, Options, native_options, run};
pub use window::{Platform, Window};
