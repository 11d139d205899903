// A waterfront at dusk.
Shader "Pictures/City"
{
    CGINCLUDE
    #include "Paint.cginc"

    static const float QUAY = 0.26;

    float3 sky(float2 p)
    {
        float3 colour = gradient((p.y - 0.36) / 0.64, 0xff9a70, 0xe8489a, 0x50289c, 0x120e48);
        float cloud = smoothstep(0.52, 0.75, clouds(float2(p.x * 2.4 + 4.0, p.y * 15.0 + p.x)));
        colour = lerp(colour, hex(0xff86ac), 0.5 * cloud * smoothstep(0.95, 0.55, p.y));
        colour = shine(colour, stars(p) * smoothstep(0.65, 0.95, p.y));

        float2 moon = p - float2(0.25, 0.8);
        colour = shine(colour, hex(0xffc8e0) * 0.5 * glow(length(moon) - 0.07, 0.05));
        float3 face = lerp(hex(0xfff4e4), hex(0xe6c2cc), smoothstep(0.42, 0.66, clouds(moon * 26.0 + 3.0)));
        return lerp(colour, face, inside(length(moon) - 0.07));
    }

    // Near runs from 0 for the furthest row of buildings to 1.
    void addRow(inout float3 colour, float2 p, float near, float seed)
    {
        float lot = lerp(0.052, 0.104, near), index = floor(p.x / lot + 0.37 * seed);
        float3 chance = random(index, seed), style = random(index, seed + 20.0);
        float centre = (index + 0.5 - 0.37 * seed) * lot, downtown = exp(-6.0 * (centre - 0.8) * (centre - 0.8));
        float height = lerp(0.2, 0.05, near) + chance.x * lerp(0.13, 0.27, downtown) * lerp(1.0, 0.65, near);
        float2 q = p - float2(centre, QUAY);

        float halfWidth = lot * (0.37 + 0.1 * chance.y);
        float walls = box(q, float2(halfWidth, height));
        float roof = box(q, float2(halfWidth * 0.6, height + 0.02 * style.x));
        float mast = style.y > 0.65 ? box(q, float2(0.0009, height + 0.05)) : 1.0;
        float3 wall = lerp(hex(0x8a3c9c), hex(0x120c30), sqrt(near)) * (q.x < -0.55 * halfWidth ? 1.22 : 1.0);
        wall = lerp(wall, hex(0xf0609a), lerp(0.75, 0.16, near) * glow(q.y, 0.11));

        float2 pitch = float2(lot / 8.0, lerp(0.008, 0.014, near)), grid = q / pitch;
        float3 room = random(floor(grid) + float2(31.0 * index, 50.0 * seed));
        float busy = 0.15 + 0.4 * style.z + 0.3 * (random(floor(grid.y), index).x - 0.5);
        float pane = inside(box((frac(grid) - 0.5) * pitch, pitch * float2(chance.z > 0.7 ? 0.55 : 0.28, 0.25)));
        float3 lamp = style.x > 0.68 ? hex(0x8ae8ff) : lerp(hex(0xffb04a), hex(0xfff0b8), room.y);
        float lit = room.x < busy ? (0.55 + 0.45 * room.z) * lerp(0.4, 1.0, near) : 0.05;
        wall = lerp(wall, lamp, lit * pane * inside(walls + 0.005));
        colour = lerp(colour, wall, inside(min(walls, min(roof, mast))));
    }

    void addTower(inout float3 colour, float2 p)
    {
        float2 q = p - float2(0.96, QUAY);
        float shaft = stroke(q, 0.0, float2(0, 0.46), 0.019, 0.006);
        float mast = stroke(q, float2(0, 0.46), float2(0, 0.63), 0.004, 0.0008);
        float deck = min(oval(q - float2(0, 0.45), float2(0.043, 0.021)),
            oval(q - float2(0, 0.505), float2(0.014, 0.01)));
        colour = shine(colour, hex(0x40d0ff) * 0.5 * glow(deck, 0.018));
        colour = lerp(colour, hex(0x241452), inside(min(weld(shaft, deck, 0.015), mast)));
        float lights = min(max(deck, abs(q.y - 0.452) - 0.0035), max(abs(q.x) - 0.0012, q.y - 0.41));
        colour = lerp(colour, hex(0x9af0ff), inside(lights));
        colour = shine(colour, hex(0xff5060) * 6.0 * glow(distance(q, float2(0, 0.63)), 0.003));
    }

    float3 town(float2 p)
    {
        float3 colour = sky(p);
        for (float row = 0.0; row < 4.0; row++)
        {
            if (row == 2.0)
                addTower(colour, p);
            addRow(colour, p, row / 3.0, row + 1.0);
        }
        colour = lerp(colour, hex(0x0c0824), inside(p.y - QUAY - 0.01));
        float2 lamp = float2((frac(p.x * 30.0) - 0.5) / 30.0, p.y - QUAY - 0.014);
        return shine(colour, hex(0xffc070) * 4.0 * glow(length(lamp), 0.0024));
    }

    float3 paint(float2 p)
    {
        if (p.y >= QUAY)
            return town(p);
        // Water smears each light into a streak.
        float3 sum = 0.0;
        for (float i = 0.0; i < 8.0; i++)
        {
            float2 q = reflection(p, QUAY, 0.11);
            sum += town(float2(q.x, QUAY + (q.y - QUAY) * (1.45 + 0.035 * i)));
        }
        return lerp(sum / 8.0 * hex(0xd0c4e8), hex(0x140e44), 0.1 + 2.0 * (QUAY - p.y));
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
