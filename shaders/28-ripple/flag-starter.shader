// Exercise: make the picture wave like a flag.
Shader "Shadebook/Flag"
{
    Properties
    {
        _MainTex("Picture", 2D) = "white" {}
        _Amplitude("Amplitude", Range(0, 0.15)) = 0.03
    }
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float _Amplitude;

            struct v2f
            {
                float4 vertex : SV_POSITION;
                float2 uv : TEXCOORD0;
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.vertex = UnityObjectToClipPos(v.vertex);
                o.uv = v.texcoord.xy;
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                float2 uv = i.uv;
                // Move uv here.

                fixed3 color = tex2D(_MainTex, uv).rgb;
                return fixed4(color, 1);
            }
            ENDCG
        }
    }
}
