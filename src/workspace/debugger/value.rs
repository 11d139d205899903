//! Traced values as text and as colours.

use crate::compiler::{Probe, ProbeKind, Stage};

/// A sample's values are u, v and the mip level, and then the colour.
const SAMPLE_COLOR: usize = 3;

/// With about so many decimals: more for a small number, fewer for a large one, none for a whole one.
pub fn number(value: f64, decimals: usize) -> String {
    match value.abs() {
        f64::INFINITY => if value < 0.0 { "-∞" } else { "∞" }.to_owned(),
        size if size < 1e7 && value.fract() == 0.0 => (value as i64).to_string(),
        1e-3..1e-2 => format!("{value:.*}", decimals.max(4)),
        1e-2..1e-1 => format!("{value:.*}", decimals.max(3)),
        1e-1..1e2 => format!("{value:.decimals$}"),
        1e2..1e5 => format!("{value:.*}", decimals - 1),
        _ => format!("{value:.*e}", decimals - 1),
    }
}

/// A number that is round in decimal, which a `float` prints without its binary remainder.
pub fn round_number(value: f64) -> String {
    if (1e-4..1e6).contains(&value.abs()) { (value as f32).to_string() } else { number(value, 2) }
}

/// The components of a probe's value that the student's code sees.
pub fn visible(probe: &Probe) -> std::ops::Range<usize> {
    if probe.kind == ProbeKind::Sample { SAMPLE_COLOR..probe.len } else { 0..probe.len }
}

fn components<'a>(probe: &'a Probe, value: &'a [f64], decimals: usize) -> impl Iterator<Item = String> {
    value[visible(probe)].iter().map(move |&component| match probe.type_name.as_str() {
        name if name.starts_with("bool") => (component != 0.0).to_string(),
        name if name.starts_with("int") || name.starts_with("uint") => component.to_string(),
        _ => number(component, decimals),
    })
}

/// To go beside a line of code.
pub fn brief(probe: &Probe, value: &[f64]) -> String {
    let len = visible(probe).len();
    let shown: Vec<_> = components(probe, value, if len > 2 { 2 } else { 3 }).take(4).collect();
    match len {
        0 => probe.name.clone(),
        1..=4 => shown.join(", "),
        _ => shown.join(", ") + ", …",
    }
}

/// With its type and name, and every digit that a `float` holds.
pub fn full(probe: &Probe, value: &[f64]) -> String {
    let shown: Vec<_> = components(probe, value, 6).take(64).collect();
    format!("{} {} = {}", probe.type_name, probe.name, shown.join(", "))
}

pub fn component_name(probe: &Probe, component: usize) -> String {
    let index = component - visible(probe).start;
    match visible(probe).len() {
        ..=4 => (if is_color(probe) { "rgba" } else { "xyzw" })[index..=index].to_owned(),
        _ => format!("[{index}]"),
    }
}

/// Cg has no colour type, so this goes by how shaders are usually written.
fn is_color(probe: &Probe) -> bool {
    let is_output = probe.kind == ProbeKind::Return && probe.stage == Stage::Fragment && probe.calls.len() == 1;
    let is_named_so = probe.type_name.starts_with("fixed") || probe.name.to_lowercase().contains("col");
    matches!(visible(probe).len(), 3 | 4) && (is_output || is_named_so || probe.kind == ProbeKind::Sample)
}

/// Red, green and blue, if the value is a colour.
pub fn color(probe: &Probe, value: &[f64]) -> Option<[u8; 3]> {
    let channel = |index: usize| (value[visible(probe).start + index] * 255.0).round() as u8;
    is_color(probe).then(|| [0, 1, 2].map(channel))
}
