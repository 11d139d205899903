//! A list of nodes for every node. They share one allocation, since a frame makes thousands.

use super::{Arity, Code, Id};

#[derive(Default)]
pub struct Lists {
    /// Where each node's newest entry is.
    newest: Vec<Option<u32>>,
    /// Each entry, with the index of the one before it in the same node's list.
    entries: Vec<(Id, Option<u32>)>,
}

impl Lists {
    pub fn new(code: &Code<impl Arity>) -> Self {
        Self { newest: vec![None; code.len()], entries: Vec::new() }
    }

    #[inline]
    pub fn push(&mut self, owner: Id, entry: Id) {
        let before = self.newest[owner.index()].replace(self.entries.len() as u32);
        self.entries.push((entry, before));
    }

    /// The newest first.
    #[inline]
    pub fn of(&self, owner: Id) -> impl Iterator<Item = Id> {
        let entry = |at: Option<u32>| Some(self.entries[at? as usize]);
        std::iter::successors(entry(self.newest[owner.index()]), move |&(_, before)| entry(before)).map(|(id, _)| id)
    }
}
