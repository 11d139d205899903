// Fades from one picture to the next, starting at _StartTime.
Shader "Shadebook/Crossfade"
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

                fixed3 before = tex2D(_TextureA, i.uv).rgb;
                fixed3 after = tex2D(_TextureB, i.uv).rgb;
                return fixed4(lerp(before, after, delta), 1);
            }
            ENDCG
        }
    }
}
