// A loop that neighbouring pixels leave at very different turns.
Shader "Benchmarks/mandelbrot"
{
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            float4 frag(v2f_img i) : SV_Target
            {
                float2 c = (i.uv - 0.5) * float2(0.32, 0.18) + float2(-0.77, 0.17), z = 0;
                int turns = 0;
                for (; turns < 200; turns++)
                {
                    z = float2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
                    if (dot(z, z) > 4) break;
                }
                return float4(turns == 200 ? 0 : 0.5 + 0.5 * cos(turns * 0.15 + float3(3, 3.6, 4)), 1);
            }
            ENDCG
        }
    }
}
