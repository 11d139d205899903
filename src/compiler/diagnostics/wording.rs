//! What each [`Problem`] says to a beginner, in both languages.

use super::{Problem, Wanted};
use crate::compiler::{LOOP_TURNS, Limit};
use crate::language::Language;
use crate::tr;

impl Problem {
    pub(super) fn message(&self, language: Language) -> String {
        let statement = self.statement(language);
        match self.suggestion() {
            Some(name) => tr!(language, cg.did_you_mean, statement, name),
            None => statement,
        }
    }

    #[rustfmt::skip]
    fn statement(&self, language: Language) -> String {
        macro_rules! say { ($english:literal, $chinese:literal) => { tr!(language, $english, $chinese) }; }
        match self {
            &Self::StrayCharacter { found, meant } => {
                let what = character(found, language);
                match meant {
                    Some("") => say!("This is {what}. Delete it.", "这里有一个{what}，请删除它。"),
                    Some(" ") => say!("This is {what}. Use an ordinary space.", "这里有一个{what}，请改用普通空格。"),
                    Some(meant) => say!("This is {what}. Code needs the plain `{meant}`.", "这里有一个{what}，代码里要用半角的 `{meant}`。"),
                    None => say!("This is {what}, which can stand only in a comment or between quotes.", "这里有一个{what}，它只能写在注释或引号里。"),
                }
            }
            Self::BadNumber(text) => say!("`{text}` is not a number. To multiply, write `*`; a name cannot begin with a digit.", "`{text}` 不是数字。乘法要写 `*`；名字不能以数字开头。"),
            Self::DecimalComma => say!("A decimal is written with a point, as in `0.5`.", "小数要用小数点，例如 `0.5`。"),
            Self::PowerOperator => say!("Cg has no `**`. For a power, write `pow(a, b)`.", "Cg 没有 `**`。求幂请写 `pow(a, b)`。"),
            Self::OutsideFunction => say!("This stands outside any function. Is there a `}}` too many above?", "这里已经在函数之外了。上面是不是多了一个 `}}`？"),
            Self::Missing(";") => say!("A semicolon `;` is missing here.", "这里缺少分号 `;`。"),
            Self::Missing(text) => say!("A `{text}` is missing here.", "这里缺少 `{text}`。"),
            Self::Unclosed(open, close) => say!("This `{open}` has no `{close}` to close it.", "这个 `{open}` 缺少对应的 `{close}`。"),
            Self::Expected { wanted, found } => {
                let wanted = wanted.describe(language);
                match found.as_str() {
                    "" => say!("The code ends here, but {wanted} should follow.", "代码到这里就结束了，但后面应该有{wanted}。"),
                    _ => say!("Here there should be {wanted}, not `{found}`.", "这里应该是{wanted}，而不是 `{found}`。"),
                }
            }
            Self::UnknownWord { word, .. } => say!("`{word}` means nothing in this place.", "`{word}` 不能用在这里。"),
            Self::Shaderlab(problem) => problem.statement(language),

            Self::UnknownName { name, .. } => say!("Nothing called `{name}` has been declared.", "没有声明过 `{name}`。"),
            Self::UndeclaredProperty { name, type_name } => say!("`{name}` comes from `Properties`, but the Cg code must declare it too. Add `{type_name} {name};` above this function.", "`{name}` 来自 `Properties`，但 Cg 代码里也要声明它。请在这个函数上方加上 `{type_name} {name};`。"),
            Self::AssignsUndeclared { name, type_name } => say!("Nothing called `{name}` has been declared. To make a new variable, put its type first: `{type_name} {name} = …`.", "没有声明过 `{name}`。要新建变量，请先写类型：`{type_name} {name} = …`。"),
            Self::GlslName { name, cg } => say!("`{name}` is GLSL. In Cg, write `{cg}`.", "`{name}` 是 GLSL 的写法，在 Cg 里要写 `{cg}`。"),
            Self::DeclaredLater(name) => say!("`{name}` is declared further down. Move it above this function.", "`{name}` 在后面才声明，请把它移到这个函数上方。"),
            Self::Redeclared { name, line } => say!("`{name}` was already declared on line {line}. Choose another name, or leave out the type to change its value.", "`{name}` 已经在第 {line} 行声明过。请换个名字；如果只是想改它的值，请去掉类型。"),
            Self::NotAValue(name) => say!("`{name}` is a function or a type, not a value. It needs brackets: `{name}(…)`.", "`{name}` 是函数或类型，不是值，后面需要括号：`{name}(…)`。"),
            Self::NotAFunction(name) => say!("`{name}` is not a function, so it cannot be called. To multiply, write `*`.", "`{name}` 不是函数，不能调用。乘法要写 `*`。"),
            Self::NoMember { type_name, member, available, .. } => say!("A `{type_name}` has no `.{member}`. It has {available}.", "`{type_name}` 没有 `.{member}`，它只有 {available}。"),

            Self::Mismatch { found, wanted } => say!("This is a `{found}`, but a `{wanted}` is needed here.", "这是 `{found}`，但这里需要 `{wanted}`。"),
            Self::PropertyType { name, declared } => say!("`{name}` is declared here as a `{declared}`, which does not fit its line in `Properties`. A picture is a `sampler2D`, and numbers are `float` or `float4`.", "`{name}` 在这里声明为 `{declared}`，与 `Properties` 里的类型不符。图片要用 `sampler2D`，数值要用 `float` 或 `float4`。"),
            Self::Operands { symbol, left, right } => say!("`{symbol}` cannot combine a `{left}` with a `{right}`. A matrix is applied to a vector with `mul`.", "`{symbol}` 不能用在 `{left}` 和 `{right}` 之间。矩阵乘向量要用 `mul`。"),
            Self::ComponentCount { type_name, wanted, given } => say!("A `{type_name}` is made of exactly {wanted} numbers, but here there are {given}.", "`{type_name}` 正好需要 {wanted} 个数，这里却有 {given} 个。"),
            Self::ArgumentCount { name, wanted: 1, given } => say!("`{name}` takes 1 argument, not {given}.", "`{name}` 需要 1 个参数，而不是 {given} 个。"),
            Self::ArgumentCount { name, wanted, given } => say!("`{name}` takes {wanted} arguments, not {given}.", "`{name}` 需要 {wanted} 个参数，而不是 {given} 个。"),
            Self::Arguments { name, wanted, given } => say!("`{name}` takes ({wanted}), but here it is given ({given}).", "`{name}` 的参数是 ({wanted})，这里给的却是 ({given})。"),
            Self::NoValue => say!("A value is needed here, but `void` has none.", "这里需要一个值，但 `void` 没有值。"),
            Self::NotNumeric(ty) if ty == "sampler2D" => say!("This is a `sampler2D`: a whole picture. Read a colour from it with `tex2D`.", "这是 `sampler2D`，即一整张图片。请用 `tex2D` 从中读取颜色。"),
            Self::NotNumeric(ty) => say!("This is a `{ty}`, but a number or a vector is needed here.", "这是 `{ty}`，但这里需要数或向量。"),
            Self::NotIndexable(ty) => say!("A `{ty}` has no elements for `[ ]` to pick.", "`{ty}` 不能用 `[ ]` 取元素。"),
            Self::NotConstant => say!("This must be a whole number that is known before the shader runs.", "这里必须是着色器运行前就能确定的整数。"),
            Self::BitsOfFloat("^") => say!("`^` works on the bits of whole numbers. For a power, write `pow(a, b)`.", "`^` 是整数的位运算。求幂请写 `pow(a, b)`。"),
            Self::BitsOfFloat(symbol) => say!("`{symbol}` works on the bits of an `int` or a `uint`, not on a `float`.", "`{symbol}` 只能用于 `int` 或 `uint`，不能用于 `float`。"),
            Self::VectorCondition(ty) => say!("A condition is one `bool`, but this is a `{ty}`. Put `any(…)` or `all(…)` around it.", "条件必须是一个 `bool`，这里却是 `{ty}`。请用 `any(…)` 或 `all(…)` 包起来。"),
            Self::ArrayLength => say!("An array needs a length of at least 1.", "数组的长度至少是 1。"),
            Self::IndexOutOfRange { index, count } => say!("There is no element {index}: there are {count}, counted from 0.", "没有第 {index} 号元素：一共 {count} 个，从 0 开始编号。"),
            Self::NotAssignable => say!("Only a variable can be given a value. To compare, write `==`.", "只能给变量赋值。比较请写 `==`。"),
            Self::ReadOnly(name) => say!("`{name}` cannot be changed. Copy it into a variable of your own.", "`{name}` 不能修改，请先把它复制到自己的变量里。"),
            Self::RepeatedComponent(swizzle) => say!("`.{swizzle}` names a component twice, so it cannot be given a value.", "`.{swizzle}` 里有重复的分量，不能给它赋值。"),
            Self::VaryingSampler => say!("Which texture this reads must be known before the shader runs. Read both, then choose between the colours.", "读取哪张纹理必须在着色器运行前确定。可以两张都读，再在颜色之间选择。"),

            Self::MissingReturn(ty) => say!("This function must `return` a `{ty}`, whichever way it ends.", "这个函数的每条路径都必须 `return` 一个 `{ty}`。"),
            Self::JumpOutsideLoop => say!("`break` and `continue` belong inside a loop.", "`break` 和 `continue` 只能写在循环里。"),
            Self::Recursion(name) => say!("`{name}` calls itself, which a GPU cannot do. Use a loop.", "`{name}` 调用了它自己，GPU 不支持递归，请改用循环。"),
            Self::NoBody(name) => say!("`{name}` is declared, but its body is missing.", "`{name}` 只有声明，没有函数体。"),
            Self::NoEntry { name, .. } => say!("This line names `{name}`, but there is no such function.", "这一行指定了 `{name}`，但没有这个函数。"),
            Self::FragmentOnly(name) if name.starts_with("tex") => say!("`{name}` picks its mip level from neighbouring pixels, and a vertex has none. Use `tex2Dlod(texture, float4(uv, 0, 0))`.", "`{name}` 要靠相邻像素选择 mip 层级，而顶点没有相邻像素。请改用 `tex2Dlod(texture, float4(uv, 0, 0))`。"),
            Self::FragmentOnly(name) => say!("`{name}` works only in the fragment shader.", "`{name}` 只能用在片元着色器里。"),
            Self::MissingSemantic(name) => say!("`{name}` needs a semantic after a colon to say what it carries, such as `: TEXCOORD0` or `: SV_Target`.", "`{name}` 后面需要用冒号写上语义，说明它传递什么，例如 `: TEXCOORD0` 或 `: SV_Target`。"),
            Self::UnknownSemantic { word, known, .. } => say!("`{word}` is not one of the semantics that work here: {known}.", "`{word}` 不是这里可用的语义，可用的有：{known}。"),
            Self::RepeatedSemantic { name, semantic } => say!("`{semantic}` is already taken. Give `{name}` the next free number.", "`{semantic}` 已被占用，请给 `{name}` 换一个编号。"),
            Self::MissingOutput(output) => say!("This function must give back exactly one `{output}`.", "这个函数必须返回一个且只有一个 `{output}`。"),
            Self::NotPassed(semantic) => say!("The vertex shader passes on nothing as `{semantic}`.", "顶点着色器没有输出 `{semantic}`。"),
            Self::EndlessLoop => say!("This loop was still going after {LOOP_TURNS} turns, so it was stopped. Does its condition ever become false?", "这个循环执行了 {LOOP_TURNS} 次仍未结束，已被停止。它的条件会变成假吗？"),
            Self::OverLimit(limit) => {
                let (count, what) = (limit.value(), limit.describe(language));
                say!("The shader is too large here: the limit is {count} {what}.", "着色器在这里超出了限制：最多 {count} {what}。")
            }
            Self::Unsupported(feature) => {
                let feature = feature.describe(language);
                say!("shadebook does not run {feature}. It runs vertex and fragment shaders for Unity's built-in pipeline.", "shadebook 不支持{feature}，只能运行 Unity 内置渲染管线的顶点和片元着色器。")
            }

            Self::LeftOut(feature) => {
                let feature = feature.describe(language);
                say!("Left out: {feature}. In Unity the picture may differ.", "已略去{feature}，在 Unity 里画面可能不同。")
            }
            Self::InitialisedUniform(name) => say!("Unity ignores the value written here, because `{name}` is a uniform. To keep it, begin the line with `static`.", "`{name}` 是 uniform，Unity 会忽略这里写的初值。要保留初值，请在行首加上 `static`。"),
            Self::AssignmentAsCondition => say!("`=` changes the variable. To compare, write `==`.", "`=` 会修改变量。比较请写 `==`。"),
            Self::ChainedComparison => say!("This compares the first comparison's 0 or 1 with the last value. For a range, write `a < x && x < b`.", "这里是拿第一个比较的结果（0 或 1）去和最后一个值比较。表示区间请写 `a < x && x < b`。"),
            Self::WholeDivision { dividend, divisor } => say!("Dividing whole numbers drops the fraction. To keep it, write `{dividend}.0 / {divisor}`.", "整数相除会舍去小数部分。要保留它，请写 `{dividend}.0 / {divisor}`。"),
            Self::UnsoundDerivative => say!("Neighbouring pixels may leave this loop at different turns, so `tex2D`, `ddx` and `ddy` in it can differ from GPU to GPU. `tex2Dlod` is safe.", "相邻像素可能在不同的轮次离开这个循环，所以其中的 `tex2D`、`ddx`、`ddy` 在不同 GPU 上结果可能不同。`tex2Dlod` 没有这个问题。"),
        }
    }
}

