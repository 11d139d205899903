//! The body of an entry point: each node becomes an expression or a statement.

use naga::{BinaryOperator, Block, Expression, Handle, Literal, MathFunction, Statement, TypeInner, UnaryOperator};
use rustc_hash::FxHashMap;

use super::operation::math;
use super::{Emitter, NOWHERE, array, naga_scalar, ty, vec4};
use crate::compiler::Program;
use crate::compiler::ir::{Axis, Code, FALSE, Id, Node, Op, Scalar};

pub type Expr = Handle<Expression>;

/// See [`Body::close_loop`]. This many take llvmpipe no longer than they would apart, and few shaders have more.
const LOOPS_A_CHAIN: usize = 6;

/// Where a node's value can be found.
#[derive(Clone, Copy)]
enum Home {
    Value(Expr),
    /// A `Var`, or a value that is used after the block that made it.
    Pointer(Expr),
}

/// An open guard with its condition, or an open loop with its `running` variable.
enum Region {
    Guard(Expr),
    Loop(Id),
}

pub(super) struct Body<'a, 'p> {
    pub emitter: &'a mut Emitter<'p>,
    pub code: &'a Code,
    function: naga::Function,
    homes: Vec<Option<Home>>,
    /// The blocks around the one being written, each with the region that was opened in it.
    outer: Vec<(Block, Region)>,
    /// Local arrays of constants, uniforms and inputs, which are filled once at the start.
    tables: FxHashMap<&'a [Id], Expr>,
    /// How many loops have been written.
    loops: usize,
}

impl<'a, 'p> Body<'a, 'p> {
    pub fn new(emitter: &'a mut Emitter<'p>, code: &'a Code) -> Self {
        Self {
            emitter,
            code,
            function: naga::Function::default(),
            homes: vec![None; code.len()],
            outer: Vec::new(),
            tables: FxHashMap::default(),
            loops: 0,
        }
    }

    pub fn push(&mut self, expression: Expression) -> Expr {
        let (start, is_implicit) = (self.function.expressions.len(), expression.needs_pre_emit());
        let handle = self.function.expressions.append(expression, NOWHERE);
        if !is_implicit {
            self.statement(Statement::Emit(self.function.expressions.range_from(start)));
        }
        handle
    }

    fn statement(&mut self, statement: Statement) {
        self.function.body.push(statement, NOWHERE);
    }

    pub fn only_if(&mut self, condition: Expr, statement: Statement) {
        self.statement(Statement::If { condition, accept: Block::from_vec(vec![statement]), reject: Block::new() });
    }

    pub fn argument(&mut self, name: &str, ty: Handle<naga::Type>, binding: Option<naga::Binding>) -> Expr {
        self.function.arguments.push(naga::FunctionArgument { name: Some(name.to_owned()), ty, binding });
        self.push(Expression::FunctionArgument(self.function.arguments.len() as u32 - 1))
    }

    pub fn component(&mut self, base: Expr, index: usize) -> Expr {
        self.push(Expression::AccessIndex { base, index: index as u32 })
    }

    pub fn bitcast(&mut self, expr: Expr, from: Scalar, to: Scalar) -> Expr {
        if from == to { expr } else { self.push(Expression::As { expr, kind: naga_scalar(to).kind, convert: None }) }
    }

    /// A vector of four: the values' bits as `scalar`, and then zeros.
    pub fn vector(&mut self, scalar: Scalar, ids: &[Id]) -> Expr {
        let mut components = Vec::new();
        for &id in ids {
            let value = self.value(id);
            components.push(self.bitcast(value, self.code.scalar(id), scalar));
        }
        components.resize_with(4, || self.constant(0, scalar));
        let ty = vec4(&mut self.emitter.module, scalar);
        self.push(Expression::Compose { ty, components })
    }

    /// Records a node's value, under the student's name for it if there is one.
    pub fn bind(&mut self, id: Id, value: Expr) {
        if let Some(name) = self.code.name(id).filter(|_| !self.function.expressions[value].needs_pre_emit()) {
            self.function.named_expressions.entry(value).or_insert_with(|| name.to_string());
        }
        self.homes[id.index()] = Some(Home::Value(value));
    }

