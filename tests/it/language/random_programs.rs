//! Seeded random programs with branches, loops, switches, calls, early returns, `discard`, derivatives and textures.
//!
//! Both renderers share one compiler, so agreeing with each other would prove little. Each piece of
//! a program is therefore made twice, as Cg and as a Rust closure, and both must match the closures.

use std::rc::Rc;

use fastrand::Rng;
use shadebook::scene::{Filter, Picture, Scene, Slot, Texture, Values};

use super::{Renderer, flat, fragment, on_both_renderers, program};

const VARIABLES: usize = 4;
const SIDE: i32 = 12;
const TEXTURE_SIDE: i32 = 8;

/// One pixel's variables.
#[derive(Clone, Copy, Default)]
struct State {
    v: [i32; VARIABLES],
    /// From the bottom left.
    pixel: [i32; 2],
    /// What the first helper left in `v`, in each pixel of this one's quad, by row and column. Derivatives are of these.
    before: [[[i32; VARIABLES]; 2]; 2],
    is_discarded: bool,
}

/// The texture's red, which repeats. It is a multiple of 4, so that the next mip level holds exact averages.
fn texel(x: i32, y: i32) -> i32 {
    let (x, y) = (x & (TEXTURE_SIDE - 1), y & (TEXTURE_SIDE - 1));
    (x * x * 5 + y * 11 + x * y) % 64 * 4
}

/// What may be written at some place in a program.
#[derive(Clone, Copy, Default)]
struct Allowed {
    breaks: bool,
    continues: bool,
    discards: bool,
    /// Not in a loop that neighbouring pixels may leave at different iterations.
    derivatives: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Exit {
    Next,
    Break,
    Continue,
    Return(i32),
}

/// Cg, and what running it must do.
struct Piece<T>(String, Rc<dyn Fn(&mut State) -> T>);

fn piece<T>(text: String, run: impl Fn(&mut State) -> T + 'static) -> Piece<T> {
    Piece(text, Rc::new(run))
}

struct Author {
    random: Rng,
    helpers: Vec<Piece<i32>>,
    counters: usize,
    allowed: Allowed,
}

impl Author {
    fn variable(&mut self) -> usize {
        self.random.usize(..VARIABLES)
    }

    fn allowing<T>(&mut self, allowed: Allowed, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.allowed, allowed);
        let written = write(self);
        self.allowed = outer;
        written
    }

    fn derivative(&mut self) -> Piece<i32> {
        let (Piece(text, value), axis) =
            (self.allowing(Allowed::default(), |it| it.expression(1)), self.random.usize(..2));
        let text = format!("int({}(float({} & 255)))", ["ddx", "ddy"][axis], text.replace("v[", "before["));
        piece(text, move |state| {
            let [first, second] = [0, 1].map(|step| {
                let mut place = state.pixel.map(|at| at as usize & 1);
                place[axis] = step;
                value(&mut State { v: state.before[place[1]][place[0]], ..*state }) & 255
            });
            second - first
        })
    }

    /// `tex2D` at one or two texels a pixel, which it must find out from the neighbours.
    fn mipmapped_read(&mut self) -> Piece<i32> {
        let scale = self.random.i32(1..=2);
        piece(format!("int(tex2D(_T, (pixel + 0.5) * {scale} / {TEXTURE_SIDE}).r * 255 + 0.5)"), move |state| {
            let [x, y] = state.pixel.map(|at| at * scale);
            (0..scale * scale).map(|at| texel(x + at % scale, y + at / scale)).sum::<i32>() / (scale * scale)
        })
    }

    fn expression(&mut self, depth: u32) -> Piece<i32> {
        match self.random.u8(..24) {
            0 if self.allowed.derivatives => return self.derivative(),
            1 if self.allowed.derivatives => return self.mipmapped_read(),
            _ => {}
        }
        if depth == 0 {
            let (variable, number) = (self.variable(), self.random.i32(0..9));
            return match self.random.u8(..4) {
                0 => piece(number.to_string(), move |_| number),
                _ => piece(format!("v[{variable}]"), move |state| state.v[variable]),
            };
        }
        let [Piece(x, a), Piece(y, b), Piece(z, c)] = [depth - 1, depth - 1, 0].map(|depth| self.expression(depth));
        let (text, rule): (String, fn(i32, i32, i32) -> i32) = match self.random.u8(..12) {
            0 => (format!("({x} + {y})"), |a, b, _| a.wrapping_add(b)),
            1 => (format!("({x} - {y})"), |a, b, _| a.wrapping_sub(b)),
            2 => (format!("({x} * {y} + {z})"), |a, b, c| a.wrapping_mul(b).wrapping_add(c)),
            3 => (format!("({x} ^ {y} >> 1)"), |a, b, _| a ^ b >> 1),
            4 => (format!("({x} % (({y} & 7) + 1))"), |a, b, _| a % ((b & 7) + 1)),
            5 => (format!("({x} < {y} ? {z} : 3)"), |a, b, c| if a < b { c } else { 3 }),
            6 => (format!("max(int2({x}, {y}), {z}).y"), |_, b, c| b.max(c)),
            7 => (format!("int({x} & 1 && {y} > {z})"), |a, b, c| (a & 1 != 0 && b > c).into()),
            // Floats stay small and dyadic, where every order of rounding is exact.
            8 => (format!("int(lerp({x} & 63, {y} & 63, 0.25) * 4)"), |a, b, _| 3 * (a & 63) + (b & 63)),
            9 => (format!("int(dot(float2({x} & 15, {y} & 15), float2({z} & 3, 0.5)))"), |a, b, c| {
                (a & 15) * (c & 3) + (b & 15) / 2
            }),
            10 => (
                format!(
                    "int(tex2Dlod(_T, float4((float2({x} & 31, {y} & 31) - 15.5) / {TEXTURE_SIDE}, 0, 0)).r * 255 + 0.5)"
                ),
                |a, b, _| texel(a, b),
            ),
            _ => return piece(format!("v[{x} & 3]"), move |state| state.v[a(state) as usize & 3]),
        };
        piece(text, move |state| rule(a(state), b(state), c(state)))
    }

