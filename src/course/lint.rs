//! Everything that can be wrong with a course that loads. Shaders are compiled and drawn, and
//! exercises graded, exactly as they will be for a student.

use std::collections::BTreeSet;

use glam::UVec2;

use super::error::problem;
use super::format::manifest::FILE_NAME;
use super::grade::ShaderRunner;
use super::{Block, Course, Diagnosis, Error, Exercise, Inline, Lesson, Link, Localized, ScenePatch, Setting};
use super::{SceneSpec, Step, Text, Verdict};
use crate::compiler::{Program, Property, Report, Source};
use crate::disk::{DiskIncludes, name_of};
use crate::language::Language;
use crate::scene::{Scene, Value};

const SIZE: UVec2 = UVec2::new(64, 48);

pub fn lint(course: &Course) -> Vec<Error> {
    let languages = course.lessons.iter().flat_map(|lesson| lesson.title.iter().map(|(language, _)| language));
    let languages = languages.collect();
    let includes = DiskIncludes::default();
    let mut errors = Vec::new();
    for lesson in &course.lessons {
        let mut linter = Linter {
            course,
            languages: &languages,
            includes: &includes,
            place: String::new(),
            properties: Properties::default(),
            errors: &mut errors,
        };
        linter.lesson(lesson);
    }
    // One fault in a shader that several steps or choices share is still one fault.
    let mut seen = BTreeSet::new();
    errors.retain(|error| seen.insert(error.to_string()));
    errors
}

struct Linter<'a> {
    course: &'a Course,
    /// The languages that any lesson has.
    languages: &'a BTreeSet<Language>,
    includes: &'a DiskIncludes,
    /// What the next complaint starts with: the lesson's folder, and the step.
    place: String,
    /// The properties of all the lesson's shaders so far.
    properties: Properties,
    errors: &'a mut Vec<Error>,
}

#[derive(Default)]
struct Properties {
    names: BTreeSet<String>,
    /// Whether a shader has not compiled, so that its names are unknown.
    incomplete: bool,
}

macro_rules! complain {
    ($linter:ident, $($wording:tt)*) => { $linter.errors.push(problem!($linter.place, $($wording)*)) };
}

impl<'a> Linter<'a> {
    fn lesson(&mut self, lesson: &'a Lesson) {
        for step in &lesson.steps {
            self.place = format!("{}, {}", name_of(&lesson.folder), step.number);
            self.step(step);
        }
        self.place = name_of(&lesson.folder);
        for code in self.missing_languages(&lesson.title) {
            complain!(self, course.missing_language, code);
        }

        // A lesson's scene and sliders serve all its steps, so any of its shaders may have the property.
        self.place = name_of(&lesson.folder.join(FILE_NAME));
        let exercises = lesson.steps.iter().flat_map(|step| &step.exercise).map(|exercise| &exercise.spec);
        for name in lesson.steps.iter().map(|step| &step.spec).chain(exercises).flat_map(named_properties) {
            if !self.properties.incomplete && !self.properties.names.contains(name) {
                complain!(self, course.unknown_property, name);
            }
        }
    }

    fn step(&mut self, step: &'a Step) {
        let scene = step.spec.scene(SIZE);
        let program = self.shader(&step.shader, &scene);
        let exercise_patches = step.exercise.iter().flat_map(|exercise| exercise.spec.patches.last());
        for patch in step.spec.patches.iter().chain(exercise_patches) {
            program.iter().for_each(|program| self.list_lengths(patch, program));
        }
        self.labels(program.as_ref(), &step.spec, &scene);
        self.patch(step.spec.patches.last().map(AsRef::as_ref), program.as_ref());
        self.text(&step.text, program.as_ref(), &scene);
        if let Some(exercise) = &step.exercise {
            self.exercise(exercise);
        }
        for (number, question) in (1..).zip(&step.quiz) {
            self.text(&question.prompt, program.as_ref(), &scene);
            if question.choices.iter().filter(|choice| choice.correct).count() != 1 {
                complain!(self, course.correct_choices, number);
            }
            for choice in &question.choices {
                let mut chosen = scene.clone();
                choice.patch.apply(&mut chosen);
                let drawn = self.shader(&choice.shader, &chosen);
                self.patch(Some(&choice.patch), drawn.as_ref());
                self.text(&choice.label.map(|label| vec![Block::Paragraph(label.clone())]), program.as_ref(), &scene);
                self.text(&choice.explanation, program.as_ref(), &scene);
            }
        }
    }

