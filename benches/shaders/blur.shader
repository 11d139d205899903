// Many samples: 25 reads for each pixel.
Shader "Benchmarks/blur"
{
    Properties
    {
        _MainTex ("Picture", 2D) = "white" {}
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

            float4 frag(v2f_img i) : SV_Target
            {
                float4 sum = 0;
                for (int k = 0; k < 25; k++)
                {
                    float angle = k * 2.4;
                    sum += tex2D(_MainTex, i.uv + 0.002 * sqrt(k) * float2(cos(angle), sin(angle)));
                }
                return sum / 25;
            }
            ENDCG
        }
    }
}
