//! How large a shader may be. Each limit lies far above real use, and keeps a mistake from taking
//! the machine's time, memory or stack.

/// Iterations of all loops together, for one vertex or pixel. llvmpipe silently ends its loops at 65,535.
pub const LOOP_ITERATIONS: u32 = 32_768;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// Brackets, blocks, operators, macros or calls inside each other.
    Nesting,
    /// Files that include each other.
    Includes,
    /// Tokens of one pass, after includes and macros.
    Tokens,
    /// Numbers in one array or struct.
    Numbers,
    /// Steps that the compiler takes to write out every call.
    Expansion,
    /// Operations left in one stage after that.
    Operations,
    /// Numbers passed from the vertex to the fragment shader.
    Varyings,
    Textures,
    /// Numbers in all uniforms together.
    Uniforms,
    Passes,
}

impl Limit {
    pub const fn value(self) -> usize {
        match self {
            Self::Nesting => 256,
            Self::Includes => 32,
            Self::Tokens => 1_000_000,
            Self::Numbers => 8192,
            Self::Expansion => 4_000_000,
            Self::Operations => 50_000,
            Self::Varyings => 56,
            Self::Textures => 16,
            Self::Uniforms => 16_384,
            Self::Passes => 64,
        }
    }

    /// Fails, at `span`, if `count` is over the limit.
    pub(super) fn check(self, count: usize, span: super::Span) -> Result<(), super::Diagnostic> {
        if count <= self.value() { Ok(()) } else { Err(super::Problem::OverLimit(self).at(span)) }
    }
}
