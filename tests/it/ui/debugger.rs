//! Asking a pixel why it has its colour. Expected values are worked out from the shaders' formulas.

use egui::{Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};
use glam::UVec2;
use shadebook::language::Language;
use shadebook::scene::{Picture, Slot, Texture};

use super::rig::Rig;
use crate::support::Scratch;
use crate::support::picture_shader as shader;
use crate::workspace::driver::SIZE;
use shadebook::workspace::editor::EditAction;
use shadebook::workspace::scene::SceneAction;
use shadebook::workspace::{Action, SettingsAction, Tab};

fn pick(rig: &mut Rig, x: u32, y: u32) {
    let pane = rig.harness.get_by_role_and_label(egui::Role::Canvas, "CPU reference").rect();
    let at = pane.lerp_inside(((UVec2::new(x, y).as_vec2() + 0.5) / SIZE.as_vec2()).to_array());
    rig.drag(at, at);
}

/// The value that the Lines view gives to a declaration, such as `float len`.
fn value(rig: &Rig, declaration: &str) -> Vec<f64> {
    let prefix = format!("{declaration} = ");
    let button = rig.harness.get_by(|node| {
        node.role() == egui::Role::Button && node.label().is_some_and(|label| label.starts_with(&prefix))
    });
    let label = button.accesskit_node().label().unwrap();
    label[prefix.len()..].split(", ").map(|number| number.parse().unwrap()).collect()
}

fn assert_near(found: Vec<f64>, expected: &[f64]) {
    let is_near = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5);
    assert!(is_near, "{found:?} is not {expected:?}");
}

fn ripple() -> String {
    let body = "float2 pos = i.uv * 2 - 1;\nfloat len = length(pos);\nfloat wave = len + _Time.y;\n\
                float2 ray = pos / len;\nreturn float4(i.uv, ray.x * wave * 0, 1);";
    shader("", body)
}

#[test]
fn a_picked_pixel_shows_its_inputs_and_lines_and_follows_time() {
    let scratch = Scratch::new();
    let mut rig = Rig::new(&scratch, &ripple());
    rig.click("Pixel");
    assert!(rig.shows("Ask a pixel"));
    pick(&mut rig, 30, 5);
    let (u, v) = (30.5 / 41.0, 1.0 - 5.5 / 31.0);
    let len = f64::hypot(2.0 * u - 1.0, 2.0 * v - 1.0);
    assert_near(value(&rig, "float2 i.uv"), &[u, v]);
    assert_near(value(&rig, "float len"), &[len]);
    assert!(rig.shows(&format!("CPU {:3.0} {:3.0}   0", 255.0 * u, 255.0 * v)));

    rig.act(SceneAction::Scrub(2.5));
    assert_near(value(&rig, "float wave"), &[len + 2.5]);

    rig.harness.get_by_label_contains("Magnifier").focus();
    rig.settle();
    rig.press(Modifiers::NONE, Key::ArrowLeft);
    rig.press(Modifiers::SHIFT, Key::ArrowUp);
    assert_near(value(&rig, "float2 i.uv"), &[29.5 / 41.0, 1.0 - 0.5 / 31.0]);
}

#[test]
fn stepping_goes_both_ways_through_loop_turns_and_helpers() {
    let scratch = Scratch::new();
    let helper = "float twice(float x) { return 2 * x; }";
    let body = "float sum = 1;\nfor (int n = 0; n < 3; n++)\n    sum = twice(sum) + n;\nreturn sum;";
    let mut rig = Rig::new(&scratch, &shader(helper, body));
    rig.click("Pixel");
    rig.click("Start with the centre pixel");

    let sum = |rig: &mut Rig| {
        let text = rig.text();
        let values = rig.workspace().debugger.line_values(&text);
        values.into_iter().find(|value| value.line == 9).map(|value| value.text)
    };
    let walk = |rig: &mut Rig, modifiers, key| {
        let (mut sums, mut entered_helper) = (Vec::new(), false);
        loop {
            rig.press(modifiers, key);
            if rig.shows("Click a value") {
                sums.dedup();
                return (sums.join(" "), entered_helper);
            }
            sums.extend(sum(rig));
            entered_helper |= rig.shows("frag › twice");
        }
    };
    assert_eq!(walk(&mut rig, Modifiers::NONE, Key::F11), ("2 5 12".to_owned(), true));
    assert_eq!(walk(&mut rig, Modifiers::SHIFT, Key::F11), ("12 5 2".to_owned(), true));
    assert_eq!(walk(&mut rig, Modifiers::NONE, Key::F10), ("2 5 12".to_owned(), false));
}

