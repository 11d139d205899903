// A cherry bough before a snowy mountain.
Shader "Pictures/Blossom"
{
    CGINCLUDE
    #include "Paint.cginc"

    float3 view(float2 p)
    {
        float3 colour = gradient((p.y - 0.15) / 0.85, 0xfff0e0, 0xfde0e8, 0xb0dcf4, 0x78bcec);
        float cloud = smoothstep(0.5, 0.75, clouds(p * float2(2.5, 8.0) + 5.0));
        colour = lerp(colour, hex(0xfffafa), 0.7 * cloud);

        float x = p.x - 0.9, summit = min(0.1 + 0.52 * exp(-2.7 * abs(x)), 0.545 + 0.012 * noise(p.x * 55.0, 1.0));
        // Gullies fan out from a point above the crater.
        float gully = crags(x / (0.72 - p.y) * 5.0 + 40.0, 3.0);
        float shade = smoothstep(-0.35, 0.35, x / (0.72 - p.y) + 1.6 * (gully - 0.5));
        float3 rock = lerp(hex(0x7f9cd4), hex(0x6580c0), shade), snow = lerp(hex(0xffffff), hex(0xcdd8f4), shade);
        float3 mountain = lerp(rock, snow, inside(0.5 * (0.47 - 0.15 * gully - p.y)));
        mountain = lerp(mountain, hex(0xfbe6ea), 0.9 * smoothstep(0.38, 0.12, p.y));
        colour = lerp(colour, mountain, inside(p.y - summit));

        for (float row = 0.0; row < 3.0; row++)
        {
            float edge = 0.12 - 0.055 * row + 0.09 * noise(p.x * 2.6, row + 4.0)
                + 0.035 * clouds(p * (34.0 - 7.0 * row));
            float3 trees = lerp(hex(0xecc4dc), hex(0xe07aa8), row / 2.0)
                + 0.16 * (clouds(p * (50.0 - 10.0 * row)) - 0.5);
            colour = lerp(colour, lerp(trees, hex(0xfbe0e8), 0.6 * smoothstep(0.0, 0.1, edge - p.y)),
                inside(0.6 * (p.y - edge)));
        }
        return colour;
    }

    // A point on one of the five limbs, from t = 0 where it starts to 1 at its tip.
    float2 onLimb(float limb, float t)
    {
        float start = limb == 0.0 ? 0.0 : 0.17 * limb - 0.06, s = limb == 0.0 ? t : start;
        float2 bough = float2(-0.04 + 1.12 * s, 0.66 + 0.2 * s + 0.04 * sin(8.0 * s + 1.0));
        float side = fmod(limb, 2.0) == 1.0 ? -1.0 : 1.0, len = side < 0.0 ? 0.43 - 0.06 * limb : 0.25;
        float2 twig = turn(float2(t * len, 0.02 * sin(7.0 * t)), side * 0.85);
        return limb == 0.0 ? bough : bough + twig;
    }

    // One unit long, pointing up, with a cherry's notch at its tip.
    float petal(float2 p)
    {
        float blade = oval(float2(p.x / (0.62 + 0.55 * saturate(p.y)), p.y - 0.54), float2(0.37, 0.5));
        return max(blade, 0.6 * (p.y - 0.9 - 1.3 * abs(p.x)));
    }

    void addFlower(inout float3 colour, float2 p, float size, float3 chance)
    {
        float2 q = turn(p, TAU * chance.x) / size * float2(1.0, 1.0 + 0.3 * chance.y);
        float r = length(q), angle = atan2(q.x, q.y);
        float d = petal(turn(q, round(angle * 5.0 / TAU) * TAU / 5.0));
        colour = lerp(colour, hex(0xb04878), 0.22 * smoothstep(0.14, -0.05, d));

        float3 tip = lerp(hex(0xfff6f8), hex(0xffc2d8), chance.z);
        float3 own = lerp(lerp(hex(0xd83a74), hex(0xffa8c6), smoothstep(0.05, 0.3, r)), tip, smoothstep(0.2, 0.75, r));
        own *= 1.0 - float3(0.0, 0.05, 0.035) * (noise(angle * 14.0, 2.0) + 1.5 * smoothstep(-0.08, 0.0, d));
        float which = round(angle * 13.0 / TAU), len = 0.3 + 0.14 * random(which, 5.0).x;
        float2 stamen = turn(q, which * TAU / 13.0);
        own = lerp(own, hex(0xd0487c), 0.7 * inside(size * stroke(stamen, 0.0, float2(0, len), 0.008, 0.008)));
        own = lerp(own, hex(0xf6b73c), inside(size * (distance(stamen, float2(0, len)) - 0.036)));
        colour = lerp(colour, own, inside(size * min(d, r - 0.2)));
    }

    float3 paint(float2 p)
    {
        float3 colour = view(p);
        float wood = 1.0;
        for (float limb = 0.0; limb < 5.0; limb++)
        {
            float thick = limb == 0.0 ? 0.022 : 0.008;
            for (float t = 0.0; t < 1.0; t += 0.0625)
                wood = min(wood, stroke(p, onLimb(limb, t), onLimb(limb, t + 0.0625), thick * (1.0 - 0.8 * t),
                    thick * (0.95 - 0.8 * t)));
        }
        wood += 0.003 * (noise(p * 70.0) - 0.5);
        colour = lerp(colour, lerp(hex(0x3a2230), hex(0x74484a), clouds(p * float2(50, 130))), inside(wood));

        for (float i = 0.0; i < 64.0; i++)
        {
            float3 chance = random(i, 11.0);
            float limb = max(fmod(i, 7.0) - 2.0, 0.0), size = 0.026 + 0.036 * i / 64.0;
            float2 q = p - onLimb(limb, 0.1 + 0.92 * frac(i * 0.618)) - (chance.yz - 0.5) * 0.09;
            if (length(q) < 1.3 * size)
                addFlower(colour, q, size, random(i, 12.0));
        }
        for (float n = 0.0; n < 26.0; n++)
        {
            float3 chance = random(n, 14.0);
            float size = 0.016 + 0.02 * chance.z;
            float2 q = turn(p - float2(0.15 + 1.15 * chance.x, 0.1 + 0.6 * chance.y), 2.4 * n) / size * float2(1.3, 1);
            colour = lerp(colour, lerp(hex(0xf888b4), hex(0xffe4ee), saturate(q.y)), inside(size * petal(q)));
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
