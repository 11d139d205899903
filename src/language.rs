//! The languages that the course, the window and the compiler's messages come in.

use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum,
)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    #[value(name = "en")]
    English,
    #[serde(rename = "zh")]
    #[value(name = "zh")]
    Chinese,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Chinese];

    pub fn of_system() -> Self {
        match sys_locale::get_locale() {
            Some(locale) if locale.starts_with("zh") => Self::Chinese,
            _ => Self::English,
        }
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }
}

// Defines `en!` and `zh!` from the catalogues in `assets/locales/`.
include!(concat!(env!("OUT_DIR"), "/catalogues.rs"));

/// A message from the catalogues, as a `String`: `tr!(language, files.too_large, limit, name = path.display())`.
///
/// `files.too_large` is the key `too_large` in each language's `files.toml`. The arguments fill its placeholders as in
/// `format!`, so a missing translation, a missing argument or an unused one does not compile.
macro_rules! tr {
    ($language:expr, $area:ident.$key:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        use $crate::language::{Language, en, zh};
        match ($language, $(&$crate::language::tr!(@value $name $($value)?),)*) {
            (Language::English, $($name,)*) => format!(en!($area.$key) $(, $name = $name)*),
            (Language::Chinese, $($name,)*) => format!(zh!($area.$key) $(, $name = $name)*),
        }
    }};
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}
pub(crate) use tr;

/// The same for a message with no placeholders, as a `&'static str`.
macro_rules! label {
    ($language:expr, $area:ident.$key:ident) => {
        match $language {
            $crate::language::Language::English => $crate::language::en!($area.$key),
            $crate::language::Language::Chinese => $crate::language::zh!($area.$key),
        }
    };
}
pub(crate) use label;
