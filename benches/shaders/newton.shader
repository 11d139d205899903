// Newton's method on z³ = 1, in a loop that only its condition ends.
Shader "Benchmarks/newton"
{
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            float2 times(float2 a, float2 b)
            {
                return float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
            }

            float2 over(float2 a, float2 b)
            {
                return times(a, float2(b.x, -b.y)) / dot(b, b);
            }

            float4 frag(v2f_img i) : SV_Target
            {
                float2 z = (i.uv - 0.5) * float2(3.2, 1.8), change = 1;
                int turns = 0;
                while (length(change) > 0.001 && turns < 80)
                {
                    float2 square = times(z, z);
                    change = over(times(square, z) - float2(1, 0), 3 * square);
                    z -= change;
                    turns++;
                }
                float3 hue = 0.5 + 0.5 * cos(atan2(z.y, z.x) + float3(0, 2.1, 4.2));
                return float4(hue * pow(0.94, turns), 1);
            }
            ENDCG
        }
    }
}
