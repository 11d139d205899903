// The light's colour.

float4 _LightColor0;
float4 _SpecColor;
