// Exercise: open the next picture as a circle, through a ripple that dies away.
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
                // How far has the change come?

                // Is this pixel inside the circle yet?
                float fade = 1;

                // Where does it read?
                float2 uv = i.uv;

                fixed3 before = tex2D(_TextureA, uv).rgb;
                fixed3 after = tex2D(_TextureB, uv).rgb;
                return fixed4(lerp(after, before, fade), 1);
            }
            ENDCG
        }
    }
}
