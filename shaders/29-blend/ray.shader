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
                float2 uv = lookup(i.uv, i.uv - 0.5);
                fixed3 color = 0.3 * tex2D(_MainTex, uv).rgb;

                float2 spot = (floor(i.uv * 4) + 0.5) / 4;
                float2 shape = float2(4.0 / 3, 1);
                float2 pt = (i.uv - 0.5) * shape;
                float2 from = (spot - 0.5) * shape;
                float2 to = (lookup(spot, spot - 0.5) - 0.5) * shape;

                color += 0.3 * stroke(pt, 0, from * 2, 0.004);
                color = lerp(color, fixed3(1, 0.65, 0.15), stroke(pt, from, to, 0.009));
                color = lerp(color, 1, stroke(pt, from, from, 0.012));
                return fixed4(color, 1);
            }
            ENDCG
        }
    }
}
