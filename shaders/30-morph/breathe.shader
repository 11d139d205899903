// The box shrinks and grows with one of the four waves in _SinTime.
Shader "Shadebook/Breathe"
{
    Properties
    {
        [Enum(x, 0, y, 1, z, 2, w, 3)] _Wave("_SinTime", Float) = 3
    }
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            float _Wave;

            struct v2f
            {
                float4 vertex : SV_POSITION;
            };

            v2f vert(appdata_base v)
            {
                float wave = _SinTime[(int)_Wave];
                float delta = (wave + 1) / 2;
                float3 pos = v.vertex.xyz * lerp(1, 0.5, delta);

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
