//! Icons, painted as lines on a 16-point grid so that they are sharp at any scale and need no font.

use std::f32::consts::TAU;

use egui::{Atom, Color32, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Back,
    Check,
    Close,
    Contents,
    Down,
    Export,
    Flask,
    Info,
    Loop,
    Minus,
    Next,
    Open,
    Paste,
    Pause,
    Play,
    Plus,
    Present,
    Redo,
    Reset,
    Save,
    Settings,
    StepBack,
    StepForward,
    StepOver,
    Target,
    Undo,
    Warning,
}

impl Icon {
    pub const SIZE: f32 = 16.0;

    /// For a button's contents, where it takes the colour of the text.
    pub fn atom(self) -> Atom<'static> {
        Atom::paint(Vec2::splat(Self::SIZE), move |ui, args| {
            self.paint(ui.painter(), args.rect, args.fallback_text_color)
        })
    }

    pub fn show(self, ui: &mut Ui, color: Color32) {
        let (_, rect) = ui.allocate_space(Vec2::splat(Self::SIZE));
        self.paint(ui.painter(), rect, color);
    }

    /// Fills the square at the centre of `rect`.
    pub fn paint(self, painter: &Painter, rect: Rect, color: Color32) {
        let pen = Pen { painter, centre: rect.center(), scale: rect.size().min_elem() / Self::SIZE, color };
        match self {
            Self::Back => pen.line(&[(10.0, 3.5), (5.5, 8.0), (10.0, 12.5)]),
            Self::Next => pen.line(&[(6.0, 3.5), (10.5, 8.0), (6.0, 12.5)]),
            Self::Down => pen.line(&[(4.5, 6.5), (8.0, 10.0), (11.5, 6.5)]),
            Self::Check => pen.line(&[(3.0, 8.5), (6.5, 12.0), (13.0, 4.5)]),
            Self::Close => pen.lines(&[&[(4.0, 4.0), (12.0, 12.0)], &[(12.0, 4.0), (4.0, 12.0)]]),
            Self::Contents => [4.0, 8.0, 12.0].into_iter().for_each(|y| pen.line(&[(2.0, y), (14.0, y)])),
            Self::Export => pen.lines(&[TRAY, &[(8.0, 10.0), (8.0, 2.5)], &[(5.0, 5.0), (8.0, 2.0), (11.0, 5.0)]]),
            Self::Save => pen.lines(&[TRAY, &[(8.0, 2.0), (8.0, 9.5)], &[(5.0, 7.0), (8.0, 10.0), (11.0, 7.0)]]),
            Self::Flask => pen.lines(&[
                &[(6.0, 2.0), (6.0, 6.5), (2.5, 14.0), (13.5, 14.0), (10.0, 6.5), (10.0, 2.0)],
                &[(4.5, 2.0), (11.5, 2.0)],
                &[(4.5, 10.0), (11.5, 10.0)],
            ]),
            Self::Info => {
                pen.ring((8.0, 8.0), 6.3);
                pen.line(&[(8.0, 7.2), (8.0, 11.4)]);
                pen.dot((8.0, 5.0), 0.95);
            }
            Self::Warning => {
                pen.outline(&[(8.0, 2.2), (14.5, 13.5), (1.5, 13.5)]);
                pen.line(&[(8.0, 6.0), (8.0, 9.6)]);
                pen.dot((8.0, 11.4), 0.85);
            }
            Self::Loop => pen.lines(&[
                &[(2.5, 8.5), (2.5, 4.5), (13.0, 4.5)],
                &[(11.0, 2.0), (13.5, 4.5), (11.0, 7.0)],
                &[(13.5, 7.5), (13.5, 11.5), (3.0, 11.5)],
                &[(5.0, 9.0), (2.5, 11.5), (5.0, 14.0)],
            ]),
            Self::Open => pen.outline(&[(2.0, 3.0), (6.5, 3.0), (8.0, 5.0), (14.0, 5.0), (14.0, 13.0), (2.0, 13.0)]),
            Self::Pause => {
                for x in [3.5, 9.5] {
                    pen.solid(&[(x, 3.0), (x + 3.0, 3.0), (x + 3.0, 13.0), (x, 13.0)]);
                }
            }
            Self::Minus => pen.line(&[(3.0, 8.0), (13.0, 8.0)]),
            Self::Plus => pen.lines(&[&[(3.0, 8.0), (13.0, 8.0)], &[(8.0, 3.0), (8.0, 13.0)]]),
            Self::Paste => {
                pen.line(&[(5.5, 3.5), (3.0, 3.5), (3.0, 14.0), (13.0, 14.0), (13.0, 3.5), (10.5, 3.5)]);
                pen.outline(&[(5.5, 2.0), (10.5, 2.0), (10.5, 5.0), (5.5, 5.0)]);
            }
            Self::Play => pen.solid(&[(4.5, 2.5), (13.5, 8.0), (4.5, 13.5)]),
            Self::Present => {
                pen.outline(&[(1.5, 2.5), (14.5, 2.5), (14.5, 11.0), (1.5, 11.0)]);
                pen.line(&[(5.0, 14.5), (8.0, 11.0), (11.0, 14.5)]);
            }
            Self::Reset => {
                pen.arc((8.0, 8.0), 5.3, -0.43, 0.42);
                pen.line(&[(2.6, 2.4), (2.8, 6.0), (6.4, 5.8)]);
            }
            Self::Settings => {
                for (y, x) in [(4.0, 10.5), (8.0, 5.0), (12.0, 9.0)] {
                    pen.line(&[(2.0, y), (14.0, y)]);
                    pen.dot((x, y), 2.0);
                }
            }
            Self::StepForward => {
                pen.solid(&[(3.5, 3.5), (10.5, 8.0), (3.5, 12.5)]);
                pen.line(&[(12.0, 3.5), (12.0, 12.5)]);
            }
            Self::StepBack => {
                pen.solid(&[(12.5, 3.5), (12.5, 12.5), (5.5, 8.0)]);
                pen.line(&[(4.0, 3.5), (4.0, 12.5)]);
            }
            Self::StepOver => {
                pen.arc((8.0, 9.0), 5.5, 0.5, 0.97);
                pen.line(&[(10.0, 7.0), (13.5, 8.5), (14.5, 4.8)]);
                pen.dot((8.0, 12.0), 1.6);
            }
            Self::Target => {
                pen.ring((8.0, 8.0), 5.8);
                pen.dot((8.0, 8.0), 2.0);
            }
            Self::Undo => {
                pen.arc((9.5, 9.5), 3.5, -0.25, 0.25);
                pen.lines(&[
                    &[(9.5, 6.0), (3.0, 6.0)],
                    &[(6.0, 3.0), (3.0, 6.0), (6.0, 9.0)],
                    &[(9.5, 13.0), (6.0, 13.0)],
                ]);
            }
            Self::Redo => {
                pen.arc((6.5, 9.5), 3.5, 0.25, 0.75);
                pen.lines(&[
                    &[(6.5, 6.0), (13.0, 6.0)],
                    &[(10.0, 3.0), (13.0, 6.0), (10.0, 9.0)],
                    &[(6.5, 13.0), (10.0, 13.0)],
                ]);
            }
        }
    }
}