fn character(found: char, language: Language) -> String {
    let code = format!("U+{:04X}", u32::from(found));
    let full_width = |english, chinese| {
        tr!(language, "a full-width {english} `{found}` ({code})", "全角{chinese} `{found}`（{code}）")
    };
    match found {
        '\u{a0}' | '\u{202f}' => tr!(language, "a no-break space ({code})", "不换行空格（{code}）"),
        '\u{3000}' => tr!(language, "a full-width space ({code})", "全角空格（{code}）"),
        '；' => full_width("semicolon", "分号"),
        '，' | '、' => full_width("comma", "逗号"),
        '：' => full_width("colon", "冒号"),
        '。' | '．' => full_width("full stop", "句号"),
        '（' | '）' | '【' | '】' | '［' | '］' | '｛' | '｝' => full_width("bracket", "括号"),
        '！'..='～' => full_width("character", "字符"),
        '\'' | '‘' | '’' => tr!(language, "a single quote `{found}` ({code})", "单引号 `{found}`（{code}）"),
        '“' | '”' => tr!(language, "a curly quote `{found}` ({code})", "弯引号 `{found}`（{code}）"),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {
            tr!(language, "a zero-width character ({code})", "零宽字符（{code}）")
        }
        _ if found.is_whitespace() || found.is_control() => {
            tr!(language, "an invisible character ({code})", "不可见字符（{code}）")
        }
        _ => tr!(language, "the character `{found}` ({code})", "字符 `{found}`（{code}）"),
    }
}

