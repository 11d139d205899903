//! A program on the device: its bindings, and a pipeline for each pass, made when first drawn.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use wgpu::ShaderStages;

use super::readback::Readback;
use super::resources::{self, COLOR_FORMAT, DEPTH_FORMAT};
use crate::compiler::state::{Blend, BlendOp, Compare, Cull, Factor, RenderState, StencilFace, StencilOp};
use crate::compiler::{Attribute, Pass, Program, binding};
use crate::scene::{Slot, Vertex};

/// One triangle over the whole frame, to set its alpha back to 1.
const OPAQUE: &str = "
    @vertex fn vert(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
        return vec4f(vec2f(vec2(corner >> 1, corner & 1)) * 4 - 1, 0, 1);
    }
    @fragment fn frag() -> @location(0) vec4f { return vec4f(1); }
";

pub struct Pipelines {
    bindings: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    uniforms: wgpu::Buffer,
    /// Where a fragment names the loop that it had to give up. It is bound only if the program has such loops.
    pub runaway: wgpu::Buffer,
    pub readable_runaway: wgpu::Buffer,
    has_loops: bool,
    /// Each pipeline, by its pass's address, or `None` for the opaque pass, and by whether there is a depth buffer.
    made: FxHashMap<(Option<usize>, bool), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, program: &Program) -> Self {
        let entry = |binding, visibility, ty| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let buffer = |ty| wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let has_loops = !program.loops.is_empty();
        let mut entries =
            vec![entry(binding::UNIFORMS, ShaderStages::VERTEX_FRAGMENT, buffer(wgpu::BufferBindingType::Uniform))];
        entries.extend(has_loops.then(|| {
            entry(
                binding::RUNAWAY,
                ShaderStages::FRAGMENT,
                buffer(wgpu::BufferBindingType::Storage { read_only: false }),
            )
        }));
        for index in 0..program.textures.len() {
            let texture = wgpu::BindingType::Texture {
                sample_type: Default::default(),
                view_dimension: wgpu::TextureViewDimension::D2,
                multisampled: false,
            };
            entries.push(entry(binding::texture(index), ShaderStages::VERTEX_FRAGMENT, texture));
            entries.push(entry(
                binding::sampler(index),
                ShaderStages::VERTEX_FRAGMENT,
                wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            ));
        }
        let bindings =
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries });
        Self {
            layout: device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &[Some(&bindings)],
                ..Default::default()
            }),
            bindings,
            uniforms: resources::buffer(device, 4 * program.uniform_len() as u64, wgpu::BufferUsages::UNIFORM),
            runaway: resources::buffer(device, 4, wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC),
            readable_runaway: Readback::buffer(device, 4),
            has_loops,
            made: FxHashMap::default(),
        }
    }

    /// Uploads a frame's uniforms, and binds them with its textures.
    pub fn bind(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        uniforms: &[f32],
        slots: &[Slot],
        views: &[wgpu::TextureView],
    ) -> wgpu::BindGroup {
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        queue.write_buffer(&self.uniforms, 0, bytemuck::cast_slice(uniforms));
        let mut entries = vec![entry(binding::UNIFORMS, self.uniforms.as_entire_binding())];
        if self.has_loops {
            queue.write_buffer(&self.runaway, 0, &[0; 4]);
            entries.push(entry(binding::RUNAWAY, self.runaway.as_entire_binding()));
        }
        let samplers: Vec<_> = slots.iter().map(|slot| resources::sampler(device, slot)).collect();
        for (index, (view, sampler)) in views.iter().zip(&samplers).enumerate() {
            entries.push(entry(binding::texture(index), wgpu::BindingResource::TextureView(view)));
            entries.push(entry(binding::sampler(index), wgpu::BindingResource::Sampler(sampler)));
        }
        device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &self.bindings, entries: &entries })
    }

    pub fn of_pass(
        &mut self,
        device: &wgpu::Device,
        program: &Program,
        pass: &Pass,
        has_depth: bool,
    ) -> wgpu::RenderPipeline {
        let attributes = Attribute::ALL.map(|attribute| wgpu::VertexAttribute {
            format: wgpu::VertexFormat::Float32x4,
            offset: 4 * attribute.floats().start as u64,
            shader_location: attribute as u32,
        });
        // An attribute that is listed is fetched, whether or not the shader reads it.
        let is_read =
            |attribute: &wgpu::VertexAttribute| pass.stages.reads(Attribute::ALL[attribute.shader_location as usize]);
        let make = || {
            let attributes: Vec<_> = attributes.into_iter().filter(is_read).collect();
            let vertices = wgpu::VertexBufferLayout {
                array_stride: size_of::<Vertex>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &attributes,
            };
            let source = wgpu::ShaderSource::Naga(Cow::Owned(program.module(pass)));
            pipeline(device, &self.layout, source, &[Some(vertices)], &pass.state, has_depth)
        };
        self.made.entry((Some(std::ptr::from_ref(pass).addr()), has_depth)).or_insert_with(make).clone()
    }

    pub fn opaque(&mut self, device: &wgpu::Device, has_depth: bool) -> wgpu::RenderPipeline {
        let state = RenderState {
            cull: Cull::Off,
            depth_test: Compare::Always,
            color_mask: [false, false, false, true],
            ..Default::default()
        };
        let make = || pipeline(device, &self.layout, wgpu::ShaderSource::Wgsl(OPAQUE.into()), &[], &state, has_depth);
        self.made.entry((None, has_depth)).or_insert_with(make).clone()
    }
}

