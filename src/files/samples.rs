//! The pictures that come with the course, each decoded for as long as it is in use.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex, Weak};

use include_dir::{Dir, include_dir};

use crate::scene::{Picture, Texture};

struct Sample {
    png: &'static [u8],
    texture: Mutex<Weak<Texture>>,
}

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/pictures");

static SAMPLES: LazyLock<BTreeMap<&str, Sample>> = LazyLock::new(|| {
    let named = FOLDER.files().filter_map(|file| Some((file.path().to_str()?.strip_suffix(".png")?, file.contents())));
    named.map(|(name, png)| (name, Sample { png, texture: Mutex::default() })).collect()
});

pub fn names() -> impl Iterator<Item = &'static str> {
    SAMPLES.keys().copied()
}

pub fn get(name: &str) -> Option<Arc<Texture>> {
    let sample = SAMPLES.get(name)?;
    let shared = || sample.texture.lock().expect("no work is done under the lock");
    let in_use = shared().upgrade();
    // Not under the lock: a thread that waits for rayon takes on other work, which may want this picture.
    let decoded = in_use.unwrap_or_else(|| Texture::new(&decode(sample.png)));
    let mut shared = shared();
    let texture = shared.upgrade().unwrap_or(decoded);
    *shared = Arc::downgrade(&texture);
    Some(texture)
}

pub fn icon() -> Picture {
    decode(include_bytes!("../../assets/icon.png"))
}

fn decode(png: &[u8]) -> Picture {
    image::load_from_memory(png).expect("our own pictures decode").into_rgba8()
}