    fn exercise(&mut self, exercise: &'a Exercise) {
        let scene = exercise.spec.scene(SIZE);
        let starter = self.shader(&exercise.starter, &scene);
        let Some(solution) = self.shader(&exercise.solution, &scene) else { return };
        self.labels(starter.as_ref(), &exercise.spec, &scene);
        for text in exercise.hints.iter().chain([&exercise.task]) {
            self.text(text, Some(&solution), &scene);
        }
        exercise.trials.iter().for_each(|trial| self.patch(Some(trial), Some(&solution)));

        let scenes: Vec<_> = exercise.trials.iter().map(|trial| exercise.trial_scene(trial, &solution)).collect();
        for property in solution.properties.iter().filter(|it| !it.is_texture()) {
            let name = &property.name;
            if scenes.iter().all(|scene| scene.value(name) == scenes[0].value(name)) {
                complain!(self, course.untested_property, name);
            }
        }

        let includes = self.includes;
        match exercise.grade(&exercise.starter, includes) {
            Ok(Verdict::Passed) => complain!(self, course.starter_passes),
            Ok(Verdict::Differs(_)) => {}
            Ok(Verdict::OverBudget) => complain!(self, course.over_budget),
            Ok(Verdict::Broken(report)) | Err(report) => self.report(&report),
        }
        for (number, mistake) in (1..).zip(&exercise.mistakes) {
            for code in self.missing_languages(&mistake.explanation) {
                complain!(self, course.mistake_lacks_language, number, code);
            }
            match exercise.grade(&mistake.shader, includes) {
                Ok(Verdict::Passed) => complain!(self, course.mistake_passes, number),
                Ok(Verdict::Differs(failure))
                    if failure.diagnosis == Some(Diagnosis::Foreseen(mistake.explanation.clone())) => {}
                Ok(Verdict::Differs(_)) => complain!(self, course.mistakes_alike, number),
                Ok(Verdict::OverBudget) => complain!(self, course.over_budget),
                Ok(Verdict::Broken(report)) | Err(report) => self.report(&report),
            }
        }
    }

    /// Compiles and draws. A warning counts too, as every student would be shown it.
    fn shader(&mut self, source: &Source, scene: &Scene) -> Option<Program> {
        let drawn =
            ShaderRunner::new(source, self.includes).and_then(|runner| runner.draw(scene).map(|_| runner.program));
        self.report(drawn.as_ref().map_or_else(|report| report, |program| &program.report));
        for property in drawn.iter().flat_map(|program| &program.properties) {
            self.legible(&property.label);
        }
        self.properties.incomplete |= drawn.is_err();
        self.properties.names.extend(drawn.iter().flat_map(|program| &program.properties).map(|it| it.name.clone()));
        drawn.ok()
    }

    fn report(&mut self, report: &Report) {
        for diagnostic in &report.diagnostics {
            self.errors
                .push(Error::new(report.sources.locate(diagnostic.span), |language| diagnostic.message(language)));
        }
    }

    fn patch(&mut self, patch: Option<&ScenePatch>, program: Option<&Program>) {
        let (Some(patch), Some(program)) = (patch, program) else { return };
        for (name, setting) in &patch.properties {
            match program.property(name).map(Property::is_texture) {
                None => {
                    complain!(self, course.no_property_to_set, name)
                }
                Some(is_texture) if is_texture != matches!(setting, Setting::Slot(_)) => {
                    complain!(self, course.wrong_kind_of_value, name);
                }
                Some(_) => {}
            }
        }
        self.list_lengths(patch, program);
    }

    /// A renderer ignores the numbers that a property has no room for, and they are most likely decimal commas.
    fn list_lengths(&mut self, patch: &ScenePatch, program: &Program) {
        for property in program.properties.iter().filter(|property| !property.is_texture()) {
            let (name, expected) = (&property.name, Value::default_of(property).numbers().len());
            if let Some(Setting::Numbers(numbers)) = patch.properties.get(name)
                && numbers.len() > expected
            {
                complain!(self, course.too_many_numbers, name, expected, found = numbers.len());
            }
        }
    }

    /// A shader's comments may be in any encoding, but not what the lesson shows of it.
    fn legible(&mut self, text: &str) {
        if let Some(line) = text.lines().find(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
            complain!(self, course.garbled_shader, text = line.trim());
        }
    }

