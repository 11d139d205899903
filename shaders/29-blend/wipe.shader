// The next picture opens as a circle, through a ripple that dies away.
Shader "Shadebook/Wipe"
{
    Properties
    {
        _TextureA("Old picture", 2D) = "white" {}
        _TextureB("New picture", 2D) = "white" {}
        _Duration("Duration", Float) = 6
        _StartTime("Start time", Float) = 0
    }
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _TextureA;
            sampler2D _TextureB;
            float _Duration;
            float _StartTime;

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
                float time = _Time.y - _StartTime;
                float delta = 1;
                if (_Duration != 0)
                    delta = saturate(time / _Duration);

                float2 pos = 2 * i.uv - 1;
                float len = length(pos);
                float fade = smoothstep(1.4 * delta, 2.5 * delta, len);

                float wave = cos(len * 12 - time * 4);
                // At the very centre, pos / len would be 0 / 0.
                float2 dir = pos / max(len, 0.0001);
                float2 ripple = i.uv + dir * 0.03 * wave;
                float2 uv = lerp(ripple, i.uv, delta);

                fixed3 before = tex2D(_TextureA, uv).rgb;
                fixed3 after = tex2D(_TextureB, uv).rgb;
                return fixed4(lerp(after, before, fade), 1);
            }
            ENDCG
        }
    }
}
