// The parts of a physically based material: its two colours, its normal maps and its reflections.

#ifndef UNITY_STANDARD_UTILS_INCLUDED
#define UNITY_STANDARD_UTILS_INCLUDED

#include "UnityCG.cginc"
#include "UnityStandardConfig.cginc"

// ---- Sharing light between the diffuse and the specular colour

// Below `#pragma target 3.0`, Unity looks only at red.
half SpecularStrength(half3 specular) { return SHADER_TARGET < 30 ? specular.r : max(specular.r, max(specular.g, specular.b)); }

half3 EnergyConservationBetweenDiffuseAndSpecular(half3 albedo, half3 specular, out half unreflected)
{
    unreflected = 1 - SpecularStrength(specular);
    float3 left = UNITY_CONSERVE_ENERGY_MONOCHROME ? unreflected : 1 - specular;
    return UNITY_CONSERVE_ENERGY ? albedo * left : albedo;
}

half OneMinusReflectivityFromMetallic(half metallic) { return unity_ColorSpaceDielectricSpec.a * (1 - metallic); }

half3 DiffuseAndSpecularFromMetallic(half3 albedo, half metallic, out half3 specular, out half unreflected)
{
    specular = lerp(unity_ColorSpaceDielectricSpec.rgb, albedo, metallic);
    unreflected = OneMinusReflectivityFromMetallic(metallic);
    return albedo * unreflected;
}

#ifdef _ALPHAPREMULTIPLY_ON
// Glass lets through only the light that it does not reflect.
half3 PreMultiplyAlpha(half3 diffuse, half alpha, half unreflected, out half opacity)
{
    opacity = SHADER_TARGET < 30 ? alpha : lerp(1, alpha, unreflected);
    return diffuse * alpha;
}
#else
half3 PreMultiplyAlpha(half3 diffuse, half alpha, half unreflected, out half opacity)
{
    opacity = alpha;
    return diffuse;
}
#endif

half LerpOneTo(half value, half share) { return lerp(1, value, share); }
half3 LerpWhiteTo(half3 color, half share) { return lerp(1, color, share); }

// ---- Normals

// Below `#pragma target 3.0`, Unity ignores the scale.
half3 UnpackScaleNormal(half4 texel, half scale) { return UnpackNormalWithScale(texel, SHADER_TARGET < 30 ? 1 : scale); }
half3 UnpackScaleNormalRGorAG(half4 texel, half scale) { return UnpackScaleNormal(texel, scale); }
half3 UnpackScaleNormalDXT5nm(half4 texel, half scale) { return UnpackScaleNormal(half4(1, texel.gba), scale); }
half3 BlendNormals(half3 a, half3 b) { return normalize(float3(a.xy + b.xy, a.z * b.z)); }
half2 ParallaxOffset1Step(half height, half depth, half3 view) { return ParallaxOffset(height, depth, view); }

// The rows are the tangent, the bitangent and the normal. A mirrored object has its bitangent flipped.
half3x3 CreateTangentToWorldPerVertex(half3 normal, half3 tangent, half handedness)
{
    return float3x3(tangent, handedness * unity_WorldTransformParams.w * cross(normal, tangent), normal);
}

// The slope of a height field along the surface, from how position and height change from one pixel to the next.
half3 CalculateSurfaceGradient(half3 normal, half3 step_x, half3 step_y, half rise_x, half rise_y)
{
    return cross(normal, step_x * rise_y - step_y * rise_x) / dot(normal, cross(step_x, step_y));
}

half3 PerturbNormal(half3 normal, half3 step_x, half3 step_y, half rise_x, half rise_y)
{
    return normalize(normal - CalculateSurfaceGradient(normal, step_x, step_y, rise_x, rise_y));
}

half3 CalculateSurfaceNormal(half3 position, half3 normal, half2 slope, half2 uv)
{
    return PerturbNormal(normal, ddx(position), ddy(position), dot(ddx(uv), slope), dot(ddy(uv), slope));
}

// ---- Light from the surroundings

// The two halves of ShadeSH9. Below `#pragma target 3.0` the vertex does all the work. Otherwise it adds the
// second-order terms in linear light, and the pixel adds the rest and goes back to gamma space.
half3 ShadeSHPerVertex(half3 normal, half3 ambient)
{
    half4 direction = half4(normal, 1);
    return SHADER_TARGET < 30 ? ambient + ShadeSH9(direction) : GammaToLinearSpace(ambient) + SHEvalLinearL2(direction);
}

half3 ShadeSHPerPixel(half3 normal, half3 ambient, float3 world)
{
    return SHADER_TARGET < 30 ? ambient : LinearToGammaSpace(ambient + SHEvalLinearL0L1(half4(normal, 1)));
}

// Follows a reflected ray to the wall of the probe's box, and gives the direction in which the probe sees that spot.
// The probe's w is positive if it has a box.
float3 BoxProjectedCubemapDirection(float3 ray, float3 world, float4 probe, float4 low, float4 high)
{
    float3 reach = ((ray > 0 ? high.xyz : low.xyz) - world) / ray;
    float3 spot = world + ray * min(reach.x, min(reach.y, reach.z));
    return probe.w > 0 ? spot - probe.xyz : ray;
}

#endif
