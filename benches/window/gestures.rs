//! What the student's hands do, as egui's events.

use egui::{Context, Event, Key, Modifiers, PointerButton};

/// Multiplies the fragment shader's colour by a number, and leaves the cursor at that number's end.
pub fn add_number(code: &str) -> Vec<Event> {
    let frag = code.find(" frag(").expect("the lessons call it so");
    let (head, tail) = code.split_at(frag + code[frag..].find("return ").expect("it has a colour") + "return ".len());
    let paste = |(key, text)| chord(Modifiers::CTRL | Modifiers::COMMAND, key).into_iter().chain([Event::Paste(text)]);
    [(Key::A, format!(" * {tail}")), (Key::Home, format!("{head}0.999999"))].into_iter().flat_map(paste).collect()
}

/// To one that is new, or the driver would find the shader in its cache.
pub fn change_number() -> Vec<Event> {
    let digits = fastrand::u32(10_000..100_000).to_string();
    digits.chars().flat_map(|_| key(Key::Backspace)).chain([Event::Text(digits.clone())]).collect()
}

/// At those shares of the window's width and height.
pub fn click(ctx: &Context, place: [f32; 2]) -> [Event; 2] {
    let (pos, button, modifiers) = (ctx.content_rect().lerp_inside(place), PointerButton::Primary, Modifiers::NONE);
    [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers })
}

pub fn key(key: Key) -> [Event; 2] {
    chord(Modifiers::NONE, key)
}

fn chord(modifiers: Modifiers, key: Key) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
}
