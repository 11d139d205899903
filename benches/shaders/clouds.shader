// Arithmetic alone: five octaves of value noise from a float hash.
Shader "Benchmarks/clouds"
{
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            float hash(float2 cell)
            {
                float2 scrambled = frac(cell * float2(0.3183, 0.3679) + 0.11) * 17;
                return frac(scrambled.x * scrambled.y * (scrambled.x + scrambled.y));
            }

            float noise(float2 p)
            {
                float2 cell = floor(p), t = frac(p);
                t = t * t * (3 - 2 * t);
                float below = lerp(hash(cell), hash(cell + float2(1, 0)), t.x);
                float above = lerp(hash(cell + float2(0, 1)), hash(cell + 1), t.x);
                return lerp(below, above, t.y);
            }

            float4 frag(v2f_img i) : SV_Target
            {
                float2 p = i.uv * 6 + _Time.x;
                float cover = 0, strength = 0.5;
                for (int octave = 0; octave < 5; octave++)
                {
                    cover += strength * noise(p);
                    p = mul(float2x2(1.6, -1.2, 1.2, 1.6), p);
                    strength /= 2;
                }
                return float4(lerp(float3(0.2, 0.45, 0.85), 1, smoothstep(0.35, 0.7, cover)), 1);
            }
            ENDCG
        }
    }
}
