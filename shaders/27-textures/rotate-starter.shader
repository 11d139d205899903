// Exercise: turn the picture about its centre without bending it.
Shader "Shadebook/Rotate"
{
    Properties
    {
        _MainTex("Picture", 2D) = "white" {}
        _Theta("Theta", Float) = 0
        _Spin("Spin", Float) = 1
        _Aspect("Aspect", Float) = 1.3333333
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
            float _Theta;
            float _Spin;
            float _Aspect;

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
                float2 uv = i.uv;
                // Turn uv here.

                fixed3 color = tex2D(_MainTex, uv).rgb;
                // Trim here.
                return fixed4(color, 1);
            }
            ENDCG
        }
    }
}
