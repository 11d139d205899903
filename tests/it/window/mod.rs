//! The whole window, with real workers and a real GPU.

mod closing;
mod course;
mod display;
mod editor;
mod harness;
mod panes;
mod playground;
