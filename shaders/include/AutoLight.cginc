// How much of the light reaches a point. The light is directional and casts no shadows, so all of it does.
//
// Shadows are off when a pass is drawn. The compiler switches SHADOWS_SCREEN on once more to check how the macros are
// used, so in that form they need the same fields as Unity's.

#ifndef AUTOLIGHT_INCLUDED
#define AUTOLIGHT_INCLUDED

#include "HLSLSupport.cginc"
#include "UnityShadowLibrary.cginc"

#if !defined(DIRECTIONAL_COOKIE) && !defined(POINT) && !defined(POINT_COOKIE) && !defined(SPOT)
#define DIRECTIONAL 1
#endif

half UnityComputeForwardShadows(float2 lightmap_uv, float3 world, float4 screen) { return 1; }

#ifdef SHADOWS_SCREEN
sampler2D _ShadowMapTexture;

half unitySampleShadow(float4 screen) { return 1; }

#define SHADOW_COORDS(index) UNITY_SHADOW_COORDS(index)
#define READ_SHADOW_COORDS(passed) passed._ShadowCoord
#define TRANSFER_SHADOW(passed) READ_SHADOW_COORDS(passed) = ComputeScreenPos(passed.pos);
#define SHADOW_ATTENUATION(passed) unitySampleShadow(READ_SHADOW_COORDS(passed))
#define UNITY_SHADOW_ATTENUATION(passed, world) UnityComputeForwardShadows(0, world, READ_SHADOW_COORDS(passed))
#else
#define SHADOW_COORDS(index)
#define READ_SHADOW_COORDS(passed) 0
#define TRANSFER_SHADOW(passed)
#define SHADOW_ATTENUATION(passed) 1.0
#define UNITY_SHADOW_ATTENUATION(passed, world) 1.0
#endif

// Unlike SHADOW_COORDS, this takes its TEXCOORD even while shadows are off.
#define UNITY_SHADOW_COORDS(index) float4 _ShadowCoord : TEXCOORD##index;
#define UNITY_TRANSFER_SHADOW(passed, uv) TRANSFER_SHADOW(passed)
#define TRANSFER_SHADOW_WPOS(passed, world) TRANSFER_SHADOW(passed)
#define UNITY_READ_SHADOW_COORDS(passed) 0
#define UNITY_SHADOW_W(w) w

// ---- Distance and shadow together. A directional light does not fade with distance, so only the shadow is left.

#define DECLARE_LIGHT_COORDS(index)
#define COMPUTE_LIGHT_COORDS(passed)
#define LIGHTING_COORDS(light, shadow) SHADOW_COORDS(shadow)
#define TRANSFER_VERTEX_TO_FRAGMENT(passed) TRANSFER_SHADOW(passed)
#define LIGHT_ATTENUATION(passed) SHADOW_ATTENUATION(passed)
#define UNITY_LIGHTING_COORDS(light, shadow) UNITY_SHADOW_COORDS(shadow)
#define UNITY_TRANSFER_LIGHTING(passed, uv) TRANSFER_SHADOW(passed)
#define UNITY_LIGHT_ATTENUATION(name, passed, world) half name = UNITY_SHADOW_ATTENUATION(passed, world);

#endif
