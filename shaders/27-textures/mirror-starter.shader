// Exercise: mirror the picture, and slide it sideways.
Shader "Shadebook/Mirror"
{
    Properties
    {
        _MainTex("Picture", 2D) = "white" {}
        _Shift("Shift", Range(-1, 1)) = 0.25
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
            float _Shift;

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
                // Change uv here.

                fixed3 color = tex2D(_MainTex, uv).rgb;
                return fixed4(color, 1);
            }
            ENDCG
        }
    }
}
