// Exercise: light the box that becomes a sphere.
Shader "Shadebook/Lambert"
{
    Properties
    {
        _Radius("Radius", Float) = 1
    }
    SubShader
    {
        Pass
        {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"
            #include "UnityLightingCommon.cginc"

            float _Radius;

            struct v2f
            {
                float4 vertex : SV_POSITION;
                fixed3 diffuse : COLOR0;
            };

            v2f vert(appdata_base v)
            {
                float delta = (_SinTime.w + 1) / 2;
                float3 outwards = normalize(v.vertex.xyz);
                // The scene scales the box by 100.
                float3 sphere = outwards * _Radius * 0.01;
                float3 pos = lerp(v.vertex.xyz, sphere, delta);

                // Which way does this vertex face, and how squarely
                // does the light strike it?

                v2f o;
                o.vertex = UnityObjectToClipPos(pos);
                o.diffuse = 1;
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                return fixed4(i.diffuse, 1);
            }
            ENDCG
        }
    }
}