impl Wanted {
    fn describe(self, language: Language) -> &'static str {
        let (english, chinese) = match self {
            Self::Shader => ("the opening word `Shader`", "文件开头的 `Shader`"),
            Self::Command => (
                "a ShaderLab word such as `Pass`, `Tags` or `CGPROGRAM`",
                "`Pass`、`Tags`、`CGPROGRAM` 之类的 ShaderLab 关键字",
            ),
            Self::Property => {
                ("a property such as `_Speed (\"Speed\", Float) = 1`", "形如 `_Speed (\"Speed\", Float) = 1` 的属性")
            }
            Self::Text => ("text in double quotes", "双引号里的文字"),
            Self::Number => ("a number", "数字"),
            Self::Name => ("a name", "名字"),
            Self::Type => ("a type such as `float`", "`float` 之类的类型"),
            Self::Semantic => ("a semantic such as `TEXCOORD0`", "`TEXCOORD0` 之类的语义"),
            Self::Value => ("a value", "一个值"),
            Self::Operator => ("an operator or `;`", "运算符或 `;`"),
            Self::Case => ("`case` or `default`", "`case` 或 `default`"),
            Self::End => ("nothing more", "结尾"),
        };
        language.pick(english, chinese)
    }
}

impl Limit {
    fn describe(self, language: Language) -> &'static str {
        let (english, chinese) = match self {
            Self::Nesting => (
                "levels of brackets, blocks, operators, macros or calls inside each other",
                "层嵌套的括号、代码块、运算符、宏或调用",
            ),
            Self::Includes => ("includes inside each other", "层嵌套的包含文件"),
            Self::Tokens => (
                "words and signs in a pass, with includes and macros written out",
                "个词和符号（按展开包含文件和宏之后的一个 Pass 计）",
            ),
            Self::Numbers => {
                ("numbers in one array, struct or `Properties` block", "个数（一个数组、结构体或 `Properties` 块）")
            }
            Self::Expansion => ("steps, with every call written out", "步（按展开所有调用之后计）"),
            Self::Operations => {
                ("operations in a stage, with every call written out", "次运算（按展开所有调用之后的一个阶段计）")
            }
            Self::Varyings => {
                ("numbers passed from the vertex to the fragment shader", "个数可以从顶点着色器传给片元着色器")
            }
            Self::Textures => ("textures", "张纹理"),
            Self::Uniforms => ("numbers in all uniforms together", "个数（所有 uniform 合计）"),
            Self::Passes => ("passes", "个 Pass"),
        };
        language.pick(english, chinese)
    }
}
