//! Reading the course: its pages, links, quizzes, exercises and progress.

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;
use shadebook::app::Options;
use shadebook::course::Course;
use shadebook::language::Language;

use super::harness::Student;
use crate::support::{Scratch, wait_until};

/// The harness itself fails on a missing glyph, and on a control with no name.
#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn every_step_shows_in_both_languages_with_no_raw_markup() {
    for language in Language::ALL {
        let scratch = Scratch::new();
        let mut student = Student::with(&scratch, Options { language: Some(language), ..Options::default() });
        let [open, hint, solution, close] = match language {
            Language::English => ["Open the exercise", "hint", "Show the solution", "Close"],
            Language::Chinese => ["开始练习", "条提示", "显示参考答案", "关闭"],
        };
        let check = |student: &Student, title: &str| {
            assert!(student.texts().iter().any(|text| text == title), "{title} is not on show");
            for text in student.texts() {
                assert!(!["**", "`", "](", "$", "try:", "{."].iter().any(|markup| text.contains(markup)), "{text}");
            }
            student.pictures();
        };
        for step in Course::built_in().steps() {
            check(&student, step.title.get(language));
            if let Some(exercise) = &step.exercise {
                student.click(open);
                exercise.hints.iter().for_each(|_| student.click_containing(Role::Button, hint));
                student.click(solution);
                check(&student, exercise.title.get(language));
            }
            student.press(Modifiers::NONE, Key::ArrowRight);
        }
        for sheet in [(Modifiers::COMMAND, Key::T), (Modifiers::NONE, Key::F1)] {
            student.press(sheet.0, sheet.1);
            student.click(close);
        }
    }
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn a_try_link_sets_the_sliders_and_the_language_switches() {
    let scratch = Scratch::new();
    let mut student = Student::at(&scratch, "27.2");
    student.sees_change(|student| student.click_role(Role::Link, "doubling uv"));
    assert_eq!(student.number("_Scale"), Some(2.0));
    student.click("中文");
    assert!(student.shows("下一步") && student.shows("缩放") && !student.shows("Reset Scale"));
    assert_eq!(student.number("_Scale"), Some(2.0));
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn each_choice_of_a_quiz_is_drawn_and_explained() {
    let scratch = Scratch::new();
    let mut student = Student::at(&scratch, "29.4");
    let (course, before) = (Course::built_in(), student.pictures());
    for (choice, letter) in course.find("29.4").unwrap().quiz[0].choices.iter().zip('A'..) {
        student.click_containing(Role::RadioButton, &format!("{letter}. "));
        let drawn = student.panes()[1].unwrap();
        assert_eq!(drawn.request.inputs.program.report.sources.written().next().unwrap().text, choice.shader.text);
        assert_eq!(student.shows("Not this one"), !choice.correct);
    }
    student.click("Back to the lesson's shader");
    assert!(student.pictures() == before);
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn a_failure_explains_itself_and_a_pass_is_remembered() {
    let (scratch, course) = (Scratch::new(), Course::built_in());
    let exercise = course.find("27.2").unwrap().exercise.as_ref().unwrap();
    let mut student = Student::at(&scratch, "27.2");
    student.click("Open the exercise");
    student.write(&exercise.mistakes[0].shader.text);
    student.click("Check my answer");
    assert!(student.shows(exercise.mistakes[0].explanation.get(Language::English)));
    let [attempt, target] = student.pictures();
    assert!(attempt != target, "the panes did not go to the failing values");
    student.click("Inspect the worst pixel");
    assert!(student.shows("_Shift") && student.harness.query_all_by_role(Role::MultilineTextInput).next().is_none());

    student.click("Show the solution");
    student.click("Put it in the editor");
    student.press(Modifiers::COMMAND, Key::Enter);
    assert!(student.shows("Passed"));
    drop(student);

    let mut student = Student::with(&scratch, Options::default());
    let [attempt, target] = student.pictures();
    assert!(student.shows("You have passed this one") && attempt == target);
    student.click("Contents");
    assert!(student.texts().iter().any(|text| text.starts_with("27.2") && text.ends_with(", done")));
    student.click_containing(Role::Button, "30.1");
    assert!(student.shows("30.1  ·") && !student.shows("steps done"));
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn after_a_crash_the_draft_waits_to_be_run() {
    let scratch = Scratch::new();
    let mut student = Student::at(&scratch, "27.1");
    student.write(&format!("// mine\n{}", Course::built_in().find("27.1").unwrap().shader.text));
    student.storage.close(shadebook::platform::Ending::Interrupted, std::time::Duration::MAX);
    drop(student);

    let mut student = Student::with(&scratch, Options::default());
    assert!(student.panes().iter().all(Option::is_none));
    student.click("Run it");
    let drawn = student.panes()[0].unwrap();
    assert!(drawn.request.inputs.program.report.sources.written().next().unwrap().text.starts_with("// mine"));
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn a_teachers_course_reloads_and_outlives_a_mistake() {
    let scratch = Scratch::new();
    let manifest = "number = 1\n[[step]]\nnumber = \"1.1\"\nshader = \"red.shader\"\n";
    scratch.write("course/one/lesson.toml", manifest);
    scratch.write("course/one/red.shader", crate::support::picture_shader("", "return float4(1, 0, 0, 1);"));
    let text = |words: &str| scratch.write("course/one/en.md", format!("# One\n\n## 1.1 Red\n\n{words}\n"));
    text("First words.");
    let mut student = Student::with(&scratch, Options { course: Some(scratch.path("course")), ..Options::default() });
    assert!(student.shows("First words."));

    let mut comes_to_show = |part: &str| {
        wait_until(part, || {
            student.settle();
            student.shows(part)
        });
        student.texts()
    };
    text("Second words.");
    comes_to_show("Second words.");
    scratch.write("course/one/lesson.toml", "number = ");
    assert!(comes_to_show("lesson.toml").contains(&"Second words.".to_owned()));
    text("Third words.");
    scratch.write("course/one/lesson.toml", manifest);
    assert!(!comes_to_show("Third words.").concat().contains("lesson.toml"));
}
