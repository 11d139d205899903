//! Seeded random programs with branches, loops, switches, calls and early returns.
//!
//! Both renderers share one compiler, so agreeing with each other would prove little. Each piece of
//! a program is therefore made twice, as Cg and as a Rust closure, and both must match the closures.

use std::rc::Rc;

use fastrand::Rng;

use super::{Renderer, on_both_renderers};

const VARIABLES: usize = 4;
type State = [i32; VARIABLES];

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
}

impl Author {
    fn variable(&mut self) -> usize {
        self.random.usize(..VARIABLES)
    }

    fn expression(&mut self, depth: u32) -> Piece<i32> {
        if depth == 0 {
            let (variable, number) = (self.variable(), self.random.i32(0..9));
            return match self.random.u8(..4) {
                0 => piece(number.to_string(), move |_| number),
                _ => piece(format!("v[{variable}]"), move |state| state[variable]),
            };
        }
        let [Piece(x, a), Piece(y, b), Piece(z, c)] = [depth - 1, depth - 1, 0].map(|depth| self.expression(depth));
        let (text, rule): (String, fn(i32, i32, i32) -> i32) = match self.random.u8(..11) {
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
            _ => return piece(format!("v[{x} & 3]"), move |state| state[a(state) as usize & 3]),
        };
        piece(text, move |state| rule(a(state), b(state), c(state)))
    }

    fn condition(&mut self) -> Piece<bool> {
        let (Piece(text, value), limit) = (self.expression(1), self.random.i32(1..4));
        piece(format!("({text} & 3) < {limit}"), move |state| value(state) & 3 < limit)
    }

    fn block(&mut self, depth: u32, in_loop: bool) -> Piece<Exit> {
        let (texts, runs): (Vec<_>, Vec<_>) = (0..self.random.u8(1..4))
            .map(|_| self.statement(depth, in_loop))
            .map(|Piece(text, run)| (text, run))
            .unzip();
        piece(format!("{{ {} }}", texts.join("\n")), move |state| {
            runs.iter().map(|run| run(state)).find(|&exit| exit != Exit::Next).unwrap_or(Exit::Next)
        })
    }

    fn statement(&mut self, depth: u32, in_loop: bool) -> Piece<Exit> {
        let (Piece(test, holds), Piece(text, value), target) = (self.condition(), self.expression(2), self.variable());
        let exit_if = |keyword: String, exit: Rc<dyn Fn(&mut State) -> Exit>| {
            let holds = holds.clone();
            piece(format!("if ({test}) {keyword};"), move |state| if holds(state) { exit(state) } else { Exit::Next })
        };
        match self.random.u8(..if depth == 0 { 7 } else { 14 }) {
            0 => exit_if(format!("return {text}"), Rc::new(move |state| Exit::Return(value(state)))),
            1 if in_loop => exit_if("break".into(), Rc::new(|_| Exit::Break)),
            2 if in_loop => exit_if("continue".into(), Rc::new(|_| Exit::Continue)),
            3 if !self.helpers.is_empty() => {
                let helper = self.random.usize(..self.helpers.len());
                let call = self.helpers[helper].1.clone();
                piece(format!("v[{target}] = helper{helper}(v);"), move |state| {
                    (state[target] = call(state), Exit::Next).1
                })
            }
            4 => piece(format!("v[v[{target}] & 3] = {text};"), move |state| {
                (state[state[target] as usize & 3] = value(state), Exit::Next).1
            }),
            7..=9 => {
                let [Piece(yes_text, yes), Piece(no_text, no)] = [(); 2].map(|()| self.block(depth - 1, in_loop));
                piece(format!("if ({test}) {yes_text} else {no_text}"), move |state| {
                    if holds(state) { yes(state) } else { no(state) }
                })
            }
            10..=12 => self.repetition(depth),
            13 => {
                let [Piece(first_text, first), Piece(second_text, second)] =
                    [(); 2].map(|()| self.block(depth - 1, in_loop));
                piece(
                    format!("switch ({text} & 3) {{ case 0: {first_text} case 2: {second_text} break; }}"),
                    move |state| {
                        let case = value(state) & 3;
                        let exit = if case == 0 { first(state) } else { Exit::Next };
                        let exit = if exit == Exit::Next && case % 2 == 0 { second(state) } else { exit };
                        if exit == Exit::Break { Exit::Next } else { exit }
                    },
                )
            }
            _ => piece(format!("v[{target}] += {text};"), move |state| {
                (state[target] = state[target].wrapping_add(value(state)), Exit::Next).1
            }),
        }
    }

    /// A loop that is written out, one that is counted, or one whose turns differ from pixel to pixel.
    fn repetition(&mut self, depth: u32) -> Piece<Exit> {
        self.counters += 1;
        let (k, variable) = (format!("k{}", self.counters), self.variable());
        let Piece(body_text, body) = self.block(depth - 1, true);
        let (text, turns): (String, fn(i32) -> i32) = match self.random.u8(..4) {
            0 => (format!("for (int {k} = 0; {k} < 2; {k}++) {body_text}"), |_| 2),
            1 => (format!("for (int {k} = 17; {k} > 0; --{k}) {body_text}"), |_| 17),
            2 => (format!("int {k} = v[{variable}] & 3; while ({k}-- > 0) {body_text}"), |value| value & 3),
            _ => (format!("int {k} = v[{variable}] & 3; do {body_text} while ({k}--);"), |value| (value & 3) + 1),
        };
        piece(text, move |state| {
            match (0..turns(state[variable]))
                .map(|_| body(state))
                .find(|exit| matches!(exit, Exit::Break | Exit::Return(_)))
            {
                Some(Exit::Return(result)) => Exit::Return(result),
                _ => Exit::Next,
            }
        })
    }

    fn add_helper(&mut self, depth: u32) {
        let (Piece(body_text, body), Piece(result_text, result)) = (self.block(depth, false), self.expression(1));
        let text = format!("int helper{}(inout int4 v) {{ {body_text} return {result_text}; }}\n", self.helpers.len());
        self.helpers
            .push(piece(text, move |state| if let Exit::Return(early) = body(state) { early } else { result(state) }));
    }
}

fn programs_do_what_their_text_says(renderer: Renderer) {
    const SIDE: usize = 12;
    let programs = std::env::var("RANDOM_PROGRAMS").map_or(40, |count| count.parse().unwrap());
    for seed in 0..programs {
        let mut author = Author { random: Rng::with_seed(seed), helpers: Vec::new(), counters: 0 };
        [1, 3].into_iter().for_each(|depth| author.add_helper(depth));
        let code = author.helpers.iter().map(|Piece(text, _)| text.as_str()).collect::<String>()
            + "uint compute(int column, int row) {
                int4 v = int4(column, row, column / 4, 5);
                int result = helper1(v);
                return result + dot(v, int4(3, 5, 7, 11));
            }";
        for (row, results) in renderer.compute(&code, SIDE, SIDE, Default::default()).into_iter().enumerate() {
            for (column, found) in results.into_iter().enumerate() {
                let mut state = [column as i32, row as i32, column as i32 / 4, 5];
                let result = author.helpers[1].1(&mut state);
                let expected = state
                    .into_iter()
                    .zip([3, 5, 7, 11])
                    .fold(result, |sum, (value, by)| sum.wrapping_add(value.wrapping_mul(by)));
                assert_eq!(found.cast_signed(), expected, "seed {seed}, column {column}, row {row}:\n{code}");
            }
        }
    }
}

on_both_renderers! { programs_do_what_their_text_says }
