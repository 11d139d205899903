// The Lambert and Blinn-Phong models of surface shaders. A vertex and fragment shader includes this file for what it
// brings along, such as _LightColor0.

#ifndef LIGHTING_INCLUDED
#define LIGHTING_INCLUDED

#include "UnityGlobalIllumination.cginc"
#include "UnityGBuffer.cginc"

#define UNITY_LIGHT_FUNCTION_APPLY_INDIRECT

#pragma lacks globals SurfaceOutput UnityTessellationFactors
#pragma lacks macros UNITY_DIRBASIS
#pragma lacks functions \
    DirLightmapDiffuse LightingBlinnPhong LightingBlinnPhong_Deferred LightingBlinnPhong_GI LightingLambert \
    LightingLambert_Deferred LightingLambert_GI UnityBlinnPhongLight UnityLambertLight

#endif
