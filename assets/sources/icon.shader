// An open book under a shaded ball, smooth on one side and in pixels on the other.
Shader "Pictures/Icon"
{
    Properties
    {
        [Toggle] _Outline ("Draw the outline, for the alpha channel", Float) = 0
    }

    CGINCLUDE
    #include "Paint.cginc"

    float _Outline;

    static const float2 CENTRE = float2(0.5, 0.6);
    static const float RADIUS = 0.25;

    float3 ball(float2 p)
    {
        float2 q = (p - CENTRE) / RADIUS;
        float3 normal = normalize(float3(q, sqrt(saturate(1.0 - dot(q, q)))));
        float light = dot(normal, normalize(float3(-0.5, 0.6, 0.62)));
        return shine(gradient(0.42 + 0.58 * light, 0x6a2490, 0xe02a70, 0xff7a30, 0xffd860),
            1.6 * pow(saturate(light), 30.0));
    }

    float3 paint(float2 p)
    {
        if (_Outline > 0.5)
            return inside(box(p - 0.5, 0.27) - 0.2);
        float3 colour = lerp(hex(0x141633), hex(0x2c2f6c), p.y);

        float fromSpine = abs(p.x - 0.5), sag = 0.06 * glow(fromSpine, 0.09);
        float pages = box(float2(fromSpine - 0.182, p.y + sag - 0.25), float2(0.155, 0.03)) - 0.018;
        colour = lerp(colour, p.x < 0.5 ? hex(0xfff8ec) : hex(0xd4d8f4), inside(pages));

        const float cell = RADIUS / 4.0;
        float2 snapped = CENTRE + (floor((p - CENTRE) / cell) + 0.5) * cell;
        float2 q = p.x < 0.5 ? p : snapped;
        float edge = distance(q, CENTRE) - RADIUS;
        return lerp(colour, ball(q), p.x < 0.5 ? inside(edge) : step(edge, 0.0));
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
