// Shows where sixteen pixels read: each is a white dot, and its orange line ends at its uv.
Shader "Shadebook/Ray"
{
    Properties
    {
        _MainTex("Picture", 2D) = "white" {}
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

            float2 lookup(float2 uv, float2 position)
            {
                return uv + 0 * position;
            }

            // 1 on the line from a to b, falling to 0 beside it.
            float stroke(float2 pt, float2 a, float2 b, float width)
            {
                float2 along = b - a;
                float t = dot(pt - a, along) / max(dot(along, along), 1e-8);
                float away = distance(pt, a + along * saturate(t));
                return 1 - smoothstep(0.6 * width, width, away);
            }

            fixed4 frag(v2f i) : SV_Target
            {
                fixed3 color = 0.35 * tex2D(_MainTex, lookup(i.uv, i.uv - 0.5)).rgb;

                float2 from = (floor(i.uv * 4) + 0.5) / 4;
                float2 to = lookup(from, from - 0.5);
                color += 0.3 * stroke(i.uv, 0.5, from + (from - 0.5), 0.003);
                color = lerp(color, fixed3(1, 0.65, 0.15), stroke(i.uv, from, to, 0.008));
                color = lerp(color, 1, stroke(i.uv, from, from, 0.013));
                return fixed4(color, 1);
            }
            ENDCG
        }
    }
}
