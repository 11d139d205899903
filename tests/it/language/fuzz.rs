//! Seeded edits of our own shaders. Whatever comes of them is a program or diagnostics, never a panic.
//!
//! `FUZZ_SEEDS=0..100000` runs more of them.

use std::panic::catch_unwind;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use glam::UVec2;
use shadebook::compiler::lexer::{Kind, lex};
use shadebook::cpu;
use shadebook::scene::{Scene, Shape, View};

use super::{fragment, try_compile};

const WORDS: &str = "( ) { } [ ] ; , . : ? = += ++ - * / % << ## \" /* \\ # 0 -1 1e40 0x 99999999999 2D ； void bool int uint4 \
    float2x3 float1x1 matrix sampler2D samplerCUBE struct typedef static const uniform out inout nointerpolation if else for \
    while do switch case default break continue discard return frag vert mul dot transpose tex2D ddx sincos clip __sample \
    __mips floatN SV_Depth VFACE SV_VertexID TEXCOORD0 xyzw _m00 Pass Stencil Blend Offset Tags CGINCLUDE ENDCG [Toggle] [_A] \
    namespace :: this Length new var Mathf [unroll] [unroll(3)] [loop] [branch] _Time normalize SV_Target1 1.#INF \
    \n#if \n#else \n#endif \n#define \n#include \n#pragma";

fn corpus() -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let entries = |folder: &Path| {
        std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect::<Vec<_>>()
    };
    let mut paths: Vec<_> = entries(&root.join("shaders"))
        .iter()
        .chain([&root.join("benches/shaders")])
        .flat_map(|folder| entries(folder))
        .collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "shader"));
    paths.sort();
    let mut texts: Vec<_> = paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let rules = super::semantics::CASES.iter().map(|(statements, values, _)| {
        let declarations = super::semantics::DECLARATIONS;
        fragment(&format!("{declarations} float4 frag(v2f_img i) : COLOR {{ float one = i.uv.x; {statements} float got[] = {{ {values} }}; return got[one]; }}"))
    });
    texts.extend(rules);
    texts.extend(super::messages::CASES.iter().map(|case| super::verdicts::shader_of(case)));
    texts
}

fn edited(corpus: &[String], random: &mut Rng) -> String {
    let mut text = corpus[random.usize(..corpus.len())].clone();
    for _ in 0..random.u8(1..4) {
        let tokens: Vec<_> = lex(&text).filter(|lexeme| lexeme.kind != Kind::Comment).collect();
        let Some(chosen) = random.choice(&tokens) else { break };
        // Swapping like for like keeps the syntax whole, and so reaches the later stages.
        let alike: Vec<_> = tokens.iter().filter(|other| other.kind == chosen.kind).collect();
        let donor = &corpus[random.usize(..corpus.len())];
        let piece = match random.u8(..8) {
            0 => String::new(),
            1 | 2 => format!(" {} ", random.choice(WORDS.split(' ').collect::<Vec<_>>()).unwrap()),
            3 => format!(
                "{}\n{}\n",
                &text[chosen.range.clone()],
                random.choice(donor.lines().collect::<Vec<_>>()).unwrap()
            ),
            _ => text[random.choice(&alike).unwrap().range.clone()].to_owned(),
        };
        text.replace_range(chosen.range.clone(), &piece);
    }
    text
}

/// Takes the text as far as it goes: messages, naga's validator, a frame and the debugger.
fn exercise(text: &str) {
    let program = match try_compile(text) {
        Ok(program) => program,
        Err(report) => return assert!(report.to_string().starts_with("error")),
    };
    assert!(program.wgsl().contains("@fragment"));
    let scene = Scene { view: View::ShadedWireframe, ..Scene::solid(UVec2::new(7, 5), Shape::Cube.mesh()) };
    let Ok(frame) = cpu::render(&program, &scene) else { return };
    assert_eq!(cpu::trace(&program, &scene, UVec2::new(3, 2)).unwrap().color, frame.get_pixel(3, 2).0);
    let never = AtomicBool::new(false);
    cpu::hazards(&program, &scene, &never).unwrap();
    program.probe_ids().step_by(41).for_each(|probe| drop(cpu::watch(&program, &scene, probe, 0, &never).unwrap()));
}

#[test]
fn edits_give_a_program_or_diagnostics() {
    let seeds = std::env::var("FUZZ_SEEDS").unwrap_or_else(|_| "0..600".into());
    let (first, end) = seeds.split_once("..").unwrap();
    let corpus = corpus();
    let fails = |&seed: &u64| {
        let text = edited(&corpus, &mut Rng::with_seed(seed));
        catch_unwind(|| exercise(&text)).inspect_err(|_| eprintln!("seed {seed}:\n{text}")).is_err()
    };
    assert_eq!((first.parse().unwrap()..end.parse().unwrap()).filter(fails).take(5).collect::<Vec<_>>(), [0_u64; 0]);
}
