//! GIFs and animated PNGs, encoded a frame at a time so that memory stays flat.

use std::io::{self, Write};

use image::ImageFormat;

use crate::files::{Error, Fault};
use crate::scene::Picture;

/// A stretch of time, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clip {
    pub start: f32,
    pub seconds: f32,
    pub fps: u16,
}

impl Clip {
    pub const MAX_SECONDS: f32 = 600.0;
    pub const MAX_FPS: u16 = 240;
    /// Viewers show a GIF's frame for a tenth of a second if it asks for less than a fiftieth.
    pub const MAX_GIF_FPS: u16 = 50;

    /// The clip's end is left out, since a loop shows its start there.
    pub fn frames(self) -> u32 {
        ((self.seconds * f32::from(self.fps)).round() as u32).max(1)
    }

    pub fn time_of(self, frame: u32) -> f32 {
        self.start + frame as f32 / f32::from(self.fps)
    }

    /// A GIF counts in hundredths of a second. Rounding each frame's start keeps the clip's length.
    fn gif_delay(self, frame: u32) -> u16 {
        let start = |frame: u32| (f64::from(frame) * 100.0 / f64::from(self.fps)).round();
        (start(frame + 1) - start(frame)) as u16
    }
}

/// Writes a looping GIF or PNG to `output`, by the ending of `name`.
///
/// `render` is called with the time of each of [`Clip::frames`] in turn, and gives pictures of one
/// size. An error from it cancels the export.
pub fn encode_animation<E: From<Error>>(
    name: &str,
    clip: Clip,
    output: impl Write,
    mut render: impl FnMut(f32) -> Result<Picture, E>,
) -> Result<(), E> {
    let format = format_for(name, clip).map_err(|fault| fault.in_file(name))?;
    let failed = |error: io::Error| Fault::writing(error).in_file(name);

    let first = render(clip.start)?;
    let mut encoder = Encoder::new(format, output, first.dimensions(), clip).map_err(failed)?;
    encoder.add(first, clip.gif_delay(0)).map_err(failed)?;
    for frame in 1..clip.frames() {
        encoder.add(render(clip.time_of(frame))?, clip.gif_delay(frame)).map_err(failed)?;
    }
    Ok(encoder.finish().map_err(failed)?)
}

fn format_for(name: &str, clip: Clip) -> Result<ImageFormat, Fault> {
    if !(clip.seconds > 0.0 && clip.seconds <= Clip::MAX_SECONDS && (1..=Clip::MAX_FPS).contains(&clip.fps)) {
        return Err(Fault::ClipOutOfRange);
    }
    match ImageFormat::from_path(name) {
        Ok(ImageFormat::Gif) if clip.fps > Clip::MAX_GIF_FPS => Err(Fault::TooFastForGif),
        Ok(format @ (ImageFormat::Gif | ImageFormat::Png)) => Ok(format),
        _ => Err(Fault::NotAnAnimationEnding),
    }
}

enum Encoder<W: Write> {
    Gif(gif::Encoder<W>),
    Png(png::Writer<W>),
}

impl<W: Write> Encoder<W> {
    fn new(format: ImageFormat, writer: W, (width, height): (u32, u32), clip: Clip) -> io::Result<Self> {
        if format == ImageFormat::Gif {
            let mut encoder = gif::Encoder::new(writer, width as u16, height as u16, &[]).map_err(gif_error)?;
            encoder.set_repeat(gif::Repeat::Infinite).map_err(gif_error)?;
            return Ok(Self::Gif(encoder));
        }
        let mut encoder = png::Encoder::new(writer, width, height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_animated(clip.frames(), 0)?;
        encoder.set_frame_delay(1, clip.fps)?;
        Ok(Self::Png(encoder.write_header()?))
    }

    fn add(&mut self, mut picture: Picture, gif_delay: u16) -> io::Result<()> {
        /// The gif crate recommends this balance of time and palette quality, on its scale of 1 to 30.
        const QUANTISER_SPEED: i32 = 10;
        match self {
            Self::Gif(encoder) => {
                let (width, height) = (picture.width() as u16, picture.height() as u16);
                let frame = gif::Frame::from_rgba_speed(width, height, &mut picture, QUANTISER_SPEED);
                encoder.write_frame(&gif::Frame { delay: gif_delay, ..frame }).map_err(gif_error)
            }
            Self::Png(writer) => Ok(writer.write_image_data(&picture)?),
        }
    }

    fn finish(self) -> io::Result<()> {
        match self {
            Self::Gif(encoder) => encoder.into_inner().map_err(gif_error)?.flush(),
            Self::Png(writer) => Ok(writer.finish()?),
        }
    }
}

fn gif_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
