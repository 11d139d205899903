// Both rotation matrices, under both orders of mul.
// Each dial turns a needle, and reads its picture, through the same product.
Shader "Shadebook/Orders"
{
    Properties
    {
        _MainTex("Picture", 2D) = "white" {}
        _Theta("Theta", Float) = 0.6
        _Spin("Spin", Float) = 0.5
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

            float2 turn(float2 v, bool top, bool left)
            {
                float theta = _Theta + _Spin * _Time.y;
                float c = cos(theta);
                float s = sin(theta);

                float2x2 m = float2x2(c, s, -s, c);
                if (top) m = float2x2(c, -s, s, c);
                return left ? mul(m, v) : mul(v, m);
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
                bool top = i.uv.y > 0.5;
                bool left = i.uv.x < 0.5;
                float2 shape = float2(4.0 / 3, 1);
                float2 pt = (frac(i.uv * 2) - 0.5) * shape;

                float2 uv = turn(pt, top, left) / shape + 0.5;
                fixed3 color = 0.6 * tex2D(_MainTex, uv).rgb;

                float2 rest = float2(0.42, 0);
                float2 tip = turn(rest, top, left);
                color = lerp(color, 1, stroke(pt, 0, rest, 0.008));
                color = lerp(color, 0, stroke(pt, 0, tip, 0.034));
                color = lerp(color, fixed3(1, 0.65, 0.15), stroke(pt, 0, tip, 0.02));

                float rim = smoothstep(0.455, 0.465, length(pt));
                return fixed4(lerp(color, 0.08, rim), 1);
            }
            ENDCG
        }
    }
}
