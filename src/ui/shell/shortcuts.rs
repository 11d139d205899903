//! The window's keys. One table both answers them and fills the shortcuts page.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers, RichText, Ui};
use glam::Vec2;

use crate::label;
use crate::language::Language;
use crate::ui::panels::{debugger, editor, viewport};
use crate::ui::widgets::theme::{GAP, Palette};
use crate::ui::widgets::{caption, cell};
use crate::workspace::editor::EditAction;
use crate::workspace::export::{ExportAction, Product};
use crate::workspace::lesson::LessonAction;
use crate::workspace::scene::SceneAction;
use crate::workspace::viewport::{Mode, ViewAction};
use crate::workspace::{Action, SettingsAction, Sheet, Side, Tab, Workspace};

pub const WIDTH: f32 = 1000.0;

/// What a key does.
pub enum Command {
    Act(Action),
    /// For the texture under the pointer, which only the panels know.
    ChoosePicture,
    /// The lesson's text, by so many heights of its panel.
    Scroll(f32),
}

fn act(action: impl Into<Action>) -> Command {
    Command::Act(action.into())
}

/// Related keys, which share a line of the page.
struct Binding {
    modifiers: Modifiers,
    keys: Vec<(Key, Command)>,
    effect: &'static str,
}

fn bindings(presenting: bool, language: Language) -> [(&'static str, Vec<Binding>); 2] {
    fn bind<const N: usize>(modifiers: Modifiers, keys: [(Key, Command); N], effect: &'static str) -> Binding {
        Binding { modifiers, keys: keys.into(), effect }
    }
    let (plain, shift, command) = (Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND);
    let turn = |x, y| act(SceneAction::Orbit { turn: Vec2::new(x, y) * 10.0, zoom: 1.0 });
    let approach = |zoom| act(SceneAction::Orbit { turn: Vec2::ZERO, zoom });
    let text = |change| act(SettingsAction::ZoomBy(change));
    let scroll = Command::Scroll;
    let course = vec![
        bind(
            plain,
            [(Key::ArrowLeft, act(Action::TurnPage(-1))), (Key::ArrowRight, act(Action::TurnPage(1)))],
            label!(language, keys.back_next),
        ),
        bind(
            command,
            [(Key::PageUp, act(Action::TurnPage(-1))), (Key::PageDown, act(Action::TurnPage(1)))],
            label!(language, keys.back_next_while_typing),
        ),
        bind(
            plain,
            [
                (Key::ArrowUp, scroll(-0.1)),
                (Key::ArrowDown, scroll(0.1)),
                (Key::PageUp, scroll(-0.8)),
                (Key::PageDown, scroll(0.8)),
            ],
            label!(language, keys.scroll_the_text),
        ),
        bind(command, [(Key::T, act(Action::Sheet(Some(Sheet::Contents))))], label!(language, keys.contents)),
        bind(command, [(Key::Enter, act(LessonAction::Check))], label!(language, keys.check_an_exercise)),
        bind(command, [(Key::P, act(Action::SwapPlayground))], label!(language, keys.swap_playground)),
        bind(command, [(Key::O, act(Action::OpenShader))], label!(language, keys.open_a_shader)),
        bind(
            command,
            [
                (Key::Num1, act(Action::Tab(Tab::Code))),
                (Key::Num2, act(Action::Tab(Tab::Pixel))),
                (Key::Num3, act(Action::Tab(Tab::Wgsl))),
            ],
            label!(language, keys.code_pixel_wgsl),
        ),
        bind(
            command,
            [(Key::Equals, text(Some(0.1))), (Key::Minus, text(Some(-0.1))), (Key::Num0, text(None))],
            label!(language, keys.larger_smaller_usual_text),
        ),
        bind(
            plain,
            [(Key::F5, act(Action::Present((!presenting).then_some(Side::Text))))],
            label!(language, keys.present_or_stop),
        ),
        bind(plain, [(Key::F1, act(Action::Sheet(Some(Sheet::Shortcuts))))], label!(language, keys.this_page)),
    ];
    let picture = vec![
        bind(plain, [(Key::Space, act(SceneAction::PlayOrPause))], label!(language, keys.play_pause)),
        bind(
            plain,
            [(Key::Comma, act(SceneAction::Step(-1.0))), (Key::Period, act(SceneAction::Step(1.0)))],
            label!(language, keys.one_frame_back_on),
        ),
        bind(plain, [(Key::Home, act(SceneAction::Rewind))], label!(language, keys.rewind)),
        bind(
            plain,
            [
                (Key::Num1, act(ViewAction::Mode(Mode::SideBySide))),
                (Key::Num2, act(ViewAction::Mode(Mode::Split))),
                (Key::Num3, act(ViewAction::Mode(Mode::Difference))),
            ],
            label!(language, keys.pane_modes),
        ),
        bind(
            shift,
            [
                (Key::ArrowLeft, turn(-1.0, 0.0)),
                (Key::ArrowRight, turn(1.0, 0.0)),
                (Key::ArrowUp, turn(0.0, -1.0)),
                (Key::ArrowDown, turn(0.0, 1.0)),
            ],
            label!(language, keys.orbit),
        ),
        bind(plain, [(Key::W, approach(1.1)), (Key::S, approach(1.0 / 1.1))], label!(language, keys.move_closer_away)),
        bind(command, [(Key::I, Command::ChoosePicture)], label!(language, keys.load_a_picture)),
        bind(command, [(Key::E, act(ExportAction::Begin(Product::Frame)))], label!(language, keys.save_the_frame)),
    ];
    [(label!(language, keys.the_course), course), (label!(language, keys.the_picture), picture)]
}

/// Takes this frame's shortcuts, before any widget sees them.
pub fn read(ctx: &Context, workspace: &Workspace) -> Vec<Command> {
    let is_wanted = |event: &Event| matches!(event, Event::Key { pressed: true, .. } | Event::Paste(_));
    if !ctx.input(|input| input.events.iter().any(is_wanted)) || ctx.memory(|memory| memory.top_modal_layer().is_some())
    {
        return Vec::new();
    }
    let presenting = workspace.presenting.is_some();
    let (typing, focused) = (ctx.text_edit_focused(), ctx.egui_wants_keyboard_input());
    let is_free = |modifiers: Modifiers, key| match key {
        _ if modifiers.command => true,
        Key::F1 | Key::F5 => true,
        Key::Space => !focused || viewport::has_focus(ctx),
        Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown => {
            !focused || viewport::has_focus(ctx) && modifiers.shift
        }
        _ => !typing,
    };
    let is_shortcut = |event: &Event| {
        let &Event::Key { key, modifiers: held, pressed: true, .. } = event else { return None };
        let matching =
            all_keys(presenting).filter(|&(modifiers, bound, _)| bound == key && held.matches_logically(modifiers));
        // egui lets a plain shortcut match with Shift held too, so one that needs Shift goes first.
        let (modifiers, _, command) = matching.max_by_key(|(modifiers, ..)| modifiers.shift)?;
        is_free(modifiers, key).then_some(command)
    };
    let mut commands = Vec::new();
    let mut events = ctx.input_mut(|input| std::mem::take(&mut input.events));
    events.retain(|event| is_shortcut(event).map(|command| commands.push(command)).is_none());
    ctx.input_mut(|input| input.events = events);

    let leaves_presenting = presenting && !focused && !egui::Popup::is_any_open(ctx);
    ctx.input(|input| {
        commands.extend((leaves_presenting && input.key_pressed(Key::Escape)).then(|| act(Action::Present(None))));
        for event in input.events.iter().filter(|_| !typing) {
            if let Event::Paste(text) = event {
                commands.push(act(Action::Paste(text.clone())));
            }
        }
    });
    commands
}

/// The table's keys, and those that the page lists under the code or not at all.
fn all_keys(presenting: bool) -> impl Iterator<Item = (Modifiers, Key, Command)> {
    let listed = bindings(presenting, Language::default()).into_iter().flat_map(|(_, group)| group);
    let listed = listed.flat_map(|Binding { modifiers, keys, .. }| {
        keys.into_iter().map(move |(key, command)| (modifiers, key, command))
    });
    listed.chain([
        (Modifiers::COMMAND, Key::Plus, act(SettingsAction::ZoomBy(Some(0.1)))),
        (Modifiers::COMMAND, Key::S, act(EditAction::Save)),
        (Modifiers::COMMAND | Modifiers::SHIFT, Key::S, act(EditAction::SaveAs)),
    ])
}

pub fn show(ui: &mut Ui, language: Language) {
    let spell = |Binding { modifiers, keys, effect }: Binding| {
        let keys: Vec<_> = keys.iter().map(|&(key, _)| key_name(key)).collect();
        let chord = ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, Key::A));
        (format!("{}{}", chord.trim_end_matches('A'), keys.join(", ")), effect)
    };
    let [course, picture] =
        bindings(false, language).map(|(title, group)| (title, group.into_iter().map(spell).collect()));
    let controls = vec![
        ("Tab, Shift+Tab".to_owned(), label!(language, keys.move_focus)),
        ("Enter, ←  →".to_owned(), label!(language, keys.use_control)),
        ("Esc".to_owned(), label!(language, keys.leave_it)),
    ];
    let columns = [
        vec![course, picture],
        vec![
            (label!(language, keys.controls), controls),
            (label!(language, keys.the_code), editor::shortcuts(language)),
            (label!(language, keys.the_pixel_debugger), debugger::shortcuts(language)),
        ],
    ];
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.columns(2, |cells| {
        for (ui, groups) in cells.iter_mut().zip(columns) {
            groups.into_iter().for_each(|(title, lines)| group(ui, title, lines));
        }
    });
}

fn group(ui: &mut Ui, title: &str, lines: Vec<(String, &str)>) {
    ui.add_space(1.5 * GAP);
    caption(ui, title);
    for (keys, effect) in lines {
        ui.horizontal(|ui| {
            cell(ui, 190.0, |ui| ui.label(RichText::new(keys).color(Palette::of(ui).accent)));
            ui.add(egui::Label::new(effect).truncate());
        });
    }
}

fn key_name(key: Key) -> &'static str {
    match key {
        Key::ArrowLeft => "←",
        Key::ArrowRight => "→",
        Key::ArrowUp => "↑",
        Key::ArrowDown => "↓",
        Key::Comma | Key::Period => key.name(),
        _ => key.symbol_or_name(),
    }
}