fn pipeline(
    device: &wgpu::Device,
    layout: &wgpu::PipelineLayout,
    source: wgpu::ShaderSource,
    buffers: &[Option<wgpu::VertexBufferLayout>],
    state: &RenderState,
    has_depth: bool,
) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let channels =
        [wgpu::ColorWrites::RED, wgpu::ColorWrites::GREEN, wgpu::ColorWrites::BLUE, wgpu::ColorWrites::ALPHA];
    let target = wgpu::ColorTargetState {
        format: COLOR_FORMAT,
        blend: state
            .blends()
            .then(|| wgpu::BlendState { color: blend(state.color_blend), alpha: blend(state.alpha_blend) }),
        write_mask: channels
            .into_iter()
            .zip(state.color_mask)
            .filter_map(|(channel, is_on)| is_on.then_some(channel))
            .collect(),
    };
    let cull_mode = match state.cull {
        Cull::Off => None,
        Cull::Front => Some(wgpu::Face::Front),
        Cull::Back => Some(wgpu::Face::Back),
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(layout),
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers },
        primitive: wgpu::PrimitiveState { front_face: wgpu::FrontFace::Cw, cull_mode, ..Default::default() },
        depth_stencil: has_depth.then(|| depth_stencil(state)),
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        multiview_mask: None,
        cache: None,
    })
}

/// Matches the variants that two enums both have by name, then the arms that follow.
macro_rules! same_names {
    ($value:expr, $from:ident => $to:ty: $($name:ident)+ $(; $($other:ident => $arm:ident),+)?) => {
        match $value { $($from::$name => <$to>::$name,)+ $($($from::$other => <$to>::$arm,)+)? }
    };
}

fn depth_stencil(state: &RenderState) -> wgpu::DepthStencilState {
    let compare = |test| same_names!(test, Compare => wgpu::CompareFunction: Never Less Equal LessEqual Greater NotEqual GreaterEqual Always);
    let op = |op| {
        same_names!(op, StencilOp => wgpu::StencilOperation: Keep Zero Replace Invert IncrementWrap DecrementWrap;
            IncrementSaturate => IncrementClamp, DecrementSaturate => DecrementClamp)
    };
    let face = |face: StencilFace| wgpu::StencilFaceState {
        compare: compare(face.test),
        fail_op: op(face.fail),
        depth_fail_op: op(face.depth_fail),
        pass_op: op(face.pass),
    };
    let stencil = state.stencil;
    wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(state.depth_write),
        depth_compare: Some(compare(state.depth_test)),
        stencil: wgpu::StencilState {
            front: face(stencil.front),
            back: face(stencil.back),
            read_mask: stencil.read_mask.into(),
            write_mask: stencil.write_mask.into(),
        },
        bias: wgpu::DepthBiasState { constant: state.offset_units, slope_scale: state.offset_factor, clamp: 0.0 },
    }
}

fn blend(Blend { source, target, op }: Blend) -> wgpu::BlendComponent {
    // wgpu insists on factors of one where they are ignored.
    let factor = |factor| {
        same_names!(if matches!(op, BlendOp::Min | BlendOp::Max) { Factor::One } else { factor },
            Factor => wgpu::BlendFactor: Zero One SrcAlpha OneMinusSrcAlpha DstAlpha OneMinusDstAlpha;
            SrcColor => Src, DstColor => Dst, OneMinusSrcColor => OneMinusSrc, OneMinusDstColor => OneMinusDst,
            SrcAlphaSaturate => SrcAlphaSaturated)
    };
    let operation = same_names!(op, BlendOp => wgpu::BlendOperation: Add Subtract ReverseSubtract Min Max);
    wgpu::BlendComponent { src_factor: factor(source), dst_factor: factor(target), operation }
}
