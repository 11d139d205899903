// The light's colour, and the structs in which Unity's lighting functions pass light around.

#ifndef UNITY_LIGHTING_COMMON_INCLUDED
#define UNITY_LIGHTING_COMMON_INCLUDED

float4 _LightColor0;

// The material's property of this name.
float4 _SpecColor;

// Light that comes straight from one source. Nothing reads ndotl.
struct UnityLight { float3 color, dir; float ndotl; };

// Light that comes from the surroundings.
struct UnityIndirect { float3 diffuse, specular; };

struct UnityGI { UnityLight light; UnityIndirect indirect; };

#pragma lacks globals UnityGIInput

#endif
