// A caravan in the desert at sunset.
Shader "Pictures/Dunes"
{
    CGINCLUDE
    #include "Paint.cginc"

    static const float2 SUN = float2(0.93, 0.66);

    float3 sky(float2 p)
    {
        float3 colour = gradient((p.y - 0.5) / 0.5, 0xffd68a, 0xff9a5c, 0xd9607e, 0x4a3c84);
        float cloud = clouds(float2(p.x * 2.2 + p.y * 1.5, p.y * 17.0 - p.x * 1.6));
        float3 cloudColour = lerp(hex(0xffd9a0), hex(0xe9849a), smoothstep(0.1, 0.7, distance(p, SUN)));
        colour = lerp(colour, cloudColour, 0.75 * smoothstep(0.5, 0.72, cloud) * smoothstep(0.62, 0.8, p.y));
        float reach = distance(p, SUN) - 0.075;
        colour = shine(colour, hex(0xffc070) * (1.3 * glow(reach, 0.05) + 0.5 * glow(reach, 0.25)));
        return lerp(colour, hex(0xfffbe6), inside(reach));
    }

    // Near runs from 0 at the horizon to 1. Dunes are spaced evenly in this measure of x.
    float along(float x, float near)
    {
        float t = x * lerp(3.4, 0.8, sqrt(near)) + 7.31 * near;
        return t + 0.16 * sin(2.3 * t + 9.0 * near);
    }

    float crest(float x, float near)
    {
        float t = along(x, near), fromPeak = abs(frac(t + 0.5) - 0.5) * 2.0;
        float bump = lerp((1.0 - fromPeak) * (1.0 - fromPeak), smoothstep(1.0, 0.0, fromPeak), 0.5);
        return lerp(0.555, 0.1, pow(near, 1.35)) + bump * lerp(0.03, 0.17, near) * (0.7 + 0.3 * sin(1.7 * t));
    }

    float3 dune(float2 p, float near)
    {
        float depth = max(crest(p.x, near) - p.y, 0.0) / lerp(0.07, 0.36, near);
        // The ridge winds down from each peak, and parts the sunny side from the shade.
        float t = along(p.x, near) + 0.13 * sin(5.5 * depth) * (0.4 + depth) - 0.22 * depth;
        float side = frac(t + 0.5) - 0.5;
        float lit = side > -0.01 ? smoothstep(-0.002, 0.002, side) * smoothstep(0.5, 0.3, side + 0.05 * depth) : 0.0;

        float3 sunny = lerp(hex(0xffb45e), hex(0xd9642f), saturate(0.9 * depth + side));
        float3 shade = lerp(hex(0x5a2650), hex(0x9c4550), saturate(side > 0.0 ? 1.0 : -2.0 * side));
        float3 colour = lerp(shade, sunny, lit);
        float ripples = sin((p.y + 0.35 * p.x) * 520.0 / (0.4 + near) + 16.0 * noise(p * float2(11, 16)));
        colour *= 1.0 + 0.055 * ripples * near * near * (0.35 + lit);
        colour = shine(colour, hex(0xffc27a) * 0.5 * glow(depth, 0.018));
        float3 haze = lerp(hex(0xf09a78), hex(0xffd08a), glow(abs(p.x - SUN.x), 0.35));
        return lerp(colour, haze, 0.85 * (1.0 - near) * (1.0 - near));
    }

    // About one unit tall, walking to the right.
    float camel(float2 p, float stride)
    {
        float d = weld(oval(p - float2(0, 0.62), float2(0.33, 0.15)), length(p - float2(-0.03, 0.76)) - 0.14, 0.1);
        d = weld(d, stroke(p, float2(0.25, 0.6), float2(0.48, 0.62), 0.08, 0.05), 0.05);
        d = weld(d, stroke(p, float2(0.48, 0.62), float2(0.57, 0.9), 0.05, 0.04), 0.03);
        d = min(d, stroke(p, float2(0.57, 0.92), float2(0.72, 0.89), 0.055, 0.035));
        for (int leg = 0; leg < 4; leg++)
        {
            float hip = leg < 2 ? -0.23 : 0.2, swing = (leg & 1) == 0 ? stride : -stride;
            d = min(d, stroke(p, float2(hip, 0.58), float2(hip + swing, -0.12), 0.055, 0.018));
        }
        return d;
    }

    float3 paint(float2 p)
    {
        float3 colour = sky(p);
        for (float layer = 0.0; layer < 6.0; layer++)
        {
            float near = layer / 5.0;
            if (layer == 3.0)
            {
                for (float i = 0.0; i < 4.0; i++)
                {
                    float x = 0.72 + 0.085 * i, size = 0.056;
                    float d = size * camel((p - float2(x, crest(x, near))) / size, 0.06 + 0.08 * random(i, 1.0).x);
                    colour = lerp(colour, hex(0x3d1a38), inside(d));
                }
            }
            colour = lerp(colour, dune(p, near), inside(p.y - crest(p.x, near)));
        }
        return colour;
    }

    PAINTING(paint)
    ENDCG

    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            ENDCG
        }
    }
}
