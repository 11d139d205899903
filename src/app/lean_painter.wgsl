@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) color: vec4<f32>,
}

// `place` runs from 0 to 1 across the window, from the top left.
@vertex
fn vertex(@location(0) place: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) color: vec4<f32>) -> Corner {
    return Corner(vec4(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.0, 1.0), uv, color);
}

@fragment
fn textured(corner: Corner) -> @location(0) vec4<f32> {
    return corner.color * textureSampleLevel(image, filtering, corner.uv, 0.0);
}

@fragment
fn flat(corner: Corner) -> @location(0) vec4<f32> {
    return corner.color;
}
