Shader "Playground/Pattern"
{
    Properties
    {
        _Inner ("Inner colour", Color) = (1, 0.62, 0.25, 1)
        _Outer ("Outer colour", Color) = (0.16, 0.2, 0.6, 1)
        _Rings ("Rings", Range(1, 20)) = 5
        _Speed ("Speed", Range(-2, 2)) = 0.5
    }
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            float4 _Inner, _Outer;
            float _Rings, _Speed;

            struct v2f
            {
                float4 vertex : SV_POSITION;
                float2 uv : TEXCOORD0;
            };

            v2f vert (appdata_base v)
            {
                v2f o;
                o.vertex = UnityObjectToClipPos(v.vertex);
                o.uv = v.texcoord.xy;
                return o;
            }

            float4 frag (v2f i) : SV_Target
            {
                float len = length(i.uv * 2 - 1);
                float turns = len * _Rings - _Time.y * _Speed;
                float wave = 0.5 + 0.5 * cos(turns * UNITY_TWO_PI);
                return lerp(_Outer, _Inner, wave * saturate(1.2 - len));
            }
            ENDCG
        }
    }
}