type Point = (f32, f32);

const TRAY: &[Point] = &[(2.5, 9.5), (2.5, 13.5), (13.5, 13.5), (13.5, 9.5)];

struct Pen<'a> {
    painter: &'a Painter,
    centre: Pos2,
    scale: f32,
    color: Color32,
}

impl Pen<'_> {
    fn at(&self, (x, y): Point) -> Pos2 {
        self.centre + (vec2(x, y) - Vec2::splat(Icon::SIZE / 2.0)) * self.scale
    }

    fn path(&self, points: &[Point]) -> Vec<Pos2> {
        points.iter().map(|&point| self.at(point)).collect()
    }

    fn stroke(&self) -> Stroke {
        Stroke::new(1.4 * self.scale, self.color)
    }

    fn line(&self, points: &[Point]) {
        self.painter.line(self.path(points), self.stroke());
    }

    fn lines(&self, lines: &[&[Point]]) {
        lines.iter().for_each(|points| self.line(points));
    }

    fn outline(&self, points: &[Point]) {
        self.painter.add(Shape::closed_line(self.path(points), self.stroke()));
    }

    fn solid(&self, points: &[Point]) {
        self.painter.add(Shape::convex_polygon(self.path(points), self.color, Stroke::NONE));
    }

    fn ring(&self, centre: Point, radius: f32) {
        self.painter.circle_stroke(self.at(centre), radius * self.scale, self.stroke());
    }

    fn dot(&self, centre: Point, radius: f32) {
        self.painter.circle_filled(self.at(centre), radius * self.scale, self.color);
    }

    /// `from` and `to` are in turns, clockwise from the right.
    fn arc(&self, (x, y): Point, radius: f32, from: f32, to: f32) {
        let angles = (0..=16).map(|i| TAU * egui::lerp(from..=to, i as f32 / 16.0));
        self.line(&angles.map(|angle| (x + radius * angle.cos(), y + radius * angle.sin())).collect::<Vec<_>>());
    }
}
