// The box sways from side to side, while its base stays put.
Shader "Shadebook/Sway"
{
    Properties
    {
        _Lean("Lean", Range(0, 1)) = 0.4
    }
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            float _Lean;

            struct v2f
            {
                float4 vertex : SV_POSITION;
            };

            v2f vert(appdata_base v)
            {
                float3 pos = v.vertex.xyz;
                float height = pos.y + 0.01;
                pos.x += _Lean * height * _SinTime.w;

                v2f o;
                o.vertex = UnityObjectToClipPos(pos);
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                return fixed4(1, 1, 1, 1);
            }
            ENDCG
        }
    }
}
