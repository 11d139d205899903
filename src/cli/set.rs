//! `--set`, `--wrap` and `--filter`: text to a property's value, by the property's type.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::{flags, output};
use crate::compiler::{Program, Property, PropertyKind, Switches, TextureInfo};
use crate::files::picture::Content;
use crate::files::samples;
use crate::language::Language;
use crate::scene::{Filter, Scene, Slot, Texture, Value, Wrap};
use crate::{disk, tr};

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

    pub fn apply(&self, program: &Program, scene: &mut Scene, language: Language) -> Result<()> {
        let mut setter = Setter { program, scene, language };
        for (name, text) in &self.assignments {
            setter.assign(name, text).with_context(|| format!("--set {name}"))?;
        }
        for (name, wrap) in &self.wrap {
            setter.edit_slots(name.as_deref(), |slot| slot.wrap = *wrap).context("--wrap")?;
        }
        for (name, filter) in &self.filter {
            setter.edit_slots(name.as_deref(), |slot| slot.filter = *filter).context("--filter")?;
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

/// Gives a program's properties their values in a scene.
struct Setter<'a> {
    program: &'a Program,
    scene: &'a mut Scene,
    language: Language,
}

impl<'a> Setter<'a> {
    fn assign(&mut self, name: &str, text: &str) -> Result<()> {
        let is_texture = |name: &&str| self.program.property(name).is_some_and(Property::is_texture);
        if is_texture(&name) {
            let texture = self.texture(text, Content::of(self.find(name)?))?;
            return self.edit_slots(Some(name), |slot| slot.texture = texture.clone());
        }
        if let Some(texture) = name.strip_suffix(TextureInfo::ScaleOffset.suffix()).filter(is_texture) {
            let list = self.counted(text, 4..=4, tr!(self.language, cli.expected_tiling))?;
            return self.edit_slots(Some(texture), |slot| {
                slot.tiling = [list[0], list[1]].into();
                slot.offset = [list[2], list[3]].into();
            });
        }
        let numbers = self.numbers(self.find(name)?, text)?;
        for event in &mut self.scene.events {
            event.values.remove(name);
        }
        self.scene.values.insert(name.into(), Value::Numbers(numbers));
        Ok(())
    }

    fn find(&self, name: &str) -> Result<&'a Property> {
        self.program.property(name).ok_or_else(|| {
            let names: Vec<_> = self.program.properties.iter().map(|property| &*property.name).collect();
            anyhow!(match names[..] {
                [] => tr!(self.language, cli.no_properties, name),
                _ => tr!(self.language, cli.unknown_property, name, names = names.join(", ")),
            })
        })
    }

    fn numbers(&self, property: &Property, text: &str) -> Result<Vec<f32>> {
        let language = self.language;
        match &property.kind {
            PropertyKind::Choice { options, .. } => {
                if let Some(&(_, number)) = options.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
                    return Ok(vec![number]);
                }
                let names: Vec<_> = options.iter().map(|(name, _)| &**name).collect();
                self.counted(text, 1..=1, tr!(language, cli.expected_choice, names = names.join(", ")))
            }
            PropertyKind::Color { .. } => {
                let mut color = self.counted(text, 3..=4, tr!(language, cli.expected_color))?;
                color.resize(4, 1.0);
                Ok(color)
            }
            PropertyKind::Vector { .. } => self.counted(text, 1..=4, tr!(language, cli.expected_vector)),
            &PropertyKind::List { len } => self.counted(text, 1..=len, tr!(language, cli.expected_list, len)),
            _ => self.counted(text, 1..=1, tr!(language, cli.expected_number)),
        }
    }

    /// Reads a list of as many numbers as `counts` allows. `expected` says so in words.
    fn counted(&self, text: &str, counts: RangeInclusive<usize>, expected: String) -> Result<Vec<f32>> {
        match flags::numbers(text) {
            Ok(numbers) if counts.contains(&numbers.len()) => Ok(numbers),
            _ => bail!(tr!(self.language, cli.wrong_value, expected, text)),
        }
    }

    /// Loads a picture by its path, or failing that a sample by its name.
    fn texture(&self, text: &str, content: Content) -> Result<Arc<Texture>> {
        let path = disk::path_of(text);
        if !path.is_file()
            && let Some(sample) = samples::get(text)
        {
            return Ok(sample);
        }
        let loaded = disk::load_picture(&path, content)?;
        if loaded.was_scaled() {
            let [from, to] = [loaded.original_size, loaded.texture.size()].map(|size| format!("{}×{}", size.x, size.y));
            output::note(tr!(self.language, cli.scaled_down, file = text, from, to));
        }
        Ok(loaded.texture)
    }

    /// Edits the named slot or all of them, in the scene and in whatever a button assigns to them.
    fn edit_slots(&mut self, name: Option<&str>, edit: impl Fn(&mut Slot)) -> Result<()> {
        if let Some(name) = name {
            ensure!(self.find(name)?.is_texture(), tr!(self.language, cli.not_a_texture, name));
        }
        let Scene { values, events, .. } = self.scene;
        let textures = self.program.properties.iter().filter(|property| property.is_texture());
        for property in textures.filter(|property| name.is_none_or(|name| name == property.name)) {
            let own = values.entry(property.name.clone()).or_insert_with(|| Value::default_of(property));
            let assigned = events.iter_mut().filter_map(|event| event.values.get_mut(&property.name));
            for value in assigned.chain([own]) {
                if let Value::Texture(slot) = value {
                    edit(slot);
                }
            }
        }
        Ok(())
    }
}
