//! What surrounds the panels: the layout, the header, the keys, and the sheets that open over everything.

mod animation;
mod closing;
mod contents;
mod drafts;
mod export;
mod header;
mod layout;
mod notices;
mod path_prompt;
pub mod settings;
pub mod sheets;
pub mod shortcuts;
