// Blurred reflections, which a probe keeps in its mip levels.

#ifndef UNITY_IMAGE_BASED_LIGHTING_INCLUDED
#define UNITY_IMAGE_BASED_LIGHTING_INCLUDED

#include "UnityStandardBRDF.cginc"

half perceptualRoughnessToMipmapLevel(half perceptual) { return UNITY_SPECCUBE_LOD_STEPS * perceptual; }
half mipmapLevelToPerceptualRoughness(half level) { return level / UNITY_SPECCUBE_LOD_STEPS; }

#pragma lacks globals Unity_GlossyEnvironmentData
#pragma lacks functions UnityGlossyEnvironmentSetup Unity_GlossyEnvironment

#endif
