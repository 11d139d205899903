//! Shaders and course files. In memory every line ends in `\n`; on disk a file keeps its own habits.

use std::collections::{HashMap, VecDeque};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Error, Fault};
use crate::compiler::Source;

pub const MAX_MIB: u64 = 4;

pub fn read(path: &Path) -> Result<String, Error> {
    Ok(decode(&super::read(path, MAX_MIB)?))
}

/// Named by its path, which is how [`super::DiskIncludes`] finds the files beside it.
pub fn read_source(path: &Path) -> Result<Source, Error> {
    Ok(Source::new(path.to_string_lossy(), read(path)?))
}

/// UTF-8, or what a byte order mark says. Bytes that do not decode become U+FFFD.
pub fn decode(bytes: &[u8]) -> String {
    UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// Saves atomically, in the encoding and with the line ends of the file that is there.
pub fn save(path: &Path, text: &str) -> Result<(), Error> {
    let old_bytes = match super::read(path, MAX_MIB) {
        Err(error) if error.fault.is_not_found() => Vec::new(),
        other => other?,
    };
    let (old_text, encoding, is_lossy) = UTF_8.decode(&old_bytes);
    if is_lossy {
        return Err(Fault::Undecodable.at(path));
    }
    let text = with_line_ends_of(&old_text, text);
    let mark_len = Encoding::for_bom(&old_bytes).map_or(0, |(_, len)| len);
    let mut bytes = old_bytes[..mark_len].to_vec();
    // encoding_rs decodes UTF-16, but does not encode it.
    if encoding == UTF_16LE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        bytes.extend(text.bytes());
    }
    super::write(path, &bytes)
}

/// A line that was there keeps its end, and a new line takes the commonest, so that a file with
/// mixed ends changes only where it was edited.
fn with_line_ends_of(old: &str, new: &str) -> String {
    let (old, new) = (lines(old), lines(new));
    let uses = |end: &&str| old.iter().filter(|line| line.end == *end).count();
    let commonest = ["\r", "\r\n", "\n"].into_iter().max_by_key(uses).unwrap_or("\n");

    // Lines such as `}` repeat, so those after the last edit are paired from the end of the file.
    let unedited = std::iter::zip(old.iter().rev(), new.iter().rev()).take_while(|(a, b)| a.text == b.text).count();
    let (old, tail) = old.split_at(old.len() - unedited);
    let mut ends = HashMap::<_, VecDeque<_>>::new();
    for line in old.iter().filter(|line| !line.end.is_empty()) {
        ends.entry(line.text).or_default().push_back(line.end);
    }
    let head = new[..new.len() - unedited].iter().map(|&line| match line.end {
        "" => line,
        _ => Line { end: ends.get_mut(line.text).and_then(VecDeque::pop_front).unwrap_or(commonest), ..line },
    });

    let mut text = String::new();
    for line in head.chain(tail.iter().copied()) {
        // An empty line's `\n` would join the `\r` before it into a single line end.
        let joins = text.ends_with('\r') && line.text.is_empty() && line.end == "\n";
        text.extend([line.text, if joins { "\r" } else { line.end }]);
    }
    text
}

#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a str,
    /// Empty for the last line, and only for that one.
    end: &'a str,
}

fn lines(mut rest: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    while let Some(at) = rest.find(['\r', '\n']) {
        let next = at + if rest[at..].starts_with("\r\n") { 2 } else { 1 };
        lines.push(Line { text: &rest[..at], end: &rest[at..next] });
        rest = &rest[next..];
    }
    lines.push(Line { text: rest, end: "" });
    lines
}
