//! A change to text, in bytes, and what it does to places in that text.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub range: Range<usize>,
    pub insert: String,
}

impl Edit {
    pub fn new(range: Range<usize>, insert: impl Into<String>) -> Self {
        Self { range, insert: insert.into() }
    }

    /// The smallest single edit that turns one text into another.
    pub fn between(old: &str, new: &str) -> Self {
        // Whole chunks first, which compare many bytes at a time.
        const CHUNK: usize = 256;
        fn same<T: PartialEq>(a: impl Iterator<Item = T>, b: impl Iterator<Item = T>) -> usize {
            a.zip(b).take_while(|(a, b)| a == b).count()
        }
        let (a, b) = (old.as_bytes(), new.as_bytes());
        let head = CHUNK * same(a.chunks_exact(CHUNK), b.chunks_exact(CHUNK));
        let start = old.floor_char_boundary(head + same(a[head..].iter(), b[head..].iter()));
        let (a, b) = (&a[start..], &b[start..]);
        let tail = CHUNK * same(a.rchunks_exact(CHUNK), b.rchunks_exact(CHUNK));
        let tail = tail + same(a.iter().rev().skip(tail), b.iter().rev().skip(tail));
        let end = old.ceil_char_boundary(old.len() - tail);
        Self::new(start..end, &new[start..new.len() - (old.len() - end)])
    }

    pub fn apply(&self, text: &mut String) {
        text.replace_range(self.range.clone(), &self.insert);
    }

    /// Where the new text lies once the edit is made.
    pub fn inserted(&self) -> Range<usize> {
        self.range.start..self.range.start + self.insert.len()
    }

    /// Where a place in the old text has gone.
    pub fn shift(&self, place: usize) -> usize {
        if place <= self.range.start { place } else { place.saturating_sub(self.range.end) + self.inserted().end }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_edit_between_two_texts_turns_one_into_the_other() {
        let mut rng = fastrand::Rng::with_seed(3);
        // These Chinese characters share their first bytes or their last.
        let mut text =
            || (0..rng.usize(..6)).map(|_| ['a', '\n', '中', '丰', '席'][rng.usize(..5)]).collect::<String>();
        for margin in (0..2000).map(|len| "中a".repeat(len % 150)) {
            let (old, new) = (margin.clone() + &text() + &margin, margin.clone() + &text() + &margin);
            let edit = Edit::between(&old, &new);
            let mut edited = old.clone();
            edit.apply(&mut edited);
            assert_eq!(edited, new);
            assert!(old.char_indices().all(|(place, _)| new.is_char_boundary(edit.shift(place))));
        }
    }
}
