//! [`Code`](super::ir::Code) to naga IR: a module's globals, and the interfaces of its entry points.

mod body;
mod operation;

use naga::{
    AddressSpace, Binding, BuiltIn, Expression, GlobalVariable, Handle, Interpolation, Module, ShaderStage, Statement,
    StructMember, TypeInner, VectorSize,
};

use self::body::Body;
use super::ir::{Id, Input, Output, Scalar};
use super::{Attribute, Program, Stages};

/// Where a module expects each resource, all in group 0.
pub mod binding {
    pub const UNIFORMS: u32 = 0;
    /// One `u32`, for a fragment's [`super::Output::Runaway`].
    pub const RUNAWAY: u32 = 1;

    pub fn texture(index: usize) -> u32 {
        2 + 2 * index as u32
    }

    pub fn sampler(index: usize) -> u32 {
        texture(index) + 1
    }
}

const NOWHERE: naga::Span = naga::Span::UNDEFINED;

pub fn wgsl(module: &Module) -> String {
    use naga::valid::{Capabilities, ValidationFlags, Validator};
    let info =
        Validator::new(ValidationFlags::all(), Capabilities::default()).validate(module).expect("we emit valid IR");
    naga::back::wgsl::write_string(module, &info, naga::back::wgsl::WriterFlags::empty())
        .expect("WGSL has all that we emit")
}

pub fn module(program: &Program, stages: &Stages) -> Module {
    let mut emitter = Emitter::new(program);
    let varyings = emitter.varyings(stages);
    emitter.vertex(stages, &varyings);
    emitter.fragment(stages, &varyings);
    emitter.module
}

struct Emitter<'a> {
    program: &'a Program,
    module: Module,
    uniforms: Handle<GlobalVariable>,
    /// Each texture with its sampler.
    textures: Vec<[Handle<GlobalVariable>; 2]>,
}

/// The varyings that are read, packed four to a location after the position.
struct Varyings {
    ty: Handle<naga::Type>,
    /// Each location's varyings, and whether they are flat, and so travel as bits.
    locations: Vec<(Vec<usize>, bool)>,
}

fn naga_scalar(scalar: Scalar) -> naga::Scalar {
    match scalar {
        Scalar::Bool => naga::Scalar::BOOL,
        Scalar::Int => naga::Scalar::I32,
        Scalar::Uint => naga::Scalar::U32,
        Scalar::Float => naga::Scalar::F32,
    }
}

fn ty(module: &mut Module, inner: TypeInner) -> Handle<naga::Type> {
    module.types.insert(naga::Type { name: None, inner }, NOWHERE)
}

fn vec4(module: &mut Module, scalar: Scalar) -> Handle<naga::Type> {
    ty(module, TypeInner::Vector { size: VectorSize::Quad, scalar: naga_scalar(scalar) })
}

fn array(module: &mut Module, base: Handle<naga::Type>, len: usize, stride: u32) -> Handle<naga::Type> {
    let size = naga::ArraySize::Constant(std::num::NonZero::new(len as u32).expect("an array has elements"));
    ty(module, TypeInner::Array { base, size, stride })
}

/// Declares a struct, each of whose members takes a multiple of 16 bytes.
fn structure(
    module: &mut Module,
    name: &str,
    members: Vec<(String, Handle<naga::Type>, Option<Binding>)>,
) -> Handle<naga::Type> {
    let mut span = 0;
    let place = |(name, ty, binding): (String, Handle<naga::Type>, _)| {
        let offset = span;
        span += module.types[ty].inner.size(module.to_ctx()).next_multiple_of(16);
        StructMember { name: Some(name), ty, binding, offset }
    };
    let members = members.into_iter().map(place).collect();
    module.types.insert(naga::Type { name: Some(name.to_owned()), inner: TypeInner::Struct { members, span } }, NOWHERE)
}

