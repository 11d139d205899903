// Northern lights over a mountain lake.
Shader "Pictures/Aurora"
{
    CGINCLUDE
    #include "Paint.cginc"

    static const float SHORE = 0.27;

    // A sheet of light with a sharp lower hem, which fades upwards in rays.
    float3 curtain(float2 p, float hem, float height, float seed)
    {
        float x = p.x + (p.y - hem) * 0.3 * (p.x - 0.75);
        float rays = 0.55 * noise(x * 16.0, seed) + 0.3 * noise(x * 55.0, seed) + 0.15 * noise(x * 150.0, seed);
        float up = (p.y - hem) / (height * (0.45 + rays));
        float strength = smoothstep(-0.12, 0.07, up) * exp(-2.3 * max(up, 0.0)) * (0.25 + 1.6 * rays * rays);
        return gradient(up / 1.3, 0x50ffa0, 0x00e8a0, 0x4070ff, 0xff40e0) * strength * (1.0 + max(up, 0.0))
            + hex(0x10a070) * 0.09 * glow(abs(p.y - hem), 0.12);
    }

    float3 sky(float2 p)
    {
        float hem = 0.5 + 0.22 * p.x + 0.05 * sin(6.0 * p.x + 0.6) + 0.012 * sin(17.0 * p.x);
        float3 light = 1.5 * curtain(p, hem, 0.2, 1.0) * smoothstep(-0.25, 0.45, p.x);
        light += 0.9 * curtain(p, 0.8 - 0.26 * p.x + 0.04 * sin(8.0 * p.x + 2.0), 0.15, 2.0)
            * smoothstep(1.0, 0.15, p.x);
        light += 0.7 * curtain(p, 0.5 + 0.025 * sin(9.0 * p.x), 0.09, 3.0) * smoothstep(0.5, 1.2, p.x);
        float3 night = gradient((p.y - SHORE) / 0.7, 0x1a5a70, 0x0c2c50, 0x0a1438, 0x080a24);
        return shine(night, light + stars(p) * hex(0xdce8ff));
    }

    float pines(float2 p, float spacing, float height, float seed)
    {
        float d = 1.0;
        for (float neighbour = -1.0; neighbour <= 1.0; neighbour++)
        {
            float index = floor(p.x / spacing) + neighbour;
            float3 tree = random(index, seed);
            float fromTip = height * (0.5 + 0.5 * tree.y) - p.y;
            float width = 0.2 * fromTip * (0.55 + 0.45 * frac(fromTip / height * 13.0 + tree.z));
            d = min(d, abs(p.x - (index + tree.x) * spacing) - width);
        }
        return d;
    }

    float3 land(float2 p)
    {
        float3 colour = sky(p);
        for (float range = 0.0; range < 2.0; range++)
        {
            float skyline = SHORE + lerp(0.3, 0.15, range) * crags(p.x * (3.2 + range), 4.0 + 7.0 * range);
            // Spurs run down from the peaks, so the faces are lit by the skyline's slope a little aside.
            float below = skyline - p.y, x = (p.x + below * 2.2 * (clouds(p * 13.0) - 0.55)) * (3.2 + range);
            float slope = (crags(x + 0.03, 4.0 + 7.0 * range) - crags(x - 0.03, 4.0 + 7.0 * range)) / 0.06;
            float3 snow = lerp(hex(0x1c3a62), hex(0x8fd0cc), smoothstep(0.15, -0.25, slope));
            float3 rock = lerp(snow, hex(0x0e2240),
                smoothstep(0.42, 0.62, clouds(p * float2(60, 34)) + 1.6 * below - 0.1));
            rock = lerp(rock, hex(0x0a1a30), 0.7 * range);
            rock = lerp(rock, hex(0x1a5468), 0.6 * glow(p.y - SHORE, 0.035));
            colour = lerp(colour, rock, inside(-below));
        }
        float2 ground = p - float2(0, SHORE);
        colour = lerp(colour, hex(0x06121f), inside(min(pines(ground, 0.011, 0.042, 5.0), ground.y - 0.006)));

        float2 tent = ground - float2(0.92, 0.004);
        float3 canvas = lerp(hex(0xffe9a0), hex(0xff7a2e), smoothstep(0.0, 0.026, length(tent - float2(0.004, 0))));
        colour = shine(colour, hex(0xff8a30) * 0.7 * glow(length(tent), 0.028));
        return lerp(colour, canvas, inside(max(0.7 * (abs(tent.x) + tent.y - 0.026), -tent.y)));
    }

    float3 paint(float2 p)
    {
        bool isLake = p.y < SHORE;
        float2 mirrored = reflection(p, SHORE, 0.05);
        mirrored.y = SHORE + (mirrored.y - SHORE) * 1.6;
        float3 colour = land(isLake ? mirrored : p);
        colour = isLake ? colour * hex(0x9cb8c8) + hex(0x020812) : colour;

        float bank = 0.13 * smoothstep(0.62, -0.1, p.x) - 0.02 + 0.02 * crags(p.x * 14.0, 2.0);
        float trees = p.x < 0.3 ? pines(p - float2(-0.02, 0.05), 0.075, 0.5 * smoothstep(0.42, 0.0, p.x), 9.0) : 1.0;
        return lerp(colour, hex(0x030912), inside(min(p.y - bank, trees)));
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
