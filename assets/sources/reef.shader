// Clownfish over coral, in sunlit water.
Shader "Pictures/Reef"
{
    CGINCLUDE
    #include "Paint.cginc"

    float3 water(float2 p)
    {
        float2 fromSun = p - float2(0.42, 1.3);
        float3 colour = gradient(length(fromSun * float2(0.8, 1)) / 1.25 - 0.2, 0x8af5ec, 0x10b8d8, 0x0a6cb4, 0x0a3a80);
        float angle = atan2(fromSun.x, -fromSun.y);
        float rays = pow(noise(angle * 13.0, 1.0), 2.0) + 0.5 * pow(noise(angle * 37.0, 2.0), 2.0);
        float2 surface = float2(p.x - 0.42, 0.9) / (p.y - 0.68) * 2.6;
        float glints = pow(1.0 - abs(2.0 * noise(surface * 1.6 + 1.5 * noise(surface * 2.0)) - 1.0), 7.0);
        float light = 0.42 * rays * smoothstep(0.1, 1.0, p.y) + 1.1 * glints * smoothstep(0.84, 1.05, p.y);
        return shine(colour, hex(0xd8fff0) * light);
    }

    // About two units tall. Each fork folds the plane, so one stroke draws every branch of a generation.
    float coral(float2 p, float seed)
    {
        p += 0.16 * (float2(noise(p * 2.5 + seed), noise(p * 2.5 - seed)) - 0.5);
        float d = 1e3, len = 0.5, radius = 0.085;
        for (float fork = 0.0; fork < 6.0; fork++)
        {
            d = weld(d, stroke(p, 0.0, float2(0, len), radius, 0.8 * radius), 0.03);
            p.y -= len;
            seed += p.x < 0.0 ? 1.0 + fork : 7.0;
            float3 chance = random(seed, fork);
            p = turn(float2(abs(p.x), p.y), 0.32 + 0.3 * chance.x);
            len *= 0.68 + 0.25 * chance.y;
            radius *= 0.8;
        }
        return d;
    }

    void addCoral(inout float3 colour, float2 p, float2 root, float size, uint base, uint tip)
    {
        float2 local = (p - root) / size;
        float d = size * coral(local, floor(root.x * 90.0));
        float3 own = lerp(hex(base), hex(tip), smoothstep(0.3, 1.9, length(local)));
        colour = lerp(colour, own * (0.88 + 0.2 * saturate(-d / (0.04 * size))), inside(d));
    }

    // A clump of waving fronds: weed when they are long, and an anemone when they are short and plump.
    void addFronds(inout float3 colour, float2 p, float2 root, float len, float width, float spread, uint base,
        uint tip)
    {
        for (float i = 0.0; i < 26.0; i++)
        {
            float3 chance = random(i, root.x * 90.0);
            float2 q = turn(p - root - float2((chance.x - 0.5) * 0.1, 0), (chance.x - 0.5) * spread);
            float reach = len * (1.0 - i / 44.0) * (0.75 + 0.25 * chance.y), up = saturate(q.y / reach);
            q.x += 0.06 * len * up * sin(7.0 * up + TAU * chance.z);
            float d = stroke(q, 0.0, float2(0, reach), width, 0.55 * width);
            colour = lerp(colour, lerp(hex(base), hex(tip), up * up) * (0.75 + i / 100.0), inside(d));
        }
    }

    // Two units long, facing right.
    float fishBody(float2 p)
    {
        return weld(oval(p - float2(0.15, 0), float2(0.8, 0.43)), stroke(p, 0.0, float2(-0.8, 0), 0.3, 0.12), 0.12);
    }

    float fishFins(float2 p)
    {
        float tail = oval(p - float2(-1.02, 0), float2(0.27, 0.3));
        float above = min(oval(p - float2(0.12, 0.4), float2(0.33, 0.19)),
            oval(p - float2(-0.42, 0.3), float2(0.26, 0.2)));
        float below = min(oval(p - float2(0.15, -0.44), float2(0.15, 0.19)),
            oval(p - float2(-0.42, -0.3), float2(0.2, 0.18)));
        return min(tail, min(above, below));
    }

    void addClownfish(inout float3 colour, float2 p, float2 centre, float size, float facing, float tilt)
    {
        float2 q = turn((p - centre) * float2(facing, 1), -tilt) / size;
        float3 ink = hex(0x23142a), orange = lerp(hex(0xffa52e), hex(0xf0500f), saturate(0.5 + 1.1 * q.y));
        float fins = fishFins(q);
        colour = lerp(colour, lerp(ink, orange * 0.95, inside(size * (fins + 0.045))), inside(size * fins));

        float x = q.x - 0.35 * q.y * q.y;
        float bands = min(abs(x - 0.46) - 0.085,
            min(abs(q.x + 0.1 - 0.06 * cos(7.0 * q.y)) - 0.1, abs(x + 0.74) - 0.05));
        float3 body = lerp(lerp(orange, ink, inside(size * (bands - 0.028))), hex(0xfffaf2), inside(size * bands));
        body *= 0.82 + 0.18 * saturate(-fishBody(q) / 0.2);
        float flipper = oval(turn(q - float2(0.16, -0.14), -0.5), float2(0.18, 0.11));
        body = lerp(body, lerp(ink, hex(0xff9524), inside(size * (flipper + 0.025 * smoothstep(0.26, 0.1, q.x)))),
            inside(size * flipper) * smoothstep(0.3, 0.18, q.x));
        body = lerp(body, ink, inside(size * (distance(q, float2(0.71, 0.08)) - 0.062)));
        body = lerp(body, 1.0, inside(size * (distance(q, float2(0.73, 0.105)) - 0.02)));
        colour = lerp(colour, body, inside(size * fishBody(q)));
    }

    float seabed(float x, float level, float seed)
    {
        return level + 0.5 * (x - 0.6) * (x - 0.6) * (0.3 + level) + 0.07 * noise(x * 7.0, seed)
            + 0.02 * noise(x * 26.0, seed);
    }

    float3 paint(float2 p)
    {
        float3 colour = water(p);
        for (float i = 0.0; i < 46.0; i++)
        {
            float3 chance = random(i, 3.0);
            float t = chance.x, size = 0.011 + 0.009 * chance.z;
            float2 q = p - float2(0.72 + 0.55 * t, 0.7 + 0.09 * sin(3.6 * t - 0.6) + 0.13 * (chance.y - 0.5));
            q = turn(q, -0.5 * cos(3.6 * t - 0.6)) / size * float2(1, 1.35);
            float tail = max(abs(q.y) + 0.9 * (q.x + 0.65), -1.25 - q.x);
            colour = lerp(colour, hex(0x0a4c90), (0.3 + 0.4 * chance.z) * inside(size * min(fishBody(q), tail)));
        }
        for (float layer = 0.0; layer < 2.0; layer++)
        {
            float level = 0.25 - 0.1 * layer, index = floor(p.x / 0.19 + 0.4 * layer);
            float x = (index + 0.5 - 0.4 * layer) * 0.19;
            float size = 0.04 + 0.03 * random(index, layer).x;
            float growth = size * coral((p - float2(x, seabed(x, level, layer) - 0.02)) / size, index + 9.0 * layer);
            colour = lerp(colour, hex(0x0b3f80),
                (0.3 + 0.25 * layer) * inside(min(p.y - seabed(p.x, level, layer), growth)));
        }

        addFronds(colour, p, float2(0.07, 0.05), 0.62, 0.009, 0.4, 0x064a55, 0x4fd98a);
        addFronds(colour, p, float2(1.3, 0.08), 0.5, 0.008, 0.4, 0x064a55, 0x7be07a);
        addCoral(colour, p, float2(1.12, 0.08), 0.2, 0xa82a66, 0xff9a8a);
        addCoral(colour, p, float2(0.24, 0.06), 0.165, 0xd9572a, 0xffdc6a);
        addCoral(colour, p, float2(0.93, 0.03), 0.115, 0x5a38b0, 0xd9a8ff);
        float bed = p.y - seabed(p.x, 0.02, 6.0);
        colour = lerp(colour, lerp(hex(0x101c4a), hex(0x34569c), glow(-bed, 0.03)) * (0.7 + 0.6 * clouds(p * 45.0)),
            inside(bed));
        addFronds(colour, p, float2(0.7, -0.02), 0.24, 0.013, 2.3, 0x8a2470, 0xffc0dc);
        addFronds(colour, p, float2(0.43, -0.02), 0.15, 0.009, 2.3, 0x0e7a80, 0xb8ffd8);

        addClownfish(colour, p, float2(0.53, 0.52), 0.135, 1.0, 0.12);
        addClownfish(colour, p, float2(0.84, 0.38), 0.07, -1.0, 0.25);
        for (float n = 0.0; n < 9.0; n++)
        {
            float3 chance = random(n, 8.0);
            float radius = 0.004 + 0.0011 * n * (0.5 + chance.y);
            float2 q = p - float2(0.68 + 0.04 * chance.x - 0.005 * n, 0.58 + 0.04 * n);
            float rim = 0.12 + 0.6 * pow(saturate(length(q) / radius), 4.0)
                + glow(length(q - radius * float2(-0.35, 0.4)), 0.2 * radius);
            colour = lerp(colour, 1.0, saturate(rim) * inside(length(q) - radius));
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
