// A box becomes a sphere, and a box again.
Shader "Shadebook/Morph"
{
    Properties
    {
        _Radius("Radius", Float) = 1
    }
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            float _Radius;

            struct v2f
            {
                float4 vertex : SV_POSITION;
            };

            v2f vert(appdata_base v)
            {
                float delta = (_SinTime.w + 1) / 2;
                float3 outwards = normalize(v.vertex.xyz);
                // The scene scales the box by 100.
                float3 sphere = outwards * _Radius * 0.01;
                float3 pos = lerp(v.vertex.xyz, sphere, delta);

                v2f o;
                o.vertex = UnityObjectToClipPos(pos);
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                return fixed4(1, 1, 1, 1);
            }
            ENDCG
        }
    }
}
