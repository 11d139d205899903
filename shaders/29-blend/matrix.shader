// Reads the picture through any 2x2 matrix.
Shader "Shadebook/Matrix"
{
    Properties
    {
        _MainTex("Picture", 2D) = "white" {}
        _Entries("Matrix", Vector) = (1, 0.4, 0, 1)
        _Theta("Theta", Float) = 0.5
    }
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float4 _Entries;
            float _Theta;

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
                // The quiz tries matrices made of c and s.
                float c = cos(_Theta);
                float s = sin(_Theta);
                float2x2 m = float2x2(_Entries);

                float2 shape = float2(4.0 / 3, 1);
                float2 pt = (i.uv - 0.5) * shape;
                float2 uv = mul(m, pt) / shape + 0.5;

                fixed3 color = tex2D(_MainTex, uv).rgb;
                if (any(uv < 0) || any(uv > 1)) color = 0;
                return fixed4(color, 1);
            }
            ENDCG
        }
    }
}
