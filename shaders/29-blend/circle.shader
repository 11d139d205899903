// The next picture opens as a circle. It can be read by uv, by tiled uv or by position.
Shader "Shadebook/Circle"
{
    Properties
    {
        _TextureA("Old picture", 2D) = "white" {}
        _TextureB("New picture", 2D) = "white" {}
        _Duration("Duration", Float) = 6
        _StartTime("Start time", Float) = 0
        [Enum(uv, 0, tiled uv, 1, position, 2)] _ReadBy("Read by", Float) = 0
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
            float4 _TextureB_ST;
            float _ReadBy;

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
                float time = _Time.y - _StartTime;
                float delta = 1;
                if (_Duration != 0)
                    delta = saturate(time / _Duration);

                float2 pos = 2 * i.uv - 1;
                float len = length(pos);
                float fade = smoothstep(1.4 * delta, 2.5 * delta, len);

                float2 uv = i.uv;
                if (_ReadBy == 1) uv = TRANSFORM_TEX(i.uv, _TextureB);
                if (_ReadBy == 2) uv = i.position.xy;

                fixed3 before = tex2D(_TextureA, i.uv).rgb;
                fixed3 after = tex2D(_TextureB, uv).rgb;
                return fixed4(lerp(after, before, fade), 1);
            }
            ENDCG
        }
    }
}
