// The ripple fades in and out, and a gauge along the bottom shows delta.
Shader "Shadebook/Delta"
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
                float2 pos = i.position.xy * 2;
                float len = length(pos);
                float wave = cos(len * 12 - _Time.y * 4);
                // At the very centre, pos / len would be 0 / 0.
                float2 dir = pos / max(len, 0.0001);
                float2 ripple = i.uv + dir * 0.03 * wave;

                float theta = 0;
                if (_Duration != 0)
                {
                    float elapsed = fmod(_Time.y, _Duration);
                    theta = elapsed * (UNITY_TWO_PI / _Duration);
                }
                float delta = (sin(theta) + 1) / 2;

                float2 uv = lerp(ripple, i.uv, delta);
                fixed3 color = tex2D(_MainTex, uv).rgb;
                if (i.uv.y < 0.04)
                    color = i.uv.x < delta ? fixed3(1, 0.7, 0.2) : 0.1;
                return fixed4(color, 1);
            }
            ENDCG
        }
    }
}
