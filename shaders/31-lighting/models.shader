// Four models of how a surface reflects light, at each pixel or at each vertex.
Shader "Shadebook/Lighting models"
{
    Properties
    {
        [Enum(Lambert, 0, Phong, 1, Blinn Phong, 2, GGX, 3)] _Model("Model", Float) = 3
        [Toggle] _PerPixel("Per pixel", Float) = 1
        _Roughness("Roughness", Range(0.15, 1)) = 0.4
        _Color("Colour", Color) = (0.75, 0.22, 0.1, 1)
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

            float _Model;
            float _PerPixel;
            float _Roughness;
            fixed4 _Color;

            struct v2f
            {
                float4 vertex : SV_POSITION;
                float3 normal : TEXCOORD0;
                float3 world : TEXCOORD1;
                fixed3 lit : COLOR0;
            };

            // A surface of tiny mirrors. The light is in units where
            // a white surface that faces it gives 1, so pi cancels.
            float ggx(float nl, float nv, float nh, float vh)
            {
                float a = _Roughness * _Roughness;
                float spread = nh * nh * (a * a - 1) + 1;
                float aligned = a * a / (spread * spread);

                float k = a / 2;
                float unblocked = 1 / (lerp(nl, 1, k) * lerp(nv, 1, k));
                float fresnel = lerp(0.04, 1, pow(1 - vh, 5));
                return aligned * unblocked * fresnel / 4;
            }

            fixed3 shade(float3 normal, float3 world)
            {
                float3 n = normalize(normal);
                float3 l = _WorldSpaceLightPos0.xyz;
                float3 v = normalize(_WorldSpaceCameraPos - world);
                float3 r = reflect(-l, n);
                float3 h = normalize(l + v);

                float nl = saturate(dot(n, l));
                float nv = saturate(dot(n, v));
                float nh = saturate(dot(n, h));
                float vh = saturate(dot(v, h));
                float rv = saturate(dot(r, v));

                float shininess = 8 / (_Roughness * _Roughness);
                float specular = 0;
                if (_Model == 1) specular = pow(rv, shininess);
                if (_Model == 2) specular = pow(nh, shininess);
                if (_Model == 3) specular = ggx(nl, nv, nh, vh);
                return (_Color.rgb + specular) * nl * _LightColor0.rgb;
            }

            v2f vert(appdata_base v)
            {
                // The box, made fully round.
                float3 outwards = normalize(v.vertex.xyz);
                float4 pos = float4(outwards * 0.015, 1);

                v2f o;
                o.vertex = UnityObjectToClipPos(pos);
                o.normal = UnityObjectToWorldNormal(outwards);
                o.world = mul(unity_ObjectToWorld, pos).xyz;
                o.lit = shade(o.normal, o.world);
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                fixed3 color = i.lit;
                if (_PerPixel) color = shade(i.normal, i.world);
                return fixed4(color, 1);
            }
            ENDCG
        }
    }
}
