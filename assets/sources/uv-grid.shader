// Labelled squares that no flip or turn leaves alike. Red grows with u and green with v.
Shader "Pictures/UV Grid"
{
    CGINCLUDE
    #include "Paint.cginc"

    // A glyph is one pen stroke of up to twelve points. Each byte is x from 0 to 6, then y from 0 to 9.
    static const uint3 GLYPHS[17] = {
        uint3(0x00396053, 0x13131313, 0x13131313), // A
        uint3(0x05455658, 0x49090050, 0x61645545), // B
        uint3(0x68592907, 0x02205061, 0x61616161), // C
        uint3(0x00094967, 0x62400000, 0x00000000), // D
        uint3(0x69090555, 0x05006060, 0x60606060), // E
        uint3(0x69090555, 0x05000000, 0x00000000), // F
        uint3(0x68592907, 0x02205061, 0x64343434), // G
        uint3(0x09000565, 0x69606060, 0x60606060), // H
        uint3(0x29496762, 0x40200207, 0x29292929), // 0
        uint3(0x17393010, 0x50505050, 0x50505050), // 1
        uint3(0x07294967, 0x66010060, 0x60606060), // 2
        uint3(0x09692545, 0x63624010, 0x01010101), // 3
        uint3(0x40490363, 0x63636363, 0x63636363), // 4
        uint3(0x69190545, 0x63624010, 0x01010101), // 5
        uint3(0x59390602, 0x20406264, 0x46260404), // 6
        uint3(0x06011040, 0x62666060, 0x60606060), // u
        uint3(0x06306666, 0x66666666, 0x66666666), // v
    };
    static const int ZERO = 8, U = 15, V = 16;

    float2 penPoint(uint3 glyph, uint index)
    {
        uint word = index < 4 ? glyph.x : index < 8 ? glyph.y : glyph.z;
        uint pair = word >> (24 - 8 * (index & 3));
        return float2((pair >> 4) & 15, pair & 15) - float2(3.0, 4.5);
    }

    float letter(float2 p, int which, float height)
    {
        float unit = height / 9.0, nearest = 1e3;
        uint3 glyph = GLYPHS[which];
        for (uint i = 0; i < 11; i++)
            nearest = min(nearest, stroke(p / unit, penPoint(glyph, i), penPoint(glyph, i + 1), 0.8, 0.8));
        return nearest * unit;
    }

    // Along +x from the origin.
    float arrow(float2 p, float len)
    {
        p.y = abs(p.y);
        float head = stroke(p, float2(len, 0), float2(len - 0.018, 0.014), 0.004, 0.004);
        return min(head, stroke(p, 0.0, float2(len, 0), 0.004, 0.004));
    }

    float lines(float2 p, float spacing, float pixels)
    {
        float2 reach = abs(frac(p / spacing + 0.5) - 0.5) * spacing;
        return inside(min(reach.x, reach.y) - 0.5 * pixels * PIXEL);
    }

    float3 paint(float2 p)
    {
        const float side = 1.0 / 6.0;
        float2 cell = floor(p / side), local = p - (cell + 0.5) * side, uv = cell / float2(7, 5);
        float3 colour = lerp(lerp(hex(0x2f4fc4), hex(0xe8435a), uv.x), lerp(hex(0x12b886), hex(0xf5b921), uv.x), uv.y);
        // Opposite corners mix to a dull grey, which is lifted.
        colour *= 0.92 / max(colour.r, max(colour.g, colour.b));
        colour *= fmod(cell.x + cell.y, 2.0) < 0.5 ? 0.7 : 0.92;

        float3 ink = hex(0x141a2e);
        colour = lerp(colour, 1.0, 0.13 * lines(p, side / 4.0, 2.0));
        colour = lerp(colour, ink, 0.75 * lines(p, side, 2.0));

        // The circle shows at once when a turn is not rigid.
        float2 fromCentre = p - float2(4.0 * side, 0.5);
        float cross = min(box(fromCentre, float2(0.026, 0.0026)), box(fromCentre, float2(0.0026, 0.026)));
        colour = lerp(colour, 1.0, 0.9 * inside(min(abs(length(fromCentre) - 2.0 * side) - 0.0026, cross)));

        float2 kerning = float2(0.022, 0);
        float label = min(letter(local + kerning, cell.x, 0.045), letter(local - kerning, ZERO + 1 + cell.y, 0.045));
        float2 axes = p - 0.022;
        label = min(label, min(arrow(axes, 0.105), arrow(axes.yx, 0.105)));
        label = min(label, length(axes) - 0.011);
        label = min(label, letter(axes - float2(0.142, 0.01), U, 0.04));
        label = min(label, letter(axes - float2(0.002, 0.149), V, 0.04));
        colour = lerp(colour, ink, 0.45 * smoothstep(0.007, 0.0, label));
        return lerp(colour, 1.0, inside(label));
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
