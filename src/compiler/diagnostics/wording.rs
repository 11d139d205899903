//! What each [`Problem`] says to a beginner: its key in the `cg` catalogue, and what fills the placeholders.

use super::{Problem, Wanted};
use crate::compiler::lower::UNROLL_LIMIT;
use crate::compiler::{LOOP_ITERATIONS, Limit};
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
        match self {
            &Self::StrayCharacter { found, meant } => {
                let what = character(found, language);
                match meant {
                    Some("") => tr!(language, cg.stray_to_delete, what),
                    Some(" ") => tr!(language, cg.stray_space, what),
                    Some(meant) => tr!(language, cg.stray_look_alike, what, meant),
                    None => tr!(language, cg.stray_character, what),
                }
            }
            Self::BadNumber(text) => tr!(language, cg.bad_number, text),
            Self::DecimalComma => tr!(language, cg.decimal_comma),
            Self::PowerOperator => tr!(language, cg.power_operator),
            Self::OutsideFunction => tr!(language, cg.outside_function),
            Self::Missing(";") => tr!(language, cg.missing_semicolon),
            Self::Missing(text) => tr!(language, cg.missing, text),
            Self::Unclosed(open, close) => tr!(language, cg.unclosed, open, close),
            Self::Expected { wanted, found } => {
                let wanted = wanted.describe(language);
                match found.as_str() {
                    "" => tr!(language, cg.expected_at_end, wanted),
                    _ => tr!(language, cg.expected, wanted, found),
                }
            }
            Self::UnknownWord { word, .. } => tr!(language, cg.unknown_word, word),
            Self::BadWholeNumber(text) => tr!(language, cg.bad_whole_number, text),
            Self::NeedsDecimalPoint(digits) => tr!(language, cg.needs_decimal_point, digits),
            Self::Csharp(habit) => habit.statement(language),
            Self::Shaderlab(problem) => problem.statement(language),

            Self::UnknownName { name, .. } => tr!(language, cg.unknown_name, name),
            Self::UndeclaredProperty { name, type_name } => tr!(language, cg.undeclared_property, name, type_name),
            Self::AssignsUndeclared { name, type_name } => tr!(language, cg.assigns_undeclared, name, type_name),
            Self::GlslName { name, cg } => tr!(language, cg.glsl_name, name, cg),
            Self::DeclaredLater(name) => tr!(language, cg.declared_later, name),
            Self::Redeclared { name, line } => tr!(language, cg.redeclared, name, line),
            Self::NotAValue(name) => tr!(language, cg.not_a_value, name),
            Self::NotAFunction(name) => tr!(language, cg.not_a_function, name),
            Self::NoMember { type_name, member, available, .. } => tr!(language, cg.no_member, type_name, member, available),
            Self::ReservedWord(word) => tr!(language, cg.reserved_word, word),
            Self::MisplacedQualifier(word) => tr!(language, cg.misplaced_qualifier, word),
            Self::MisplacedSemantic(word) => tr!(language, cg.misplaced_semantic, word),
            Self::AttributeOnGlobal(name) => tr!(language, cg.attribute_on_global, name),
            Self::SemicolonInStruct => tr!(language, cg.semicolon_in_struct),
            Self::FieldWithValue(name) => tr!(language, cg.field_with_value, name),
            Self::ConstWithoutValue(name) => tr!(language, cg.const_without_value, name),
            Self::InitialValueVaries(name) => tr!(language, cg.initial_value_varies, name),
            Self::CannotBeStatic(name) => tr!(language, cg.cannot_be_static, name),
            Self::StaticFromLocal(name) => tr!(language, cg.static_from_local, name),
            Self::DefaultBeforeRequired(name) => tr!(language, cg.default_before_required, name),
            Self::DefaultAfterPrototype => tr!(language, cg.default_after_prototype),
            Self::HiddenFunction { name, line } => tr!(language, cg.hidden_function, name, line),
            Self::HiddenByCounter { name, line } => tr!(language, cg.hidden_by_counter, line, name),

            Self::Mismatch { found, wanted } => tr!(language, cg.mismatch, found, wanted),
            Self::PropertyType { name, declared } => tr!(language, cg.property_type, name, declared),
            Self::Operands { symbol, left, right } => tr!(language, cg.operands, symbol, left, right),
            Self::ComponentCount { type_name, wanted, given } => tr!(language, cg.component_count, type_name, wanted, given),
            Self::ArgumentCount { name, wanted: 1, given } => tr!(language, cg.argument_count_of_one, name, given),
            Self::ArgumentCount { name, wanted, given } => tr!(language, cg.argument_count, name, wanted, given),
            Self::Arguments { name, wanted, given } => tr!(language, cg.arguments, name, wanted, given),
            Self::NoValue => tr!(language, cg.no_value),
            Self::NotNumeric(ty) if ty == "sampler2D" => tr!(language, cg.sampler_as_number),
            Self::NotNumeric(ty) => tr!(language, cg.not_numeric, ty),
            Self::NotIndexable(ty) => tr!(language, cg.not_indexable, ty),
            Self::NotConstant => tr!(language, cg.not_constant),
            Self::BitsOfFloat("^") => tr!(language, cg.caret_for_power),
            Self::BitsOfFloat(symbol) => tr!(language, cg.bits_of_float, symbol),
            Self::VectorCondition(ty) => tr!(language, cg.vector_condition, ty),
            Self::ArrayLength => tr!(language, cg.array_length),
            Self::IndexOutOfRange { index, count } => tr!(language, cg.index_out_of_range, index, count),
            Self::NotAssignable => tr!(language, cg.not_assignable),
            Self::ReadOnly(name) => tr!(language, cg.read_only, name),
            Self::RepeatedComponent(swizzle) => tr!(language, cg.repeated_component, swizzle),
            Self::VaryingSampler => tr!(language, cg.varying_sampler),
            Self::NoMethod { type_name, name, function: None } => tr!(language, cg.no_method, type_name, name),
            Self::NoMethod { type_name, name, function: Some(function) } => tr!(language, cg.no_method_but_function, type_name, name, function),
            Self::AmbiguousCall { name, given } => tr!(language, cg.ambiguous_call, name, given),
            Self::OutNeedsVariable(name) => tr!(language, cg.out_needs_variable, name),
            Self::ArithmeticOnBool => tr!(language, cg.arithmetic_on_bool),
            Self::ChoiceLength { condition, sides } => tr!(language, cg.choice_length, condition, sides),
            Self::ChoiceOfAggregates(type_name) => tr!(language, cg.choice_of_aggregates, type_name),
            Self::ComputedComponent(type_name) => tr!(language, cg.computed_component, type_name),
            Self::WholeDivisionByZero => tr!(language, cg.whole_division_by_zero),

            Self::Unset { name, .. } => tr!(language, cg.unset, name),
            Self::OutUnset(name) => tr!(language, cg.out_unset, name),
            Self::PositionUnset(name) => tr!(language, cg.position_unset, name),

            Self::ReturnWithoutValue(ty) => tr!(language, cg.return_without_value, ty),
            Self::ReturnsFromVoid => tr!(language, cg.returns_from_void),
            Self::FallsThrough { .. } => tr!(language, cg.falls_through),
            Self::RepeatedUnrolling => tr!(language, cg.repeated_unrolling),
            Self::RepeatedCase { line } => tr!(language, cg.repeated_case, line),
            Self::ContinueInSwitch => tr!(language, cg.continue_in_switch),
            Self::LoopWithoutExit => tr!(language, cg.loop_without_exit),
            Self::CannotUnroll => tr!(language, cg.cannot_unroll, limit = UNROLL_LIMIT),
            Self::DerivativeInOpenLoop => tr!(language, cg.derivative_in_open_loop),
            Self::DerivativeInBranch => tr!(language, cg.derivative_in_branch),
            Self::DerivativeInKeptLoop => tr!(language, cg.derivative_in_kept_loop),

            Self::MissingReturn(ty) => tr!(language, cg.missing_return, ty),
            Self::JumpOutsideLoop => tr!(language, cg.jump_outside_loop),
            Self::Recursion(name) => tr!(language, cg.recursion, name),
            Self::NoBody(name) => tr!(language, cg.no_body, name),
            Self::NoEntry { name, .. } => tr!(language, cg.no_entry, name),
            Self::FragmentOnly(name) if name.starts_with("tex") => tr!(language, cg.texture_in_vertex, name),
            Self::FragmentOnly(name) => tr!(language, cg.fragment_only, name),
            Self::NeedsTarget(name) => tr!(language, cg.needs_target, name),
            Self::MissingSemantic(name) => tr!(language, cg.missing_semantic, name),
            Self::UnknownSemantic { word, known, .. } => tr!(language, cg.unknown_semantic, word, known),
            Self::SemanticType { semantic, wanted, found } => tr!(language, cg.semantic_type, semantic, wanted, found),
            Self::SemanticForManyFields(semantic) => tr!(language, cg.semantic_for_many_fields, semantic),
            Self::RepeatedSemantic { name, semantic, other } => tr!(language, cg.repeated_semantic, semantic, other, name),
            Self::OverlappedSemantic { name, semantic, other, count } => tr!(language, cg.overlapped_semantic, semantic, other, count, name),
            Self::RepeatedSystemValue { semantic, other } => tr!(language, cg.repeated_system_value, other, semantic),
            Self::EndlessLoop => tr!(language, cg.endless_loop, limit = LOOP_ITERATIONS),
            Self::OverLimit(limit) => {
                let (count, what) = (limit.value(), limit.describe(language));
                tr!(language, cg.over_limit, count, what)
            }
            Self::Unsupported(feature) => {
                let feature = feature.describe(language);
                tr!(language, cg.unsupported, feature)
            }

            Self::LeftOut(feature) => {
                let feature = feature.describe(language);
                tr!(language, cg.left_out, feature)
            }
            Self::OnceCalled(problem) => tr!(language, cg.once_called, problem = problem.message(language)),
            Self::MaybeUnset { name, .. } => tr!(language, cg.maybe_unset, name),
            Self::OutputUnset(name) => tr!(language, cg.output_unset, name),
            Self::InitialisedUniform { name, .. } => tr!(language, cg.initialised_uniform, name),
            Self::InitialisedProperty(name) => tr!(language, cg.initialised_property, name),
            Self::UniformStruct { name, .. } => tr!(language, cg.uniform_struct, name),
            Self::CounterReplaces { name, line } => tr!(language, cg.counter_replaces, name, line),
            Self::IgnoredAttribute(name) => tr!(language, cg.ignored_attribute, name),
            Self::CommaOperator { constructor: None } => tr!(language, cg.comma_operator),
            Self::CommaOperator { constructor: Some((type_name, _)) } => tr!(language, cg.comma_operator_for_vector, type_name),
            Self::CutToNumber(type_name) => tr!(language, cg.cut_to_number, type_name),
            Self::ProductForDot(type_name) => tr!(language, cg.product_for_dot, type_name),
            Self::WholeTime { name, component } => tr!(language, cg.whole_time, name, component),
            Self::NormalizedPoint => tr!(language, cg.normalized_point),
            Self::DivisionByZero => tr!(language, cg.division_by_zero),
            Self::SemanticOnStruct(type_name) => tr!(language, cg.semantic_on_struct, type_name),
            Self::NotInMesh { word, known, .. } => tr!(language, cg.not_in_mesh, word, known),
            Self::NotPassed(semantic) => tr!(language, cg.not_passed, semantic),
            Self::NoPosition => tr!(language, cg.no_position),
            Self::NoColor => tr!(language, cg.no_color),
            Self::AssignmentAsCondition => tr!(language, cg.assignment_as_condition),
            Self::ChainedComparison => tr!(language, cg.chained_comparison),
            Self::WholeDivision { dividend, divisor } => tr!(language, cg.whole_division, dividend, divisor),
            Self::UnsoundDerivative => tr!(language, cg.unsound_derivative),
        }
    }
}

