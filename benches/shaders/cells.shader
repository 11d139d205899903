// Integer hashes in nested loops: Voronoi cells.
Shader "Benchmarks/cells"
{
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            float2 seed_in(int2 cell)
            {
                uint2 h = uint2(cell) * uint2(0x9e3779b1, 0x85ebca77);
                h = (h.x ^ h.y) * uint2(0xc2b2ae3d, 0x27d4eb2f);
                h ^= h >> 15;
                h *= 0x2c1b3c6d;
                return (h >> 8) / 16777216.0;
            }

            float4 frag(v2f_img i) : SV_Target
            {
                float2 p = i.uv * 12;
                float nearest = 8;
                float2 owner = 0;
                for (int y = -1; y <= 1; y++)
                {
                    for (int x = -1; x <= 1; x++)
                    {
                        float2 seed = seed_in(int2(floor(p)) + int2(x, y));
                        float reach = length(float2(x, y) + 0.5 + 0.4 * sin(_Time.y + 6.28 * seed) - frac(p));
                        if (reach < nearest)
                        {
                            nearest = reach;
                            owner = seed;
                        }
                    }
                }
                return float4(float3(owner, 0.8) * (1 - nearest), 1);
            }
            ENDCG
        }
    }
}
