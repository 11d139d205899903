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