fn global(
    module: &mut Module,
    name: &str,
    space: AddressSpace,
    binding: u32,
    ty: Handle<naga::Type>,
) -> Handle<GlobalVariable> {
    let binding = Some(naga::ResourceBinding { group: 0, binding });
    let memory_decorations = naga::MemoryDecorations::empty();
    module.global_variables.append(
        GlobalVariable { name: Some(name.to_owned()), space, binding, ty, init: None, memory_decorations },
        NOWHERE,
    )
}

fn location(location: usize, interpolation: Option<Interpolation>) -> Option<Binding> {
    Some(Binding::Location {
        location: location as u32,
        interpolation,
        sampling: None,
        blend_src: None,
        per_primitive: false,
    })
}

impl<'a> Emitter<'a> {
    fn new(program: &'a Program) -> Self {
        let mut module = Module::default();
        let float4 = vec4(&mut module, Scalar::Float);
        let mut members = Vec::new();
        for uniform in &program.uniforms {
            let ty = if uniform.len <= 4 { float4 } else { array(&mut module, float4, uniform.len.div_ceil(4), 16) };
            members.push((uniform.name.clone(), ty, None));
        }
        if members.is_empty() {
            members.push(("unused".to_owned(), float4, None));
        }
        let block = structure(&mut module, "Uniforms", members);
        let uniforms = global(&mut module, "uniforms", AddressSpace::Uniform, binding::UNIFORMS, block);

        let declare = |(index, name): (usize, &String)| {
            let class = naga::ImageClass::Sampled { kind: naga::ScalarKind::Float, multi: false };
            let image = ty(&mut module, TypeInner::Image { dim: naga::ImageDimension::D2, arrayed: false, class });
            let sampler = ty(&mut module, TypeInner::Sampler { comparison: false });
            [
                global(&mut module, name, AddressSpace::Handle, binding::texture(index), image),
                global(&mut module, &format!("sampler{name}"), AddressSpace::Handle, binding::sampler(index), sampler),
            ]
        };
        let textures = program.textures.iter().enumerate().map(declare).collect();
        Self { program, module, uniforms, textures }
    }

    fn varyings(&mut self, stages: &Stages) -> Varyings {
        let varying = |(input, _)| if let Input::Varying(index) = input { Some(index) } else { None };
        let (flat, smooth): (Vec<usize>, Vec<usize>) =
            stages.fragment.inputs().filter_map(varying).partition(|&index| stages.varyings[index].is_flat);
        let packed =
            |indices: &[usize], is_flat| indices.chunks(4).map(|chunk| (chunk.to_vec(), is_flat)).collect::<Vec<_>>();
        let locations = [packed(&smooth, false), packed(&flat, true)].concat();

        let position = Some(Binding::BuiltIn(BuiltIn::Position { invariant: true }));
        let mut members = vec![("position".to_owned(), vec4(&mut self.module, Scalar::Float), position)];
        for (index, &(_, is_flat)) in locations.iter().enumerate() {
            let (scalar, interpolation) =
                if is_flat { (Scalar::Uint, Interpolation::Flat) } else { (Scalar::Float, Interpolation::Perspective) };
            members.push((
                format!("pack{index}"),
                vec4(&mut self.module, scalar),
                location(index, Some(interpolation)),
            ));
        }
        Varyings { ty: structure(&mut self.module, "Varyings", members), locations }
    }

    fn vertex(&mut self, stages: &Stages, varyings: &Varyings) {
        let code = &stages.vertex;
        let float4 = vec4(&mut self.module, Scalar::Float);
        let mut body = Body::new(self, code);
        let mut arguments = [None; Attribute::ALL.len()];
        for (input, id) in code.inputs() {
            let Input::Attribute(float) = input else { unreachable!("a vertex has only attributes") };
            let name = format!("{:?}", Attribute::ALL[float / 4]).to_lowercase();
            let vector = *arguments[float / 4].get_or_insert_with(|| {
                body.argument(&name, float4, location(float / 4, Some(Interpolation::Perspective)))
            });
            let value = body.component(vector, float % 4);
            body.bind(id, value);
        }
        body.translate();

        let output = |output| code.output(output).expect("the vertex stage gives what the fragment stage reads");
        let mut components = vec![body.vector(Scalar::Float, &[0, 1, 2, 3].map(|axis| output(Output::Position(axis))))];
        for (indices, is_flat) in &varyings.locations {
            let ids: Vec<Id> = indices.iter().map(|&index| output(Output::Varying(index))).collect();
            components.push(body.vector(if *is_flat { Scalar::Uint } else { Scalar::Float }, &ids));
        }
        let value = body.push(Expression::Compose { ty: varyings.ty, components });
        body.finish("vert", ShaderStage::Vertex, varyings.ty, value);
    }

