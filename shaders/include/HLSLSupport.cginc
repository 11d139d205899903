// Portability macros. Shaders here see Unity's OpenGL conventions, in gamma space.

#define SHADER_API_GLCORE 1
#define SHADER_API_DESKTOP 1
#define SHADER_TARGET 45
#define UNITY_VERSION 202230
#define UNITY_COLORSPACE_GAMMA 1
#define UNITY_NEAR_CLIP_VALUE (-1.0)

#define UNITY_BRANCH
#define UNITY_FLATTEN
#define UNITY_UNROLL
#define UNITY_LOOP
#define UNITY_FASTOPT

#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };
#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;
#define UNITY_PROJ_COORD(at) at
#define UNITY_VPOS_TYPE float4
#define UNITY_POSITION(name) float4 name : SV_POSITION

#define UNITY_SAMPLE_1CHANNEL(texture, uv) tex2D(texture, uv).a
#define UNITY_SAMPLE_DEPTH(texel) (texel).r
#define UNITY_SAMPLE_TEXCUBE(cube, direction) texCUBE(cube, direction)
#define UNITY_SAMPLE_TEXCUBE_LOD(cube, direction, level) texCUBElod(cube, float4(direction, level))
#define UNITY_DECLARE_SCREENSPACE_TEXTURE(name) sampler2D name;
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE(name, uv) tex2D(name, uv)
