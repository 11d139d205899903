// A wave that depends only on the distance from the centre makes rings.
Shader "Shadebook/Rings"
{
    Properties
    {
        [Enum(pos, 0, len, 1, wave, 2)] _Show("Show", Float) = 2
        _Frequency("Frequency", Range(0, 40)) = 12
        _Speed("Speed", Range(-10, 10)) = 4
    }
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            float _Show;
            float _Frequency;
            float _Speed;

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
                float2 pos = i.position.xy * 2;
                float len = length(pos);
                float wave = cos(len * _Frequency - _Time.y * _Speed);

                fixed3 color = (wave + 1) / 2;
                if (_Show == 0) color = fixed3(pos, 0);
                if (_Show == 1) color = len;
                return fixed4(color, 1);
            }
            ENDCG
        }
    }
}
