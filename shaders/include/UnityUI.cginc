// Helpers for canvas shaders.

#ifndef UNITY_UI_INCLUDED
#define UNITY_UI_INCLUDED

// 1 inside the rectangle (left, bottom, right, top), and 0 outside.
float UnityGet2DClipping(float2 position, float4 rectangle)
{
    return all(position >= rectangle.xy && position <= rectangle.zw);
}

#pragma lacks functions UIGammaToLinear UnityGetUIDiffuseColor

#endif
