//! A scene's meshes and textures on the device.

use wgpu::util::{BufferInitDescriptor, DeviceExt};

use crate::scene::{Filter, Mesh, Slot, Texture, Wrap};

/// Not sRGB: the course is in gamma space, where bytes are filtered and written as they are.
pub const COLOR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth24PlusStencil8;

#[derive(Clone)]
pub struct MeshBuffers {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

impl MeshBuffers {
    pub fn new(device: &wgpu::Device, mesh: &Mesh) -> Self {
        let buffer =
            |contents, usage| device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage });
        Self {
            vertices: buffer(bytemuck::cast_slice(mesh.vertices()), wgpu::BufferUsages::VERTEX),
            indices: buffer(bytemuck::cast_slice(mesh.triangles()), wgpu::BufferUsages::INDEX),
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..(self.indices.size() / 4) as u32, 0, 0..1);
    }
}

pub fn descriptor(
    size: glam::UVec2,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

pub fn texture(device: &wgpu::Device, queue: &wgpu::Queue, texture: &Texture) -> wgpu::TextureView {
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let mut whole = descriptor(texture.size(), COLOR_FORMAT, usage);
    whole.mip_level_count = texture.levels().len() as u32;
    let uploaded = device.create_texture(&whole);
    for (mip_level, &level) in (0..).zip(texture.levels()) {
        queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, ..uploaded.as_image_copy() },
            texture.bytes(level),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * level.pitch), ..Default::default() },
            whole.size.mip_level_size(mip_level, whole.dimension),
        );
    }
    uploaded.create_view(&Default::default())
}

pub fn sampler(device: &wgpu::Device, slot: &Slot) -> wgpu::Sampler {
    let address_mode = match slot.wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
    };
    let filter = if slot.filter == Filter::Point { wgpu::FilterMode::Nearest } else { wgpu::FilterMode::Linear };
    device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: address_mode,
        address_mode_v: address_mode,
        mag_filter: filter,
        min_filter: filter,
        mipmap_filter: if slot.filter == Filter::Trilinear {
            wgpu::MipmapFilterMode::Linear
        } else {
            wgpu::MipmapFilterMode::Nearest
        },
        ..Default::default()
    })
}

pub fn buffer(device: &wgpu::Device, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}
