//! Draws egui's meshes with a shader of our own, which gives the same picture.
//!
//! egui's shader has branches for other ways of filtering, and llvmpipe runs them all for every pixel.
//! In a virtual machine or a remote desktop, that would hold the window to about ten frames a second. On a
//! real GPU it costs nothing, so this is installed only on a software one.
//! Most of the window is grounds of one colour, which need neither a texture nor blending.

use std::ops::Range;

use egui::epaint::{ClippedShape, Mesh, Primitive, Vertex, WHITE_UV};
use egui::{ClippedPrimitive, Context, FullOutput, PaintCallbackInfo, Rect, Shape, TextureFilter, TextureId};
use egui_wgpu::{Callback, CallbackResources, CallbackTrait, RenderState};
use rustc_hash::FxHashMap;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

/// An sRGB target is left to egui, which converts the colours for it.
pub fn install(ctx: &Context, state: &RenderState) {
    if !state.target_format.is_srgb() {
        ctx.add_plugin(Plugin(Some(LeanPainter::new(state.clone()))));
    }
}

struct Plugin(Option<LeanPainter>);

impl egui::Plugin for Plugin {
    fn debug_name(&self) -> &'static str {
        "lean painter"
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        let Some(lean_painter) = &self.0 else { return };
        lean_painter.upload_textures(output);
        if !output.platform_output.requested_discard() {
            let (window, shapes) = (ctx.viewport_rect(), std::mem::take(&mut output.shapes));
            let painting = lean_painter.painting(window, ctx.tessellate(shapes, output.pixels_per_point));
            let shape = Shape::from(Callback::new_paint_callback(window, painting));
            output.shapes.push(ClippedShape::new(window, shape));
        }
    }

    /// Workers keep the context alive, and none of them may be the last to hold the window's device.
    fn on_exit(&mut self, _: &Context) {
        self.0 = None;
    }
}

#[derive(Clone)]
struct Pipelines {
    textured: wgpu::RenderPipeline,
    flat: wgpu::RenderPipeline,
}

struct LeanPainter {
    state: RenderState,
    pipelines: Pipelines,
    nearest: wgpu::Sampler,
    linear: wgpu::Sampler,
}

impl LeanPainter {
    fn new(state: RenderState) -> Self {
        let module = &state.device.create_shader_module(wgpu::include_wgsl!("lean_painter.wgsl"));
        let vertices = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
        };
        let pipeline = |entry_point, blend| {
            state.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("lean painter"),
                layout: None,
                vertex: wgpu::VertexState {
                    module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers: &[Some(vertices.clone())],
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(entry_point),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState { blend, ..state.target_format.into() })],
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        };
        let pipelines = Pipelines {
            textured: pipeline("textured", Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
            flat: pipeline("flat", None),
        };
        let [nearest, linear] = [wgpu::FilterMode::Nearest, wgpu::FilterMode::Linear].map(|filter| {
            state.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            })
        });
        Self { state, pipelines, nearest, linear }
    }

    /// eframe would do it only after the meshes have been given their textures.
    fn upload_textures(&self, output: &mut FullOutput) {
        let RenderState { device, queue, renderer, .. } = &self.state;
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| renderer.write().update_texture(device, queue, id, delta));
        }
    }

    fn painting(&self, window: Rect, primitives: Vec<ClippedPrimitive>) -> Painting {
        let (mut vertices, mut indices, mut strokes) = (Vec::new(), Vec::new(), Vec::new());
        let mut textures = FxHashMap::default();
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            if let Primitive::Mesh(mesh) = primitive
                && let Some(texture) = textures.entry(mesh.texture_id).or_insert_with(|| self.bind(mesh.texture_id))
            {
                let (first_vertex, first_index) = (vertices.len() as u32, indices.len() as u32);
                let placed =
                    |vertex: &Vertex| Vertex { pos: (vertex.pos.to_vec2() / window.size()).to_pos2(), ..*vertex };
                vertices.extend(mesh.vertices.iter().map(placed));
                indices.extend(mesh.indices.iter().map(|index| first_vertex + index));
                strokes.extend(runs(&mesh).map(|(is_flat, run)| Stroke {
                    clip_rect,
                    texture: (!is_flat).then(|| texture.clone()),
                    indices: first_index + run.start..first_index + run.end,
                }));
            }
        }
        let buffer = |contents, usage| {
            self.state.device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
        };
        Painting {
            pipelines: self.pipelines.clone(),
            vertices: buffer(bytemuck::cast_slice(&vertices), wgpu::BufferUsages::VERTEX),
            indices: buffer(bytemuck::cast_slice(&indices), wgpu::BufferUsages::INDEX),
            strokes,
        }
    }

    fn bind(&self, id: TextureId) -> Option<wgpu::BindGroup> {
        let renderer = self.state.renderer.read();
        let texture = renderer.texture(&id)?;
        let view = texture.texture.as_ref()?.create_view(&Default::default());
        let sampler =
            if texture.options?.magnification == TextureFilter::Nearest { &self.nearest } else { &self.linear };
        Some(self.state.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipelines.textured.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(sampler) },
            ],
        }))
    }
}

/// A mesh's indices in runs, each with whether it can be drawn flat.
fn runs(mesh: &Mesh) -> impl Iterator<Item = (bool, Range<u32>)> {
    /// In square points. A smaller triangle is not worth a change of pipeline.
    const LARGE: f32 = 2000.0;
    let mut runs = Vec::<(bool, Range<u32>)>::new();
    for (triangle, first) in mesh.indices.as_chunks::<3>().0.iter().zip((0..).step_by(3)) {
        let corners @ [a, b, c] = triangle.map(|index| &mesh.vertices[index as usize]);
        let is_plain = mesh.texture_id == TextureId::default()
            && corners.iter().all(|corner| corner.uv == WHITE_UV && corner.color.is_opaque());
        let is_large = || (b.pos - a.pos).rot90().dot(c.pos - a.pos).abs() > 2.0 * LARGE;
        let is_flat = is_plain && (runs.last().is_some_and(|&(was_flat, _)| was_flat) || is_large());
        match runs.last_mut() {
            Some((was_flat, run)) if *was_flat == is_flat => run.end += 3,
            _ => runs.push((is_flat, first..first + 3)),
        }
    }
    runs.into_iter()
}

struct Stroke {
    clip_rect: Rect,
    /// `None` if it is flat.
    texture: Option<wgpu::BindGroup>,
    indices: Range<u32>,
}

/// One frame of the window.
struct Painting {
    pipelines: Pipelines,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    strokes: Vec<Stroke>,
}

impl CallbackTrait for Painting {
    fn paint(&self, info: PaintCallbackInfo, pass: &mut wgpu::RenderPass<'static>, _: &CallbackResources) {
        if self.indices.size() == 0 {
            return;
        }
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        for Stroke { clip_rect, texture, indices } in &self.strokes {
            let clip = PaintCallbackInfo { clip_rect: *clip_rect, ..info }.clip_rect_in_pixels();
            pass.set_scissor_rect(clip.left_px as u32, clip.top_px as u32, clip.width_px as u32, clip.height_px as u32);
            pass.set_pipeline(if texture.is_some() { &self.pipelines.textured } else { &self.pipelines.flat });
            pass.set_bind_group(0, texture.as_ref(), &[]);
            pass.draw_indexed(indices.clone(), 0, 0..1);
        }
    }
}