    pub fn value(&mut self, id: Id) -> Expr {
        match self.homes[id.index()].expect("a node follows its operands") {
            Home::Value(value) => value,
            Home::Pointer(pointer) => self.push(Expression::Load { pointer }),
        }
    }

    pub fn finish(mut self, name: &str, stage: naga::ShaderStage, ty: Handle<naga::Type>, value: Expr) {
        self.statement(Statement::Return { value: Some(value) });
        self.emitter.module.entry_points.push(naga::EntryPoint {
            name: name.to_owned(),
            stage,
            function: naga::Function { result: Some(naga::FunctionResult { ty, binding: None }), ..self.function },
            early_depth_test: None,
            workgroup_size: [0; 3],
            workgroup_size_overrides: None,
            mesh_info: None,
            task_payload: None,
            incoming_ray_payload: None,
        });
    }

    /// Writes every node. The inputs have been bound.
    pub fn translate(&mut self) {
        let (program, code) = (self.emitter.program, self.code);
        let is_in_place =
            |node: &Node| matches!(node, Node::Pick { options, .. } if uniform_run(program, code, options).is_some());
        // Leaves come first, outside all regions. An array that is read in place in the buffer needs none of its
        // elements.
        let mut is_read = vec![false; code.len()];
        let operands =
            code.iter().flat_map(|(_, node)| node.operands().take(if is_in_place(node) { 1 } else { usize::MAX }));
        operands.chain(code.outputs.iter().map(|&(_, id)| id)).for_each(|id| is_read[id.index()] = true);
        for (id, node) in code.iter().filter(|(id, _)| is_read[id.index()]) {
            let value = match *node {
                Node::Const(bits) => self.constant(bits, code.scalar(id)),
                Node::Uniform(offset) => self.uniform(offset, None),
                _ => continue,
            };
            self.bind(id, value);
        }
        for (_, node) in code.iter().filter(|(_, node)| !is_in_place(node)) {
            if let Node::Pick { options, .. } = node
                && options.iter().all(|&option| code[option].is_leaf())
                && !self.tables.contains_key(&options[..])
            {
                let table = self.table(options);
                self.tables.insert(options, table);
            }
        }
        let escapes = escaping(code);
        for (id, node) in code.iter().filter(|(_, node)| !node.is_leaf()) {
            let Some(value) = self.node(node) else { continue };
            if matches!(node, Node::Var(_)) || escapes[id.index()] {
                let scalar = ty(&mut self.emitter.module, TypeInner::Scalar(naga_scalar(code.scalar(id))));
                let ty = if matches!(node, Node::Sample { .. }) {
                    vec4(&mut self.emitter.module, Scalar::Float)
                } else {
                    scalar
                };
                self.homes[id.index()] =
                    Some(Home::Pointer(self.variable(code.name(id).map(|name| &**name), ty, value)));
            } else {
                self.bind(id, value);
            }
        }
    }

    fn variable(&mut self, name: Option<&str>, ty: Handle<naga::Type>, value: Expr) -> Expr {
        let local = self
            .function
            .local_variables
            .append(naga::LocalVariable { name: name.map(str::to_owned), ty, init: None }, NOWHERE);
        let pointer = self.push(Expression::LocalVariable(local));
        self.statement(Statement::Store { pointer, value });
        pointer
    }

    fn table(&mut self, options: &[Id]) -> Expr {
        let element = ty(&mut self.emitter.module, TypeInner::Scalar(naga_scalar(self.code.scalar(options[0]))));
        let ty = array(&mut self.emitter.module, element, options.len(), 4);
        let components = options.iter().map(|&option| self.value(option)).collect();
        let value = self.push(Expression::Compose { ty, components });
        self.variable(Some("table"), ty, value)
    }

