// A ball with a Blinn-Phong highlight.
Shader "Shadebook/Highlight"
{
    Properties
    {
        _Color("Colour", Color) = (0.75, 0.22, 0.1, 1)
        _Shininess("Shininess", Range(2, 128)) = 32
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

            fixed4 _Color;
            float _Shininess;

            struct v2f
            {
                float4 vertex : SV_POSITION;
                float3 normal : TEXCOORD0;
                float3 world : TEXCOORD1;
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.vertex = UnityObjectToClipPos(v.vertex);
                o.normal = UnityObjectToWorldNormal(v.normal);
                o.world = mul(unity_ObjectToWorld, v.vertex).xyz;
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                float3 n = normalize(i.normal);
                float3 l = _WorldSpaceLightPos0.xyz;
                float nl = saturate(dot(n, l));

                float3 v = normalize(_WorldSpaceCameraPos - i.world);
                float3 h = normalize(l + v);
                float specular = pow(saturate(dot(n, h)), _Shininess);

                fixed3 color = (_Color.rgb + specular) * nl * _LightColor0.rgb;
                return fixed4(color, 1);
            }
            ENDCG
        }
    }
}
