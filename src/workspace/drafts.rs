//! The student's shaders: every draft that is kept, and the way to each.

use super::course_key::{COURSES, OUTLINE, Outline};
use super::{Activity, Route, Scratch, Template, Workspace};
use crate::language::Language;
use crate::store::{Draft, RecordKind, fnv1a};
use crate::{label, tr};

const PASTED: &str = "playground/pasted";

pub struct DraftEntry {
    pub key: String,
    pub route: Route,
    pub title: String,
    /// Where the draft came from.
    pub origin: String,
}

impl Workspace {
    /// The playground's shaders first, then this course's in the order of its steps.
    pub fn drafts(&self) -> Vec<DraftEntry> {
        let language = self.language();
        let mut of_course = Vec::new();
        for step in self.library.course.steps() {
            let exercise = step.exercise.iter().map(|exercise| {
                (Route::Exercise(step.number.clone()), &exercise.title, label!(language, window.exercise))
            });
            let lesson = (Route::Step(step.number.clone()), &step.title, label!(language, window.lesson));
            for (route, title, origin) in [lesson].into_iter().chain(exercise) {
                let key = self.progress.draft_key(&route);
                if self.session.records.contains(RecordKind::Draft, &key) {
                    let title = format!("{}  {}", step.number, title.get(language));
                    of_course.push(DraftEntry { key, route, title, origin: origin.to_owned() });
                }
            }
        }
        let keys = self.session.records.names(RecordKind::Draft);
        let others = keys.filter(|&key| of_course.iter().all(|entry| entry.key != key)).map(|key| {
            let scratch = Scratch::of_key(key);
            let (title, origin) = (self.title_of(&scratch), self.origin_of(&scratch));
            DraftEntry { key: key.to_owned(), route: Route::Playground(scratch), title, origin }
        });
        let mut entries: Vec<_> = others.collect();
        entries.sort_by(|a, b| (&a.origin, &a.title).cmp(&(&b.origin, &b.title)));
        entries.append(&mut of_course);
        entries
    }

    pub fn title_of(&self, scratch: &Scratch) -> String {
        match scratch {
            Scratch::Template(template) => template_title(*template, self.language()).to_owned(),
            Scratch::File(file) => file.name().to_owned(),
            Scratch::Draft(key) => {
                let text = self.session.records.draft(key).map(|draft| draft.text).unwrap_or_default();
                shader_name(&text).unwrap_or(label!(self.language(), window.unnamed_shader)).to_owned()
            }
        }
    }

    fn origin_of(&self, scratch: &Scratch) -> String {
        let language = self.language();
        match scratch {
            Scratch::Template(_) => label!(language, window.template).to_owned(),
            Scratch::File(file) => file.to_string(),
            Scratch::Draft(key) if key.starts_with(PASTED) => label!(language, window.pasted).to_owned(),
            Scratch::Draft(key) => {
                let place = self.place_in_other_course(key).unwrap_or_else(|| key.clone());
                tr!(language, window.from_a_course, place)
            }
        }
    }

    /// The course's folder and the step, in place of a key that means nothing to the student.
    fn place_in_other_course(&self, key: &str) -> Option<String> {
        let (id, step) = key.strip_prefix(COURSES)?.split_once('/')?;
        let outline: Outline = self.session.records.get(RecordKind::Setting, &format!("{COURSES}{id}/{OUTLINE}"))?;
        Some(format!("{}/{step}", outline.folder.name()))
    }

    /// Each paste is a draft of its own, unless the very same text is one already.
    pub(super) fn paste(&mut self, pasted: &str) {
        // Stray text on the clipboard must not become a shader.
        if !(pasted.contains("Shader") && pasted.contains('{') || pasted.contains("mainImage")) {
            return self.session.problem(tr!(self.language(), window.no_shader_on_clipboard));
        }
        let records = &mut self.session.records;
        // Named by its content, so that two windows do not give one name to two shaders.
        let mut keys = (1..).map(|copy| format!("{PASTED}/{:016x}-{copy}", fnv1a(pasted)));
        let key = keys.find(|key| records.draft(key).is_none_or(|draft| draft.text == pasted));
        let key = key.expect("there is no end of names");
        records.set(RecordKind::Draft, &key, &Draft { text: pasted.to_owned(), original: pasted.to_owned() });
        self.visit(Route::Playground(Scratch::Draft(key)));
    }

    pub(super) fn delete_draft(&mut self, key: &str) {
        let is_open = self.editor.document.key() == key;
        if is_open && matches!(&self.activity, Activity::Playground(open) if matches!(open.scratch, Scratch::Draft(_)))
        {
            let sheet = self.sheet;
            self.visit(Route::Playground(Scratch::default()));
            self.sheet = sheet;
        }
        self.editor.discard(key, &mut self.session);
    }
}

fn template_title(template: Template, language: Language) -> &'static str {
    match template {
        Template::Pattern => label!(language, window.a_moving_pattern),
        Template::Picture => label!(language, window.a_tinted_picture),
        Template::Lit => label!(language, window.a_lit_surface),
        Template::Wave => label!(language, window.waving_vertices),
    }
}

/// The name in `Shader "…"`.
fn shader_name(text: &str) -> Option<&str> {
    let quoted = text.split("Shader").skip(1).find_map(|rest| rest.trim_start().strip_prefix('"'))?;
    quoted.split(['"', '\n']).next().filter(|name| !name.is_empty())
}
