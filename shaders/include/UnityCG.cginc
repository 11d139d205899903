// Unity's everyday helpers, written from what its manual says that they do.

#include "UnityInstancing.cginc"

#define UNITY_CG_INCLUDED
#define UNITY_PI 3.14159265359
#define UNITY_TWO_PI 6.28318530718
#define UNITY_FOUR_PI 12.56637061436
#define UNITY_HALF_PI 1.57079632679
#define UNITY_INV_PI 0.31830988618
#define UNITY_INV_TWO_PI 0.15915494309
#define UNITY_INV_FOUR_PI 0.07957747155
#define UNITY_INV_HALF_PI 0.63661977237

#define unity_ColorSpaceGrey float4(0.5, 0.5, 0.5, 0.5)
#define unity_ColorSpaceDouble float4(2, 2, 2, 2)
#define unity_ColorSpaceLuminance float4(0.22, 0.707, 0.071, 0)
#define unity_ColorSpaceDielectricSpec float4(0.220916301, 0.220916301, 0.220916301, 0.779083699)

// ---- Vertices

struct appdata_base
{
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
};

struct appdata_tan
{
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
};

struct appdata_full
{
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0, texcoord1 : TEXCOORD1, texcoord2 : TEXCOORD2, texcoord3 : TEXCOORD3;
    float4 color : COLOR;
};

struct appdata_img
{
    float4 vertex : POSITION;
    float2 texcoord : TEXCOORD0;
};

struct v2f_img
{
    float4 pos : SV_POSITION;
    float2 uv : TEXCOORD0;
};

v2f_img vert_img(appdata_img corner)
{
    v2f_img passed = { UnityObjectToClipPos(corner.vertex), corner.texcoord };
    return passed;
}

float2 MultiplyUV(float4x4 transform, float2 uv) { return mul((float2x2)transform, uv); }

#define TRANSFORM_TEX(uv, texture) ((uv).xy * texture##_ST.xy + texture##_ST.zw)

// ---- From one space to another

float4 UnityWorldToClipPos(float3 world) { return mul(UNITY_MATRIX_VP, float4(world, 1)); }
float4 UnityViewToClipPos(float3 view) { return mul(UNITY_MATRIX_P, float4(view, 1)); }
float3 UnityWorldToViewPos(float3 world) { return mul(UNITY_MATRIX_V, float4(world, 1)); }
float3 UnityObjectToViewPos(float3 object) { return mul(UNITY_MATRIX_MV, float4(object, 1)); }
float3 UnityObjectToWorldDir(float3 direction) { return normalize(mul((float3x3)unity_ObjectToWorld, direction)); }
float3 UnityWorldToObjectDir(float3 direction) { return normalize(mul((float3x3)unity_WorldToObject, direction)); }
float2 TransformViewToProjection(float2 view) { return mul((float2x2)UNITY_MATRIX_P, view); }
float3 TransformViewToProjection(float3 view) { return mul((float3x3)UNITY_MATRIX_P, view); }

// A row vector times the inverse is the inverse transpose times a column.
float3 UnityObjectToWorldNormal(float3 normal) { return normalize(mul(normal, (float3x3)unity_WorldToObject)); }

// None of these directions is normalised.
float3 UnityWorldSpaceViewDir(float3 world) { return _WorldSpaceCameraPos - world; }
float3 UnityWorldSpaceLightDir(float3 world) { return _WorldSpaceLightPos0.xyz; }
float3 WorldSpaceViewDir(float4 object) { return UnityWorldSpaceViewDir(mul(unity_ObjectToWorld, object)); }
float3 WorldSpaceLightDir(float4 object) { return _WorldSpaceLightPos0.xyz; }
float3 ObjSpaceViewDir(float4 object) { return mul(unity_WorldToObject, float4(_WorldSpaceCameraPos, 1)) - object; }
float3 ObjSpaceLightDir(float4 object) { return mul(unity_WorldToObject, _WorldSpaceLightPos0); }

// These expect the vertex to be called v, as Unity's do.
#define SCALED_NORMAL v.normal
#define COMPUTE_EYEDEPTH(depth) depth = -UnityObjectToViewPos(v.vertex).z
#define COMPUTE_DEPTH_01 (-UnityObjectToViewPos(v.vertex).z * _ProjectionParams.w)
#define COMPUTE_VIEW_NORMAL normalize(mul((float3x3)UNITY_MATRIX_IT_MV, v.normal))
#define TANGENT_SPACE_ROTATION \
    float3 binormal = v.tangent.w * cross(normalize(v.normal), normalize(v.tangent.xyz)); \
    float3x3 rotation = { v.tangent.xyz, binormal, v.normal }

