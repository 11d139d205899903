//! Loads a course: joins each lesson's manifest, Markdown, shaders and pictures.

mod files;
pub mod manifest;
mod markdown;
mod outline;

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::files::CourseFiles;
use self::manifest::FILE_NAME;
use self::markdown::Context;
use self::outline::{Document, Outline, Page, Section};
use crate::compiler::{self, Source, Switches};
use crate::course::error::problem;
use crate::course::scene_spec::{Panel, PictureSource};
use crate::course::{
    Block, Button, Choice, Course, Error, Exercise, Lesson, Localized, Mistake, Question, SceneSpec, Step, Text,
};
use crate::disk::{DiskIncludes, name_of};
use crate::files::picture::Content;
use crate::language::Language;

const MAX_LESSONS: usize = 200;

pub fn load(mut files: CourseFiles, folder: &Path) -> Result<Course, Error> {
    let is_lesson = |folder: &Path| {
        files.has(&folder.join(FILE_NAME))
            || Language::ALL.iter().any(|&language| files.has(&markdown_path(folder, language)))
    };
    let mut folders = if is_lesson(folder) { vec![folder.into()] } else { files.subfolders(folder)? };
    folders.retain(|folder| is_lesson(folder));
    folders.sort();
    if !(1..=MAX_LESSONS).contains(&folders.len()) {
        let found = folders.len();
        return Err(problem!(name_of(folder), course.lesson_count, limit = MAX_LESSONS, found));
    }

    let mut lessons = BTreeMap::<u32, Lesson>::new();
    for folder in &folders {
        let (number, lesson) = lesson(&mut files, folder)?;
        if let Some(twin) = lessons.insert(number, lesson) {
            let twin = name_of(&twin.folder);
            return Err(problem!(name_of(folder), course.duplicate_lesson, twin, number));
        }
    }
    Ok(Course { lessons: lessons.into_values().collect(), files: files.files_on_disk() })
}

fn markdown_path(lesson: &Path, language: Language) -> PathBuf {
    lesson.join(language.code()).with_extension("md")
}

fn lesson(files: &mut CourseFiles, folder: &Path) -> Result<(u32, Lesson), Error> {
    let path = folder.join(FILE_NAME);
    let manifest::Lesson { number, finished, scene, sliders, plots, labels, steps } =
        manifest::Lesson::parse(&files.manifest(&path)?, &path)?;
    let numbers: Vec<_> = steps.iter().map(|step| step.number.as_str()).collect();
    let finished = finished.unwrap_or_else(|| numbers[numbers.len() - 1].into());
    check_numbers(number, &numbers, &finished, &path)?;

    let mut documents = BTreeMap::new();
    for language in Language::ALL {
        let path = markdown_path(folder, language);
        if files.has(&path) {
            documents.insert(language, Document { text: files.markdown(&path)?, path });
        }
    }
    let documents = Localized::try_from(documents).map_err(|_| problem!(name_of(folder), course.no_markdown))?;
    let outlines = documents.try_map(|_, document| {
        let outline = Outline::parse(document)?;
        let found: Vec<_> = outline.pages.iter().map(|page| page.number.as_str()).collect();
        if found == numbers {
            return Ok(outline);
        }
        let (found, numbers) = (found.join(", "), numbers.join(", "));
        Err(problem!(name_of(&outline.document.path), course.steps_differ, found, numbers))
    })?;

    let panel = Arc::new(Panel { sliders, labels });
    let mut loader = Loader { files, folder, plots: &plots, panel: &panel };
    let spec = loader.spec(&SceneSpec::new(panel.clone()), &scene)?;
    let pages = |index: usize| outlines.map(|outline| &outline.pages[index]);
    let steps = steps.iter().enumerate().map(|(index, step)| loader.step(step, &pages(index), &spec));
    let steps = steps.collect::<Result<_, _>>()?;
    let title = outlines.map(|outline| outline.title.clone());
    Ok((number, Lesson { folder: folder.into(), number: number.to_string(), title, steps, finished }))
}

