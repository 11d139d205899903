// A ball of lava: cracked rock over a churning, glowing melt.
Shader "Shadebook/Lava"
{
    Properties
    {
        _Scale("Scale", Range(1, 12)) = 6
        _Height("Height", Range(0, 0.3)) = 0.08
        [NoScaleOffset] _Ramp("Ramp", 2D) = "white" {}
        _Heat("Heat", Range(0, 2)) = 1
        _Speed("Speed", Range(0, 1)) = 0.12
        _Glow("Glow", Range(0, 2)) = 1
        _Rock("Rock", Range(0, 1)) = 0.3
    }
    SubShader
    {
        Pass
        {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 3.5
            #include "UnityCG.cginc"

            float _Scale;
            float _Height;
            sampler2D _Ramp;
            float _Heat;
            float _Speed;
            float _Glow;
            float _Rock;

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
                    p.y -= _Speed * _Time.y;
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
                float crust = turbulence(i.p, 5);
                float heat = _Heat * 2 * exp(-8 * crust);
                fixed3 color = tex2Dlod(_Ramp, float4(heat, 0.5, 0, 0)).rgb;

                float3 outwards = normalize(i.p);
                float3 surface = outwards * (0.5 + 0.2 * crust);
                float3 normal = cross(ddx(surface), ddy(surface));
                // Platforms differ on which way y runs down the screen.
                normal *= sign(dot(normal, outwards));
                float3 n = UnityObjectToWorldNormal(normal);
                float facing = saturate(dot(n, _WorldSpaceLightPos0.xyz));
                color += _Rock * pow(facing, 3) * saturate(1 - 3 * heat);

                float3 sight = normalize(ObjSpaceViewDir(float4(outwards / 2, 1)));
                float rim = pow(1 - saturate(dot(outwards, sight)), 4);
                color += _Glow * _Heat * rim * fixed3(0.35, 0.07, 0);
                return fixed4(color, 1);
            }
            ENDCG
        }

        // The glow, added over whatever the ball has not hidden.
        Pass
        {
            Blend One One
            Cull Front
            ZWrite Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            float _Heat;
            float _Glow;

            struct v2f
            {
                float4 vertex : SV_POSITION;
                float3 shell : TEXCOORD0;
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.shell = v.vertex.xyz * 2;
                o.vertex = UnityObjectToClipPos(o.shell);
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                // How near to the centre this pixel's line of sight passes.
                float3 sight = normalize(ObjSpaceViewDir(float4(i.shell, 1)));
                float miss = length(cross(i.shell, sight));
                float glow = pow(saturate(2 - 2 * miss), 7);
                return fixed4(_Glow * _Heat * glow * fixed3(0.8, 0.17, 0.03), 0);
            }
            ENDCG
        }
    }
}
