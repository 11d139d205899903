// Each pixel reads the picture at its own uv.
Shader "Shadebook/Picture"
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
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex;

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
                fixed3 color = tex2D(_MainTex, i.uv).rgb;
                return fixed4(color, 1);
            }
            ENDCG
        }
    }
}
