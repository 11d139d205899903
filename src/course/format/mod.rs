//! Joins each lesson's manifest, Markdown, shaders and pictures.

mod files;
pub mod manifest;
mod markdown;
mod outline;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::files::CourseFiles;
use self::manifest::FILE_NAME;
use self::markdown::Context;
use self::outline::{Document, Outline, Page, Section};
use crate::compiler::Source;
use crate::course::error::problem;
use crate::course::staging::Panel;
use crate::course::{
    Block, Button, Choice, Course, Error, Exercise, Lesson, Localized, Mistake, Question, Staging, Step, Text,
};
use crate::language::Language;

const MAX_LESSONS: usize = 200;

pub fn load(mut files: CourseFiles, folder: &Path) -> Result<Course, Error> {
    let is_lesson = |folder: &Path| {
        files.has(&folder.join(FILE_NAME)) || Language::ALL.iter().any(|&language| files.has(&prose(folder, language)))
    };
    let mut folders = if is_lesson(folder) { vec![folder.into()] } else { files.subfolders(folder)? };
    folders.retain(|folder| is_lesson(folder));
    folders.sort();
    if !(1..=MAX_LESSONS).contains(&folders.len()) {
        let found = folders.len();
        return Err(problem!(
            folder.display(),
            "a course holds 1 to {MAX_LESSONS} folders that each have a {FILE_NAME}, but this one has {found}",
            "课程应包含 1 到 {MAX_LESSONS} 个带有 {FILE_NAME} 的文件夹，这里有 {found} 个"
        ));
    }

    let mut lessons = BTreeMap::<u32, Lesson>::new();
    for folder in &folders {
        let (number, lesson) = lesson(&mut files, folder)?;
        if let Some(twin) = lessons.insert(number, lesson) {
            let twin = twin.folder.display();
            return Err(problem!(folder.display(), "{twin} is lesson {number} too", "{twin} 的编号也是 {number}"));
        }
    }
    Ok(Course { lessons: lessons.into_values().collect(), files: files.files_on_disk() })
}

fn prose(lesson: &Path, language: Language) -> PathBuf {
    lesson.join(language.code()).with_extension("md")
}

fn lesson(files: &mut CourseFiles, folder: &Path) -> Result<(u32, Lesson), Error> {
    let path = folder.join(FILE_NAME);
    let manifest::Lesson { number, finished, scene, sliders, plots, labels, steps } =
        manifest::Lesson::parse(&files.markup(&path)?, &path)?;
    let numbers: Vec<_> = steps.iter().map(|step| step.number.as_str()).collect();
    let finished = finished.unwrap_or_else(|| numbers[numbers.len() - 1].into());
    check_numbers(number, &numbers, &finished, &path)?;

    let mut documents = BTreeMap::new();
    for language in Language::ALL {
        let path = prose(folder, language);
        if files.has(&path) {
            documents.insert(language, Document { text: files.markup(&path)?, path });
        }
    }
    let documents = Localized::try_from(documents)
        .map_err(|_| problem!(folder.display(), "the lesson needs en.md or zh.md", "这一课需要 en.md 或 zh.md"))?;
    let outlines = documents.try_map(|_, document| {
        let outline = Outline::parse(document)?;
        let found: Vec<_> = outline.pages.iter().map(|page| page.number.as_str()).collect();
        if found == numbers {
            return Ok(outline);
        }
        let (found, numbers) = (found.join(", "), numbers.join(", "));
        Err(problem!(
            outline.document.path.display(),
            "its `##` headings are steps [{found}], but {FILE_NAME} has [{numbers}]",
            "其中 `##` 标题的编号是 [{found}]，而 {FILE_NAME} 中是 [{numbers}]"
        ))
    })?;

    let panel = Arc::new(Panel { sliders, labels });
    let mut loader = Loader { files, folder, plots: &plots, panel: &panel };
    let staging = loader.staging(&Staging::new(panel.clone()), &scene)?;
    let pages = |index: usize| outlines.map(|outline| &outline.pages[index]);
    let steps = steps.iter().enumerate().map(|(index, step)| loader.step(step, &pages(index), &staging));
    let steps = steps.collect::<Result<_, _>>()?;
    let title = outlines.map(|outline| outline.title.clone());
    Ok((number, Lesson { folder: folder.into(), number: number.to_string(), title, steps, finished }))
}

fn check_numbers(lesson: u32, steps: &[&str], finished: &str, manifest: &Path) -> Result<(), Error> {
    let mut previous = None;
    for step in steps {
        let digits = step.strip_prefix(&format!("{lesson}.")).filter(|rest| rest.bytes().all(|b| b.is_ascii_digit()));
        let place = digits.and_then(|digits| digits.parse::<u32>().ok());
        if place <= previous {
            return Err(problem!(
                manifest.display(),
                "the steps of lesson {lesson} are numbered upwards as \"{lesson}.1\", \"{lesson}.2\", so \"{step}\" does not fit",
                "第 {lesson} 课的各步应按 \"{lesson}.1\"、\"{lesson}.2\" 递增编号，\"{step}\" 不符合"
            ));
        }
        previous = place;
    }
    if steps.contains(&finished) {
        return Ok(());
    }
    Err(problem!(
        manifest.display(),
        "`finished` names \"{finished}\", which is not a step of this lesson",
        "`finished` 指定的 \"{finished}\" 不是这一课的步骤"
    ))
}

