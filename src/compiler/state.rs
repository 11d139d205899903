//! A pass's render state: culling, the depth and stencil tests, and blending.

/// An enum whose variants stand in the order of Unity's numbers for them.
macro_rules! numbered {
    ($($name:ident { $($variant:ident),+ })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant),+ }

        impl $name {
            pub(super) const ALL: &[Self] = &[$(Self::$variant),+];
        }
    )*};
}

numbered! {
    Cull { Off, Front, Back }
    Compare { Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always }
    Factor {
        Zero, One, DstColor, SrcColor, OneMinusDstColor, SrcAlpha, OneMinusSrcColor, DstAlpha, OneMinusDstAlpha,
        SrcAlphaSaturate, OneMinusSrcAlpha
    }
    BlendOp { Add, Subtract, ReverseSubtract, Min, Max }
    StencilOp { Keep, Zero, Replace, IncrementSaturate, DecrementSaturate, Invert, IncrementWrap, DecrementWrap }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RenderState {
    pub cull: Cull,
    pub depth_write: bool,
    pub depth_test: Compare,
    /// The part of the depth offset that is multiplied by the triangle's steepest depth slope.
    pub offset_factor: f32,
    /// The constant part of the depth offset, in steps of the 24-bit depth buffer.
    pub offset_units: i32,
    pub color_blend: Blend,
    pub alpha_blend: Blend,
    pub color_mask: [bool; 4],
    pub stencil: Stencil,
}

/// Unity's state for a pass that has no commands.
impl Default for RenderState {
    fn default() -> Self {
        Self {
            cull: Cull::Back,
            depth_write: true,
            depth_test: Compare::LessEqual,
            offset_factor: 0.0,
            offset_units: 0,
            color_blend: Blend::REPLACE,
            alpha_blend: Blend::REPLACE,
            color_mask: [true; 4],
            stencil: Stencil {
                reference: 0,
                read_mask: 255,
                write_mask: 255,
                front: StencilFace::IGNORE,
                back: StencilFace::IGNORE,
            },
        }
    }
}

impl RenderState {
    pub fn blends(&self) -> bool {
        self.color_blend != Blend::REPLACE || self.alpha_blend != Blend::REPLACE
    }

    pub fn uses_stencil(&self) -> bool {
        self.stencil.front != StencilFace::IGNORE || self.stencil.back != StencilFace::IGNORE
    }

    /// Whether the colour depends on the alpha that earlier fragments left in the frame.
    pub fn reads_frame_alpha(&self) -> bool {
        let reads = |factor| matches!(factor, Factor::DstAlpha | Factor::OneMinusDstAlpha | Factor::SrcAlphaSaturate);
        reads(self.color_blend.source) || reads(self.color_blend.target)
    }
}

/// `op(source × fragment, target × frame)`. `Min` and `Max` ignore the factors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blend {
    pub source: Factor,
    pub target: Factor,
    pub op: BlendOp,
}

impl Blend {
    pub const REPLACE: Self = Self { source: Factor::One, target: Factor::Zero, op: BlendOp::Add };
    pub const KEEP: Self = Self { source: Factor::Zero, target: Factor::One, op: BlendOp::Add };
    pub const OVER: Self = Self { source: Factor::SrcAlpha, target: Factor::OneMinusSrcAlpha, op: BlendOp::Add };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stencil {
    pub reference: u8,
    pub read_mask: u8,
    pub write_mask: u8,
    pub front: StencilFace,
    pub back: StencilFace,
}

/// The stencil test of the triangles that face one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StencilFace {
    pub test: Compare,
    /// What is done to the stencil value when both the stencil test and the depth test pass.
    pub pass: StencilOp,
    pub fail: StencilOp,
    pub depth_fail: StencilOp,
}

impl StencilFace {
    const IGNORE: Self =
        Self { test: Compare::Always, pass: StencilOp::Keep, fail: StencilOp::Keep, depth_fail: StencilOp::Keep };
}