    fn condition(&mut self) -> Piece<bool> {
        let (Piece(text, value), limit) = (self.expression(1), self.random.i32(1..4));
        piece(format!("({text} & 3) < {limit}"), move |state| value(state) & 3 < limit)
    }

    fn block(&mut self, depth: u32) -> Piece<Exit> {
        let (texts, runs): (Vec<_>, Vec<_>) =
            (0..self.random.u8(1..4)).map(|_| self.statement(depth)).map(|Piece(text, run)| (text, run)).unzip();
        piece(format!("{{ {} }}", texts.join("\n")), move |state| {
            runs.iter().map(|run| run(state)).find(|&exit| exit != Exit::Next).unwrap_or(Exit::Next)
        })
    }

    fn statement(&mut self, depth: u32) -> Piece<Exit> {
        let (Piece(test, holds), Piece(text, value), target) = (self.condition(), self.expression(2), self.variable());
        let exit_if = |keyword: String, exit: Rc<dyn Fn(&mut State) -> Exit>| {
            let holds = holds.clone();
            piece(format!("if ({test}) {keyword};"), move |state| if holds(state) { exit(state) } else { Exit::Next })
        };
        match self.random.u8(..if depth == 0 { 7 } else { 14 }) {
            0 => exit_if(format!("return {text}"), Rc::new(move |state| Exit::Return(value(state)))),
            1 if self.allowed.breaks => exit_if("break".into(), Rc::new(|_| Exit::Break)),
            2 if self.allowed.continues => exit_if("continue".into(), Rc::new(|_| Exit::Continue)),
            3 if !self.helpers.is_empty() => {
                let helper = self.random.usize(..self.helpers.len());
                let call = self.helpers[helper].1.clone();
                piece(format!("v[{target}] = helper{helper}(v);"), move |state| {
                    (state.v[target] = call(state), Exit::Next).1
                })
            }
            4 => piece(format!("v[v[{target}] & 3] = {text};"), move |state| {
                (state.v[state.v[target] as usize & 3] = value(state), Exit::Next).1
            }),
            5 if self.allowed.discards => piece(format!("if (({text} & 15) == 5) discard;"), move |state| {
                (state.is_discarded |= value(state) & 15 == 5, Exit::Next).1
            }),
            7..=9 => {
                let [Piece(yes_text, yes), Piece(no_text, no)] = [(); 2].map(|()| self.block(depth - 1));
                piece(format!("if ({test}) {yes_text} else {no_text}"), move |state| {
                    if holds(state) { yes(state) } else { no(state) }
                })
            }
            10..=12 => self.repetition(depth),
            13 => {
                let in_switch = Allowed { breaks: true, continues: false, ..self.allowed };
                let [Piece(first_text, first), Piece(second_text, second)] =
                    [(); 2].map(|()| self.allowing(in_switch, |it| it.block(depth - 1)));
                let cases = format!("case 0: case 3: {first_text} break; case 2: {second_text} break;");
                piece(format!("switch ({text} & 3) {{ {cases} }}"), move |state| {
                    let exit = match value(state) & 3 {
                        0 | 3 => first(state),
                        2 => second(state),
                        _ => Exit::Next,
                    };
                    if exit == Exit::Break { Exit::Next } else { exit }
                })
            }
            _ => piece(format!("v[{target}] += {text};"), move |state| {
                (state.v[target] = state.v[target].wrapping_add(value(state)), Exit::Next).1
            }),
        }
    }

