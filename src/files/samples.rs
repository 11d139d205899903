//! The pictures that come with the course, each decoded when it is first asked for.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, OnceLock};

use include_dir::{Dir, include_dir};

use crate::scene::{Picture, Texture};

struct Sample {
    png: &'static [u8],
    texture: OnceLock<Arc<Texture>>,
}

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/pictures");

static SAMPLES: LazyLock<BTreeMap<&str, Sample>> = LazyLock::new(|| {
    let named = FOLDER.files().filter_map(|file| Some((file.path().to_str()?.strip_suffix(".png")?, file.contents())));
    named.map(|(name, png)| (name, Sample { png, texture: OnceLock::new() })).collect()
});

pub fn names() -> impl Iterator<Item = &'static str> {
    SAMPLES.keys().copied()
}

pub fn get(name: &str) -> Option<Arc<Texture>> {
    let sample = SAMPLES.get(name)?;
    Some(sample.texture.get_or_init(|| Texture::new(&decode(sample.png))).clone())
}

pub fn icon() -> Picture {
    decode(include_bytes!("../../assets/icon.png"))
}

fn decode(png: &[u8]) -> Picture {
    image::load_from_memory(png).expect("our own pictures decode").into_rgba8()
}
