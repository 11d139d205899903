//! The window's colours, type and spacing.

use egui::style::{HandleShape, ScrollStyle, WidgetVisuals};
use egui::{
    Color32, Context, CornerRadius, FontFamily, FontId, Margin, RichText, Shadow, Stroke, Style, TextStyle, Theme, Ui,
    vec2,
};

use crate::ui::widgets::fonts;

/// The unit of spacing. Margins are small multiples of it.
pub const GAP: f32 = 8.0;
pub const RADIUS: u8 = 6;
/// The height of a button, and of any row of controls.
pub const ROW: f32 = 26.0;

pub const SMALL: f32 = 11.5;
pub const BODY: f32 = 13.0;

pub struct Palette {
    /// Behind the pictures, and behind code.
    pub well: Color32,
    pub panel: Color32,
    /// Cards, fields and buttons.
    pub raised: Color32,
    pub hovered: Color32,
    pub line: Color32,
    pub strong: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub accent: Color32,
    /// Text on a ground of `accent`.
    pub on_accent: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
    /// For the curves of a plot: far apart for colour-blind eyes too.
    pub series: [Color32; 4],
}

const fn rgb(hex: u32) -> Color32 {
    let [_, r, g, b] = hex.to_be_bytes();
    Color32::from_rgb(r, g, b)
}

impl Palette {
    pub const DARK: Self = Self {
        well: rgb(0x0d0f13),
        panel: rgb(0x15171d),
        raised: rgb(0x21242d),
        hovered: rgb(0x2e323e),
        line: rgb(0x292c36),
        strong: rgb(0xf4f5f8),
        text: rgb(0xc9cdd7),
        weak: rgb(0x8d93a3),
        accent: rgb(0x7c9cff),
        on_accent: rgb(0x0b1020),
        good: rgb(0x5ccf9b),
        warning: rgb(0xf0b84f),
        error: rgb(0xff7b7b),
        series: [rgb(0x7c9cff), rgb(0xf0a63c), rgb(0x4fd1b5), rgb(0xe887c4)],
    };

    pub const LIGHT: Self = Self {
        well: rgb(0xf4f5f8),
        panel: rgb(0xffffff),
        raised: rgb(0xe7e9f0),
        hovered: rgb(0xd6dae5),
        line: rgb(0xdfe2e9),
        strong: rgb(0x101320),
        text: rgb(0x2c313f),
        weak: rgb(0x646b7d),
        accent: rgb(0x3558d8),
        on_accent: rgb(0xffffff),
        good: rgb(0x11794e),
        warning: rgb(0x9a6200),
        error: rgb(0xc62f3b),
        series: [rgb(0x3558d8), rgb(0xc97400), rgb(0x008a72), rgb(0xb83d8a)],
    };

    pub fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode { &Self::DARK } else { &Self::LIGHT }
    }

    /// A faint ground on which text of `color` still reads.
    pub fn tint(&self, color: Color32) -> Color32 {
        self.panel.lerp_to_gamma(color, 0.13)
    }
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn italic(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("italic".into()))
}

/// egui's own `strong` changes only the colour.
pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold(BODY)).strong()
}

pub fn install(ctx: &Context) {
    fonts::install(ctx);
    ctx.style_mut_of(Theme::Dark, |style| dress(style, &Palette::DARK));
    ctx.style_mut_of(Theme::Light, |style| dress(style, &Palette::LIGHT));
}

fn dress(style: &mut Style, palette: &Palette) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(SMALL)),
        (TextStyle::Body, FontId::proportional(BODY)),
        (TextStyle::Button, FontId::proportional(BODY)),
        (TextStyle::Heading, bold(17.0)),
        (TextStyle::Monospace, FontId::monospace(12.5)),
    ]
    .into();
    style.interaction.selectable_labels = false;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(GAP, 6.0);
    spacing.button_padding = vec2(GAP, 4.0);
    spacing.interact_size = vec2(ROW, ROW);
    spacing.window_margin = Margin::same(20);
    spacing.menu_margin = Margin::same(GAP as i8);
    spacing.slider_rail_height = 4.0;
    spacing.icon_width = 16.0;
    spacing.icon_spacing = 6.0;
    spacing.tooltip_width = 360.0;
    spacing.scroll = ScrollStyle { dormant_handle_opacity: 0.35, floating_width: 4.0, ..ScrollStyle::floating() };

    let visuals = &mut style.visuals;
    let line = Stroke::new(1.0, palette.line);
    let widget = |fill, text| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::NONE,
        corner_radius: RADIUS.into(),
        fg_stroke: Stroke::new(1.5, text),
        expansion: 0.0,
    };
    visuals.widgets.noninteractive = WidgetVisuals { bg_stroke: line, ..widget(palette.panel, palette.text) };
    visuals.widgets.inactive = WidgetVisuals { bg_fill: palette.hovered, ..widget(palette.raised, palette.text) };
    visuals.widgets.hovered = widget(palette.hovered, palette.strong);
    visuals.widgets.open = visuals.widgets.hovered;
    // Keyboard focus is drawn as active too, so this outline is the focus ring.
    visuals.widgets.active = WidgetVisuals { bg_stroke: Stroke::new(1.0, palette.accent), ..visuals.widgets.hovered };
    visuals.selection.bg_fill = palette.panel.lerp_to_gamma(palette.accent, 0.24);
    visuals.selection.stroke = Stroke::new(1.0, palette.strong);
    visuals.text_cursor.stroke.color = palette.accent;
    // A blinking cursor would repaint a paused window twice a second.
    visuals.text_cursor.blink = false;
    visuals.weak_text_color = Some(palette.weak);
    visuals.hyperlink_color = palette.accent;
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.error;
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.panel;
    visuals.faint_bg_color = palette.raised;
    visuals.extreme_bg_color = palette.well;
    visuals.code.bg_color = palette.raised;
    visuals.window_stroke = Stroke::new(1.0, palette.hovered);
    visuals.window_corner_radius = CornerRadius::same(2 * RADIUS);
    visuals.menu_corner_radius = CornerRadius::same(RADIUS + 2);
    let shade = Color32::from_black_alpha(if visuals.dark_mode { 110 } else { 36 });
    visuals.popup_shadow = Shadow { offset: [0, 6], blur: 20, spread: 0, color: shade };
    visuals.window_shadow = visuals.popup_shadow;
    visuals.handle_shape = HandleShape::Circle;
    visuals.slider_trailing_fill = true;
}
