// Macros that hide the differences between platforms. Shaders here see Unity's OpenGL conventions.
//
// Each of our includes declares the same names as Unity's file of that name, with the same parameter types: a shader
// may overload a function for `float` where Unity's takes `half`, but may not repeat it. `#pragma lacks` lists the
// names that Unity's file has and ours does not. The compiler reads one declaration at a time, so a declaration here
// has a single name and no directive inside it.

#ifndef HLSL_SUPPORT_INCLUDED
#define HLSL_SUPPORT_INCLUDED

#define UNITY_NEAR_CLIP_VALUE (-1.0)
#define UNITY_ALLOWED_MRT_COUNT 8
#define UNITY_SM40_PLUS_PLATFORM (SHADER_TARGET >= 30)
#define UNITY_CAN_COMPILE_TESSELLATION 1
#define UNITY_SEPARATE_TEXTURE_SAMPLER
#define SHADOWS_NATIVE
#define UNITY_NO_LINEAR_COLORSPACE 1
#define LIGHTMAP_OFF 1
#define DIRLIGHTMAP_OFF 1
#define DYNAMICLIGHTMAP_OFF 1

// The screen is never turned on its side.
#define UNITY_DISPLAY_ORIENTATION_PRETRANSFORM 0
#define UNITY_DISPLAY_ORIENTATION_PRETRANSFORM_0 0
#define UNITY_DISPLAY_ORIENTATION_PRETRANSFORM_90 1
#define UNITY_DISPLAY_ORIENTATION_PRETRANSFORM_180 2
#define UNITY_DISPLAY_ORIENTATION_PRETRANSFORM_270 3

// ---- Types and semantics

// HLSL itself has no `fixed`, which is why an HLSLPROGRAM cannot use it.
#define UNITY_FIXED_IS_HALF 1
#define fixed half
#define fixed2 half2
#define fixed3 half3
#define fixed4 half4
#define fixed2x2 half2x2
#define fixed3x3 half3x3
#define fixed4x4 half4x4

#define sampler2D_half sampler2D
#define sampler2D_float sampler2D
#define samplerRECT sampler2D
#define samplerCUBE_half samplerCUBE
#define samplerCUBE_float samplerCUBE
#define SAMPLER_UNIFORM

#define WPOS VPOS
#define FOGC FOG
#define UNITY_VPOS_TYPE float4
#define UNITY_POSITION(name) float4 name : SV_POSITION
#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;

#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };
#define GLOBAL_CBUFFER_START(name) cbuffer name {
#define GLOBAL_CBUFFER_END };
#define CBUFFER_START_WITH_BINDING(name, set, binding) cbuffer name {
#define DECL_WITH_BINDING(type, name, set, binding) type name

// ---- Hints

#define UNITY_BRANCH [branch]
#define UNITY_FLATTEN [flatten]
#define UNITY_UNROLL [unroll]
#define UNITY_LOOP [loop]
#define UNITY_FASTOPT [fastopt]
#define UNITY_REQUIRE_ADVANCED_BLEND(mode)

// The attributes of a tessellation stage, which is refused under its own name.
#define UNITY_domain domain
#define UNITY_partitioning partitioning
#define UNITY_outputtopology outputtopology
#define UNITY_outputcontrolpoints outputcontrolpoints
#define UNITY_patchconstantfunc patchconstantfunc

// ---- Flat textures

#define texRECT tex2D
#define texRECTlod tex2Dlod
#define texRECTbias tex2Dbias
#define texRECTproj tex2Dproj

#define UNITY_PROJ_COORD(at) at
#define UNITY_ALPHA_CHANNEL a
#define UNITY_ATTEN_CHANNEL r
#define UNITY_SAMPLE_1CHANNEL(map, uv) tex2D(map, uv).a
#define UNITY_DECLARE_SCREENSPACE_TEXTURE(name) sampler2D name;
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE(map, uv) tex2D(map, uv)

// Depth and shadow stand in the red channel.
#define UNITY_DECLARE_DEPTH_TEXTURE(name) sampler2D name
#define UNITY_DECLARE_SCREENSPACE_SHADOWMAP(name) sampler2D name
#define UNITY_SAMPLE_DEPTH(texel) (texel).r
#define UNITY_SAMPLE_SCREEN_SHADOW(map, at) tex2Dproj(map, at).r
#define SAMPLE_RAW_DEPTH_TEXTURE(map, uv) tex2D(map, uv)
#define SAMPLE_RAW_DEPTH_TEXTURE_LOD(map, at) tex2Dlod(map, at)
#define SAMPLE_RAW_DEPTH_TEXTURE_PROJ(map, at) tex2Dproj(map, at)
#define SAMPLE_DEPTH_TEXTURE(map, uv) tex2D(map, uv).r
#define SAMPLE_DEPTH_TEXTURE_LOD(map, at) tex2Dlod(map, at).r
#define SAMPLE_DEPTH_TEXTURE_PROJ(map, at) tex2Dproj(map, at).r
#define SAMPLE_DEPTH_CUBE_TEXTURE(cube, direction) texCUBE(cube, direction).r

// ---- Cube maps. Each carries its own sampler here, so one that is borrowed from another map is ignored.

