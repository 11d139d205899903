// The everyday helpers: vertex structs, changes of space, colours, normal maps, simple light and fog.

#ifndef UNITY_CG_INCLUDED
#define UNITY_CG_INCLUDED

#include "UnityShaderUtilities.cginc"
#include "UnityInstancing.cginc"

#define UNITY_PI 3.14159265359
#define UNITY_TWO_PI 6.28318530718
#define UNITY_FOUR_PI 12.56637061436
#define UNITY_HALF_PI 1.57079632679
#define UNITY_INV_PI 0.31830988618
#define UNITY_INV_TWO_PI 0.15915494309
#define UNITY_INV_FOUR_PI 0.07957747155
#define UNITY_INV_HALF_PI 0.63661977237

// The smallest normal 16-bit float.
#define UNITY_HALF_MIN (1.0 / 16384)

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

// As in Unity, uv gets no brackets, so of a sum only the last term is tiled.
#define TRANSFORM_TEX(uv, map) (uv.xy * map##_ST.xy + map##_ST.zw)

// ---- From one space to another

float4 UnityWorldToClipPos(float3 world) { return mul(UNITY_MATRIX_VP, float4(world, 1)); }
float4 UnityViewToClipPos(float3 view) { return mul(UNITY_MATRIX_P, float4(view, 1)); }
float3 UnityWorldToViewPos(float3 world) { return mul(UNITY_MATRIX_V, float4(world, 1)).xyz; }
float3 UnityObjectToViewPos(float3 object) { return mul(UNITY_MATRIX_MV, float4(object, 1)).xyz; }
float3 UnityObjectToViewPos(float4 object) { return UnityObjectToViewPos(object.xyz); }
float3 UnityObjectToWorldDir(float3 direction) { return normalize(mul((float3x3)unity_ObjectToWorld, direction)); }
float3 UnityWorldToObjectDir(float3 direction) { return normalize(mul((float3x3)unity_WorldToObject, direction)); }
float2 TransformViewToProjection(float2 view) { return mul((float2x2)UNITY_MATRIX_P, view); }
float3 TransformViewToProjection(float3 view) { return mul((float3x3)UNITY_MATRIX_P, view); }

// A row vector times the inverse is the inverse transpose times a column.
float3 UnityObjectToWorldNormal(float3 normal) { return normalize(mul(normal, (float3x3)unity_WorldToObject)); }

// The directions from a point to the camera and to the light. None of them is normalised.
float3 UnityWorldSpaceViewDir(float3 world) { return _WorldSpaceCameraPos - world; }
float3 UnityWorldSpaceLightDir(float3 world) { return _WorldSpaceLightPos0.xyz; }
float3 WorldSpaceViewDir(float4 object) { return UnityWorldSpaceViewDir(mul(unity_ObjectToWorld, object).xyz); }
float3 WorldSpaceLightDir(float4 object) { return _WorldSpaceLightPos0.xyz; }
float3 ObjSpaceViewDir(float4 object) { return (mul(unity_WorldToObject, float4(_WorldSpaceCameraPos, 1)) - object).xyz; }
float3 ObjSpaceLightDir(float4 object) { return mul(unity_WorldToObject, _WorldSpaceLightPos0).xyz; }

// These expect the vertex to be called v, as Unity's do.
#define SCALED_NORMAL v.normal
#define TRANSFORM_UV(index) v.texcoord.xy
#define COMPUTE_EYEDEPTH(depth) depth = -UnityObjectToViewPos(v.vertex).z
#define COMPUTE_DEPTH_01 (-UnityObjectToViewPos(v.vertex).z * _ProjectionParams.w)
#define COMPUTE_VIEW_NORMAL normalize(mul((float3x3)UNITY_MATRIX_IT_MV, v.normal))
#define TANGENT_SPACE_ROTATION \
    float3 binormal = v.tangent.w * cross(normalize(v.normal), normalize(v.tangent.xyz)); \
    float3x3 rotation = { v.tangent.xyz, binormal, v.normal }

// ---- The screen

