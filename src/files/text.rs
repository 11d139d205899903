//! Shaders and course files. In memory every line ends in `\n`; on disk a file keeps its own habits.

use std::collections::{HashMap, VecDeque};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Error, Fault};

/// The largest file that is worth reading as a shader.
pub const MAX_MIB: u64 = 4;

/// Reads UTF-8, or what a byte order mark says.
///
/// Bytes that do not decode become U+FFFD, so that a shader runs whatever encoding its comments are in.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, Error> {
    let text = UTF_8.decode(bytes).0;
    // Some programs pad a file's end with NULs.
    if text.trim_end_matches('\0').contains('\0') {
        return Err(Fault::NotText.in_file(name));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// As [`decode`], for text that people will read: bytes that do not decode are an error.
pub fn decode_prose(name: &str, bytes: &[u8]) -> Result<String, Error> {
    let text = decode(name, bytes)?;
    let (_, _, is_lossy) = UTF_8.decode(bytes);
    match first_garbled_line(&text) {
        Some(line) if is_lossy => Err(Fault::NotUnicode(line).in_file(name)),
        _ => Ok(text),
    }
}

/// Encodes an edit of `original` in the same manner: its encoding, its byte order mark and its line ends.
///
/// An empty `original` gives plain UTF-8. Whatever [`decode`] turned into U+FFFD is put back as it was, and where that
/// cannot be done it is an error. A U+FFFD is written only if `original` really holds one.
pub fn encode(name: &str, text: &str, original: &[u8]) -> Result<Vec<u8>, Error> {
    let (original_text, encoding, is_lossy) = UTF_8.decode(original);
    let (mark, body) = original.split_at(Encoding::for_bom(original).map_or(0, |(_, len)| len));
    let garbled_line = first_garbled_line(text).filter(|_| is_lossy || first_garbled_line(&original_text).is_none());
    let text = with_line_ends_of(&original_text, text);

    let bytes = if let Some(line) = garbled_line {
        let restored = with_non_ascii_of(body, &text).filter(|_| encoding == UTF_8);
        restored.ok_or_else(|| Fault::WouldDamageText(line).in_file(name))?
    } else if encoding == UTF_16LE {
        // encoding_rs decodes UTF-16, but does not encode it.
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        text.into_bytes()
    };
    Ok([mark, &bytes].concat())
}

/// The number of the first line that has a U+FFFD.
fn first_garbled_line(text: &str) -> Option<usize> {
    text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)).map(|index| index + 1)
}

/// `text` with each run of characters outside ASCII taken from `original`'s bytes, whose encoding is unknown.
///
/// Different comments can decode to the same row of U+FFFD, so only their order tells them apart. The result is `None`
/// unless `text` still has all of the original's runs, in order, and no others.
fn with_non_ascii_of(original: &[u8], text: &str) -> Option<Vec<u8>> {
    let mut original_runs = original.split(u8::is_ascii).filter(|run| !run.is_empty());
    let mut bytes = Vec::new();
    for run in text.as_bytes().chunk_by(|a, b| a.is_ascii() == b.is_ascii()) {
        let decodes_to_run = |original: &&[u8]| UTF_8.decode_without_bom_handling(original).0.as_bytes() == run;
        bytes.extend(if run.is_ascii() { run } else { original_runs.next().filter(decodes_to_run)? });
    }
    original_runs.next().is_none().then_some(bytes)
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
