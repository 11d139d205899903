// A ray marcher, with a second march for shadows.
Shader "Benchmarks/marcher"
{
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            float scene(float3 p)
            {
                float3 tile = float3(frac(p.x / 3 + 0.5) * 3 - 1.5, p.y, frac(p.z / 3 + 0.5) * 3 - 1.5);
                float ball = length(tile - float3(0, 0.8 + 0.2 * sin(_Time.y), 0)) - 0.5;
                float block = length(max(abs(tile) - float3(0.6, 0.3, 0.6), 0)) - 0.05;
                return min(p.y, min(ball, block));
            }

            float march(float3 from, float3 along, int steps)
            {
                float travelled = 0;
                for (int k = 0; k < steps; k++)
                {
                    float gap = scene(from + along * travelled);
                    if (gap < 0.001) return travelled;
                    travelled += gap;
                    if (travelled > 30) break;
                }
                return -1;
            }

            float4 frag(v2f_img i) : SV_Target
            {
                float3 eye = float3(1.2, 2, -4), sun = normalize(float3(0.6, 0.7, -0.4)), sky = float3(0.6, 0.75, 0.9);
                float3 ray = normalize(float3((i.uv - float2(0.5, 0.75)) * float2(1.78, 1), 1));
                float depth = march(eye, ray, 96);
                if (depth < 0) return float4(sky, 1);

                float3 p = eye + ray * depth;
                float2 e = float2(0.002, 0);
                float3 normal = normalize(float3(scene(p + e.xyy), scene(p + e.yxy), scene(p + e.yyx)) - scene(p));
                float light = march(p + normal * 0.01, sun, 32) < 0 ? saturate(dot(normal, sun)) : 0;
                return float4(lerp(float3(0.9, 0.7, 0.5) * (0.2 + light), sky, depth / 30), 1);
            }
            ENDCG
        }
    }
}
