// A small painting kit for the sample pictures.
//
// A picture is a function, paint(p), of a point that runs from (0, 0) at the bottom left to a
// height of 1. Shapes are signed distances, negative inside, so every edge can be softened by
// exactly one pixel.

#include "UnityCG.cginc"

#define TAU 6.2831853
#define PIXEL (1.0 / _ScreenParams.y)

float3 hex(uint rgb)
{
    return float3(rgb >> 16, (rgb >> 8) & 255, rgb & 255) / 255.0;
}

// Four colours, evenly spaced from t = 0 to 1.
float3 gradient(float t, uint a, uint b, uint c, uint d)
{
    t = saturate(t);
    float s = 1.0 - t;
    return s * s * s * hex(a) + 3.0 * s * t * (s * hex(b) + t * hex(c)) + t * t * t * hex(d);
}

// Three numbers from 0 to 1 for each point of the whole-number lattice.
float3 random(float2 cell)
{
    uint2 q = (uint2)(floor(cell) + 32768.0);
    uint n = q.x * 0x9e3779b1u + q.y * 0x85ebca77u;
    n = (n ^ (n >> 15)) * 0x2c1b3c6du;
    n = (n ^ (n >> 13)) * 0x297a2d39u;
    return float3(n >> 22, (n >> 12) & 1023, (n >> 2) & 1023) / 1023.0;
}

float3 random(float index, float seed)
{
    return random(float2(index, seed));
}

float noise(float2 p)
{
    float2 t = smoothstep(0.0, 1.0, frac(p));
    float below = lerp(random(p).x, random(floor(p) + float2(1, 0)).x, t.x);
    float above = lerp(random(floor(p) + float2(0, 1)).x, random(floor(p) + 1.0).x, t.x);
    return lerp(below, above, t.y);
}

float noise(float x, float seed)
{
    return lerp(random(x, seed).x, random(floor(x) + 1.0, seed).x, smoothstep(0.0, 1.0, frac(x)));
}

float clouds(float2 p)
{
    float sum = 0.0;
    for (float weight = 0.5; weight > 0.02; weight *= 0.5)
    {
        sum += weight * noise(p);
        p = p * 2.03 + 17.3;
    }
    return sum;
}

// A mountainous skyline, from 0 to 1.
float crags(float x, float seed)
{
    float sum = 0.0;
    for (float weight = 0.55; weight > 0.008; weight *= 0.45)
    {
        sum += weight * lerp(random(x, seed).x, random(floor(x) + 1.0, seed).x, frac(x));
        x = x * 2.3 + 5.7;
    }
    return sum;
}

float2 turn(float2 p, float angle)
{
    return float2(cos(angle) * p.x - sin(angle) * p.y, sin(angle) * p.x + cos(angle) * p.y);
}

float box(float2 p, float2 halfSize)
{
    float2 outside = abs(p) - halfSize;
    return length(max(outside, 0.0)) + min(max(outside.x, outside.y), 0.0);
}

float oval(float2 p, float2 radii)
{
    return (length(p / radii) - 1.0) * min(radii.x, radii.y);
}

// A line from a to b, whose radius changes along the way.
float stroke(float2 p, float2 a, float2 b, float radiusA, float radiusB)
{
    float along = saturate(dot(p - a, b - a) / max(dot(b - a, b - a), 1e-12));
    return distance(p, lerp(a, b, along)) - lerp(radiusA, radiusB, along);
}

// The union of two shapes, with a fillet of radius k.
float weld(float a, float b, float k)
{
    float overlap = max(k - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap / (4.0 * k);
}

// How much of this pixel a shape covers.
float inside(float shape)
{
    return saturate(0.5 - shape / PIXEL);
}

float glow(float reach, float radius)
{
    return exp(-max(reach, 0.0) / radius);
}

// Adds light without ever passing white.
float3 shine(float3 colour, float3 light)
{
    return 1.0 - (1.0 - saturate(colour)) * exp(-light);
}

float stars(float2 p)
{
    float3 star = random(p * 60.0);
    float reach = length(frac(p * 60.0) - 0.15 - 0.7 * star.xy) / 60.0;
    return pow(star.z, 12.0) * exp(-reach * reach / 1.2e-6) * 2.5;
}

// Where to look for what still water at this level reflects.
float2 reflection(float2 p, float level, float roughness)
{
    float depth = level - p.y;
    float ripple = noise(float2(p.x * 2.5, 9.0) / (depth + 0.14) + float2(0, 260.0 * depth)) - 0.5;
    return float2(p.x, level + depth) + ripple * roughness * (0.02 + depth) * float2(1.0, 0.7);
}

#define PAINTING(paint) \
    float4 frag(v2f_img i) : SV_Target \
    { \
        return float4(paint(i.uv * float2(_ScreenParams.x / _ScreenParams.y, 1.0)), 1.0); \
    }
