//! How the renderers divide and limit their work: the CPU's budget, and the GPU's strips.

use std::sync::Arc;

use glam::UVec2;
use shadebook::compiler::Program;
use shadebook::cpu::{self, Budget, Stop};
use shadebook::gpu::{self, Gpu};
use shadebook::scene::{Picture, Scene, Shape, Values};

use super::{assert_color, flat, fragment, program};

/// Its loop runs `_Count + _Time.y` times, and its red is a quarter of that.
fn counting() -> Arc<Program> {
    program(&fragment(
        "float _Count; float4 frag(v2f_img i) : SV_Target {
            float sum = 0;
            for (int k = 0; k < _Count + _Time.y; k++) sum += 0.25 + i.uv.x * 1e-9;
            return float4(sum, i.uv.y, 0, 1);
        }",
    ))
}

fn with_count(count: f32, scene: Scene) -> Scene {
    Scene { values: Values::from([("_Count".into(), count.into())]), ..scene }
}

fn spent(program: &Program, scene: &Scene) -> u64 {
    let budget = Budget::new(u64::MAX);
    cpu::render_within(program, scene, &budget).unwrap();
    budget.spent()
}

#[test]
fn a_frame_spends_the_same_on_any_number_of_threads() {
    let branching = program(&fragment(
        "float4 frag(v2f_img i) : SV_Target {
            float x = i.uv.x;
            if (frac(i.pos.x / 90) < 0.3) for (int k = 0; k < 40; k++) x = sin(x * 3 + k);
            while (x < i.uv.y * 20) x++;
            return x;
        }",
    ));
    let scene = Scene::solid(UVec2::new(333, 222), Shape::Sphere.mesh());
    let [one, others @ ..] = [1, 2, 3, 7].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| spent(&branching, &scene))
    });
    assert_eq!(others, [one; 3]);
    assert!(
        cpu::render_within(&branching, &scene, &Budget::new(one)).unwrap() == cpu::render(&branching, &scene).unwrap()
    );
    assert!(matches!(cpu::render_within(&branching, &scene, &Budget::new(one - 1)), Err(Stop::OverBudget)));
}

#[test]
fn a_budget_counts_each_iteration_and_stops_a_loop_partway() {
    let program = counting();
    let [one, two, three] = [100.0, 200.0, 300.0].map(|count| spent(&program, &with_count(count, flat(32, 32))));
    assert!(two - one == three - two && two - one >= 100 * 32 * 32, "{one}, {two}, {three}");

    let budget = Budget::new(1_000_000);
    let outcome = cpu::render_within(&program, &with_count(30_000.0, flat(512, 512)), &budget);
    assert!(matches!(outcome, Err(Stop::OverBudget)));
    // Less than one batch of 768 pixels needs for the whole loop.
    assert!(budget.spent() < 768 * 30_000, "{}", budget.spent());
}

/// Draws a frame without the blocking wrapper, and counts its submissions.
fn polled(gpu: &mut Gpu, program: &Arc<Program>, scene: &Scene) -> (Result<Picture, gpu::Error>, usize) {
    gpu.start(program, scene);
    for submissions in 0.. {
        if let Some(outcome) = gpu.poll() {
            assert!(!gpu.is_busy() && gpu.poll().is_none());
            return (outcome.map(|rendered| rendered.picture), submissions);
        }
        gpu.wait();
    }
    unreachable!()
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn a_frame_whose_loops_may_have_grown_starts_with_a_small_strip() {
    let (mut gpu, program, scene) = (Gpu::headless().unwrap(), counting(), with_count(1.0, flat(256, 256)));
    for changed in [with_count(2.0, scene.clone()), Scene { time: 1.0, ..scene.clone() }] {
        for _ in 0..4 {
            polled(&mut gpu, &program, &scene).0.unwrap();
        }
        let (picture, submissions) = polled(&mut gpu, &program, &changed);
        assert!(submissions > 2, "one strip and the read-back would be two");
        let picture = picture.unwrap();
        (0..256).for_each(|y| assert_color(&picture, [9, y], [0.5, 1.0 - f64::from(y) / 256.0, 0.0]));
    }
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn a_new_frame_takes_nothing_from_the_one_that_it_replaces() {
    let (mut gpu, program) = (Gpu::headless().unwrap(), counting());
    let endless = with_count(f32::INFINITY, flat(4, 4));
    assert!(matches!(polled(&mut gpu, &program, &endless).0, Err(gpu::Error::EndlessLoop(_))));
    for (replaced, submissions) in [(endless, 1), (with_count(1.0, flat(8, 8)), 2), (with_count(1.0, flat(9, 3)), 0)] {
        gpu.start(&program, &replaced);
        for _ in 0..submissions {
            gpu.wait();
            assert!(gpu.poll().is_none());
        }
        let picture = polled(&mut gpu, &program, &with_count(3.0, flat(8, 8))).0.unwrap();
        assert_color(&picture, [7, 7], [0.75, 1.0 / 16.0, 0.0]);
    }
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn a_device_that_fails_is_replaced() {
    let (mut gpu, program) = (Gpu::headless().unwrap(), counting());
    // No device has a target this wide.
    assert!(matches!(gpu.render(&program, &flat(1 << 20, 1)), Err(gpu::Error::Device(_))));
    assert_color(&gpu.render(&program, &with_count(2.0, flat(1, 1))).unwrap(), [0, 0], [0.5, 0.5, 0.0]);
}
