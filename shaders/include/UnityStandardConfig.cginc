// The settings of Unity's physically based shading, as they are on a desktop.

#ifndef UNITY_STANDARD_CONFIG_INCLUDED
#define UNITY_STANDARD_CONFIG_INCLUDED

// The mip level of a reflection probe that the roughest surface reads.
#ifndef UNITY_SPECCUBE_LOD_STEPS
#define UNITY_SPECCUBE_LOD_STEPS 6
#endif
#define UNITY_SPECCUBE_LOD_EXPONENT 1.5

// Whether highlights take light from the diffuse colour, and whether they take as much from each channel.
#ifndef UNITY_CONSERVE_ENERGY
#define UNITY_CONSERVE_ENERGY 1
#endif
#ifndef UNITY_CONSERVE_ENERGY_MONOCHROME
#define UNITY_CONSERVE_ENERGY_MONOCHROME 1
#endif

#define UNITY_BRDF_GGX 1
#define UNITY_STANDARD_SIMPLE 0
#define UNITY_SAMPLE_FULL_SH_PER_PIXEL 0
#define UNITY_TANGENT_ORTHONORMALIZE 0
#define UNITY_REQUIRE_FRAG_WORLDPOS 1
#define UNITY_PACK_WORLDPOS_WITH_TANGENT 1

#endif