/// Names a character that may be hard to see, or to tell from another.
fn character(found: char, language: Language) -> String {
    let code = format!("U+{:04X}", u32::from(found));
    match found {
        '\u{a0}' | '\u{202f}' => tr!(language, cg.no_break_space, code),
        '\u{3000}' => tr!(language, cg.full_width_space, code),
        '；' => tr!(language, cg.full_width_semicolon, found, code),
        '，' | '、' => tr!(language, cg.full_width_comma, found, code),
        '：' => tr!(language, cg.full_width_colon, found, code),
        '。' | '．' => tr!(language, cg.full_width_full_stop, found, code),
        '（' | '）' | '【' | '】' | '［' | '］' | '｛' | '｝' => {
            tr!(language, cg.full_width_bracket, found, code)
        }
        '！'..='～' => tr!(language, cg.full_width_character, found, code),
        '\'' | '‘' | '’' => tr!(language, cg.single_quote, found, code),
        '“' | '”' => tr!(language, cg.curly_quote, found, code),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => tr!(language, cg.zero_width_character, code),
        _ if found.is_whitespace() || found.is_control() => tr!(language, cg.invisible_character, code),
        _ => tr!(language, cg.other_character, found, code),
    }
}

impl Wanted {
    fn describe(self, language: Language) -> String {
        match self {
            Self::Shader => tr!(language, cg.wanted_shader),
            Self::Command => tr!(language, cg.wanted_command),
            Self::Property => tr!(language, cg.wanted_property),
            Self::Text => tr!(language, cg.wanted_text),
            Self::Number => tr!(language, cg.wanted_number),
            Self::Name => tr!(language, cg.wanted_name),
            Self::Type => tr!(language, cg.wanted_type),
            Self::Semantic => tr!(language, cg.wanted_semantic),
            Self::Value => tr!(language, cg.wanted_value),
            Self::Operator => tr!(language, cg.wanted_operator),
            Self::Case => tr!(language, cg.wanted_case),
            Self::End => tr!(language, cg.wanted_end),
        }
    }
}

impl Limit {
    fn describe(self, language: Language) -> String {
        match self {
            Self::Nesting => tr!(language, cg.limit_nesting),
            Self::Includes => tr!(language, cg.limit_includes),
            Self::Tokens => tr!(language, cg.limit_tokens),
            Self::Numbers => tr!(language, cg.limit_numbers),
            Self::Expansion => tr!(language, cg.limit_expansion),
            Self::Operations => tr!(language, cg.limit_operations),
            Self::Varyings => tr!(language, cg.limit_varyings),
            Self::Textures => tr!(language, cg.limit_textures),
            Self::Uniforms => tr!(language, cg.limit_uniforms),
            Self::Passes => tr!(language, cg.limit_passes),
        }
    }
}