    pub fn constant(&mut self, bits: u32, scalar: Scalar) -> Expr {
        let literal = match scalar {
            Scalar::Bool => Literal::Bool(bits != FALSE),
            Scalar::Int => Literal::I32(bits.cast_signed()),
            Scalar::Uint => Literal::U32(bits),
            Scalar::Float if f32::from_bits(bits).is_finite() => Literal::F32(f32::from_bits(bits)),
            // WGSL has no literal for infinity or NaN.
            Scalar::Float => {
                let bits = self.constant(bits, Scalar::Uint);
                return self.bitcast(bits, Scalar::Uint, Scalar::Float);
            }
        };
        self.push(Expression::Literal(literal))
    }

    /// The float at `offset` in the uniform buffer, or some floats `further` on in the same uniform.
    fn uniform(&mut self, offset: usize, further: Option<Expr>) -> Expr {
        let uniforms = &self.emitter.program.uniforms;
        let member = self.emitter.program.uniform_at(offset);
        let (float, is_array) = (offset - uniforms[member].offset, uniforms[member].len > 4);
        let block = self.push(Expression::GlobalVariable(self.emitter.uniforms));
        let mut pointer = self.component(block, member);
        let steps = [(BinaryOperator::ShiftRight, 2, float / 4), (BinaryOperator::And, 3, float % 4)];
        let position = further.map(|further| self.with_uint(BinaryOperator::Add, further, float));
        for &(op, by, known) in &steps[usize::from(!is_array)..] {
            pointer = match position.map(|position| self.with_uint(op, position, by)) {
                Some(index) => self.push(Expression::Access { base: pointer, index }),
                None => self.component(pointer, known),
            };
        }
        self.push(Expression::Load { pointer })
    }

    fn pick(&mut self, index: Id, options: &[Id]) -> Expr {
        let (index, last) = (self.value(index), self.constant(options.len() as u32 - 1, Scalar::Uint));
        let index = self.push(math(MathFunction::Min, index, Some(last)));
        if let Some((first, stride)) = uniform_run(self.emitter.program, self.code, options) {
            let further = self.with_uint(BinaryOperator::Multiply, index, stride);
            return self.uniform(first, Some(further));
        }
        let base = self.tables.get(options).copied().unwrap_or_else(|| self.table(options));
        let pointer = self.push(Expression::Access { base, index });
        self.push(Expression::Load { pointer })
    }

    fn node(&mut self, node: &Node) -> Option<Expr> {
        let expression = match *node {
            Node::Var(id) | Node::Op(Op::Copy, [id, ..]) => return Some(self.value(id)),
            // A loop's own condition holds wherever its body runs.
            Node::Op(Op::Select, [mask, yes, _]) if self.innermost_loop() == Some(mask) => {
                return Some(self.value(yes));
            }
            Node::Op(op, operands) => self.operation(op, operands),
            // Vulkan leaves a coarse derivative's row or column to the driver. A fine one is exact.
            Node::Derivative(axis, id) => {
                let axis = if axis == Axis::Right { naga::DerivativeAxis::X } else { naga::DerivativeAxis::Y };
                Expression::Derivative { axis, ctrl: naga::DerivativeControl::Fine, expr: self.value(id) }
            }
            Node::Sample { texture, at } => self.sample(texture, at),
            Node::Channel(sample, channel) => {
                Expression::AccessIndex { base: self.value(sample), index: channel as u32 }
            }
            Node::Pick { index, ref options } => return Some(self.pick(index, options)),
            _ => {
                self.control(node);
                return None;
            }
        };
        Some(self.push(expression))
    }

    fn innermost_loop(&self) -> Option<Id> {
        self.outer
            .iter()
            .rev()
            .find_map(|(_, region)| if let &Region::Loop(running) = region { Some(running) } else { None })
    }

    fn control(&mut self, node: &Node) {
        match *node {
            // Only the debugger's `Set`s have a mask, and those never reach the GPU.
            Node::Set { var, value, .. } => {
                let Some(Home::Pointer(pointer)) = self.homes[var.index()] else {
                    unreachable!("a var has a variable")
                };
                let value = self.value(value);
                self.statement(Statement::Store { pointer, value });
            }
            Node::Guard(mask) => {
                let condition = self.value(mask);
                self.outer.push((std::mem::take(&mut self.function.body), Region::Guard(condition)));
            }
            Node::Loop { running, .. } => {
                self.outer.push((std::mem::take(&mut self.function.body), Region::Loop(running)));
                self.break_unless(running);
            }
            Node::End => {
                let (outer, region) = self.outer.pop().expect("an end closes a region");
                if let Region::Loop(running) = region {
                    self.close_loop(running);
                }
                let mut body = std::mem::replace(&mut self.function.body, outer);
                match region {
                    Region::Guard(condition) => {
                        self.statement(Statement::If { condition, accept: body, reject: Block::new() })
                    }
                    Region::Loop(_) => self.function.body.append(&mut body),
                }
            }
            _ => unreachable!("optimised code has no probes"),
        }
    }

