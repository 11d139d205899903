// The way from the mesh to the screen, which every CGPROGRAM has without asking.

#ifndef UNITY_SHADER_UTILITIES_INCLUDED
#define UNITY_SHADER_UTILITIES_INCLUDED

#include "UnityShaderVariables.cginc"

float4 UnityObjectToClipPos(float3 position) { return mul(UNITY_MATRIX_MVP, float4(position, 1)); }

// The point's own w is ignored.
float4 UnityObjectToClipPos(float4 position) { return UnityObjectToClipPos(position.xyz); }

// These serve stereo panoramas.
#pragma lacks functions ODSOffset UnityObjectToClipPosODS

#endif
