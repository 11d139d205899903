//! Reading, saving, finding and watching shader files.

use std::fs;
use std::path::Path;

use shadebook::compiler::{Includes, compile};
use shadebook::files::{DiskIncludes, Fault, Watcher, text};

use crate::support::{Scratch, wait_until};

const CLEAN: &str = "// 涟漪\nfloat a;\nfloat b;\n";

/// `text` as each kind of editor saves it.
pub fn dialects(text: &str) -> [Vec<u8>; 6] {
    let crlf = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    [
        text.into(),
        crlf.into(),
        text.replace('\n', "\r").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

#[test]
fn each_dialect_reads_as_clean_text_and_is_kept_on_saving() {
    let (scratch, edited) = (Scratch::new(), CLEAN.replace("float a;", "half 𝒂;\nhalf c;"));
    for (before, after) in dialects(CLEAN).into_iter().zip(dialects(&edited)) {
        let path = scratch.write("a.shader", before);
        assert_eq!(text::read(&path).unwrap(), CLEAN);
        text::save(&path, &edited).unwrap();
        assert_eq!(fs::read(&path).unwrap(), after);
    }
}

#[test]
fn mixed_line_ends_change_only_where_the_text_does() {
    let scratch = Scratch::new();
    let path = scratch.write("a.shader", "{\r\n}\na\r\n}\r\nb\r\n}\nend");
    text::save(&path, "{\n}\nnew\n}\n}\nb\n}\nend").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "{\r\n}\nnew\r\n}\r\n}\r\nb\r\n}\nend");
}

#[test]
fn what_is_saved_is_what_is_read() {
    let (scratch, mut random) = (Scratch::new(), fastrand::Rng::with_seed(3));
    let mut jumble =
        || String::from_iter((0..random.usize(..12)).map(|_| ["a", "}", "\n", "\r\n", "\r"][random.usize(..5)]));
    for _ in 0..100 {
        let (old, new) = (jumble(), text::decode(jumble().as_bytes()));
        let path = scratch.write("a.shader", &old);
        text::save(&path, &text::read(&path).unwrap()).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), old);
        text::save(&path, &new).unwrap();
        assert_eq!(text::read(&path).unwrap(), new, "over {old:?}");
    }
}

#[test]
fn a_gbk_file_is_read_but_never_overwritten() {
    let (scratch, gbk) = (Scratch::new(), encoding_rs::GBK.encode(CLEAN).0);
    let path = scratch.write("a.shader", &gbk);
    let read = text::read(&path).unwrap();
    assert!(read.starts_with("// ") && read.ends_with("\nfloat a;\nfloat b;\n"));
    assert!(matches!(text::save(&path, &read).unwrap_err().fault, Fault::Undecodable));
    assert_eq!(fs::read(&path).unwrap(), *gbk);
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let scratch = Scratch::new();
    assert!(text::read(&scratch.write("full", vec![b' '; 4 << 20])).is_ok());
    let error = text::read(&scratch.write("over", vec![b' '; (4 << 20) + 1])).unwrap_err();
    assert!(error.to_string().contains("limit of 4 MiB"), "{error}");
}

#[cfg(unix)]
#[test]
fn saving_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let scratch = Scratch::new();
    let (file, link) = (scratch.write("real.shader", "old"), scratch.path("link.shader"));
    symlink(&file, &link).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    text::save(&link, "new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&file, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(text::save(&file, "newer").unwrap_err().to_string().contains("permission"));
    assert_eq!(text::read(&file).unwrap(), "new");
    assert_eq!(scratch.folder().read_dir().unwrap().count(), 2);
}

#[test]
fn includes_are_found_as_unity_on_windows_finds_them() {
    let scratch = Scratch::new();
    let shader = text::read_source(&scratch.write("Game/Assets/Shaders/Water/a.shader", "")).unwrap();
    scratch.write("Game/Assets/Shaders/Water/Waves.cginc", "beside");
    scratch.write("Game/Assets/Shaders/Lib/Noise.cginc", "project");
    scratch.write("extra/Waves.cginc", "hidden by the one beside");
    scratch.write("extra/Extra.cginc", "extra");
    let includes = DiskIncludes { folders: vec![scratch.path("extra")] };
    let find = |name| includes.find(name, &shader).map(Result::unwrap);

    assert_eq!(&*find("Waves.cginc").unwrap().text, "beside");
    assert_eq!(&*find("extra.CGINC").unwrap().text, "extra");
    let noise = find("Assets/Shaders/Lib/Noise.cginc").unwrap();
    assert_eq!(&*noise.text, "project");
    for spelling in
        ["../Lib/Noise.cginc", "..\\lib\\noise.cginc", "Shaders/Lib/Noise.cginc", "assets\\SHADERS//Lib/./Noise.cginc"]
    {
        assert_eq!(find(spelling).as_ref(), Some(&noise), "{spelling}");
    }
    assert_eq!(includes.find("../Water/Waves.cginc", &noise), find("Waves.cginc").map(Ok));
    for missing in ["Noise.cginc", "../Lib", ""] {
        assert_eq!(find(missing), None);
    }
}

#[test]
fn an_include_that_cannot_be_read_says_why_and_hides_others_of_its_name() {
    let scratch = Scratch::new();
    let shader =
        scratch.write("a.shader", "Shader \"a\" { SubShader { Pass { CGPROGRAM\n#include \"Big.cginc\"\nENDCG } } }");
    scratch.write("Big.cginc", " ".repeat(5 << 20));
    scratch.write("extra/Big.cginc", "");
    let includes = DiskIncludes { folders: vec![scratch.path("extra")] };
    let report =
        compile(&text::read_source(&shader).unwrap(), &includes, &Default::default()).err().unwrap().to_string();
    assert!(report.contains("Big.cginc: ") && report.contains("4 MiB"), "{report}");
}

#[test]
fn the_watcher_sees_saves_by_rename_and_changes_deep_in_a_folder() {
    let scratch = Scratch::new();
    let (file, quiet) = (scratch.write("a.shader", "1"), scratch.write("quiet.shader", "1"));
    let (course, lesson) = (scratch.path("course"), scratch.write("course/1/en.md", "1"));
    let mut watcher = Watcher::new(|| ());
    watcher.watch([&file, &quiet, &course]).unwrap();

    let save_and_see = |saved: &Path, reported: &Path| {
        text::read(&quiet).unwrap();
        text::save(saved, "changed").unwrap();
        wait_until("the change is reported", || {
            let changed = watcher.changed();
            assert!(!changed.contains(&quiet));
            changed.iter().any(|path| path == reported)
        });
    };
    for _ in 0..2 {
        save_and_see(&file, &file);
        save_and_see(&lesson, &course);
    }
}
