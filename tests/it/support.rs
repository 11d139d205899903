//! What the tests share.

use std::path::{Path, PathBuf};

/// A folder that is removed with the test.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder().join(name)
    }

    /// Makes the file's folders too.
    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }
}

/// Waits for another thread or process. The deadline only ends a test that has already failed.
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !holds() {
        assert!(start.elapsed().as_secs() < 60, "never happened: {what}");
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
}

/// A one-pass shader on `vert_img`, whose fragment function has `i.uv`. `code` starts on line 8.
pub fn shader(properties: &str, declarations: &str, code: &str) -> String {
    format!(
        "Shader \"Test\" {{ Properties {{ {properties} }}\nSubShader {{ Pass {{ CGPROGRAM\n\
         #pragma vertex vert_img\n#pragma fragment frag\n#include \"UnityCG.cginc\"\n{declarations}\n\
         float4 frag(v2f_img i) : SV_Target {{\n{code}\n}} ENDCG }} }} }}\n"
    )
}

/// A shader with a picture, with `helpers` on line 5, whose fragment function has `body` from line 7 on.
pub fn picture_shader(helpers: &str, body: &str) -> String {
    format!(
        r#"Shader "Test" {{ Properties {{ _MainTex ("Picture", 2D) = "white" {{}} }} SubShader {{ Pass {{ CGPROGRAM
#pragma vertex vert_img
#pragma fragment frag
#include "UnityCG.cginc"
{helpers}
float4 frag(v2f_img i) : SV_Target {{
{body}
}}
ENDCG }} }} }}"#
    )
}

/// A shader whose every pixel has this much red, out of 255.
pub fn red_shader(red: u8) -> String {
    picture_shader("", &format!("return float4({red} / 255.0, 0, 0, 1);"))
}

impl Scratch {
    /// A teacher's course of one lesson, whose steps 1.1, 1.2 and so on have these titles and all run `code`.
    pub fn course(&self, folder: &str, titles: &[&str], code: &str) -> PathBuf {
        let steps = || (1..).zip(titles);
        let manifest: String =
            steps().map(|(n, _)| format!("[[step]]\nnumber = \"1.{n}\"\nshader = \"a.shader\"\n")).collect();
        let text: String = steps().map(|(n, title)| format!("## 1.{n} {title}\n\nWords.\n\n")).collect();
        self.write(format!("{folder}/one/lesson.toml"), format!("number = 1\n{manifest}"));
        self.write(format!("{folder}/one/en.md"), format!("# One\n\n{text}"));
        self.write(format!("{folder}/one/a.shader"), code);
        self.path(folder)
    }

    /// A grey PNG.
    pub fn picture(&self, name: &str, width: u32, height: u32) -> PathBuf {
        let path = self.path(name);
        shadebook::scene::Picture::from_pixel(width, height, [128, 128, 128, 255].into()).save(&path).unwrap();
        path
    }
}
