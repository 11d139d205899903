//! Pictures and large flat areas, painted with a shader of our own.
//!
//! egui's has branches for other ways of filtering, and llvmpipe runs them all for every pixel. In a
//! virtual machine or a remote desktop, that would hold the window to about ten frames a second.

use std::sync::{Arc, OnceLock};

use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait, ScreenDescriptor};
use egui::emath::GuiRounding;
use egui::epaint::RectShape;
use egui::{Color32, ColorImage, Context, CornerRadius, FullOutput, Id, PaintCallbackInfo, Rect, Shape};
use rustc_hash::FxHashMap;
use wgpu::TextureFormat;
use wgpu::util::{DeviceExt, TextureDataOrder};

/// In square points. A smaller area is not worth a draw call of its own.
const LARGE: f32 = 20_000.0;

/// Call once a frame. Without a window, egui paints into plain RGBA8.
pub fn aim_at(ctx: &Context, frame: &eframe::Frame) {
    let format = frame.wgpu_render_state().map_or(TextureFormat::Rgba8Unorm, |state| state.target_format);
    ctx.data_mut(|data| data.insert_temp(Id::NULL, format));
    ctx.add_plugin(FlatAreas::default());
}

/// An image that is uploaded when it is first painted.
#[derive(Clone)]
pub struct Blit {
    pub image: Arc<ColorImage>,
    format: TextureFormat,
    uploaded: Arc<OnceLock<wgpu::BindGroup>>,
}

impl Blit {
    pub fn new(ctx: &Context, image: Arc<ColorImage>) -> Self {
        let format = ctx.data(|data| data.get_temp(Id::NULL)).expect("the window has aimed its blits");
        Self { image, format, uploaded: Arc::default() }
    }

    /// Stretched over `rect`, without filtering.
    pub fn over(&self, rect: Rect) -> Shape {
        Callback::new_paint_callback(rect, self.clone()).into()
    }

    fn pipeline(&self, device: &wgpu::Device) -> Pipeline {
        let module = device.create_shader_module(wgpu::include_wgsl!("blit.wgsl"));
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        Pipeline(device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("blit"),
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..self.format.into() })],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        }))
    }

    fn upload(&self, device: &wgpu::Device, queue: &wgpu::Queue, Pipeline(pipeline): &Pipeline) -> wgpu::BindGroup {
        // An sRGB target encodes what it is given, so the image is then decoded as it is read.
        let format = if self.format.is_srgb() { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm };
        let size = glam::USizeVec2::from(self.image.resolution()).as_uvec2();
        let descriptor = crate::gpu::texture_descriptor(size, format, wgpu::TextureUsages::TEXTURE_BINDING);
        let texture =
            device.create_texture_with_data(queue, &descriptor, TextureDataOrder::default(), self.image.as_raw());
        let resource = wgpu::BindingResource::TextureView(&texture.create_view(&Default::default()));
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
        })
    }
}

struct Pipeline(wgpu::RenderPipeline);

impl CallbackTrait for Blit {
    fn prepare(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        _: &ScreenDescriptor,
        _: &mut wgpu::CommandEncoder,
        resources: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        let pipeline = resources.entry().or_insert_with(|| self.pipeline(device));
        self.uploaded.get_or_init(|| self.upload(device, queue, pipeline));
        Vec::new()
    }

    fn paint(&self, _: PaintCallbackInfo, pass: &mut wgpu::RenderPass<'static>, resources: &CallbackResources) {
        let Pipeline(pipeline) = resources.get().expect("a callback is prepared before it paints");
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, self.uploaded.get(), &[]);
        pass.draw(0..3, 0..1);
    }
}

/// Turns the inside of every large filled rectangle into a blit, whichever widget painted it.
#[derive(Default)]
struct FlatAreas(FxHashMap<Color32, Blit>);

impl egui::Plugin for FlatAreas {
    fn debug_name(&self) -> &'static str {
        "flat areas"
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        output.shapes.iter_mut().for_each(|clipped| self.visit(ctx, &mut clipped.shape));
    }
}

impl FlatAreas {
    fn visit(&mut self, ctx: &Context, shape: &mut Shape) {
        match shape {
            Shape::Vec(shapes) => shapes.iter_mut().for_each(|shape| self.visit(ctx, shape)),
            Shape::Rect(whole @ RectShape { brush: None, blur_width: 0.0, angle: 0.0, .. }) => {
                if let Some(pieces) = self.pieces(ctx, whole) {
                    *shape = Shape::Vec(pieces);
                }
            }
            _ => {}
        }
    }

    /// A blit between two rounded ends, and then the outline.
    fn pieces(&mut self, ctx: &Context, whole: &RectShape) -> Option<Vec<Shape>> {
        let &RectShape { rect, fill, corner_radius: CornerRadius { nw, ne, sw, se }, .. } = whole;
        // egui rounds a corner by at most half the height.
        let end = 2.0 * f32::from(nw.max(ne).max(sw).max(se));
        if rect.width() * (rect.height() - 2.0 * end) < LARGE || fill == Color32::TRANSPARENT {
            return None;
        }
        let middle = rect.shrink2(egui::vec2(0.0, end)).round_to_pixels(ctx.pixels_per_point());
        let flat = self.0.entry(fill).or_insert_with(|| Blit::new(ctx, Arc::new(ColorImage::filled([1, 1], fill))));
        let mut pieces = vec![flat.over(middle)];
        if end > 0.0 {
            pieces.push(Shape::rect_filled(rect.with_max_y(middle.top()), CornerRadius { nw, ne, sw: 0, se: 0 }, fill));
            pieces.push(Shape::rect_filled(
                rect.with_min_y(middle.bottom()),
                CornerRadius { nw: 0, ne: 0, sw, se },
                fill,
            ));
        }
        pieces.push(RectShape { fill: Color32::TRANSPARENT, ..whole.clone() }.into());
        Some(pieces)
    }
}
