//! Reading, saving and finding shader files.

use std::path::Path;

use shadebook::compiler::{Includes, compile};
use shadebook::disk::{self, DiskIncludes};
use shadebook::files::{Error, Fault, text};

use crate::support::Scratch;

const CLEAN: &str = "// 涟漪\nfloat a;\nfloat b;\n";

fn read(path: &Path) -> Result<String, Error> {
    Ok(disk::read_source(path)?.text.to_string())
}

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
    let edited = CLEAN.replace("float a;", "half 𝒂;\nhalf c;");
    for (before, after) in dialects(CLEAN).into_iter().zip(dialects(&edited)) {
        assert_eq!(text::decode("", &before).unwrap(), CLEAN);
        assert_eq!(text::encode("", &edited, &before).unwrap(), after);
    }
}

#[test]
fn mixed_line_ends_change_only_where_the_text_does() {
    let saved = text::encode("", "{\n}\nnew\n}\n}\nb\n}\nend", b"{\r\n}\na\r\n}\r\nb\r\n}\nend").unwrap();
    assert_eq!(saved, b"{\r\n}\nnew\r\n}\r\n}\r\nb\r\n}\nend");
}

#[test]
fn what_is_saved_is_what_is_read() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut jumble =
        || String::from_iter((0..random.usize(..12)).map(|_| ["a", "}", "\n", "\r\n", "\r"][random.usize(..5)]));
    for _ in 0..1000 {
        let (old, new) = (jumble(), text::decode("", jumble().as_bytes()).unwrap());
        let saved = text::encode("", &new, old.as_bytes()).unwrap();
        assert_eq!(text::decode("", &saved).unwrap(), new, "over {old:?}");
    }
}

#[test]
fn comments_in_another_encoding_survive_an_edit_of_the_code() {
    let written = "// 涟漪的颜色\r\nfloat a = 1; // 波纹\r\n_B(\"亮度\", Float) = 1\r\n";
    let edit = |text: &str| text.replace("= 1", "= 25").replace("float a", "half added; float a");
    for encoding in [encoding_rs::GBK, encoding_rs::GB18030, encoding_rs::BIG5, encoding_rs::SHIFT_JIS] {
        let original = encoding.encode(written).0;
        let text = text::decode("", &original).unwrap();
        assert_eq!(text::encode("", &edit(&text), &original).unwrap(), *encoding.encode(&edit(written)).0);
    }
}

#[test]
fn a_save_that_would_damage_undecoded_text_is_refused() {
    let gbk = encoding_rs::GBK.encode("float a;\n// 涟漪\n// 波纹\n").0;
    let garbled = text::decode("", &gbk).unwrap();
    let without_last_line = garbled.trim_end().rsplit_once('\n').unwrap().0;
    for edited in [&format!("{garbled}// 新"), without_last_line, &garbled.repeat(2)] {
        assert!(matches!(text::encode("", edited, &gbk).unwrap_err().fault, Fault::WouldDamageText(2)), "{edited}");
    }
    let error = text::encode("copy.shader", &garbled, &[]).unwrap_err().to_string();
    assert!(error.contains("copy.shader:2: ") && error.contains("GBK"), "{error}");

    assert_eq!(text::encode("", "float a;\n// 新\n", &gbk).unwrap(), "float a;\n// 新\n".as_bytes());
    assert_eq!(text::encode("", "// \u{fffd}!", "// \u{fffd}".as_bytes()).unwrap(), "// \u{fffd}!".as_bytes());
}

#[test]
fn any_bytes_that_are_read_are_saved_unchanged() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..2000 {
        let byte = |_| if random.bool() { random.u8(0x80..0xfe) } else { b"a \r\n"[random.usize(..4)] };
        let original: Vec<u8> = (0..12).map(byte).collect();
        assert_eq!(text::encode("", &text::decode("", &original).unwrap(), &original).unwrap(), original);
    }
}

