//! Between a path, which may hold any bytes, and its name, which is text that is safe to print.

use std::path::{Path, PathBuf};

/// The path as text, with each byte that is not UTF-8 or is a control character written as in `<FF>`.
///
/// A `<` is written that way too, so two paths never have the same name.
pub fn name_of(path: &Path) -> String {
    let escaped = |byte: &u8| format!("<{byte:02X}>");
    let mut name = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        for character in chunk.valid().chars() {
            if character.is_control() || character == '<' {
                name.extend(character.to_string().as_bytes().iter().map(escaped));
            } else {
                name.push(character);
            }
        }
        name.extend(chunk.invalid().iter().map(escaped));
    }
    name
}

/// The inverse of [`name_of`].
pub fn path_of(name: &str) -> PathBuf {
    let mut bytes = Vec::new();
    let mut rest = name;
    while let Some((plain, after)) = rest.split_once('<') {
        let escape = after.split_once('>').and_then(|(hex, after)| Some((u8::from_str_radix(hex, 16).ok()?, after)));
        let (byte, after) = escape.unwrap_or((b'<', after));
        bytes.extend(plain.bytes().chain([byte]));
        rest = after;
    }
    bytes.extend(rest.bytes());

    #[cfg(unix)]
    let path = <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes);
    // Windows keeps names in UTF-16, so only a damaged one is not Unicode.
    #[cfg(not(unix))]
    let path = String::from_utf8_lossy(&bytes).into_owned();
    path.into()
}

/// The one spelling of a file, which need not exist yet: absolute, and with links followed.
pub fn resolve(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        match (path.parent(), path.file_name()) {
            (Some(folder), Some(name)) => resolve(folder).join(name),
            _ => path,
        }
    })
}
