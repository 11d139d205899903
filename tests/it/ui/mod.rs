//! The editor and the debugger, worked through their panels. These need no adapter.

mod debugger;
mod editor;
mod rig;