#define UNITY_DECLARE_TEXCUBE(name) samplerCUBE name
#define UNITY_DECLARE_TEXCUBE_NOSAMPLER(name) samplerCUBE name
#define UNITY_ARGS_TEXCUBE(name) samplerCUBE name
#define UNITY_ARGS_TEXCUBE_NOSAMPLER(name) samplerCUBE name
#define UNITY_PASS_TEXCUBE(cube) cube
#define UNITY_PASS_TEXCUBE_NOSAMPLER(cube) cube
#define UNITY_PASS_TEXCUBE_SAMPLER(cube, lender) cube
#define UNITY_PASS_TEXCUBE_SAMPLER_LOD(cube, lender, level) cube, level
#define UNITY_SAMPLE_TEXCUBE(cube, direction) texCUBE(cube, direction)
#define UNITY_SAMPLE_TEXCUBE_LOD(cube, direction, level) texCUBElod(cube, float4((float3)(direction), level))
#define UNITY_SAMPLE_TEXCUBE_SAMPLER(cube, lender, direction) texCUBE(cube, direction)
#define UNITY_SAMPLE_TEXCUBE_SAMPLER_LOD(cube, lender, direction, level) UNITY_SAMPLE_TEXCUBE_LOD(cube, direction, level)
#define SampleCubeReflection(cube, direction, level) UNITY_SAMPLE_TEXCUBE_LOD(cube, direction, level)

// ---- Texture objects, 1D and 3D textures, arrays, shadow maps and the frame as an input

#pragma lacks macros \
    Texture2DArray_float Texture2DArray_half Texture2DMS_float Texture2DMS_half Texture2D_float Texture2D_half \
    Texture3D_float Texture3D_half TextureCubeArray_float TextureCubeArray_half TextureCube_float TextureCube_half \
    UNITY_ARGS_TEX2DARRAY UNITY_ARGS_TEX2DARRAY_NOSAMPLER UNITY_ARGS_TEXCUBEARRAY UNITY_ARGS_TEXCUBEARRAY_NOSAMPLER \
    UNITY_DECLARE_DEPTH_TEXTURE_MS UNITY_DECLARE_FRAMEBUFFER_INPUT_FLOAT UNITY_DECLARE_FRAMEBUFFER_INPUT_FLOAT_MS \
    UNITY_DECLARE_FRAMEBUFFER_INPUT_HALF UNITY_DECLARE_FRAMEBUFFER_INPUT_HALF_MS UNITY_DECLARE_FRAMEBUFFER_INPUT_INT \
    UNITY_DECLARE_FRAMEBUFFER_INPUT_INT_MS UNITY_DECLARE_FRAMEBUFFER_INPUT_UINT \
    UNITY_DECLARE_FRAMEBUFFER_INPUT_UINT_MS UNITY_DECLARE_SHADOWMAP UNITY_DECLARE_TEX2D UNITY_DECLARE_TEX2DARRAY \
    UNITY_DECLARE_TEX2DARRAY_MS UNITY_DECLARE_TEX2DARRAY_MS_NOSAMPLER UNITY_DECLARE_TEX2DARRAY_NOSAMPLER \
    UNITY_DECLARE_TEX2D_FLOAT UNITY_DECLARE_TEX2D_HALF UNITY_DECLARE_TEX2D_NOSAMPLER \
    UNITY_DECLARE_TEX2D_NOSAMPLER_FLOAT UNITY_DECLARE_TEX2D_NOSAMPLER_HALF UNITY_DECLARE_TEX2D_NOSAMPLER_INT \
    UNITY_DECLARE_TEX2D_NOSAMPLER_UINT UNITY_DECLARE_TEX3D UNITY_DECLARE_TEX3D_FLOAT UNITY_DECLARE_TEX3D_HALF \
    UNITY_DECLARE_TEX3D_NOSAMPLER UNITY_DECLARE_TEXCUBEARRAY UNITY_DECLARE_TEXCUBEARRAY_NOSAMPLER \
    UNITY_DECLARE_TEXCUBE_SHADOWMAP UNITY_PASS_TEX2DARRAY UNITY_PASS_TEX2DARRAY_NOSAMPLER UNITY_PASS_TEXCUBEARRAY \
    UNITY_PASS_TEXCUBEARRAY_NOSAMPLER UNITY_READ_FRAMEBUFFER_INPUT UNITY_READ_FRAMEBUFFER_INPUT_MS \
    UNITY_SAMPLE_SHADOW UNITY_SAMPLE_SHADOW_PROJ UNITY_SAMPLE_TEX2D UNITY_SAMPLE_TEX2DARRAY \
    UNITY_SAMPLE_TEX2DARRAY_LOD UNITY_SAMPLE_TEX2DARRAY_SAMPLER UNITY_SAMPLE_TEX2DARRAY_SAMPLER_LOD \
    UNITY_SAMPLE_TEX2D_LOD UNITY_SAMPLE_TEX2D_SAMPLER UNITY_SAMPLE_TEX2D_SAMPLER_LOD UNITY_SAMPLE_TEX3D \
    UNITY_SAMPLE_TEX3D_LOD UNITY_SAMPLE_TEX3D_SAMPLER UNITY_SAMPLE_TEX3D_SAMPLER_LOD UNITY_SAMPLE_TEXCUBEARRAY \
    UNITY_SAMPLE_TEXCUBEARRAY_LOD UNITY_SAMPLE_TEXCUBEARRAY_SAMPLER UNITY_SAMPLE_TEXCUBEARRAY_SAMPLER_LOD \
    UNITY_SAMPLE_TEXCUBE_SHADOW sampler1D_float sampler1D_half sampler3D_float sampler3D_half

#endif
