//! File formats, as bytes in and bytes out. [`crate::disk`] joins them to paths.
//!
//! A function that can fail takes the file's name, to put in its [`Error`].

mod error;
pub mod export;
pub mod obj;
pub mod picture;
pub mod samples;
pub mod text;

pub use error::{Error, Fault};
