// Helpers for canvas shaders.

// 1 inside the rectangle (left, bottom, right, top), and 0 outside.
float UnityGet2DClipping(float2 position, float4 rectangle)
{
    return all(position >= rectangle.xy && position <= rectangle.zw);
}
