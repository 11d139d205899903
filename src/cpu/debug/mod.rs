//! What the debugger shows. None of it is a second interpreter: each view runs the frame's own pipeline and machine.

pub mod absence;
pub mod hazard;
pub mod trace;
pub mod watch;
