//! The stages of the graphics pipeline.
//!
//! | file | job |
//! |---|---|
//! | `frame` | hands tiles to threads, each of which takes its tile through every pass |
//! | `draw` | makes one pass ready, by running the next three stages over its whole mesh |
//! | `vertex` | runs the vertex shader |
//! | `clip` | clips triangles, and projects them to the screen |
//! | `bin` | culls them, and sorts them by the tiles that they reach |
//! | `raster` | finds the pixels that a triangle covers, and interpolates across it |
//! | `fragment` | gathers those pixels into batches, and runs the fragment shader |
//! | `merge` | applies `discard`, the late tests of `depth`, and `blend` |
//! | `tile`, `rect` | a thread's colour and depth buffers, and rectangles of pixels |
//!
//! Pixels come in 2×2 *quads*, which derivatives need. Four quads make a 4×4 *block*, which is one SIMD value, and 32×8
//! blocks make a *tile*.

pub mod bin;
mod blend;
pub mod clip;
mod depth;
pub mod draw;
pub mod fragment;
pub mod frame;
pub mod merge;
pub mod raster;
pub mod rect;
pub mod tile;
pub mod vertex;
