// Gradient noise from a sine hash, fed back into itself.
Shader "Benchmarks/marble"
{
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            float2 slope(float2 corner)
            {
                float2 mixed = float2(dot(corner, float2(4.17, 2.89)), dot(corner, float2(1.73, 5.31)));
                return 2 * frac(sin(mixed) * 37.9) - 1;
            }

            float rise(float2 p, float2 offset)
            {
                return dot(slope(floor(p) + offset), frac(p) - offset);
            }

            float noise(float2 p)
            {
                float2 t = frac(p);
                t = t * t * t * (t * (t * 6 - 15) + 10);
                float below = lerp(rise(p, float2(0, 0)), rise(p, float2(1, 0)), t.x);
                float above = lerp(rise(p, float2(0, 1)), rise(p, float2(1, 1)), t.x);
                return lerp(below, above, t.y);
            }

            float layers(float2 p)
            {
                float sum = 0;
                for (int octave = 0; octave < 4; octave++)
                    sum += noise(p * exp2(octave)) * exp2(-octave);
                return sum;
            }

            float4 frag(v2f_img i) : SV_Target
            {
                float2 p = i.uv * float2(5, 3);
                float vein = abs(sin(4 * p.x + 6 * layers(p + 0.6 * layers(p + _Time.x))));
                return float4(lerp(float3(0.15, 0.2, 0.25), float3(0.95, 0.93, 0.9), sqrt(vein)), 1);
            }
            ENDCG
        }
    }
}
