//! The scene's enums as values of flags.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::scene::{Filter, Shape, View, Wrap};

macro_rules! choices {
    ($($choice:ident { $($variant:ident $name:literal),+ })*) => {$(
        impl ValueEnum for $choice {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Self::$variant),+]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self { $(Self::$variant => PossibleValue::new($name)),+ })
            }
        }
    )*};
}

choices! {
    Shape { Quad "quad", Box "box", Cube "cube", Sphere "sphere", Plane "plane" }
    View { Shaded "shaded", Wireframe "wireframe", ShadedWireframe "shaded-wireframe" }
    Wrap { Repeat "repeat", Clamp "clamp", Mirror "mirror" }
    Filter { Point "point", Bilinear "bilinear", Trilinear "trilinear" }
}