#[test]
fn utf_16_with_no_mark_gets_one_message() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let error = text::decode("a.shader", &Vec::from_iter(CLEAN.encode_utf16().flat_map(to_bytes))).unwrap_err();
        assert!(error.to_string().starts_with("a.shader: ") && error.to_string().contains("UTF-16"), "{error}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn every_path_has_a_printable_name_of_its_own_and_its_includes_are_found() {
    use std::os::unix::ffi::OsStrExt;
    let scratch = Scratch::new();
    let folders: [&[u8]; 5] = [b"\xb2\xa8", b"\xb2\xa9", b"<B2><A8>", b"a\x1b[2J\n", "\u{fffd}\u{fffd}".as_bytes()];
    let folders = folders.map(|bytes| Path::new(std::ffi::OsStr::from_bytes(bytes)));
    for (index, folder) in folders.iter().enumerate() {
        scratch.write(folder.join("Outer.cginc"), "");
        scratch.write(folder.join("Inner.cginc"), index.to_string());
    }
    for (index, folder) in folders.iter().enumerate() {
        let path = scratch.write(folder.join("a.shader"), "");
        let shader = disk::read_source(&path).unwrap();
        assert!(!shader.name.contains(char::is_control));
        assert_eq!(disk::path_of(&shader.name), path);
        let find = |name, from: &_| DiskIncludes::default().find(name, from).unwrap().unwrap();
        assert_eq!(*find("Inner.cginc", &find("Outer.cginc", &shader)).text, index.to_string());
    }
}

#[cfg(unix)]
#[test]
fn a_file_has_one_spelling_before_it_exists() {
    let scratch = Scratch::new();
    scratch.write("real/a.shader", "");
    std::os::unix::fs::symlink("real", scratch.path("link")).unwrap();
    for name in ["a.shader", "new/b.shader"] {
        let expected = scratch.folder().canonicalize().unwrap().join("real").join(name);
        for folder in ["real", "link/", "link/../real/."] {
            assert_eq!(disk::resolve(&scratch.path(folder).join(name)), expected);
        }
    }
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let scratch = Scratch::new();
    assert!(read(&scratch.write("full", vec![b' '; 4 << 20])).is_ok());
    let error = read(&scratch.write("over", vec![b' '; (4 << 20) + 1])).unwrap_err();
    assert!(error.to_string().contains("limit of 4 MiB"), "{error}");
}

#[cfg(unix)]
#[test]
fn saving_keeps_links_and_permissions() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};
    let scratch = Scratch::new();
    let (file, link) = (scratch.write("real.shader", "old"), scratch.path("link.shader"));
    symlink(&file, &link).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    disk::write(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&file, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(disk::write(&file, b"newer").unwrap_err().to_string().contains("permission"));
    assert_eq!(read(&file).unwrap(), "new");
    assert_eq!(scratch.folder().read_dir().unwrap().count(), 2);
}

#[test]
fn includes_are_found_as_unity_on_windows_finds_them() {
    let scratch = Scratch::new();
    let shader = disk::read_source(&scratch.write("Game/Assets/Shaders/Water/a.shader", "")).unwrap();
    scratch.write("Game/Assets/Shaders/Water/Waves.cginc", "beside");
    scratch.write("Game/Assets/Shaders/Lib/Noise.cginc", "project");
    scratch.write("extra/Waves.cginc", "hidden by the one beside");
    scratch.write("extra/Extra.cginc", "extra");
    scratch.write("extra/Lighting.cginc", "hidden by the built-in one");
    scratch.write("Game/Assets/AutoLight.cginc", "own");
    let includes = DiskIncludes { folders: vec![scratch.path("extra")] };
    let find = |name| includes.find(name, &shader).map(Result::unwrap);

    assert_eq!(&*find("Waves.cginc").unwrap().text, "beside");
    assert_eq!(&*find("extra.CGINC").unwrap().text, "extra");
    assert_eq!(&*find("AutoLight.cginc").unwrap().text, "own");
    let noise = find("Assets/Shaders/Lib/Noise.cginc").unwrap();
    assert_eq!(&*noise.text, "project");
    for spelling in
        ["../Lib/Noise.cginc", "..\\lib\\noise.cginc", "Shaders/Lib/Noise.cginc", "assets\\SHADERS//Lib/./Noise.cginc"]
    {
        assert_eq!(find(spelling).as_ref(), Some(&noise), "{spelling}");
    }
    assert_eq!(includes.find("../Water/Waves.cginc", &noise), find("Waves.cginc").map(Ok));
    for missing in ["Noise.cginc", "Lighting.cginc", "../Lib", ""] {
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
        compile(&disk::read_source(&shader).unwrap(), &includes, &Default::default()).err().unwrap().to_string();
    assert!(report.contains("Big.cginc: ") && report.contains("4 MiB"), "{report}");
}
