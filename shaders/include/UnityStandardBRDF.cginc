// The terms of a microfacet reflection model. In the parameters' names, n_l is the cosine between the normal and the
// light, v stands for the view, and h for the direction halfway between the light and the view.

#ifndef UNITY_STANDARD_BRDF_INCLUDED
#define UNITY_STANDARD_BRDF_INCLUDED

#include "UnityCG.cginc"
#include "UnityStandardConfig.cginc"
#include "UnityLightingCommon.cginc"

#define UNITY_HANDLE_CORRECTLY_NEGATIVE_NDOTV 0

half Pow4(half x) { return pow(x, 4); }
float2 Pow4(float2 x) { return pow(x, 4); }
half3 Pow4(half3 x) { return pow(x, 4); }
half4 Pow4(half4 x) { return pow(x, 4); }
half Pow5(half x) { return pow(x, 5); }
half2 Pow5(half2 x) { return pow(x, 5); }
half3 Pow5(half3 x) { return pow(x, 5); }
half4 Pow5(half4 x) { return pow(x, 5); }
float3 Unity_SafeNormalize(float3 v) { return v * rsqrt(max(dot(v, v), 0.001)); }

// Only below `#pragma target 3.0` is the result also held to 1.
half DotClamped(half3 a, half3 b) { return SHADER_TARGET < 30 ? saturate(dot(a, b)) : max(dot(a, b), 0); }
half LambertTerm(half3 normal, half3 light) { return DotClamped(normal, light); }
half BlinnTerm(half3 normal, half3 halfway) { return DotClamped(normal, halfway); }

// ---- Roughness. The perceptual kind is what a slider shows, and its square is what the formulas take.

float SmoothnessToPerceptualRoughness(float smoothness) { return 1 - smoothness; }
float PerceptualRoughnessToRoughness(float perceptual) { return pow(perceptual, 2); }
half RoughnessToPerceptualRoughness(half roughness) { return sqrt(roughness); }
half SmoothnessToRoughness(half smoothness) { return pow(1 - smoothness, 2); }

// The Blinn-Phong exponent whose highlight is as wide.
half PerceptualRoughnessToSpecPower(half perceptual) { return max(2 / max(Pow4(perceptual), 1e-4) - 2, 1e-4); }
half RoughnessToSpecPower(half perceptual) { return PerceptualRoughnessToSpecPower(perceptual); }

// ---- Fresnel, by Schlick's approximation: a surface reflects more at a grazing angle than head on

half3 FresnelLerp(half3 head_on, half3 grazing, half cosine) { return lerp(head_on, grazing, Pow5(1 - cosine)); }
half3 FresnelLerpFast(half3 head_on, half3 grazing, half cosine) { return lerp(head_on, grazing, Pow4(1 - cosine)); }
half3 FresnelTerm(half3 head_on, half cosine) { return FresnelLerp(head_on, (half3)1, cosine); }

// Burley's diffuse term, in which a rough surface is brighter at its rim.
half DisneyDiffuse(half n_v, half n_l, half l_h, half perceptual)
{
    float2 rim = lerp(1, 2 * perceptual * l_h * l_h + 0.5, pow(1 - float2(n_v, n_l), 5));
    return rim.x * rim.y;
}

// ---- Distribution: how many of the microfacets face along h

float GGXTerm(float n_h, float roughness)
{
    float squared = roughness * roughness;
    return squared / (UNITY_PI * (pow(lerp(1, squared, n_h * n_h), 2) + 1e-7));
}

half NDFBlinnPhongNormalizedTerm(half n_h, half exponent) { return pow(n_h, exponent) * (exponent + 2) / UNITY_TWO_PI; }

// ---- Visibility: how many of those are neither hidden nor in shadow, over the foreshortening

half SmithVisibilityTerm(half n_l, half n_v, half k) { return rcp(lerp(n_l, 1, k) * lerp(n_v, 1, k) + 1e-5); }
half SmithBeckmannVisibilityTerm(half n_l, half n_v, half roughness) { return SmithVisibilityTerm(n_l, n_v, roughness * sqrt(2 / UNITY_PI)) / 4; }
float SmithJointGGXVisibilityTerm(float n_l, float n_v, float roughness) { return 0.5 / (lerp(2 * n_l * n_v, n_l + n_v, roughness) + 1e-5); }

// ---- The Standard shader's model for desktops: Burley's diffuse term, a GGX highlight and the surroundings

#ifdef _SPECULARHIGHLIGHTS_OFF
static const bool __has_highlights = false;
#else
static const bool __has_highlights = true;
#endif

half4 BRDF1_Unity_PBS(half3 diffuse, half3 specular, half unreflected, half smoothness, float3 normal, float3 view,
                      UnityLight light, UnityIndirect around)
{
    float3 halfway = Unity_SafeNormalize(view + light.dir);
    float n_v = abs(dot(normal, view));
    float n_l = saturate(dot(normal, light.dir));
    float n_h = saturate(dot(normal, halfway));
    float l_h = saturate(dot(light.dir, halfway));
    float perceptual = 1 - smoothness;

    // A perfect mirror would show the light as a point with no size.
    float roughness = max(perceptual * perceptual, 0.002);

    // The square root takes the highlight into gamma space.
    float lobe = UNITY_PI * GGXTerm(n_h, roughness) * SmithJointGGXVisibilityTerm(n_l, n_v, roughness);
    float highlight = __has_highlights && any(specular) ? sqrt(max(lobe, 1e-4)) : 0;
    float3 direct = diffuse * DisneyDiffuse(n_v, n_l, l_h, perceptual) + highlight * FresnelTerm(specular, l_h);

    // A rough surface mirrors less of its surroundings, above all at its rim.
    float3 at_rim = saturate(1 + smoothness - unreflected);
    float3 mirrored = FresnelLerp(specular, at_rim, n_v) * (1 - 0.28 * perceptual * roughness);

    return float4(n_l * light.color * direct + around.diffuse * diffuse + around.specular * mirrored, 1);
}

// ---- The models for slower devices, and terms that Unity no longer uses

#pragma lacks globals unity_NHxRoughness
#pragma lacks functions \
    BRDF2_Unity_PBS BRDF3_Direct BRDF3_Indirect BRDF3_Unity_PBS CookTorranceVisibilityTerm \
    DecodeHDR_NoLinearSupportInSM2 ImplicitVisibilityTerm KelemenVisibilityTerm LazarovFresnelTerm \
    ModifiedKelemenVisibilityTerm RDFBlinnPhongNormalizedTerm SebLagardeFresnelTerm SmithGGXVisibilityTerm
#pragma lacks macros \
    unity_LightGammaCorrectionConsts_8 unity_LightGammaCorrectionConsts_HalfDivPI \
    unity_LightGammaCorrectionConsts_PIDiv4 unity_LightGammaCorrectionConsts_SqrtHalfPI

#endif
