//! A variable's plots, along the pixel's row and over time.

use egui::{FontId, RichText, Role, TextStyle, Ui, WidgetInfo};
use egui_plot::{GridMark, Line, Plot, Points, VLine};
use glam::UVec2;

use crate::language::Language;
use crate::ui::widgets::caption;
use crate::ui::widgets::theme::{GAP, Palette, SMALL};
use crate::workspace::debugger::{History, Scale, VariablePicture, WatchVariable, value};
use crate::{label, tr};

pub fn show(
    ui: &mut Ui,
    (watch, picture): (&WatchVariable, &VariablePicture),
    history: Option<&History>,
    pixel: UVec2,
    language: Language,
) {
    let here = picture.field.get(pixel.min(picture.field.size - 1)).map(f64::from);
    let summary = match picture.range.map(|(least, most)| [least, most].map(|end| value::number(end, 3))) {
        Some([least, most]) if least == most => tr!(language, debugger.all_over_the_frame, least),
        Some([least, most]) => {
            let here = here.map_or("–".to_owned(), |here| value::number(here, 3));
            tr!(language, debugger.value_and_range, here, least, most)
        }
        None => label!(language, debugger.no_pixel_has_value).to_owned(),
    };
    ui.label(RichText::new(summary).small());

    ui.columns_const(|[left, right]| {
        let (size, y) = (picture.field.size, pixel.y.min(picture.field.size.y - 1));
        let row = (0..size.x).map(|x| (f64::from(x), picture.field.get(UVec2::new(x, y)).map(f64::from)));
        let title = tr!(language, debugger.along_row, y);

        plot(left, &title, row.collect(), (pixel.x.into(), here));

        if let Some(history) = history {
            let times = history.of(watch.probe).map(|(time, value)| (time.into(), value.map(|it| it[watch.component])));
            let title = label!(language, debugger.over_time_in_seconds);
            plot(right, title, times.collect(), (watch.inputs.scene.time.into(), here));
        }
    });
}

/// The curve breaks where there is no value, and a mark shows where `here` is.
fn plot(ui: &mut Ui, title: &str, samples: Vec<(f64, Option<f64>)>, here: (f64, Option<f64>)) {
    let palette = Palette::of(ui);
    let point = |&(x, y): &(f64, Option<f64>)| y.filter(|y| y.is_finite()).map(|y| [x, y]);
    let title_id = caption(ui, title).id;
    let values = || samples.iter().filter_map(point).map(|[_, y]| y);
    let Scale { low, high } = Scale::covering(values().reduce(f64::min).zip(values().reduce(f64::max)));
    let end = samples.last().map_or(0.0, |&(x, _)| x).max(1e-3);
    // The ends and the middle, which is all that so small a plot has room for.
    let marks = |from: f64, to: f64| {
        move |_| [from, from.midpoint(to), to].map(|value| GridMark { value, step_size: to - from }).into()
    };
    ui.style_mut().text_styles.insert(TextStyle::Body, FontId::proportional(SMALL));
    let plot = Plot::new(ui.next_auto_id().value())
        .height(ui.available_height().max(6.0 * GAP))
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .x_grid_spacer(marks(0.0, end))
        .y_grid_spacer(marks(low, high))
        .x_axis_formatter(|mark, _| value::round_number(mark.value))
        .y_axis_formatter(|mark, _| value::round_number(mark.value))
        .grid_spacing(8.0..=40.0)
        .grid_color(palette.hovered)
        .y_axis_min_width(28.0);
    let shown = plot.show(ui, |plot| {
        plot.set_plot_bounds_x(-0.04 * end..=1.08 * end);
        plot.set_plot_bounds_y(low - 0.1 * (high - low)..=high + 0.1 * (high - low));
        for stretch in samples.split(|sample| point(sample).is_none()).filter(|stretch| !stretch.is_empty()) {
            let points: Vec<_> = stretch.iter().filter_map(point).collect();
            plot.line(Line::new("", points).color(palette.series[0]).width(1.8));
        }
        plot.vline(VLine::new("", here.0).color(palette.weak).width(1.0));
        plot.points(Points::new("", Vec::from_iter(point(&here))).color(palette.series[1]).radius(3.5));
    });
    shown.response.widget_info(|| WidgetInfo::new(Role::Figure));
    shown.response.labelled_by(title_id);
}
