//! Text to tokens, and Cg tokens to a syntax tree.

pub mod ast;
pub mod lexer;
pub mod parser;
pub mod token;