/// Checks that the steps are numbered upwards within their lesson, and that `finished` is one of them.
fn check_numbers(lesson: u32, steps: &[&str], finished: &str, manifest: &Path) -> Result<(), Error> {
    let mut previous = None;
    for step in steps {
        let digits = step.strip_prefix(&format!("{lesson}.")).filter(|rest| rest.bytes().all(|b| b.is_ascii_digit()));
        let place = digits.and_then(|digits| digits.parse::<u32>().ok());
        if place <= previous {
            return Err(problem!(name_of(manifest), course.step_number, lesson, step));
        }
        previous = place;
    }
    if steps.contains(&finished) {
        return Ok(());
    }
    Err(problem!(name_of(manifest), course.finished_is_no_step, finished))
}

/// Loads the steps of one lesson.
struct Loader<'a> {
    files: &'a mut CourseFiles,
    folder: &'a Path,
    plots: &'a BTreeMap<String, manifest::Plot>,
    panel: &'a Panel,
}

impl Loader<'_> {
    fn step(&mut self, step: &manifest::Step, pages: &Localized<&Page>, lesson: &SceneSpec) -> Result<Step, Error> {
        for (_, page) in pages.iter() {
            let (exercises, questions) = (usize::from(step.exercise.is_some()), step.questions.len());
            if (page.exercise.iter().len(), page.hints.iter().len(), page.questions.len())
                != (exercises, exercises, questions)
            {
                return Err(problem!(page.body.place(), course.headings_differ, exercises, questions));
            }
        }
        let shader = self.files.shader(self.folder, &step.shader)?;
        let spec = self.spec(lesson, &step.scene)?;
        let spec = self.with_normal_maps(spec, &shader)?;
        let quiz = step.questions.iter().enumerate().map(|(index, question)| {
            self.question(question, &pages.map(|page| &page.questions[index]), &shader, &step.number)
        });
        Ok(Step {
            quiz: quiz.collect::<Result<_, _>>()?,
            exercise: step.exercise.as_ref().map(|it| self.exercise(it, pages, &spec, &step.number)).transpose()?,
            text: pages.try_map(|language, page| self.text(&page.body, &shader, language))?,
            title: pages.map(|page| page.body.title.clone()),
            number: step.number.clone(),
            shader,
            spec,
        })
    }

    /// Adds a scene to the scene spec of the lesson or the step that it is in.
    fn spec(&mut self, outer: &SceneSpec, scene: &manifest::Scene) -> Result<SceneSpec, Error> {
        let mut spec = outer.clone();
        spec.seconds = scene.seconds.unwrap_or(outer.seconds);
        spec.plays = scene.patch.play.unwrap_or(outer.plays);
        spec.shape = scene.frame.clone().unwrap_or(spec.shape);
        spec.patches.push(Arc::new(scene.patch.clone()));
        for (slot, name) in &scene.pictures {
            spec.pictures.insert(slot.clone(), self.files.picture(self.folder, name)?);
        }
        if let Some(button) = &scene.button {
            let pictures = button.pictures.iter().map(|name| self.files.picture(self.folder, name));
            spec.button = Some(Button {
                pictures: pictures.collect::<Result<_, _>>()?,
                label: Localized::each(|language| self.panel.labels.translate(&button.label, language)),
                previous: button.previous.clone(),
                next: button.next.clone(),
                pressed_at: button.pressed_at.clone(),
            });
        }
        let cycled = spec.button.iter().flat_map(|button| [&button.previous, &button.next]);
        spec.shape.filled_slots = spec.pictures.keys().chain(cycled).cloned().collect();
        Ok(spec)
    }

    /// Decodes again, with no colour profile, the picture files that the shader reads as normal maps.
    fn with_normal_maps(&mut self, mut spec: SceneSpec, shader: &Source) -> Result<SceneSpec, Error> {
        let compile = || compiler::compile(shader, &DiskIncludes::default(), &Switches::new());
        // Most steps have only samples, and opening a course should not compile them all.
        let program = LazyCell::new(compile);
        for (slot, picture) in &mut spec.pictures {
            if let PictureSource::File { path, texture } = picture
                && let Ok(program) = &*program
                && let Some(property) = program.property(slot)
            {
                *texture = self.files.texture(path, Content::of(property))?;
            }
        }
        Ok(spec)
    }

    fn exercise(
        &mut self,
        exercise: &manifest::Exercise,
        pages: &Localized<&Page>,
        spec: &SceneSpec,
        step: &str,
    ) -> Result<Exercise, Error> {
        const COUNTED: &str = "the step's headings were counted";
        let starter = self.files.shader(self.folder, &exercise.starter)?;
        let solution = self.files.shader(self.folder, &exercise.solution)?;
        let mistakes = exercise.mistakes.iter().map(|manifest::Mistake { replace, with, says }| {
            Ok(Mistake { shader: self.edit(&solution, replace, with, step)?, explanation: says.clone() })
        });
        let mistakes = mistakes.collect::<Result<_, Error>>()?;

        let mut count = None;
        let hints = pages.try_map(|language, page| {
            let (_, hints) = self.list(page.hints.as_ref().expect(COUNTED), &starter, language, count)?;
            count = Some(hints.len());
            Ok::<_, Error>(hints)
        })?;
        let spec = self.spec(spec, &exercise.scene)?;
        let tasks = pages.map(|page| page.exercise.as_ref().expect(COUNTED));
        Ok(Exercise {
            title: tasks.map(|task| task.title.clone()),
            task: tasks.try_map(|language, task| self.text(task, &starter, language))?,
            hints: (0..count.unwrap_or(0)).map(|index| hints.map(|hints| hints[index].clone())).collect(),
            spec: self.with_normal_maps(spec, &solution)?,
            folders: self.files.folders_on_disk(self.folder, [&starter, &solution]),
            trials: exercise.trials.clone(),
            starter,
            solution,
            mistakes,
        })
    }

    fn question(
        &mut self,
        question: &manifest::Question,
        sections: &Localized<&Section>,
        step_shader: &Source,
        step: &str,
    ) -> Result<Question, Error> {
        let count = Some(question.choices.len());
        let texts = sections.try_map(|language, section| self.list(section, step_shader, language, count))?;
        let shader = match &question.shader {
            Some(name) => self.files.shader(self.folder, name)?,
            None => step_shader.clone(),
        };
        let choices = question.choices.iter().enumerate().map(|(index, choice)| {
            let parts = texts.try_map(|language, (_, items)| match &items[index][..] {
                [Block::Paragraph(label), explanation @ ..] if !explanation.is_empty() => Ok((label, explanation)),
                _ => Err(problem!(sections.get(language).place(), course.choice_needs_explanation)),
            })?;
            Ok(Choice {
                label: parts.map(|(label, _)| label.to_vec()),
                explanation: parts.map(|(_, explanation)| explanation.to_vec()),
                correct: choice.correct,
                shader: match &choice.with {
                    Some(with) => self.edit(&shader, question.replace.as_deref().unwrap_or(""), with, step)?,
                    None => shader.clone(),
                },
                patch: question.scene.then(&choice.patch),
            })
        });
        Ok(Question {
            choices: choices.collect::<Result<_, Error>>()?,
            prompt: texts.map(|(prompt, _)| prompt.clone()),
        })
    }

    fn text(&mut self, section: &Section, shader: &Source, language: Language) -> Result<Text, Error> {
        let context = Context { shader, plots: self.plots, labels: &self.panel.labels, language };
        markdown::parse(section, context, self.files)
    }

    /// The text before a section's closing list, and that list's items.
    fn list(
        &mut self,
        section: &Section,
        shader: &Source,
        language: Language,
        expected: Option<usize>,
    ) -> Result<(Text, Vec<Text>), Error> {
        let mut text = self.text(section, shader, language)?;
        let Some(Block::List { items, .. }) = text.pop() else {
            return Err(problem!(section.place(), course.section_needs_list));
        };
        match (expected, items.len()) {
            (Some(expected), found) if expected != found => {
                Err(problem!(section.place(), course.list_lengths_differ, found, expected))
            }
            _ => Ok((text, items)),
        }
    }

    /// The shader with its one occurrence of `old` replaced.
    fn edit(&mut self, shader: &Source, old: &str, new: &str, step: &str) -> Result<Source, Error> {
        let manifest = self.folder.join(FILE_NAME);
        self.files.count(shader.text.len(), &manifest)?;
        if old.is_empty() || shader.text.matches(old).count() != 1 {
            let file = &shader.name;
            return Err(problem!(name_of(&manifest), course.replace_not_unique, step, old, file));
        }
        Ok(Source::new(shader.name.clone(), shader.text.replace(old, new)))
    }
}
