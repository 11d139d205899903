//! What a frame is drawn into.

use glam::UVec2;

use super::Error;
use super::resources::{COLOR_FORMAT, DEPTH_FORMAT, descriptor, read_back};
use crate::scene::Picture;

/// A colour texture with its depth buffer. Clones share them.
#[derive(Clone)]
pub struct Target {
    color: wgpu::TextureView,
    depth: wgpu::TextureView,
}

impl Target {
    pub(super) fn new(device: &wgpu::Device, size: UVec2) -> Self {
        use wgpu::TextureUsages as Usages;
        let view =
            |format, usage| device.create_texture(&descriptor(size, format, usage)).create_view(&Default::default());
        Self {
            color: view(COLOR_FORMAT, Usages::RENDER_ATTACHMENT | Usages::COPY_SRC),
            depth: view(DEPTH_FORMAT, Usages::RENDER_ATTACHMENT),
        }
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.color.texture().width(), self.color.texture().height())
    }

    /// With a colour, clears everything first.
    pub(super) fn begin<'a>(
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

    pub(super) fn read(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Picture, Error> {
        let (texture, size) = (self.color.texture(), self.size());
        let (row, stride) = (4 * size.x, (4 * size.x).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT));
        let copy = |encoder: &mut wgpu::CommandEncoder, buffer: &wgpu::Buffer| {
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
            encoder.copy_texture_to_buffer(
                texture.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer, layout },
                texture.size(),
            );
        };
        read_back(device, queue, u64::from(stride) * u64::from(size.y), copy, |bytes| {
            let rows: Vec<&[u8]> = bytes.chunks_exact(stride as usize).map(|padded| &padded[..row as usize]).collect();
            Picture::from_vec(size.x, size.y, rows.concat()).expect("every row was copied")
        })
    }
}
