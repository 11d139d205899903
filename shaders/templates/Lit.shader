Shader "Playground/Lit"
{
    Properties
    {
        _Color ("Colour", Color) = (0.3, 0.5, 0.95, 1)
        [PowerSlider(3)] _Shininess ("Shininess", Range(1, 256)) = 48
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

            float4 _Color;
            float _Shininess;

            struct v2f
            {
                float4 vertex : SV_POSITION;
                float3 normal : TEXCOORD0;
                float3 toEye : TEXCOORD1;
            };

            v2f vert (appdata_base v)
            {
                v2f o;
                o.vertex = UnityObjectToClipPos(v.vertex);
                o.normal = UnityObjectToWorldNormal(v.normal);
                o.toEye = WorldSpaceViewDir(v.vertex);
                return o;
            }

            float4 frag (v2f i) : SV_Target
            {
                float3 n = normalize(i.normal);
                float3 l = _WorldSpaceLightPos0.xyz;
                float3 h = normalize(l + normalize(i.toEye));
                float diffuse = max(0, dot(n, l));
                float shine = pow(max(0, dot(n, h)), _Shininess);
                float3 lit = (_Color.rgb + shine) * diffuse * _LightColor0.rgb;
                return float4(lit + _Color.rgb * unity_AmbientSky.rgb, 1);
            }
            ENDCG
        }
    }
}
