//! A live plot, which follows the sliders and carries the present time.

use egui::{Frame, RichText, Sense, Ui, Vec2, vec2};
use egui_plot::{AxisHints, GridInput, GridMark, Line, PlotPoints, Points, VLine};

use crate::course::{Graph, Plot};
use crate::ui::ViewContext;
use crate::ui::widgets::theme::{GAP, Palette, RADIUS};
use crate::workspace::lesson::LessonAction;

const HEIGHT: f32 = 150.0;

pub fn show(ui: &mut Ui, plot: &Plot, cx: &mut ViewContext) {
    let figures = &cx.workspace.figures;
    let graph = figures.graph(plot).unwrap_or_else(|| {
        cx.send(LessonAction::ShowPlot(Box::new(plot.clone())));
        None
    });
    Frame::new().fill(Palette::of(ui).well).corner_radius(RADIUS).inner_margin(1.25 * GAP).show(ui, |ui| {
        ui.take_available_width();
        // An old graph keeps its legend's room, so that the text below does not jump, but shows none of its values.
        graph.inspect(|graph| legend(ui, graph, figures.are_graphs_current()));
        let size = vec2(ui.available_width(), HEIGHT);
        if ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, size)) {
            curves(ui, plot, graph.filter(|_| figures.are_graphs_current()));
        } else {
            ui.allocate_space(size);
        }
    });
}

/// In columns, so that the changing numbers do not move anything.
fn legend(ui: &mut Ui, graph: &Graph, with_values: bool) {
    let entries: Vec<_> = graph.curves.iter().zip(Palette::of(ui).series.into_iter().cycle()).collect();
    let longest = graph.curves.iter().map(|curve| curve.label.len()).max().unwrap_or_default();
    let columns = if longest as f32 * 6.5 + 64.0 < ui.available_width() / 2.0 { 2 } else { 1 };
    ui.spacing_mut().interact_size.y = 16.0;
    ui.spacing_mut().item_spacing = vec2(6.0, 2.0);
    for row in entries.chunks(columns) {
        ui.columns(columns, |cells| {
            for (ui, &(curve, color)) in cells.iter_mut().zip(row) {
                ui.horizontal(|ui| {
                    let (dot, _) = ui.allocate_exact_size(Vec2::splat(8.0), Sense::hover());
                    ui.painter().circle_filled(dot.center(), 4.0, color);
                    ui.add(egui::Label::new(RichText::new(&curve.label).size(12.0)).truncate());
                    if let Some(value) = curve.at_cursor.filter(|_| with_values) {
                        ui.label(RichText::new(format!("{value:.2}")).monospace().size(11.5).color(color));
                    }
                });
            }
        });
    }
    ui.add_space(GAP / 2.0);
}

fn curves(ui: &mut Ui, plot: &Plot, graph: Option<&Graph>) {
    let palette = Palette::of(ui);
    let curves = graph.into_iter().flat_map(|graph| &graph.curves);
    let heights = curves.clone().flat_map(|curve| &curve.points).map(|&[_, y]| y).chain(plot.y_range.map(f64::from));
    let (low, high) = heights.fold((f64::MAX, f64::MIN), |(low, high), y| (low.min(y), high.max(y)));
    let margin = (0.1 * (high - low)).max(1e-6);
    let [from, to] = plot.x_range.map(f64::from);
    let cursor = graph.and_then(|graph| graph.cursor);

    ui.style_mut().text_styles.insert(egui::TextStyle::Body, egui::FontId::proportional(11.0));
    let chart = egui_plot::Plot::new(ui.unique_id()).height(HEIGHT).sense(Sense::hover()).show_background(false);
    let chart = chart.allow_scroll(false).allow_zoom(false).allow_drag(false).allow_axis_zoom_drag(false);
    let chart = chart.show_x(false).show_y(false).grid_color(palette.hovered).grid_spacing(4.0..=40.0);
    let chart = chart.x_grid_spacer(|input| round_marks(input, 7.0)).y_grid_spacer(|input| round_marks(input, 5.0));

    let chart = chart.custom_y_axes(vec![labelled(AxisHints::new_y()).min_thickness(24.0)]);
    let chart = chart.custom_x_axes(vec![labelled(AxisHints::new_x()).label(plot.x_label.clone())]);
    chart.show(ui, move |chart| {
        chart.set_plot_bounds(egui_plot::PlotBounds::from_min_max(
            [from, low - margin],
            [to + 0.02 * (to - from), high + margin],
        ));
        if let Some(x) = cursor {
            chart.vline(VLine::new("", x).color(palette.weak).width(1.0));
        }
        for (curve, color) in curves.zip(palette.series.into_iter().cycle()) {
            chart.line(Line::new("", PlotPoints::new(curve.points.clone())).color(color).width(1.8).allow_hover(false));
            if let Some(point) = cursor.zip(curve.at_cursor) {
                chart.points(Points::new("", vec![point.into()]).color(color).radius(4.0).allow_hover(false));
            }
        }
    });
}

/// Labels every mark, with as many decimals as tell them apart.
fn labelled(axis: AxisHints) -> AxisHints {
    let decimals = |mark: GridMark| (-mark.step_size.log10()).ceil().max(0.0) as usize;
    axis.label_spacing(4.0..=5.0).formatter(move |mark, _| format!("{:.*}", decimals(mark), mark.value))
}

/// At most `most` marks, at multiples of 1, 2 or 5 times a power of ten.
fn round_marks(GridInput { bounds: (low, high), .. }: GridInput, most: f64) -> Vec<GridMark> {
    let least = ((high - low) / most).max(1e-9);
    let power = 10_f64.powf(least.log10().floor());
    let step_size =
        [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= least).unwrap_or(10.0 * power);
    let multiples = (low / step_size).ceil() as i64..=(high / step_size).floor() as i64;
    multiples.map(|multiple| GridMark { value: multiple as f64 * step_size, step_size }).collect()
}
