// The variables that every shader can read. The scene sets the uniforms. A static variable stands for something that
// the scene does not have, and is zero unless it says otherwise.

#ifndef UNITY_SHADER_VARIABLES_INCLUDED
#define UNITY_SHADER_VARIABLES_INCLUDED

#include "HLSLSupport.cginc"

// ---- Time

float4 _Time;
float4 _SinTime;
float4 _CosTime;
float4 unity_DeltaTime;

// ---- The camera

float3 _WorldSpaceCameraPos;
float4 _ScreenParams;
float4 _ProjectionParams;
float4 _ZBufferParams;
float4 unity_OrthoParams;
float4x4 unity_CameraProjection;
float4x4 unity_CameraInvProjection;
float4x4 unity_WorldToCamera;
float4x4 unity_CameraToWorld;
static int unity_StereoEyeIndex;

// ---- The object

float4x4 unity_ObjectToWorld;
float4x4 unity_WorldToObject;
float4 unity_WorldTransformParams;
static float4 unity_LODFade;

#define UNITY_MATRIX_M unity_ObjectToWorld

// Unity's editor rewrites these two old names when it imports a shader.
#define _Object2World unity_ObjectToWorld
#define _World2Object unity_WorldToObject

// ---- Model, view and projection. The scene multiplies them out once, so that no vertex has to.

float4x4 UNITY_MATRIX_V;
float4x4 UNITY_MATRIX_I_V;
float4x4 UNITY_MATRIX_P;
float4x4 UNITY_MATRIX_VP;
float4x4 UNITY_MATRIX_MV;
float4x4 UNITY_MATRIX_T_MV;
float4x4 UNITY_MATRIX_IT_MV;
float4x4 UNITY_MATRIX_MVP;

// In Unity these are macros, so a shader may ask `#ifdef`.
#define UNITY_MATRIX_V UNITY_MATRIX_V
#define UNITY_MATRIX_I_V UNITY_MATRIX_I_V
#define UNITY_MATRIX_P UNITY_MATRIX_P
#define UNITY_MATRIX_VP UNITY_MATRIX_VP
#define UNITY_MATRIX_MV UNITY_MATRIX_MV
#define UNITY_MATRIX_T_MV UNITY_MATRIX_T_MV
#define UNITY_MATRIX_IT_MV UNITY_MATRIX_IT_MV
#define UNITY_MATRIX_MVP UNITY_MATRIX_MVP

#define unity_MatrixV UNITY_MATRIX_V
#define unity_MatrixInvV UNITY_MATRIX_I_V
#define glstate_matrix_projection UNITY_MATRIX_P
#define unity_MatrixVP UNITY_MATRIX_VP
#define unity_MatrixMV UNITY_MATRIX_MV
#define unity_MatrixTMV UNITY_MATRIX_T_MV
#define glstate_matrix_transpose_modelview0 UNITY_MATRIX_T_MV
#define unity_MatrixITMV UNITY_MATRIX_IT_MV
#define unity_MatrixMVP UNITY_MATRIX_MVP

#define UNITY_MATRIX_TEXTURE0 float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
#define UNITY_MATRIX_TEXTURE1 UNITY_MATRIX_TEXTURE0
#define UNITY_MATRIX_TEXTURE2 UNITY_MATRIX_TEXTURE0
#define UNITY_MATRIX_TEXTURE3 UNITY_MATRIX_TEXTURE0

// ---- The main light

// The direction to the light, with w = 0 because it is directional.
float4 _WorldSpaceLightPos0;

#if defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE)
#define USING_DIRECTIONAL_LIGHT
#endif

// ---- Ambient light

float4 unity_AmbientSky;
float4 unity_AmbientEquator;
float4 unity_AmbientGround;
float4 UNITY_LIGHTMODEL_AMBIENT;
#define UNITY_LIGHTMODEL_AMBIENT UNITY_LIGHTMODEL_AMBIENT
static float4 glstate_lightmodel_ambient = UNITY_LIGHTMODEL_AMBIENT / 2;

// The sky as spherical harmonics, in linear light. It is one colour, so only the constant term in each w is not zero.
float4 unity_SHAr;
float4 unity_SHAg;
float4 unity_SHAb;
static float4 unity_SHBr;
static float4 unity_SHBg;
static float4 unity_SHBb;
static float4 unity_SHC;

#define UNITY_LIGHT_PROBE_PROXY_VOLUME 0

// ---- Further lights, of which the scene has none

float4 unity_4LightPosX0;
float4 unity_4LightPosY0;
float4 unity_4LightPosZ0;
float4 unity_4LightAtten0;
float4 unity_LightColor[8];
static float4 unity_LightPosition[8];
static float4 unity_LightAtten[8];
static float4 unity_SpotDirection[8];
static float3 unity_LightColor0;
static float3 unity_LightColor1;
static float3 unity_LightColor2;
static float3 unity_LightColor3;
static float4 _LightPositionRange;
static float4 _LightProjectionParams;

// ---- Reflections. A picture slot stands in for the first probe, which has no box and is not blended with a second.

samplerCUBE unity_SpecCube0;
float4 unity_SpecCube0_HDR;
static float4 unity_SpecCube0_BoxMin = float4(0, 0, 0, 1);
static float4 unity_SpecCube0_BoxMax;
static float4 unity_SpecCube0_ProbePosition;
static float4 unity_SpecCube1_HDR;
static float4 unity_SpecCube1_BoxMin;
static float4 unity_SpecCube1_BoxMax;
static float4 unity_SpecCube1_ProbePosition;

// ---- Fog, shadows and lightmaps, all switched off

// With these parameters each of the three kinds of fog lets all light through.
static float4 unity_FogParams = float4(0, 0, 0, 1);
float4 unity_FogColor;

static float4 unity_LightShadowBias;
static float4 unity_LightmapST;
static float4 unity_DynamicLightmapST;

#pragma lacks globals \
    _LightShadowData _LightSplitsFar _LightSplitsNear unity_CameraWorldClipPlanes unity_DynamicDirectionality \
    unity_DynamicLightmap unity_DynamicNormal unity_IndirectSpecColor unity_Lightmap unity_LightmapInd \
    unity_OcclusionMaskSelector unity_ProbesOcclusion unity_RenderingLayer unity_ShadowColor \
    unity_ShadowFadeCenterAndType unity_ShadowMask unity_ShadowSplitSpheres unity_ShadowSplitSqRadii unity_SpecCube1 \
    unity_WorldToShadow samplerunity_DynamicLightmap samplerunity_Lightmap samplerunity_ShadowMask \
    samplerunity_SpecCube0

#endif
