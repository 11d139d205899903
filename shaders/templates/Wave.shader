Shader "Playground/Wave"
{
    Properties
    {
        _Height ("Height", Range(0, 0.1)) = 0.03
        _Waves ("Waves", Range(1, 12)) = 5
    }
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            float _Height, _Waves;

            struct v2f
            {
                float4 vertex : SV_POSITION;
                float3 color : COLOR;
            };

            v2f vert (appdata_base v)
            {
                float turns = v.vertex.y * _Waves - _Time.y / 2;
                float wave = sin(turns * UNITY_TWO_PI);
                v2f o;
                o.vertex = UnityObjectToClipPos(v.vertex.xyz + v.normal * wave * _Height);
                o.color = (0.5 + 0.5 * v.normal) * (0.8 + 0.2 * wave);
                return o;
            }

            float4 frag (v2f i) : SV_Target
            {
                return float4(i.color, 1);
            }
            ENDCG
        }
    }
}
