// An oil painting: of four squares of samples around a pixel, the one that varies least.
Shader "Benchmarks/oil"
{
    Properties
    {
        _MainTex("Picture", 2D) = "white" {}
    }
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float4 _MainTex_TexelSize;

            float4 frag(v2f_img i) : SV_Target
            {
                float3 best = 0;
                float least = 100;
                for (int square = 0; square < 4; square++)
                {
                    float2 towards = float2(square % 2, square / 2) * 2 - 1;
                    float3 sum = 0, squares = 0;
                    for (int tap = 0; tap < 9; tap++)
                    {
                        float2 uv = i.uv + towards * float2(tap % 3, tap / 3) * _MainTex_TexelSize.xy;
                        float3 color = tex2Dlod(_MainTex, float4(uv, 0, 0)).rgb;
                        sum += color;
                        squares += color * color;
                    }
                    float spread = dot(squares / 9 - sum * sum / 81, 1) + 0.001 * square;
                    if (spread < least)
                    {
                        least = spread;
                        best = sum / 9;
                    }
                }
                return float4(best, 1);
            }
            ENDCG
        }
    }
}