#define V2F_SCREEN_TYPE float4

// After dividing by w, xy runs from 0 to 1 across the frame.
float4 ComputeScreenPos(float4 clip) { return float4((clip.xy + clip.w) / 2, clip.zw); }
float4 ComputeNonStereoScreenPos(float4 clip) { return ComputeScreenPos(clip); }
float4 ComputeGrabScreenPos(float4 clip) { return ComputeScreenPos(clip); }

float4 UnityPixelSnap(float4 clip)
{
    float2 half_size = _ScreenParams.xy / 2;
    return float4(round(clip.xy / clip.w * half_size) / half_size * clip.w, clip.zw);
}

// There is one eye, so its part of a screen texture is the whole.
float2 UnityStereoScreenSpaceUVAdjustInternal(float2 uv, float4 st) { return uv * st.xy + st.zw; }
float4 UnityStereoScreenSpaceUVAdjustInternal(float4 uvs, float4 st) { return uvs * st.xyxy + st.zwzw; }
#define UnityStereoScreenSpaceUVAdjust(uv, st) UnityStereoScreenSpaceUVAdjustInternal(uv, st)
#define UnityStereoTransformScreenSpaceTex(uv) uv
#define TransformStereoScreenSpaceTex(uv, w) uv
#define UnityStereoClamp(uv, st) uv

// ---- Depth

float Linear01Depth(float depth) { return rcp(depth * _ZBufferParams.x + _ZBufferParams.y); }
float LinearEyeDepth(float depth) { return rcp(depth * _ZBufferParams.z + _ZBufferParams.w); }

#define DECODE_EYEDEPTH(depth) LinearEyeDepth(depth)
#define UNITY_Z_0_FAR_FROM_CLIPSPACE(z) (z)
#define UNITY_TRANSFER_DEPTH(depth)
#define UNITY_OUTPUT_DEPTH(depth) return 0

// ---- Colours, in gamma space

#define unity_ColorSpaceGrey half4(0.5, 0.5, 0.5, 0.5)
#define unity_ColorSpaceDouble half4(2, 2, 2, 2)
#define unity_ColorSpaceLuminance half4(0.22, 0.707, 0.071, 0)
#define unity_ColorSpaceDielectricSpec half4(0.220916301, 0.220916301, 0.220916301, 0.779083699)
#define UNITY_OPAQUE_ALPHA(alpha) alpha = 1

bool IsGammaSpace() { return true; }
half Luminance(half3 color) { return dot(color, unity_ColorSpaceLuminance.rgb); }
half LinearRgbToLuminance(half3 color) { return dot(color, float3(0.2126729, 0.7151522, 0.072175)); }

// The sRGB curve and its inverse. From white upwards, Unity continues them with a plain gamma of 2.2.
float GammaToLinearSpaceExact(float c) { return c <= 0.04045 ? c / 12.92 : c < 1 ? pow((c + 0.055) / 1.055, 2.4) : pow(c, 2.2); }
float LinearToGammaSpaceExact(float c) { return c <= 0.0031308 ? max(c, 0) * 12.92 : c < 1 ? 1.055 * pow(c, 1 / 2.4) - 0.055 : pow(c, 1 / 2.2); }

// Cheaper forms of the same curves: a cubic, and the power law without its straight part near black.
half3 GammaToLinearSpace(half3 c) { return 0.012522878 * c + (0.682171111 + 0.305306011 * c) * c * c; }
half3 LinearToGammaSpace(half3 c) { return c > 0 ? max(0, pow(c, 1 / 2.4) * 1.055 - 0.055) : 0; }

// ---- Colours brighter than white, stored in bytes. RGBM keeps a multiplier in alpha.

#define LIGHTMAP_RGBM_SCALE 5.0
#define EMISSIVE_RGBM_SCALE 97.0

half4 UnityEncodeRGBM(half3 color, float range)
{
    float3 share = color / range;
    float multiplier = ceil(255 * max(max(0.02, share.r), max(share.g, share.b))) / 255;
    return float4(share / multiplier, multiplier);
}

