// Black, red, yellow and white, from the first column to the last.
Shader "Pictures/Lava Ramp"
{
    CGINCLUDE
    #include "Paint.cginc"

    // How much of the way from a to b, as a straight line.
    float between(float u, float a, float b)
    {
        return saturate((u - a) / (b - a));
    }

    float3 paint(float2 p)
    {
        float u = floor(p.x / PIXEL) / (_ScreenParams.x - 1.0);
        float3 colour = lerp(hex(0x080406), hex(0x3c0806), between(u, 0.0, 0.15));
        colour = lerp(colour, hex(0xbe1905), between(u, 0.15, 0.35));
        colour = lerp(colour, hex(0xfa6e0a), between(u, 0.35, 0.55));
        colour = lerp(colour, hex(0xffdc3c), between(u, 0.55, 0.8));
        return lerp(colour, hex(0xfffff0), between(u, 0.8, 1.0));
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
