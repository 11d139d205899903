// Shadows, switched off: a directional light reaches everywhere at full strength.

#define SHADOW_COORDS(index)
#define UNITY_SHADOW_COORDS(index)
#define LIGHTING_COORDS(light, shadow)
#define UNITY_LIGHTING_COORDS(light, shadow)

#define TRANSFER_SHADOW(passed)
#define UNITY_TRANSFER_SHADOW(passed, uv)
#define UNITY_TRANSFER_LIGHTING(passed, uv)
#define TRANSFER_VERTEX_TO_FRAGMENT(passed)

#define SHADOW_ATTENUATION(passed) 1.0
#define LIGHT_ATTENUATION(passed) 1.0
#define UNITY_SHADOW_ATTENUATION(passed, world) 1.0
#define UNITY_LIGHT_ATTENUATION(name, passed, world) float name = 1.0;