    /// In a course of several languages, shaders label their properties in English.
    fn labels(&mut self, program: Option<&Program>, spec: &SceneSpec, scene: &Scene) {
        for property in program.iter().flat_map(|program| &program.properties).filter(|_| self.languages.len() > 1) {
            let label = &property.label;
            for &language in self.languages.iter().filter(|&&language| language != Language::English) {
                if !spec.control(property, scene, language).property.hidden && spec.panel.labels.lack(label, language) {
                    let code = language.code();
                    complain!(self, course.missing_label, code, label);
                }
            }
        }
    }

    fn text(&mut self, text: &Localized<Text>, program: Option<&Program>, scene: &Scene) {
        let mut skeletons = Vec::new();
        for (_, text) in text.iter() {
            let mut skeleton = Vec::new();
            self.blocks(text, program, scene, &mut skeleton);
            skeleton.sort();
            skeletons.push(skeleton);
        }
        if !skeletons.is_sorted_by(|a, b| a == b) {
            complain!(self, course.languages_differ);
        }
    }

    /// Checks the blocks, and adds to `skeleton` the parts that every language must have.
    fn blocks(&mut self, text: &Text, program: Option<&Program>, scene: &Scene, skeleton: &mut Vec<String>) {
        for block in text {
            match block {
                Block::Heading(inlines) | Block::Paragraph(inlines) => self.inlines(inlines, program, skeleton),
                Block::Table(rows) => rows.iter().flatten().for_each(|cell| self.inlines(cell, program, skeleton)),
                Block::List { items, .. } => items.iter().for_each(|item| self.blocks(item, program, scene, skeleton)),
                Block::Aside(text) => self.blocks(text, program, scene, skeleton),
                Block::Code(_) => {}
                Block::Excerpt(excerpt) => {
                    skeleton.push(excerpt.code.clone());
                    self.legible(&excerpt.code);
                }
                Block::Formula(formula) => {
                    skeleton.push("$$".into());
                    self.formula(formula);
                }
                Block::Plot(plot) => {
                    skeleton.push(plot.name.clone());
                    let Some(program) = program else { continue };
                    for name in plot.properties().into_iter().filter(|name| program.property(name).is_none()) {
                        complain!(self, course.plot_reads_unknown, name);
                    }
                    if let Err(report) = plot.graph(program, scene) {
                        let (name, first) = (&plot.name, &report.diagnostics[0]);
                        let cause = |language| format!("[plots.{name}]: {}", first.message(language));
                        self.errors.push(Error::new(&self.place, cause));
                    }
                }
            }
        }
    }

    fn inlines(&mut self, inlines: &[Inline], program: Option<&Program>, skeleton: &mut Vec<String>) {
        for inline in inlines {
            match inline {
                Inline::Text { text, .. } if ["**", "`", "](", "$$", "\\"].iter().any(|mark| text.contains(mark)) => {
                    complain!(self, course.raw_markup, text);
                }
                Inline::Formula(formula) => self.formula(formula),
                Inline::Link { to: Link::Try(patch), .. } => {
                    skeleton.push(format!("{patch:?}"));
                    self.patch(Some(patch), program);
                }
                Inline::Link { to: Link::Step(number), .. } if self.course.find(number).is_none() => {
                    complain!(self, course.link_to_no_step, number);
                }
                _ => {}
            }
        }
    }

    fn formula(&mut self, formula: &str) {
        if let Err(cause) = ratex_parser::parse(formula) {
            complain!(self, course.bad_formula, formula, cause);
        }
    }

    fn missing_languages<T>(&self, text: &Localized<T>) -> Vec<&'static str> {
        let missing = self.languages.iter().filter(|&&language| text.iter().all(|(has, _)| has != language));
        missing.map(|language| language.code()).collect()
    }
}

fn named_properties(spec: &SceneSpec) -> impl Iterator<Item = &String> {
    let button = spec.button.iter().flat_map(|button| [&button.previous, &button.next, &button.pressed_at]);
    let set = spec.patches.iter().flat_map(|patch| patch.properties.keys());
    let frame = spec.shape.follows.iter().chain(&spec.shape.sets);
    spec.panel.sliders.keys().chain(spec.pictures.keys()).chain(button).chain(set).chain(frame)
}