// ---- The screen

// After dividing by w, xy runs from 0 to 1 across the frame.
float4 ComputeScreenPos(float4 clip) { return float4((clip.xy + clip.w) / 2, clip.zw); }
float4 ComputeNonStereoScreenPos(float4 clip) { return ComputeScreenPos(clip); }
float4 ComputeGrabScreenPos(float4 clip) { return ComputeScreenPos(clip); }
float2 UnityStereoScreenSpaceUVAdjust(float2 uv, float4 st) { return uv * st.xy + st.zw; }
#define UnityStereoTransformScreenSpaceTex(uv) (uv)

float4 UnityPixelSnap(float4 clip)
{
    float2 half_size = _ScreenParams.xy / 2;
    return float4(round(clip.xy / clip.w * half_size) / half_size * clip.w, clip.zw);
}

float Linear01Depth(float depth) { return rcp(depth * _ZBufferParams.x + _ZBufferParams.y); }
float LinearEyeDepth(float depth) { return rcp(depth * _ZBufferParams.z + _ZBufferParams.w); }

// ---- Colours and packed numbers

bool IsGammaSpace() { return true; }
float Luminance(float3 color) { return dot(color, unity_ColorSpaceLuminance.rgb); }
float LinearRgbToLuminance(float3 color) { return dot(color, float3(0.2126729, 0.7151522, 0.072175)); }
float GammaToLinearSpaceExact(float c) { return c <= 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4); }
float LinearToGammaSpaceExact(float c) { return c <= 0.0031308 ? max(c, 0) * 12.92 : 1.055 * pow(c, 1 / 2.4) - 0.055; }
float3 GammaToLinearSpace(float3 color) { return GammaToLinearSpaceExact(color); }
float3 LinearToGammaSpace(float3 color) { return LinearToGammaSpaceExact(color); }
float3 DecodeHDR(float4 color, float4 instructions) { return color.rgb * instructions.x; }

// Only x and y are trusted, so that a map's z always makes a unit vector.
float3 UnpackScaleNormal(float4 texel, float scale)
{
    float2 slope = (float2(texel.r * texel.a, texel.g) * 2 - 1) * scale;
    return float3(slope, sqrt(saturate(1 - dot(slope, slope))));
}

float3 UnpackNormalWithScale(float4 texel, float scale) { return UnpackScaleNormal(texel, scale); }
float3 UnpackNormal(float4 texel) { return UnpackScaleNormal(texel, 1); }

// A number from 0 up to 1, as digits in base 255.
float4 EncodeFloatRGBA(float x) { float4 rest = frac(x * float4(1, 255, 65025, 16581375)); return rest - rest.yzww / 255; }
float DecodeFloatRGBA(float4 digits) { return dot(digits, 1 / float4(1, 255, 65025, 16581375)); }
float2 EncodeFloatRG(float x) { return float2(frac(x) - frac(x * 255) / 255, frac(x * 255)); }
float DecodeFloatRG(float2 digits) { return digits.x + digits.y / 255; }

// ---- Light. The sky is one colour, and there is one directional light.

float3 ShadeSH9(float4 normal) { return unity_AmbientSky.rgb; }

float3 Shade4PointLights(float4 x, float4 y, float4 z, float3 color0, float3 color1, float3 color2, float3 color3,
                         float4 falloff, float3 position, float3 normal)
{
    float4 dx = x - position.x, dy = y - position.y, dz = z - position.z;
    float4 squared = max(dx * dx + dy * dy + dz * dz, 1e-6);
    float4 cosine = max((dx * normal.x + dy * normal.y + dz * normal.z) * rsqrt(squared), 0);
    return mul(cosine / (1 + squared * falloff), float4x3(color0, color1, color2, color3));
}

float2 ParallaxOffset(float height, float depth, float3 view)
{
    view = normalize(view);
    return (height - 0.5) * depth * view.xy / (view.z + 0.42);
}

// ---- Fog, switched off

#define UNITY_FOG_COORDS(index)
#define UNITY_TRANSFER_FOG(passed, clip)
#define UNITY_APPLY_FOG(coordinate, color)
#define UNITY_APPLY_FOG_COLOR(coordinate, color, fog)
#define UNITY_OPAQUE_ALPHA(alpha) alpha = 1
