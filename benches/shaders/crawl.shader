// Far too heavy for a processor: four thousand sines for every pixel.
Shader "Benchmarks/crawl"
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
                float2 p = 6 * i.uv;
                for (int push = 0; push < 2000; push++)
                    p += 0.001 * sin(2 * p.yx + _Time.y);
                return float4(frac(p), 0.5, 1);
            }
            ENDCG
        }
    }
}
