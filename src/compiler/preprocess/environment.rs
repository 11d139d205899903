//! What Unity tells the preprocessor before it reads a program.

use crate::compiler::shaderlab::Dialect;

/// Unity's version and the platform that we stand in for.
const PLATFORM: [(&str, u32); 5] = [
    ("UNITY_VERSION", 600_050),
    ("UNITY_COMPILER_HLSL", 1),
    ("UNITY_COLORSPACE_GAMMA", 1),
    ("SHADER_API_GLCORE", 1),
    ("SHADER_API_DESKTOP", 1),
];

#[derive(Clone)]
pub struct Environment {
    pub dialect: Dialect,
    /// Ten times the shader model that `#pragma target` asks for.
    pub target: u32,
    /// The keywords that are on, which become macros.
    pub keywords: Vec<String>,
    /// The keywords that are declared but are no macros, each with the value that `if (KEYWORD)` finds.
    pub conditions: Vec<(String, bool)>,
}

impl Default for Environment {
    fn default() -> Self {
        Self { dialect: Dialect::Cg, target: 25, keywords: Vec::new(), conditions: Vec::new() }
    }
}

impl Environment {
    /// The macros that are defined from the start, with their values.
    pub(super) fn macros(&self) -> impl Iterator<Item = (&str, u32)> {
        let keywords = self.keywords.iter().map(|keyword| (keyword.as_str(), 1));
        PLATFORM.into_iter().chain([("SHADER_TARGET", self.target)]).chain(keywords)
    }

    /// Whether a `#pragma` declares the keyword, be it on or off.
    pub fn declares(&self, keyword: &str) -> bool {
        self.keywords.iter().chain(self.conditions.iter().map(|(name, _)| name)).any(|name| name == keyword)
    }

    /// Turns on a keyword that is declared and off, and says whether there was one.
    pub fn switch_on(&mut self, keyword: &str) -> bool {
        let Some(index) = self.conditions.iter().position(|(name, _)| name == keyword) else { return false };
        self.keywords.push(self.conditions.remove(index).0);
        true
    }
}
