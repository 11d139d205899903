// The Standard model of surface shaders. A vertex and fragment shader includes this file for what it brings along,
// such as _LightColor0 and DotClamped.

#ifndef UNITY_PBS_LIGHTING_INCLUDED
#define UNITY_PBS_LIGHTING_INCLUDED

#include "UnityGlobalIllumination.cginc"
#include "UnityGBuffer.cginc"

#ifndef UNITY_BRDF_PBS
#if SHADER_TARGET < 30
#define UNITY_BRDF_PBS BRDF3_Unity_PBS
#else
#define UNITY_BRDF_PBS BRDF1_Unity_PBS
#endif
#endif

#pragma lacks globals SurfaceOutputStandard SurfaceOutputStandardSpecular
#pragma lacks macros UNITY_BRDF_GI UNITY_GI UNITY_GLOSSY_ENV_FROM_SURFACE
#pragma lacks functions \
    BRDF_Unity_Indirect LightingStandard LightingStandardSpecular LightingStandardSpecular_Deferred \
    LightingStandardSpecular_GI LightingStandard_Deferred LightingStandard_GI

#endif
