// Exercise: a ripple that fades in and out.
Shader "Shadebook/Ripple"
{
    Properties
    {
        _MainTex("Picture", 2D) = "white" {}
        _Duration("Duration", Float) = 6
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
            float _Duration;

            struct v2f
            {
                float4 vertex : SV_POSITION;
                float2 uv : TEXCOORD0;
                float4 position : TEXCOORD1;
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.vertex = UnityObjectToClipPos(v.vertex);
                o.uv = v.texcoord.xy;
                o.position = v.vertex;
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                // Where would this pixel read at full ripple?

                // How calm is the water now?

                float2 uv = i.uv;
                fixed3 color = tex2D(_MainTex, uv).rgb;
                return fixed4(color, 1);
            }
            ENDCG
        }
    }
}
