//! The language, on both renderers.

mod absence;
mod conformance;
mod diagnostics;
mod fuzz;
mod limits;
mod messages;
mod pipeline;
mod random_programs;
mod scheduling;
mod semantics;
mod shaderlab;
mod tracing;
mod verdicts;

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use glam::UVec2;
use shadebook::compiler::{NoIncludes, Program, Report, Source, Switches, compile};
use shadebook::cpu::{self, Stop};
use shadebook::gpu::{self, Gpu};
use shadebook::scene::{Picture, Scene};

#[derive(Clone, Copy, Debug)]
pub enum Renderer {
    Cpu,
    Gpu,
}

impl Renderer {
    /// The CPU draws at every SIMD level that it has, and all must agree to the bit.
    fn try_render(self, program: &Arc<Program>, scene: &Scene) -> Result<Picture, Stop> {
        static GPU: LazyLock<Mutex<Gpu>> = LazyLock::new(|| Mutex::new(Gpu::headless().unwrap()));
        let Self::Cpu = self else {
            cpu::check_loops(program, scene, &false.into())?;
            return GPU.lock().unwrap_or_else(PoisonError::into_inner).render(program, scene).map_err(
                |error| match error {
                    gpu::Error::EndlessLoop(report) => Stop::EndlessLoop(report),
                    other => panic!("{other}"),
                },
            );
        };
        let picture = cpu::render(program, scene)?;
        for level in cpu::simd_levels() {
            let mut other = Picture::default();
            cpu::render_at(level, program, scene, &mut other)?;
            assert!(other == picture, "{level:?} draws another picture");
        }
        Ok(picture)
    }

    fn render(self, program: &Arc<Program>, scene: &Scene) -> Picture {
        self.try_render(program, scene).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Runs `uint compute(int column, int row)` over a grid, and gives its results row by row.
    fn compute(self, code: &str, columns: usize, rows: usize, values: shadebook::scene::Values) -> Vec<Vec<u32>> {
        let program = program(&fragment(&format!(
            "{code}
            float4 frag(v2f_img i) : SV_Target {{
                int x = i.pos.x, row = _ScreenParams.y - i.pos.y;
                uint bits = compute(x >> 1, row) >> (x & 1) * 16;
                return float4(bits & 255, bits >> 8 & 255, 0, 255) / 255;
            }}"
        )));
        let picture = self.render(&program, &Scene { values, ..flat(2 * columns as u32, rows as u32) });
        let word = |bytes: &[u8]| u32::from_le_bytes([bytes[0], bytes[1], bytes[4], bytes[5]]);
        picture.chunks(8 * columns).map(|row| row.chunks(8).map(word).collect()).collect()
    }
}

/// Makes a CPU and a GPU test of each function that takes a [`Renderer`].
macro_rules! on_both_renderers {
    ($($name:ident)*) => {$(
        mod $name {
            #[test]
            fn cpu() {
                super::$name($crate::language::Renderer::Cpu);
            }

            #[test]
            #[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
            fn gpu() {
                super::$name($crate::language::Renderer::Gpu);
            }
        }
    )*};
}
use on_both_renderers;

/// A pass whose code has `frag`, and starts on the pass's third line.
fn pass(state: &str, vertex: &str, code: &str) -> String {
    format!(
        "Pass {{ {state} CGPROGRAM\n#include \"UnityCG.cginc\"\n{code}\n#pragma vertex {vertex}\n#pragma fragment frag\nENDCG }}"
    )
}

fn shader(properties: &str, passes: &str) -> String {
    format!("Shader \"Test\" {{ Properties {{ {properties} }} SubShader {{ {passes} }} }}")
}

fn fragment(code: &str) -> String {
    shader("", &pass("", "vert_img", code))
}

fn try_compile(text: &str) -> Result<Program, Report> {
    compile(&Source::new("test.shader", text), &NoIncludes, &Switches::new())
}

fn program(text: &str) -> Arc<Program> {
    Arc::new(try_compile(text).unwrap_or_else(|report| panic!("{report}")))
}

fn flat(width: u32, height: u32) -> Scene {
    Scene::flat(UVec2::new(width, height))
}

#[track_caller]
fn assert_color(picture: &Picture, [x, y]: [u32; 2], expected: [f64; 3]) {
    let found = picture.get_pixel(x, y).0;
    let is_close =
        (0..3).all(|channel| (f64::from(found[channel]) - expected[channel].clamp(0.0, 1.0) * 255.0).abs() <= 2.0);
    assert!(is_close && found[3] == 255, "({x}, {y}) is {found:?}, not {:?}", expected.map(|channel| channel * 255.0));
}