    /// A loop that is written out, one that is counted, or one whose turns differ from pixel to pixel.
    fn repetition(&mut self, depth: u32) -> Piece<Exit> {
        self.counters += 1;
        let (k, variable) = (format!("k{}", self.counters), self.variable());
        let kind = self.random.u8(..4);
        let derivatives = self.allowed.derivatives && kind == 0;
        let in_loop = Allowed { breaks: true, continues: true, derivatives, ..self.allowed };
        let Piece(body_text, body) = self.allowing(in_loop, |it| it.block(depth - 1));
        let (text, turns): (String, fn(i32) -> i32) = match kind {
            0 => (format!("for (int {k} = 0; {k} < 2; {k}++) {body_text}"), |_| 2),
            1 => (format!("for (int {k} = 17; {k} > 0; --{k}) {body_text}"), |_| 17),
            2 => (format!("int {k} = v[{variable}] & 3; while ({k}-- > 0) {body_text}"), |value| value & 3),
            _ => (format!("int {k} = v[{variable}] & 3; do {body_text} while ({k}--);"), |value| (value & 3) + 1),
        };
        piece(text, move |state| {
            match (0..turns(state.v[variable]))
                .map(|_| body(state))
                .find(|exit| matches!(exit, Exit::Break | Exit::Return(_)))
            {
                Some(Exit::Return(result)) => Exit::Return(result),
                _ => Exit::Next,
            }
        })
    }

    fn add_helper(&mut self, depth: u32, allowed: Allowed) {
        self.allowed = allowed;
        let (Piece(body_text, body), Piece(result_text, result)) = (self.block(depth), self.expression(1));
        let text =
            format!("int helper{}(inout int v[4]) {{ {body_text} return {result_text}; }}\n", self.helpers.len());
        self.helpers
            .push(piece(text, move |state| if let Exit::Return(early) = body(state) { early } else { result(state) }));
    }
}

/// Runs the first helper and then the last, and paints 24 bits that depend on all that they leave.
const FRAGMENT: &str = "float4 frag(v2f_img i) : SV_Target {
    pixel = i.pos.xy;
    int v[4] = { pixel.x, pixel.y, pixel.x / 4, 5 };
    helper0(v);
    before = v;
    uint sum = helper2(v);
    for (int k = 0; k < 4; k++) sum = sum * 31 + v[k];
    sum ^= sum >> 16;
    return float4(sum & 255, sum >> 8 & 255, sum >> 16 & 255, 255) / 255;
}";

/// What [`FRAGMENT`] must leave in a pixel of a white frame.
fn expected(helpers: &[Piece<i32>], pixel: [i32; 2]) -> [u8; 4] {
    let after_first = |[x, y]: [i32; 2]| {
        let mut state = State { v: [x, y, x / 4, 5], pixel, ..State::default() };
        helpers[0].1(&mut state);
        state
    };
    let before = [0, 1].map(|row| [0, 1].map(|column| after_first([pixel[0] & !1 | column, pixel[1] & !1 | row]).v));
    let mut state = State { before, ..after_first(pixel) };
    let result = helpers[2].1(&mut state);
    let sum = state.v.into_iter().fold(result, |sum, value| sum.wrapping_mul(31).wrapping_add(value)).cast_unsigned();
    if state.is_discarded { [255; 4] } else { (sum ^ sum >> 16 | 0xff << 24).to_le_bytes() }
}

fn programs_do_what_their_text_says(renderer: Renderer) {
    let side = TEXTURE_SIDE.cast_unsigned();
    let picture = Picture::from_fn(side, side, |x, y| [texel(x as i32, TEXTURE_SIDE - 1 - y as i32) as u8; 4].into());
    let slot = Slot { filter: Filter::Point, ..Slot::new(Texture::new(&picture)) };
    let values = Values::from([("_T".into(), slot.into())]);
    let scene = Scene { values, background: glam::Vec3::ONE, ..flat(SIDE as u32, SIDE as u32) };

    let programs = std::env::var("RANDOM_PROGRAMS").map_or(40, |count| count.parse().unwrap());
    for seed in 0..programs {
        let random = Rng::with_seed(seed);
        let mut author = Author { random, helpers: Vec::new(), counters: 0, allowed: Allowed::default() };
        // Only the last helper takes derivatives, since the others may be called in any loop.
        author.add_helper(1, Allowed::default());
        author.add_helper(0, Allowed { discards: true, ..Allowed::default() });
        author.add_helper(3, Allowed { discards: true, derivatives: true, ..Allowed::default() });
        let helpers: String = author.helpers.iter().map(|Piece(text, _)| text.as_str()).collect();
        let code = format!("sampler2D _T; static int2 pixel; static int before[4];\n{helpers}{FRAGMENT}");
        for (x, row, found) in renderer.render(&program(&fragment(&code)), &scene).enumerate_pixels() {
            let pixel = [x as i32, SIDE - 1 - row as i32];
            assert_eq!(found.0, expected(&author.helpers, pixel), "seed {seed}, pixel {pixel:?}:\n{code}");
        }
    }
}

on_both_renderers! { programs_do_what_their_text_says }
