//! What can be wrong with the ShaderLab around a program, with its directives or with its includes.

use super::{Diagnostic, Problem, Severity};
use crate::compiler::{Span, Unreadable};
use crate::language::Language;
use crate::tr;

#[derive(Clone, Debug, PartialEq)]
pub enum ShaderlabProblem {
    SemicolonInProperties,
    RepeatedProperty(String),
    /// With an example of the form that is needed.
    PropertyDefault(&'static str),
    ProgramOutsidePass,
    NoPass,
    MissingPragma(&'static str),
    WithoutIf(String),
    ErrorDirective(String),
    IncludeNotFound {
        name: String,
        suggestion: Option<String>,
    },
    IncludeUnreadable(Box<Unreadable>),
    IncludeCycle(String),
    NeedsInclude {
        name: String,
        include: &'static str,
    },
}

impl ShaderlabProblem {
    pub(crate) fn at(self, span: Span) -> Diagnostic {
        Problem::Shaderlab(self).at(span)
    }

    pub(super) fn severity(&self) -> Severity {
        Severity::Error
    }

    /// A name that was probably meant, which the message ends by offering.
    pub(super) fn suggestion(&self) -> Option<&str> {
        match self {
            Self::IncludeNotFound { suggestion, .. } => suggestion.as_deref(),
            _ => None,
        }
    }

    pub(super) fn fix(&self) -> Option<String> {
        match self {
            Self::SemicolonInProperties => Some(String::new()),
            Self::IncludeNotFound { suggestion, .. } => suggestion.as_ref().map(|name| format!("\"{name}\"")),
            _ => None,
        }
    }

    #[rustfmt::skip]
    pub(super) fn statement(&self, language: Language) -> String {
        macro_rules! say { ($english:literal, $chinese:literal) => { tr!(language, $english, $chinese) }; }
        match self {
            Self::SemicolonInProperties => say!("A line in `Properties` ends without a semicolon. Delete this one.", "`Properties` 里的每一行结尾不加分号，请删除它。"),
            Self::RepeatedProperty(name) => say!("There is already a property called `{name}`.", "已经有一个名为 `{name}` 的属性了。"),
            Self::PropertyDefault(example) => say!("This property needs a default value of the form `= {example}`.", "这个属性需要一个形如 `= {example}` 的默认值。"),
            Self::ProgramOutsidePass => say!("This program must be inside a `Pass {{ … }}`.", "这段程序必须写在 `Pass {{ … }}` 里面。"),
            Self::NoPass => say!("There is nothing to draw. A shader needs a `SubShader` with a `Pass` that has no `LightMode`, or `Always` or `ForwardBase`.", "没有可以绘制的内容。着色器需要一个 `SubShader`，其中要有一个不带 `LightMode`（或为 `Always`、`ForwardBase`）的 `Pass`。"),
            Self::MissingPragma(stage) => say!("This pass does not say which function is its {stage} shader. Add `#pragma {stage}` and the function's name.", "这个 Pass 没有指明 {stage} 着色器是哪个函数。请加上 `#pragma {stage}` 和函数名。"),
            Self::WithoutIf(name) => say!("This `#{name}` has no `#if` before it.", "这个 `#{name}` 前面没有对应的 `#if`。"),
            Self::ErrorDirective(text) => say!("The shader stops itself here: {text}", "着色器在这里主动报错：{text}"),
            Self::IncludeNotFound { name, .. } => say!("The file `{name}` was not found beside the shader, under its `Assets` folder or in an include folder.", "在着色器旁边、它的 `Assets` 文件夹和包含目录里都找不到文件 `{name}`。"),
            Self::IncludeUnreadable(why) => why.0[language as usize].clone(),
            Self::IncludeCycle(name) => say!("`{name}` includes itself, directly or through other files.", "`{name}` 直接或间接地包含了它自己。"),
            Self::NeedsInclude { name, include } => say!("`{name}` is in one of Unity's includes. Add `#include \"{include}\"` above.", "`{name}` 定义在 Unity 的包含文件里。请在上方加上 `#include \"{include}\"`。"),
        }
    }
}
