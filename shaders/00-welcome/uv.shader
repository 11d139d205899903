// Each pixel shows its own uv: u as red, and v as green.
Shader "Shadebook/Welcome"
{
    Properties
    {
        _Blue("Blue", Range(0, 1)) = 0.6
    }
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            float _Blue;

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
                float pulse = (sin(_Time.y) + 1) / 2;
                float blue = _Blue * pulse;
                return fixed4(i.uv.x, i.uv.y, blue, 1);
            }
            ENDCG
        }
    }
}