    fn break_unless(&mut self, running: Id) {
        let expr = self.value(running);
        let is_done = self.push(Expression::Unary { op: UnaryOperator::LogicalNot, expr });
        self.only_if(is_done, Statement::Break);
    }

    /// Makes the block being written into a loop, and every few loops puts that inside one more, which runs once.
    ///
    /// llvmpipe counts the iterations of all of a function's loops in one variable, so each loop's count starts where
    /// the last one's ended. LLVM's scalar evolution follows that chain again for every link, and its time doubles with
    /// each loop: twenty take minutes. It cannot describe the count of a loop that holds another, so the chain ends
    /// there. Mesa cannot prove the outer loop needless, since wgpu adds a second exit to the inner.
    fn close_loop(&mut self, running: Id) {
        self.repeat_block();
        self.loops += 1;
        if self.loops.is_multiple_of(LOOPS_A_CHAIN) {
            self.break_unless(running);
            self.repeat_block();
        }
    }

    fn repeat_block(&mut self) {
        let body = std::mem::take(&mut self.function.body);
        self.statement(Statement::Loop { body, continuing: Block::new(), break_if: None });
    }

    fn sample(&mut self, texture: usize, at: [Id; 3]) -> Expression {
        let [image, sampler] =
            self.emitter.textures[texture].map(|global| self.push(Expression::GlobalVariable(global)));
        let [u, v, level] = at.map(|id| self.value(id));
        let ty =
            ty(&mut self.emitter.module, TypeInner::Vector { size: naga::VectorSize::Bi, scalar: naga::Scalar::F32 });
        let coordinate = self.push(Expression::Compose { ty, components: vec![u, v] });
        let level = naga::SampleLevel::Exact(level);
        Expression::ImageSample {
            image,
            sampler,
            coordinate,
            level,
            gather: None,
            array_index: None,
            offset: None,
            depth_ref: None,
            clamp_to_edge: false,
        }
    }
}

/// The first offset and the stride, if the values lie evenly in one array of the uniform buffer.
/// They are then read where they lie: a driver takes minutes over a copy of a thousand.
fn uniform_run(program: &Program, code: &Code, ids: &[Id]) -> Option<(usize, usize)> {
    let offset = |&id: &Id| if let Node::Uniform(offset) = code[id] { Some(offset) } else { None };
    let (first, second) = (offset(ids.first()?)?, offset(ids.get(1)?)?);
    let stride = second.checked_sub(first)?;
    let is_even = ids.iter().map(offset).eq((0..ids.len()).map(|index| Some(first + index * stride)));
    (is_even && program.uniform_at(first) == program.uniform_at(offset(ids.last()?)?)).then_some((first, stride))
}

/// For each node, whether it is used after the end of the region that it stands in.
fn escaping(code: &Code) -> Vec<bool> {
    let (mut escapes, mut closed) = (vec![false; code.len()], vec![false; code.len()]);
    let mut regions = vec![Vec::new()];
    for (id, node) in code.iter() {
        node.operands().for_each(|operand| escapes[operand.index()] |= closed[operand.index()]);
        match node {
            Node::Guard(_) | Node::Loop { .. } => regions.push(Vec::new()),
            Node::End => regions.pop().into_iter().flatten().for_each(|inner: Id| closed[inner.index()] = true),
            _ => regions.last_mut().into_iter().for_each(|region| region.push(id)),
        }
    }
    code.outputs.iter().for_each(|(_, id)| escapes[id.index()] |= closed[id.index()]);
    escapes
}