/// Loads the steps of one lesson.
struct Loader<'a> {
    files: &'a mut CourseFiles,
    folder: &'a Path,
    plots: &'a BTreeMap<String, manifest::Plot>,
    panel: &'a Panel,
}

impl Loader<'_> {
    fn step(&mut self, step: &manifest::Step, pages: &Localized<&Page>, lesson: &Staging) -> Result<Step, Error> {
        for (_, page) in pages.iter() {
            let (exercises, questions) = (usize::from(step.exercise.is_some()), step.questions.len());
            if (page.exercise.iter().len(), page.hints.iter().len(), page.questions.len())
                != (exercises, exercises, questions)
            {
                return Err(problem!(
                    page.body.place(),
                    "to match {FILE_NAME}, this step needs {exercises} `{{.exercise}}`, {exercises} `{{.hints}}` and {questions} `{{.question}}` headings",
                    "为与 {FILE_NAME} 一致，这一步需要 {exercises} 个 `{{.exercise}}`、{exercises} 个 `{{.hints}}` 和 {questions} 个 `{{.question}}` 标题"
                ));
            }
        }
        let shader = self.files.shader(self.folder, &step.shader)?;
        let staging = self.staging(lesson, &step.scene)?;
        let quiz = step.questions.iter().enumerate().map(|(index, question)| {
            self.question(question, &pages.map(|page| &page.questions[index]), &shader, &step.number)
        });
        Ok(Step {
            quiz: quiz.collect::<Result<_, _>>()?,
            exercise: step.exercise.as_ref().map(|it| self.exercise(it, pages, &staging, &step.number)).transpose()?,
            text: pages.try_map(|language, page| self.text(&page.body, &shader, language))?,
            title: pages.map(|page| page.body.title.clone()),
            number: step.number.clone(),
            shader,
            staging,
        })
    }

    fn staging(&mut self, outer: &Staging, scene: &manifest::Scene) -> Result<Staging, Error> {
        let mut staging = outer.clone();
        staging.seconds = scene.seconds.unwrap_or(outer.seconds);
        staging.plays = scene.setup.play.unwrap_or(outer.plays);
        staging.frame = scene.frame.clone().unwrap_or(staging.frame);
        staging.setups.push(Arc::new(scene.setup.clone()));
        for (slot, name) in &scene.pictures {
            staging.pictures.insert(slot.clone(), self.files.picture(self.folder, name)?);
        }
        if let Some(button) = &scene.button {
            let pictures = button.pictures.iter().map(|name| self.files.picture(self.folder, name));
            staging.button = Some(Button {
                pictures: pictures.collect::<Result<_, _>>()?,
                label: Localized::each(|language| self.panel.labels.translate(&button.label, language)),
                previous: button.previous.clone(),
                next: button.next.clone(),
                pressed_at: button.pressed_at.clone(),
            });
        }
        Ok(staging)
    }

    fn exercise(
        &mut self,
        exercise: &manifest::Exercise,
        pages: &Localized<&Page>,
        staging: &Staging,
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
        let tasks = pages.map(|page| page.exercise.as_ref().expect(COUNTED));
        Ok(Exercise {
            title: tasks.map(|task| task.title.clone()),
            task: tasks.try_map(|language, task| self.text(task, &starter, language))?,
            hints: (0..count.unwrap_or(0)).map(|index| hints.map(|hints| hints[index].clone())).collect(),
            staging: self.staging(staging, &exercise.scene)?,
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
                _ => Err(problem!(
                    sections.get(language).place(),
                    "each choice needs a paragraph to choose and, after a blank line, its explanation",
                    "每个选项需要一段选项文字，空一行后再写解释"
                )),
            })?;
            Ok(Choice {
                label: parts.map(|(label, _)| label.to_vec()),
                explanation: parts.map(|(_, explanation)| explanation.to_vec()),
                correct: choice.correct,
                shader: match &choice.with {
                    Some(with) => self.edit(&shader, question.replace.as_deref().unwrap_or(""), with, step)?,
                    None => shader.clone(),
                },
                setup: question.scene.then(&choice.setup),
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
            return Err(problem!(section.place(), "this section must end with a list", "这一节必须以列表结尾"));
        };
        match (expected, items.len()) {
            (Some(expected), found) if expected != found => Err(problem!(
                section.place(),
                "this list has {found} items, but the lesson's other files have {expected}",
                "这个列表有 {found} 项，而这一课的其他文件中是 {expected} 项"
            )),
            _ => Ok((text, items)),
        }
    }

    fn edit(&mut self, shader: &Source, old: &str, new: &str, step: &str) -> Result<Source, Error> {
        let manifest = self.folder.join(FILE_NAME);
        self.files.count(shader.text.len(), &manifest)?;
        if old.is_empty() || shader.text.matches(old).count() != 1 {
            let file = &shader.name;
            return Err(problem!(
                manifest.display(),
                "step {step}: the text to `replace`, `{old}`, must occur exactly once in {file}",
                "第 {step} 步：`replace` 指定的 `{old}` 必须在 {file} 中恰好出现一次"
            ));
        }
        Ok(Source::new(shader.name.clone(), shader.text.replace(old, new)))
    }
}