    fn fragment(&mut self, stages: &Stages, varyings: &Varyings) {
        let code = &stages.fragment;
        let (float, float4) =
            (ty(&mut self.module, TypeInner::Scalar(naga::Scalar::F32)), vec4(&mut self.module, Scalar::Float));
        let depth = code.output(Output::Depth);
        let mut members = vec![("color".to_owned(), float4, location(0, Some(Interpolation::Perspective)))];
        members.extend(depth.map(|_| ("depth".to_owned(), float, Some(Binding::BuiltIn(BuiltIn::FragDepth)))));
        let result = structure(&mut self.module, "Fragment", members);

        let mut body = Body::new(self, code);
        let packed = body.argument("varyings", varyings.ty, None);
        for (input, id) in code.inputs() {
            let (member, component) = match input {
                Input::Position(axis) => (0, axis),
                Input::Varying(index) => {
                    let place = |(location, (indices, _)): (usize, &(Vec<usize>, bool))| {
                        Some((location + 1, indices.iter().position(|&it| it == index)?))
                    };
                    varyings
                        .locations
                        .iter()
                        .enumerate()
                        .find_map(place)
                        .expect("every varying that is read has a place")
                }
                Input::FrontFacing => {
                    let bool = ty(&mut body.emitter.module, TypeInner::Scalar(naga::Scalar::BOOL));
                    let value = body.argument("is_front", bool, Some(Binding::BuiltIn(BuiltIn::FrontFacing)));
                    body.bind(id, value);
                    continue;
                }
                Input::Attribute(_) => unreachable!("a fragment has no attributes"),
            };
            let vector = body.component(packed, member);
            let mut value = body.component(vector, component);
            if member > 0 && varyings.locations[member - 1].1 {
                value = body.bitcast(value, Scalar::Uint, code.scalar(id));
            }
            body.bind(id, value);
        }
        body.translate();

        let may_be_set = |output| code.output(output).filter(|&id| code.constant(id) != Some(0));
        if let Some(runaway) = may_be_set(Output::Runaway) {
            let word = ty(&mut body.emitter.module, TypeInner::Scalar(naga::Scalar::U32));
            let space = AddressSpace::Storage { access: naga::StorageAccess::LOAD | naga::StorageAccess::STORE };
            let report = global(&mut body.emitter.module, "endless_loop", space, binding::RUNAWAY, word);
            let (pointer, value) = (body.push(Expression::GlobalVariable(report)), body.value(runaway));
            let right = body.push(Expression::Literal(naga::Literal::U32(0)));
            let condition = body.push(Expression::Binary { op: naga::BinaryOperator::NotEqual, left: value, right });
            body.only_if(condition, Statement::Store { pointer, value });
        }
        if let Some(discarded) = may_be_set(Output::Discarded) {
            let condition = body.value(discarded);
            body.only_if(condition, Statement::Kill);
        }
        let color = [0, 1, 2, 3].map(|channel| code.output(Output::Color(channel)).expect("a fragment has a colour"));
        let mut components = vec![body.vector(Scalar::Float, &color)];
        components.extend(depth.map(|depth| body.value(depth)));
        // Saturating turns NaN into 0 before a blend or the depth test can meet it.
        for component in &mut components {
            *component = body.push(operation::math(naga::MathFunction::Saturate, *component, None));
        }
        let value = body.push(Expression::Compose { ty: result, components });
        body.finish("frag", ShaderStage::Fragment, result, value);
    }
}
