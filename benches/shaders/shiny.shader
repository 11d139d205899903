// Per-pixel lighting, for a mesh of many small triangles.
Shader "Benchmarks/shiny"
{
    SubShader
    {
        Pass
        {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            struct v2f
            {
                float4 vertex : SV_POSITION;
                float3 normal : TEXCOORD0;
                float3 view : TEXCOORD1;
            };

            v2f vert(appdata_base v)
            {
                v2f o = { UnityObjectToClipPos(v.vertex), UnityObjectToWorldNormal(v.normal), WorldSpaceViewDir(v.vertex) };
                return o;
            }

            float4 frag(v2f i) : SV_Target
            {
                float3 normal = normalize(i.normal), light = _WorldSpaceLightPos0.xyz;
                float shine = pow(saturate(dot(normal, normalize(light + normalize(i.view)))), 40);
                return float4(float3(0.8, 0.4, 0.2) * (0.15 + saturate(dot(normal, light))) + shine, 1);
            }
            ENDCG
        }
    }
}
