// The Standard model of surface shaders. A vertex and fragment shader includes this file for what it brings along,
// such as _LightColor0 and DotClamped.

#ifndef UNITY_PBS_LIGHTING_INCLUDED
#define UNITY_PBS_LIGHTING_INCLUDED

#include "UnityGlobalIllumination.cginc"
#include "UnityGBuffer.cginc"

#pragma lacks globals SurfaceOutputStandard SurfaceOutputStandardSpecular
#pragma lacks macros UNITY_BRDF_GI UNITY_BRDF_PBS UNITY_GI UNITY_GLOSSY_ENV_FROM_SURFACE
#pragma lacks functions \
    BRDF_Unity_Indirect LightingStandard LightingStandardSpecular LightingStandardSpecular_Deferred \
    LightingStandardSpecular_GI LightingStandard_Deferred LightingStandard_GI

#endif
