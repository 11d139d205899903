//! `--set`, `--wrap` and `--filter`: text to a property's value, by the property's type.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::{flags, output};
use crate::compiler::{Program, Property, PropertyKind, Switches};
use crate::disk;
use crate::files::picture::Content;
use crate::files::samples;
use crate::scene::{Filter, Scene, Slot, Texture, Value, Wrap};

#[derive(Args)]
pub struct PropertyFlags {
    /// Set a property to a number, a comma list or a picture's path (repeatable)
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = PathBufValueParser::new().try_map(assignment))]
    assignments: Vec<(String, String)>,
    /// repeat, clamp or mirror, for one texture or for all (repeatable)
    #[arg(long, value_name = "[NAME=]MODE", value_parser = mode::<Wrap>)]
    wrap: Vec<(Option<String>, Wrap)>,
    /// point, bilinear or trilinear, for one texture or for all (repeatable)
    #[arg(long, value_name = "[NAME=]MODE", value_parser = mode::<Filter>)]
    filter: Vec<(Option<String>, Filter)>,
}

impl PropertyFlags {
    /// The values that are single numbers. One may turn on the keyword under which another's uniform is declared.
    pub fn switches(&self) -> Switches {
        self.assignments.iter().filter_map(|(name, text)| Some((name.clone(), flags::number(text).ok()?))).collect()
    }

    /// Each value as a path, since only the program can tell which are pictures.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.assignments.iter().map(|(_, value)| disk::path_of(value))
    }

    pub fn apply(&self, program: &Program, scene: &mut Scene) -> Result<()> {
        for (name, text) in &self.assignments {
            assign(program, scene, name, text).with_context(|| format!("--set {name}"))?;
        }
        for (name, wrap) in &self.wrap {
            edit_slots(program, scene, name.as_deref(), |slot| slot.wrap = *wrap).context("--wrap")?;
        }
        for (name, filter) in &self.filter {
            edit_slots(program, scene, name.as_deref(), |slot| slot.filter = *filter).context("--filter")?;
        }
        Ok(())
    }
}

/// The value may be a path that is not UTF-8, so it is kept as [`disk::name_of`] writes it.
fn assignment(argument: PathBuf) -> Result<(String, String), &'static str> {
    let text = disk::name_of(&argument);
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as _Radius=0.5")?;
    Ok((name.trim().into(), value.into()))
}

fn mode<T: ValueEnum>(text: &str) -> Result<(Option<String>, T), String> {
    let (name, mode) = text.split_once('=').map_or((None, text), |(name, mode)| (Some(name.into()), mode));
    let modes = T::value_variants().iter().filter_map(|mode| Some(mode.to_possible_value()?.get_name().to_owned()));
    let mode =
        T::from_str(mode, true).map_err(|_| format!("the modes are {}", modes.collect::<Vec<_>>().join(", ")))?;
    Ok((name, mode))
}

fn assign(program: &Program, scene: &mut Scene, name: &str, text: &str) -> Result<()> {
    let is_texture = |name: &&str| program.property(name).is_some_and(Property::is_texture);
    if is_texture(&name) {
        let texture = texture(text, Content::of(find(program, name)?))?;
        return edit_slots(program, scene, Some(name), |slot| slot.texture = texture.clone());
    }
    if let Some(texture) = name.strip_suffix("_ST").filter(is_texture) {
        let list = counted(text, 4..=4, "tiling and offset: four numbers")?;
        let (tiling, offset) = ([list[0], list[1]].into(), [list[2], list[3]].into());
        return edit_slots(program, scene, Some(texture), |slot| (slot.tiling, slot.offset) = (tiling, offset));
    }
    let numbers = numbers(find(program, name)?, text)?;
    for event in &mut scene.events {
        event.values.remove(name);
    }
    scene.values.insert(name.into(), Value::Numbers(numbers));
    Ok(())
}

fn find<'a>(program: &'a Program, name: &str) -> Result<&'a Property> {
    program.property(name).ok_or_else(|| {
        let names: Vec<_> = program.properties.iter().map(|property| &*property.name).collect();
        let known = if names.is_empty() { "none".into() } else { names.join(", ") };
        anyhow!("the shader has no property `{name}`. It has {known}.")
    })
}

fn numbers(property: &Property, text: &str) -> Result<Vec<f32>> {
    match &property.kind {
        PropertyKind::Choice { options, .. } => {
            match options.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
                Some(&(_, number)) => Ok(vec![number]),
                None => {
                    let names: Vec<_> = options.iter().map(|(name, _)| &**name).collect();
                    counted(text, 1..=1, &format!("a number or one of {}", names.join(", ")))
                }
            }
        }
        PropertyKind::Color { .. } => {
            let mut color = counted(text, 3..=4, "a colour: R,G,B or R,G,B,A")?;
            color.resize(4, 1.0);
            Ok(color)
        }
        PropertyKind::Vector { .. } => counted(text, 1..=4, "a vector: up to four numbers"),
        &PropertyKind::List { len } => counted(text, 1..=len, &format!("up to {len} numbers")),
        _ => counted(text, 1..=1, "one number"),
    }
}

/// Reads a list of as many numbers as `counts` allows. `expected` says so in words.
fn counted(text: &str, counts: std::ops::RangeInclusive<usize>, expected: &str) -> Result<Vec<f32>> {
    match flags::numbers(text) {
        Ok(numbers) if counts.contains(&numbers.len()) => Ok(numbers),
        _ => bail!("expected {expected}, not `{text}`"),
    }
}

/// Loads a picture by its path, or failing that a sample by its name.
fn texture(text: &str, content: Content) -> Result<Arc<Texture>> {
    let path = disk::path_of(text);
    if !path.is_file()
        && let Some(sample) = samples::get(text)
    {
        return Ok(sample);
    }
    let loaded = disk::load_picture(&path, content)?;
    if loaded.was_scaled() {
        let (from, to) = (loaded.original_size, loaded.texture.size());
        output::note(format_args!("{text}: scaled down from {}×{} to {}×{}", from.x, from.y, to.x, to.y));
    }
    Ok(loaded.texture)
}

/// Edits the named slot or all of them, in the scene and in whatever a button assigns to them.
fn edit_slots(program: &Program, scene: &mut Scene, name: Option<&str>, edit: impl Fn(&mut Slot)) -> Result<()> {
    if let Some(name) = name {
        ensure!(find(program, name)?.is_texture(), "`{name}` is not a texture");
    }
    let textures = program.properties.iter().filter(|property| property.is_texture());
    for property in textures.filter(|property| name.is_none_or(|name| name == property.name)) {
        let own = scene.values.entry(property.name.clone()).or_insert_with(|| Value::default_of(property));
        let assigned = scene.events.iter_mut().filter_map(|event| event.values.get_mut(&property.name));
        for value in assigned.chain([own]) {
            if let Value::Texture(slot) = value {
                edit(slot);
            }
        }
    }
    Ok(())
}
