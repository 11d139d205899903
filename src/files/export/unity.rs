//! The current shader as one file that Unity takes, looking as it does here.

use super::inline::{Edit, Inliner, apply};
use crate::compiler::{FileId, Includes, Origin, Program, Property};
use crate::files::Error;
use crate::scene::{Scene, Value};

/// The scene's numbers become the properties' defaults, and every include that is not Unity's own
/// is written out in its place. The rest of the text is left as the student wrote it.
pub fn for_unity(program: &Program, scene: &Scene, includes: &dyn Includes) -> Result<String, Error> {
    let shader = program.report.sources.get(FileId::MAIN);
    let mut edits = Inliner::new(includes).edits(shader).map_err(|fault| fault.in_file(&shader.name))?;
    edits.extend(program.properties.iter().filter_map(|property| new_default(property, scene)));
    Ok(apply(&shader.text, edits))
}

/// The edit that makes the property's value in the scene its default, if the two differ.
fn new_default(property: &Property, scene: &Scene) -> Option<Edit> {
    let Origin::Declared { default: span, .. } = property.origin else { return None };
    let (default, given) = (Value::default_of(property), scene.value(&property.name)?.numbers());
    let numbers: Vec<f32> = (0..default.numbers().len()).map(|at| given.get(at).copied().unwrap_or(0.0)).collect();
    if given.is_empty() || numbers == default.numbers() || !numbers.iter().all(|number| number.is_finite()) {
        return None;
    }
    // Rust prints no exponent, which ShaderLab would not read.
    let list = numbers.iter().map(f32::to_string).collect::<Vec<_>>().join(", ");
    Some((span.range(), if numbers.len() == 1 { list } else { format!("({list})") }))
}
