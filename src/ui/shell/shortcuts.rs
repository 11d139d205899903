//! The window's keys. One table both answers them and fills the shortcuts page.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers, RichText, Ui, Vec2, vec2};

use crate::language::Language;
use crate::ui::panels::debugger;
use crate::ui::panels::editor;
use crate::ui::panels::tools::Tab;
use crate::ui::panels::viewport::Mode;
use crate::ui::shell::export::Product;
use crate::ui::widgets::theme::{GAP, Palette};
use crate::ui::widgets::{caption, cell};
use crate::workspace::action::{Action, Sheet};

pub const WIDTH: f32 = 1000.0;

/// Related keys, which share a line of the page.
struct Binding {
    modifiers: Modifiers,
    keys: Vec<(Key, Action)>,
    effect: &'static str,
}

fn bindings(presenting: bool, language: Language) -> [(&'static str, Vec<Binding>); 2] {
    fn bind<const N: usize>(modifiers: Modifiers, keys: [(Key, Action); N], effect: &'static str) -> Binding {
        Binding { modifiers, keys: keys.into(), effect }
    }
    let (plain, shift, command) = (Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND);
    let turn = |x, y| Action::Orbit { turn: vec2(x, y) * 10.0, zoom: 1.0 };
    let approach = |zoom| Action::Orbit { turn: Vec2::ZERO, zoom };
    let (text, scroll) = (Action::ZoomText, Action::Scroll);
    let course = vec![
        bind(
            plain,
            [(Key::ArrowLeft, Action::Turn(-1)), (Key::ArrowRight, Action::Turn(1))],
            language.pick("Back, next", "上一步、下一步"),
        ),
        bind(
            command,
            [(Key::PageUp, Action::Turn(-1)), (Key::PageDown, Action::Turn(1))],
            language.pick("The same, also while typing", "同上，输入时也可用"),
        ),
        bind(
            plain,
            [
                (Key::ArrowUp, scroll(-0.1)),
                (Key::ArrowDown, scroll(0.1)),
                (Key::PageUp, scroll(-0.8)),
                (Key::PageDown, scroll(0.8)),
            ],
            language.pick("Scroll the text", "滚动课文"),
        ),
        bind(command, [(Key::T, Action::Sheet(Sheet::Contents))], language.pick("Contents", "目录")),
        bind(command, [(Key::Enter, Action::Check)], language.pick("Check an exercise", "检查练习答案")),
        bind(
            command,
            [(Key::P, Action::SwapPlayground)],
            language.pick("To the playground, and back", "进入或离开实验场"),
        ),
        bind(command, [(Key::O, Action::OpenShader)], language.pick("Open a shader", "打开着色器")),
        bind(
            command,
            [
                (Key::Num1, Action::Tab(Tab::Code)),
                (Key::Num2, Action::Tab(Tab::Pixel)),
                (Key::Num3, Action::Tab(Tab::Wgsl)),
            ],
            language.pick("Code, Pixel, WGSL", "代码、像素、WGSL"),
        ),
        bind(
            command,
            [(Key::Equals, text(Some(0.1))), (Key::Minus, text(Some(-0.1))), (Key::Num0, text(None))],
            language.pick("Larger, smaller, usual text", "放大、缩小、恢复文字"),
        ),
        bind(plain, [(Key::F5, Action::Present(!presenting))], language.pick("Present, or stop", "开始或结束演示")),
        bind(plain, [(Key::F1, Action::Sheet(Sheet::Shortcuts))], language.pick("This page", "本页")),
    ];
    let picture = vec![
        bind(plain, [(Key::Space, Action::PlayOrPause)], language.pick("Play, pause", "播放、暂停")),
        bind(
            plain,
            [(Key::Comma, Action::Step(-1.0)), (Key::Period, Action::Step(1.0))],
            language.pick("One frame back, on", "后退、前进一帧"),
        ),
        bind(plain, [(Key::Home, Action::Rewind)], language.pick("Back to time 0", "回到时间 0")),
        bind(
            plain,
            [
                (Key::Num1, Action::Mode(Mode::SideBySide)),
                (Key::Num2, Action::Mode(Mode::Split)),
                (Key::Num3, Action::Mode(Mode::Difference)),
            ],
            language.pick("Side by side, split, difference", "并排、分屏、差异"),
        ),
        bind(
            shift,
            [
                (Key::ArrowLeft, turn(-1.0, 0.0)),
                (Key::ArrowRight, turn(1.0, 0.0)),
                (Key::ArrowUp, turn(0.0, -1.0)),
                (Key::ArrowDown, turn(0.0, 1.0)),
            ],
            language.pick("Orbit", "环绕观察"),
        ),
        bind(
            plain,
            [(Key::W, approach(1.1)), (Key::S, approach(1.0 / 1.1))],
            language.pick("Move closer, away", "拉近、推远"),
        ),
        bind(command, [(Key::I, Action::OpenPicture)], language.pick("Load a picture", "载入图片")),
        bind(command, [(Key::E, Action::Export(Product::Frame))], language.pick("Save the frame", "保存当前帧")),
    ];
    [(language.pick("The course", "课程"), course), (language.pick("The picture", "画面"), picture)]
}

/// Takes this frame's shortcuts, before any widget sees them.
pub fn read(ctx: &Context, presenting: bool, actions: &mut Vec<Action>) {
    let is_wanted = |event: &Event| matches!(event, Event::Key { pressed: true, .. } | Event::Paste(_));
    if !ctx.input(|input| input.events.iter().any(is_wanted)) || ctx.memory(|memory| memory.top_modal_layer().is_some())
    {
        return;
    }
    let (typing, focused) = (ctx.text_edit_focused(), ctx.egui_wants_keyboard_input());
    let is_free = |modifiers: Modifiers, key| match key {
        _ if modifiers.command => true,
        Key::F1 | Key::F5 => true,
        Key::Space => !focused || crate::ui::panels::viewport::has_focus(ctx),
        Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown => {
            !focused || crate::ui::panels::viewport::has_focus(ctx) && modifiers.shift
        }
        _ => !typing,
    };
    let mut bindings: Vec<_> =
        bindings(presenting, Language::default()).into_iter().flat_map(|(_, group)| group).collect();
    // egui lets a plain shortcut match with Shift held too, so those that need Shift go first.
    bindings.sort_by_key(|binding| !binding.modifiers.shift);
    for Binding { modifiers, keys, .. } in bindings {
        for (key, action) in keys.into_iter().filter(|&(key, _)| is_free(modifiers, key)) {
            let presses = ctx.input_mut(|input| input.count_and_consume_key(modifiers, key));
            actions.extend(std::iter::repeat_n(action, presses));
        }
    }
    let leaves_presenting = presenting && !focused && !egui::Popup::is_any_open(ctx);
    ctx.input_mut(|input| {
        actions.extend(input.consume_key(Modifiers::COMMAND, Key::Plus).then_some(Action::ZoomText(Some(0.1))));
        actions.extend((leaves_presenting && input.key_pressed(Key::Escape)).then_some(Action::Present(false)));
        for event in input.events.iter().filter(|_| !typing) {
            if let Event::Paste(text) = event {
                actions.push(Action::Paste(text.clone()));
            }
        }
    });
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
        ("Tab, Shift+Tab".to_owned(), language.pick("To the next control, the one before", "移到下一个、上一个控件")),
        ("Enter, ←  →".to_owned(), language.pick("Press it, move its slider", "按下控件、移动滑块")),
        ("Esc".to_owned(), language.pick("Leave it", "离开控件")),
    ];
    let columns = [
        vec![course, picture],
        vec![
            (language.pick("Controls", "控件"), controls),
            (language.pick("The code", "代码"), editor::shortcuts(language)),
            (language.pick("The pixel debugger", "像素调试器"), debugger::shortcuts(language)),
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
