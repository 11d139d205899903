// Turns a picture about its centre without bending it.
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
                float theta = _Theta + _Spin * _Time.y;
                float c = cos(theta);
                float s = sin(theta);
                float2x2 rotation = float2x2(c, -s, s, c);

                float2 uv = i.uv - 0.5;
                uv.y /= _Aspect;
                uv = mul(rotation, uv);
                uv.y *= _Aspect;
                uv += 0.5;

                fixed3 color = tex2D(_MainTex, uv).rgb;
                if (any(uv < 0) || any(uv > 1)) color = 0;
                return fixed4(color, 1);
            }
            ENDCG
        }
    }
}
