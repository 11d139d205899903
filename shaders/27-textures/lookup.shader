// A pixel may read the picture anywhere.
Shader "Shadebook/Lookup"
{
    Properties
    {
        _MainTex("Picture", 2D) = "white" {}
        _Scale("Scale", Range(0, 4)) = 0.5
        _ShiftU("Shift u", Range(-1, 1)) = 0.25
        _ShiftV("Shift v", Range(-1, 1)) = 0.25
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
            float _Scale;
            float _ShiftU;
            float _ShiftV;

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
                float2 shift = float2(_ShiftU, _ShiftV);
                float2 uv = i.uv * _Scale + shift;
                fixed3 color = tex2D(_MainTex, uv).rgb;
                return fixed4(color, 1);
            }
            ENDCG
        }
    }
}
