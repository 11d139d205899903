// A ray marcher through a Menger sponge, darkened where it took many steps.
Shader "Benchmarks/sponge"
{
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            float sponge(float3 p)
            {
                float3 outside = abs(p) - 1;
                float gap = max(outside.x, max(outside.y, outside.z)), scale = 1;
                for (int level = 0; level < 3; level++)
                {
                    float3 cell = abs(1 - 3 * abs(2 * frac(p * scale / 2) - 1));
                    float3 bars = max(cell, cell.yzx);
                    scale *= 3;
                    gap = max(gap, (min(bars.x, min(bars.y, bars.z)) - 1) / scale);
                }
                return gap;
            }

            float4 frag(v2f_img i) : SV_Target
            {
                float3 eye = 3.2 * float3(sin(_Time.y / 2), 0.45, cos(_Time.y / 2));
                float3 ahead = normalize(-eye), right = normalize(cross(float3(0, 1, 0), ahead));
                float2 screen = (i.uv - 0.5) * float2(1.6, 0.9);
                float3 ray = normalize(ahead + screen.x * right + screen.y * cross(ahead, right));
                float3 p = eye;
                for (int count = 0; count < 64; count++)
                {
                    float gap = sponge(p);
                    if (gap < 0.002)
                        return float4((0.6 + 0.3 * p) * (1 - count / 64.0), 1);
                    if (gap > 4) break;
                    p += gap * ray;
                }
                return float4(0.1, 0.12, 0.2 + 0.2 * ray.y, 1);
            }
            ENDCG
        }
    }
}
