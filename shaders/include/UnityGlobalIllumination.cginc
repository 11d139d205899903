// Gathering light from lightmaps and probes, of which the scene has none.

#ifndef UNITY_GLOBAL_ILLUMINATION_INCLUDED
#define UNITY_GLOBAL_ILLUMINATION_INCLUDED

#include "UnityImageBasedLighting.cginc"
#include "UnityStandardUtils.cginc"
#include "UnityShadowLibrary.cginc"

#pragma lacks functions \
    DecodeDirectionalSpecularLightmap ResetUnityGI ResetUnityLight SubtractMainLightWithRealtimeAttenuationFromLightmap \
    UnityGI_Base UnityGI_IndirectSpecular UnityGlobalIllumination

#endif
