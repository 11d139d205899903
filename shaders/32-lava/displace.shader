// Turbulence pushes each vertex along its normal.
Shader "Shadebook/Displace"
{
    Properties
    {
        _Scale("Scale", Range(1, 12)) = 6
        _Height("Height", Range(0, 0.3)) = 0.08
    }
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 3.5
            #include "UnityCG.cginc"

            float _Scale;
            float _Height;

            struct v2f
            {
                float4 vertex : SV_POSITION;
                float3 p : TEXCOORD0;
            };

            // A slope for each corner of the grid, always the same one.
            float3 slope(int3 corner)
            {
                uint h = (uint)corner.x * 73856093
                       ^ (uint)corner.y * 19349663
                       ^ (uint)corner.z * 83492791;
                h = (h ^ (h >> 15)) * 1597334677;
                uint3 bytes = uint3(h >> 24, h >> 16, h >> 8);
                return (float3)(bytes & 255) / 127.5 - 1;
            }

            // How high that slope has climbed by the time it reaches p.
            float rise(float3 p, float x, float y, float z)
            {
                float3 corner = floor(p) + float3(x, y, z);
                return dot(slope((int3)corner), p - corner);
            }

            float gradientNoise(float3 p)
            {
                float3 t = smoothstep(0, 1, frac(p));
                float4 left = float4(rise(p, 0, 0, 0), rise(p, 0, 0, 1),
                                     rise(p, 0, 1, 0), rise(p, 0, 1, 1));
                float4 right = float4(rise(p, 1, 0, 0), rise(p, 1, 0, 1),
                                      rise(p, 1, 1, 0), rise(p, 1, 1, 1));
                float4 across = lerp(left, right, t.x);
                float2 up = lerp(across.xy, across.zw, t.y);
                return lerp(up.x, up.y, t.z);
            }

            float turbulence(float3 p, int octaves)
            {
                float sum = 0;
                float weight = 1;
                for (int octave = 0; octave < octaves; octave++)
                {
                    sum += weight * abs(gradientNoise(p));
                    p = p.yzx * 2 + 0.37;
                    weight /= 2;
                }
                return sum;
            }

            v2f vert(appdata_base v)
            {
                v2f o;
                o.p = v.vertex.xyz * _Scale;
                float height = _Height * (turbulence(o.p, 2) - 0.3);
                float3 pos = v.vertex.xyz + v.normal * height;
                o.vertex = UnityObjectToClipPos(pos);
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                fixed3 color = turbulence(i.p, 5);
                return fixed4(color, 1);
            }
            ENDCG
        }
    }
}
