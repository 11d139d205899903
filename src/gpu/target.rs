//! What a frame is drawn into.

use glam::UVec2;

use super::readback::Readback;
use super::resources::{COLOR_FORMAT, DEPTH_FORMAT, descriptor};
use crate::scene::Picture;

/// A colour texture with its depth buffer. Clones share them.
#[derive(Clone)]
pub struct RenderTarget {
    color: wgpu::TextureView,
    depth: wgpu::TextureView,
    /// Where the picture is copied to be read.
    readable: wgpu::Buffer,
}

impl RenderTarget {
    pub fn new(device: &wgpu::Device, size: UVec2) -> Self {
        use wgpu::TextureUsages as Usages;
        let view =
            |format, usage| device.create_texture(&descriptor(size, format, usage)).create_view(&Default::default());
        Self {
            color: view(COLOR_FORMAT, Usages::RENDER_ATTACHMENT | Usages::COPY_SRC),
            depth: view(DEPTH_FORMAT, Usages::RENDER_ATTACHMENT),
            readable: Readback::buffer(device, u64::from(stride(size)) * u64::from(size.y)),
        }
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.color.texture().width(), self.color.texture().height())
    }

    /// Starts a render pass. Given a colour, it first clears colour, depth and stencil.
    pub fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        clear: Option<[u8; 4]>,
        has_depth: bool,
    ) -> wgpu::RenderPass<'a> {
        fn ops<T>(clear: Option<T>) -> wgpu::Operations<T> {
            wgpu::Operations {
                load: clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear),
                store: wgpu::StoreOp::Store,
            }
        }
        let color =
            clear.map(|bytes| bytes.map(|byte| f64::from(byte) / 255.0)).map(|[r, g, b, a]| wgpu::Color { r, g, b, a });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.color,
                depth_slice: None,
                resolve_target: None,
                ops: ops(color),
            })],
            depth_stencil_attachment: has_depth.then(|| wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(ops(clear.map(|_| 1.0))),
                stencil_ops: Some(ops(clear.map(|_| 0))),
            }),
            ..Default::default()
        })
    }

    pub fn read_back(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> Readback {
        let texture = self.color.texture();
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride(self.size())), ..Default::default() };
        Readback::submit(device, queue, &self.readable, |encoder| {
            let copy = wgpu::TexelCopyBufferInfo { buffer: &self.readable, layout };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), copy, texture.size());
        })
    }

    /// The picture in the bytes that [`RenderTarget::read_back`] gave.
    pub fn picture(&self, bytes: &[u8]) -> Picture {
        let size = self.size();
        let rows = bytes.chunks_exact(stride(self.size()) as usize).map(|padded| &padded[..4 * size.x as usize]);
        Picture::from_vec(size.x, size.y, Vec::from_iter(rows).concat()).expect("every row was copied")
    }
}

/// Bytes from one row of a copy to the next.
fn stride(size: UVec2) -> u32 {
    (4 * size.x).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}
