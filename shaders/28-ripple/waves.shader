// Each pixel reads a little further along its ray from the centre, or a little short.
Shader "Shadebook/Waves"
{
    Properties
    {
        _MainTex("Picture", 2D) = "white" {}
        _Amplitude("Amplitude", Range(0, 0.15)) = 0.03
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

            sampler2D _MainTex;
            float _Amplitude;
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
                // At the very centre, pos / len would be 0 / 0.
                float2 dir = pos / max(len, 0.0001);
                float2 ripple = i.uv + dir * _Amplitude * wave;

                fixed3 color = tex2D(_MainTex, ripple).rgb;
                return fixed4(color, 1);
            }
            ENDCG
        }
    }
}
