//! The Variable view: the choice of a variable, and its plots along the pixel's row and over time.

use egui::{ComboBox, RichText, Role, Ui, WidgetInfo};
use egui_plot::{Line, Plot, Points, VLine};
use glam::UVec2;
use rustc_hash::FxHashSet;

use super::history::{History, Span};
use super::value;
use super::variable::{Variable, VariablePicture, Watch};
use crate::app::theme::{GAP, Palette};
use crate::app::widgets::{caption, segmented};
use crate::compiler::{Probe, ProbeKind, Program, Stage};
use crate::language::Language;
use crate::tr;

pub fn chooser(ui: &mut Ui, program: &Program, variable: &mut Option<Variable>, language: Language) {
    let name = |probe: &Probe| {
        let line = program.report.sources.locate(probe.span).line;
        let function = probe.calls.last().map_or("", String::as_str);
        match probe.kind {
            ProbeKind::Input => tr!(language, "{} · input of {function}", "{} · {function} 的输入", probe.name),
            _ => tr!(language, "{} · line {line}", "{} · 第 {line} 行", probe.name),
        }
    };
    let chosen = variable.as_ref().and_then(|variable| variable.find(program));
    let title = chosen.map_or(language.pick("Choose a variable…", "选择一个变量…").to_owned(), |id| {
        name(program.probe(id))
    });
    let menu = ComboBox::from_id_salt("variable").height(320.0).selected_text(title).show_ui(ui, |ui| {
        let mut ids: Vec<_> = program.probe_ids().collect();
        ids.retain(|&id| program.probe(id).len > 0 && !matches!(program.probe(id).kind, ProbeKind::Hazard(_)));
        // A helper has probes for each call. The menu offers one of them, and the Lines view the others.
        let mut seen = FxHashSet::default();
        ids.retain(|&id| seen.insert((program.probe(id).span, &program.probe(id).name, program.probe(id).stage)));
        ids.sort_by_key(|&id| (program.probe(id).stage == Stage::Vertex, program.probe(id).calls.len()));
        for id in ids {
            if ui.selectable_label(chosen == Some(id), name(program.probe(id))).clicked() {
                *variable = Some(Variable::new(program, id));
            }
        }
    });
    menu.response.accessible_name(language.pick("Variable to picture", "要画成图的变量"));

    let Some((variable, probe)) = variable.as_mut().zip(chosen.map(|id| program.probe(id))) else { return };
    let components = value::visible(probe);
    if components.len() > 4 {
        let index = egui::DragValue::new(&mut variable.component).range(components.start..=components.end - 1);
        ui.add(index).accessible_name(language.pick("Component", "分量"));
    } else if components.len() > 1 {
        let names: Vec<_> = components.clone().map(|component| value::component_name(probe, component)).collect();
        segmented(ui, &mut variable.component, components.zip(names.iter().map(String::as_str)));
    }
}

pub fn show(
    ui: &mut Ui,
    (watch, picture): (&Watch, &VariablePicture),
    history: Option<(&Span, &History)>,
    pixel: UVec2,
    language: Language,
) {
    let here = picture.field.get(pixel.min(picture.field.size - 1)).map(f64::from);
    let summary = match picture.range.map(|(least, most)| [least, most].map(|end| value::number(end.into(), 3))) {
        Some([least, most]) if least == most => tr!(language, "{least} all over the frame", "整幅画面都是 {least}"),
        Some([least, most]) => {
            let here = here.map_or("–".to_owned(), |here| value::number(here, 3));
            tr!(
                language,
                "{here} here, from {least} to {most} in the frame",
                "此处为 {here}，整幅画面从 {least} 到 {most}"
            )
        }
        None => language.pick("No pixel has a number for it.", "没有任何像素得到它的数值。").to_owned(),
    };
    ui.label(RichText::new(summary).small());

    ui.columns_const(|[left, right]| {
        let (size, y) = (picture.field.size, pixel.y.min(picture.field.size.y - 1));
        let row = (0..size.x).map(|x| (f64::from(x), picture.field.get(UVec2::new(x, y)).map(f64::from)));
        let title = tr!(language, "Along row {y}", "沿第 {y} 行像素");
        let scale = [picture.scale.low, picture.scale.high];
        plot(left, &title, row.collect(), (pixel.x.into(), here), &scale);

        if let Some((_, history)) = history.filter(|(span, _)| span.is_of(&watch.shot.program)) {
            let times = history.of(watch.probe).map(|(time, value)| (time.into(), value.map(|it| it[watch.component])));
            let title = language.pick("Over time, in seconds", "随时间（秒）");
            plot(right, title, times.collect(), (watch.shot.scene.time.into(), here), &[]);
        }
    });
}

/// The curve breaks where there is no value, and a mark shows where `here` is.
fn plot(ui: &mut Ui, title: &str, samples: Vec<(f64, Option<f64>)>, here: (f64, Option<f64>), include: &[f64]) {
    let palette = Palette::of(ui);
    let point = |&(x, y): &(f64, Option<f64>)| y.filter(|y| y.is_finite()).map(|y| [x, y]);
    let title_id = caption(ui, title).id;
    let mut plot = Plot::new(ui.next_auto_id().value())
        .height(ui.available_height().max(6.0 * GAP))
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .grid_spacing(24.0..=120.0)
        .grid_color(palette.hovered)
        .y_axis_min_width(28.0)
        .set_margin_fraction(egui::vec2(0.0, 0.08));
    plot = include.iter().fold(plot, |plot, &y| plot.include_y(y));
    plot = samples.first().into_iter().chain(samples.last()).fold(plot, |plot, &(x, _)| plot.include_x(x));
    let shown = plot.show(ui, |plot| {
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
