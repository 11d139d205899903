// Helpers for canvas shaders.

#ifndef UNITY_UI_INCLUDED
#define UNITY_UI_INCLUDED

// 1 inside the rectangle (left, bottom, right, top), and 0 outside.
float UnityGet2DClipping(float2 position, float4 rectangle)
{
    return all(position >= rectangle.xy && position <= rectangle.zw);
}

// For a sprite whose alpha is kept in the red of a second texture.
half4 UnityGetUIDiffuseColor(float2 uv, sampler2D color_map, sampler2D alpha_map, half4 added)
{
    float4 texel = tex2D(color_map, uv);
    texel.a = tex2D(alpha_map, uv).r;
    return texel + added;
}

// A close fit of the sRGB curve: a line up to 18.5 / 255, and a cubic from there.
half3 UIGammaToLinear(half3 c)
{
    float3 cubic = 0.00319697 - 0.00980184 * c + (0.736584 + 0.265885 * c) * c * c;
    return c * 255 >= 18.5 ? cubic : mad(c, 0.084971, -0.000163029);
}

#endif
