// Blurred reflections, which a probe keeps in its mip levels.

#ifndef UNITY_IMAGE_BASED_LIGHTING_INCLUDED
#define UNITY_IMAGE_BASED_LIGHTING_INCLUDED

#include "UnityStandardBRDF.cginc"

half perceptualRoughnessToMipmapLevel(half perceptual) { return UNITY_SPECCUBE_LOD_STEPS * perceptual; }
half mipmapLevelToPerceptualRoughness(half level) { return level / UNITY_SPECCUBE_LOD_STEPS; }

// The perceptual roughness of a surface, and the direction that it mirrors.
struct Unity_GlossyEnvironmentData { float roughness; float3 reflUVW; };

Unity_GlossyEnvironmentData UnityGlossyEnvironmentSetup(half smoothness, half3 view, half3 normal, half3 head_on)
{
    Unity_GlossyEnvironmentData surface = { 1 - smoothness, -reflect(view, normal) };
    return surface;
}

// The blur grows faster than the roughness at first, so the level follows a parabola.
half3 Unity_GlossyEnvironment(samplerCUBE probe, half4 format, half3 direction, half perceptual)
{
    float level = perceptualRoughnessToMipmapLevel(perceptual + 0.7 * perceptual * (1 - perceptual));
    return DecodeHDR(texCUBElod(probe, float4(direction, level)), format);
}

half3 Unity_GlossyEnvironment(samplerCUBE probe, half4 format, Unity_GlossyEnvironmentData surface)
{
    return Unity_GlossyEnvironment(probe, format, surface.reflUVW, surface.roughness);
}

#endif