// The format is (scale, exponent, unused, how far alpha is a multiplier).
half3 DecodeHDR(half4 texel, half4 format, int is_gamma)
{
    float multiplier = lerp(1, texel.a, format.w);
    return texel.rgb * format.x * (is_gamma ? multiplier : pow(multiplier, format.y));
}

half3 DecodeHDR(half4 texel, half4 format) { return DecodeHDR(texel, format, 1); }

// ---- Numbers packed into colours

// A number from 0 up to 1, as digits in base 255.
float4 EncodeFloatRGBA(float x)
{
    float4 rest = frac(x * float4(1, 255, 65025, 16581375));
    return rest - rest.yzww / 255;
}

float DecodeFloatRGBA(float4 digits) { return dot(digits, 1 / float4(1, 255, 65025, 16581375)); }
float2 EncodeFloatRG(float x) { return float2(frac(x) - frac(x * 255) / 255, frac(x * 255)); }
float DecodeFloatRG(float2 digits) { return digits.x + digits.y / 255; }

// A unit normal as two numbers: its stereographic projection from -z, of which the square within 1.7777 is kept.
float2 EncodeViewNormalStereo(float3 normal) { return 0.5 + normal.xy / (2 * 1.7777 * (1 + normal.z)); }

float3 DecodeViewNormalStereo(float4 texel)
{
    float2 projected = (texel.xy * 2 - 1) * 1.7777;
    float squared = dot(projected, projected);
    return float3(2 * projected, 1 - squared) / (1 + squared);
}

float4 EncodeDepthNormal(float depth, float3 normal) { return float4(EncodeViewNormalStereo(normal), EncodeFloatRG(depth)); }

void DecodeDepthNormal(float4 texel, out float depth, out float3 normal)
{
    normal = DecodeViewNormalStereo(texel);
    depth = DecodeFloatRG(texel.zw);
}

// A height needs only one channel where 16-bit textures exist.
#define API_HAS_GUARANTEED_R16_SUPPORT 1
float4 PackHeightmap(float height) { return height; }
float UnpackHeightmap(float4 texel) { return texel.r; }

// ---- Normal maps and parallax

// Only x and y are trusted, so that a map's z always makes a unit vector. Compression may have moved x from red to
// alpha. It leaves 1 in the other channel, so their product is x either way.
half3 UnpackNormalWithScale(half4 texel, float scale)
{
    float2 slope = (float2(texel.r * texel.a, texel.g) * 2 - 1) * scale;
    return float3(slope, sqrt(saturate(1 - dot(slope, slope))));
}

half3 UnpackNormal(half4 texel) { return UnpackNormalWithScale(texel, 1); }
half3 UnpackNormalmapRGorAG(half4 texel) { return UnpackNormal(texel); }
half3 UnpackNormalDXT5nm(half4 texel) { return UnpackNormal(float4(1, texel.gba)); }

// The 0.42 keeps the shift small where the surface is seen at a grazing angle.
float2 ParallaxOffset(half height, half depth, half3 view)
{
    view = normalize(view);
    return (height - 0.5) * depth * view.xy / (view.z + 0.42);
}

// ---- Ambient light, from spherical harmonics. The normal's w is 1.

#if defined(LIGHTPROBE_SH)
#define UNITY_SHOULD_SAMPLE_SH 1
#else
#define UNITY_SHOULD_SAMPLE_SH 0
#endif

half3 SHEvalLinearL0L1(half4 normal) { return mul(float3x4(unity_SHAr, unity_SHAg, unity_SHAb), normal); }

half3 SHEvalLinearL2(half4 normal)
{
    float x = normal.x, y = normal.y, z = normal.z;
    float3 products = mul(float3x4(unity_SHBr, unity_SHBg, unity_SHBb), float4(x * y, y * z, z * z, z * x));
    return products + (x + y) * (x - y) * unity_SHC.rgb;
}

