// The box that becomes a sphere, lit at each vertex by Lambert's law.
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

                float3 normal = lerp(v.normal, outwards, delta);
                float3 n = UnityObjectToWorldNormal(normal);
                float3 l = _WorldSpaceLightPos0.xyz;
                float facing = max(0, dot(n, l));

                v2f o;
                o.vertex = UnityObjectToClipPos(pos);
                o.diffuse = facing * _LightColor0.rgb;
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                fixed3 material = 1;
                return fixed4(material * i.diffuse, 1);
            }
            ENDCG
        }
    }
}
