// Helpers of Unity's physically based shading that vertex and fragment shaders also call.

#include "UnityCG.cginc"
#include "UnityLightingCommon.cginc"

float DotClamped(float3 a, float3 b) { return saturate(dot(a, b)); }
float Pow4(float x) { return pow(x, 4); }
float Pow5(float x) { return pow(x, 5); }
float3 Unity_SafeNormalize(float3 v) { return v * rsqrt(max(dot(v, v), 0.001)); }
float3 BlendNormals(float3 a, float3 b) { return normalize(float3(a.xy + b.xy, a.z * b.z)); }
float3 FresnelTerm(float3 head_on, float cosine) { return lerp(head_on, 1, Pow5(1 - cosine)); }

float3 EnergyConservationBetweenDiffuseAndSpecular(float3 albedo, float3 specular, out float unreflected)
{
    unreflected = 1 - max(specular.r, max(specular.g, specular.b));
    return albedo * unreflected;
}

float3 DiffuseAndSpecularFromMetallic(float3 albedo, float metallic, out float3 specular, out float unreflected)
{
    specular = lerp(unity_ColorSpaceDielectricSpec.rgb, albedo, metallic);
    unreflected = unity_ColorSpaceDielectricSpec.a * (1 - metallic);
    return albedo * unreflected;
}