half3 ShadeSH9(half4 normal) { return LinearToGammaSpace(SHEvalLinearL0L1(normal) + SHEvalLinearL2(normal)); }
half3 ShadeSH12Order(half4 normal) { return LinearToGammaSpace(SHEvalLinearL0L1(normal)); }
half3 ShadeSH3Order(half4 normal) { return LinearToGammaSpace(SHEvalLinearL2(normal)); }

// ---- Lights at each vertex

#if defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE) || defined(POINT) || defined(POINT_COOKIE) || defined(SPOT)
#define USING_LIGHT_MULTI_COMPILE
#endif

// Lambert's law for four point lights at once: each float4 holds one number of every light.
float3 Shade4PointLights(float4 x, float4 y, float4 z, float3 color0, float3 color1, float3 color2, float3 color3,
                         float4 falloff, float3 position, float3 normal)
{
    float4 dx = x - position.x, dy = y - position.y, dz = z - position.z;
    float4 squared = max(dx * dx + dy * dy + dz * dz, 1e-6);
    float4 cosine = max((dx * normal.x + dy * normal.y + dz * normal.z) * rsqrt(squared), 0);
    return mul(cosine / (1 + squared * falloff), float4x3(color0, color1, color2, color3));
}

struct v2f_vertex_lit
{
    float2 uv : TEXCOORD0;
    float4 diff : COLOR0, spec : COLOR1;
};

// The texture tints the diffuse light, and its alpha says how glossy the surface is.
half4 VertexLight(v2f_vertex_lit passed, sampler2D map)
{
    float4 texel = tex2D(map, passed.uv);
    return texel * passed.diff + float4(texel.a * passed.spec.rgb, 0);
}

// These read lights that only a pass with the LightMode Vertex is given.
#pragma lacks functions ShadeVertexLights ShadeVertexLightsFull

// ---- Casting shadows. Such a pass is not drawn, but its functions may share a CGINCLUDE with one that is.

#define SHADOWS_CUBE_IN_DEPTH_TEX
#define V2F_SHADOW_CASTER float4 pos : SV_POSITION
#define V2F_SHADOW_CASTER_NOPOS
#define V2F_SHADOW_CASTER_NOPOS_IS_EMPTY
#define TRANSFER_SHADOW_CASTER(passed) TRANSFER_SHADOW_CASTER_NOPOS_LEGACY(passed, passed.pos)
#define TRANSFER_SHADOW_CASTER_NORMALOFFSET(passed) TRANSFER_SHADOW_CASTER_NOPOS(passed, passed.pos)
#define TRANSFER_SHADOW_CASTER_NOPOS(passed, clip) clip = UnityClipSpaceShadowCasterPos(v.vertex, v.normal);
#define TRANSFER_SHADOW_CASTER_NOPOS_LEGACY(passed, clip) clip = UnityObjectToClipPos(v.vertex.xyz);
#define SHADOW_CASTER_FRAGMENT(passed) return 0;

// The light has no bias, so nothing is moved away from it.
float4 UnityClipSpaceShadowCasterPos(float4 object, float3 normal) { return mul(UNITY_MATRIX_MVP, object); }
float4 UnityClipSpaceShadowCasterPos(float3 object, float3 normal) { return UnityObjectToClipPos(object); }
float4 UnityApplyLinearShadowBias(float4 clip) { return clip; }
float4 UnityEncodeCubeShadowDepth(float depth) { return depth; }
float UnityDecodeCubeShadowDepth(float4 texel) { return texel.r; }

// ---- Fog. It is off when a pass is drawn. The compiler switches it on once more, to check how the macros are used.

// unityFogFactor is the share of the surface's own colour that is left at a distance.
#if defined(FOG_LINEAR)
#define UNITY_CALC_FOG_FACTOR_RAW(z) float unityFogFactor = unity_FogParams.a + (z) * unity_FogParams.b
#elif defined(FOG_EXP)
#define UNITY_CALC_FOG_FACTOR_RAW(z) float unityFogFactor = exp2(-(z) * unity_FogParams.g)
#elif defined(FOG_EXP2)
#define UNITY_CALC_FOG_FACTOR_RAW(z) float unityFogFactor = exp2(-pow((z) * unity_FogParams.r, 2))
#else
#define UNITY_CALC_FOG_FACTOR_RAW(z) float unityFogFactor = 0
#endif