#[test]
fn a_variable_becomes_a_picture_with_its_own_range_and_survives_an_edit() {
    let scratch = Scratch::new();
    let mut rig = Rig::new(&scratch, &ripple());
    pick(&mut rig, 30, 5);
    rig.click_containing("float2 pos =");
    assert!(rig.shows("pos.x: -1 … 1"));
    rig.click_containing("float len =");
    assert!(rig.shows("len: 0 … 1.5"));

    rig.click("Variable");
    let corner = f64::hypot(40.0 / 41.0, 30.0 / 31.0);
    assert!(rig.shows(&format!("to {corner:.3} in the frame")));
    assert!(rig.shows("Along row 5") && rig.shows("Over time"));

    rig.act(EditAction::Replace(ripple().replace("float len = length", "float other = 1;\nfloat len = -3 * length")));
    assert!(rig.shows("len: -5 … 5"));
    rig.click("Show the colours again");
    assert!(!rig.shows("len: -5 … 5"));
}

#[test]
fn a_hazard_is_counted_named_and_traced() {
    let scratch = Scratch::new();
    let mut rig = Rig::new(&scratch, &ripple());
    pick(&mut rig, 3, 3);
    rig.click("Hazards");
    assert!(rig.shows("Line 10 · 0/0 · 1 pixel") && rig.shows("NaN or infinity: 1 pixel"));
    rig.click("Trace it");
    assert_near(value(&rig, "float len"), &[0.0]);
    assert!(value(&rig, "float2 ray").iter().all(|component| component.is_nan()));

    rig.click("Hazards");
    rig.act(EditAction::Replace(ripple().replace("/ len", "/ max(len, 0.0001)")));
    assert!(rig.shows("No pixel of this frame meets a hazard"));
}

#[test]
fn a_texture_read_lists_its_texels_and_their_weights() {
    let scratch = Scratch::new();
    let mut rig = Rig::new(&scratch, &shader("sampler2D _MainTex;", "return tex2D(_MainTex, float2(0.375, 0.5));"));
    let picture = Picture::from_fn(2, 2, |x, y| [200 * x as u8, 100 * y as u8, 0, 255].into());
    rig.act(SceneAction::Set("_MainTex".into(), Slot::new(Texture::new(&picture)).into()));
    pick(&mut rig, 3, 3);
    rig.click("Textures");
    // The read is a quarter of the way from the left texels to the right, and half way up.
    let texel = |text: &str| rig.harness.get_by_label(text).rect().center();
    let bottom_left = texel("Texel 0, 0 of level 0: colour 0 100 0 255, weight 0.375");
    let top_right = texel("Texel 1, 1 of level 0: colour 200 0 0 255, weight 0.125");
    assert!(top_right.x > bottom_left.x && top_right.y < bottom_left.y);
}

#[test]
fn in_3d_each_corner_is_traced_and_the_background_says_so() {
    let scratch = Scratch::new();
    let vertex =
        "v2f_img vert(appdata_img v) { v2f_img o; o.pos = UnityObjectToClipPos(v.vertex); o.uv = 0; return o; }";
    let mut rig = Rig::new(&scratch, &shader(vertex, "return 1;").replace("vert_img", "vert"));
    rig.act(SceneAction::Try(Box::new("mesh='cube'&camera=[0,0,-2]".parse().unwrap())));
    pick(&mut rig, 0, 0);
    assert!(rig.shows("No triangle covers this pixel"));
    pick(&mut rig, 22, 14);
    assert!(rig.shows("mesh normal") && rig.shows("to the light"));
    for corner in ["Vertex 1", "Vertex 2", "Vertex 3"] {
        rig.click("Shader stage to trace");
        rig.click(corner);
        let vertex = value(&rig, "float4 v.vertex");
        assert_near(vec![vertex[0].abs(), vertex[1].abs(), vertex[2]], &[0.5, 0.5, -0.5]);
    }
}

/// The harness fails on a missing glyph or a control with no name.
#[test]
fn every_view_reads_in_chinese() {
    let scratch = Scratch::new();
    let mut rig = Rig::new(
        &scratch,
        &ripple().replace("return", "tex2D(_MainTex, i.uv);\nreturn").replace("\n\n", "\nsampler2D _MainTex;\n"),
    );
    rig.act(SettingsAction::Language(Language::Chinese));
    rig.act(Action::Tab(Tab::Pixel));
    rig.click("从中心像素开始");
    rig.click_containing("float len =");
    for (view, text) in [("纹理", "Mip 层级"), ("变量", "随时间"), ("隐患", "1 个像素"), ("逐行", "点击数值")]
    {
        rig.click(view);
        assert!(rig.shows(text), "{view}");
    }
}