#define UNITY_CALC_FOG_FACTOR(z) UNITY_CALC_FOG_FACTOR_RAW(z)
#define UNITY_FOG_COORDS_PACKED(index, type) type fogCoord : TEXCOORD##index;
#define UNITY_FOG_LERP_COLOR(color, fog, share) color.rgb = lerp((fog).rgb, color.rgb, saturate(share))
#define UNITY_APPLY_FOG(coordinate, color) UNITY_APPLY_FOG_COLOR(coordinate, color, unity_FogColor)

#if !defined(FOG_LINEAR) && !defined(FOG_EXP) && !defined(FOG_EXP2)
#define UNITY_FOG_COORDS(index)
#define UNITY_TRANSFER_FOG(passed, clip)
#define UNITY_APPLY_FOG_COLOR(coordinate, color, fog)
#elif SHADER_TARGET < 30
// The factor is worked out for each vertex.
#define UNITY_FOG_COORDS(index) UNITY_FOG_COORDS_PACKED(index, float)
#define UNITY_TRANSFER_FOG(passed, clip) UNITY_CALC_FOG_FACTOR((clip).z); passed.fogCoord.x = unityFogFactor
#define UNITY_APPLY_FOG_COLOR(coordinate, color, fog) UNITY_FOG_LERP_COLOR(color, fog, (coordinate).x)
#else
// The factor is worked out for each pixel.
#define UNITY_FOG_COORDS(index) UNITY_FOG_COORDS_PACKED(index, float)
#define UNITY_TRANSFER_FOG(passed, clip) passed.fogCoord.x = (clip).z
#define UNITY_APPLY_FOG_COLOR(coordinate, color, fog) \
    UNITY_CALC_FOG_FACTOR((coordinate).x); \
    UNITY_FOG_LERP_COLOR(color, fog, unityFogFactor)
#endif

// ---- Fading between levels of detail, switched off

#define UNITY_DITHER_CROSSFADE_COORDS
#define UNITY_DITHER_CROSSFADE_COORDS_IDX(index)
#define UNITY_TRANSFER_DITHER_CROSSFADE(passed, object)
#define UNITY_TRANSFER_DITHER_CROSSFADE_HPOS(passed, clip)
#define UNITY_APPLY_DITHER_CROSSFADE(pixel)

// ---- Lightmaps, and what the code that Unity generates for a surface shader uses

#pragma lacks globals unity_DynamicLightmap_HDR unity_Lightmap_HDR
#pragma lacks functions \
    DecodeDirectionalLightmap DecodeLightmap DecodeLightmapDoubleLDR DecodeLightmapRGBM DecodeRealtimeLightmap
#pragma lacks macros \
    UNITY_CORRECT_TBN_B_SIGN UNITY_EXTRACT_FOG UNITY_EXTRACT_FOG_FROM_EYE_VEC UNITY_EXTRACT_FOG_FROM_TSPACE \
    UNITY_EXTRACT_FOG_FROM_WORLD_POS UNITY_EXTRACT_TBN UNITY_EXTRACT_TBN_0 UNITY_EXTRACT_TBN_1 UNITY_EXTRACT_TBN_2 \
    UNITY_EXTRACT_TBN_B UNITY_EXTRACT_TBN_N UNITY_EXTRACT_TBN_T UNITY_RECONSTRUCT_TBN UNITY_RECONSTRUCT_TBN_0 \
    UNITY_RECONSTRUCT_TBN_1 UNITY_RECONSTRUCT_TBN_2 UNITY_TRANSFER_FOG_COMBINED_WITH_EYE_VEC \
    UNITY_TRANSFER_FOG_COMBINED_WITH_TSPACE UNITY_TRANSFER_FOG_COMBINED_WITH_WORLD_POS

#endif
