// Cg's intrinsics, defined once for both renderers.
//
// A function without a body is a primitive. A function of scalars applies to each component of a
// vector or matrix, and floatN is whichever vector the arguments are.

float abs(float x);
float min(float a, float b);
float max(float a, float b);
float saturate(float x);
float floor(float x);
float ceil(float x);
float trunc(float x);
float round(float x);
float frac(float x);
float sqrt(float x);
float sin(float x);
float cos(float x);
float exp2(float x);
float log2(float x);
float asfloat(float x);
float asfloat(uint x);
int asint(float x);
int asint(uint x);
uint asuint(float x);
uint asuint(uint x);

float __across(float x);
float __down(float x);
bool __is_constant(float x);
// Width, height, last mip level, and whether levels are blended.
float4 __mips(sampler2D s);
float4 __sample(sampler2D s, float2 uv, float level);

// ---- Ranges and blends

int abs(int x) { return x < 0 ? -x : x; }
uint abs(uint x) { return x; }
int min(int a, int b) { return a < b ? a : b; }
int max(int a, int b) { return a < b ? b : a; }
uint min(uint a, uint b) { return a < b ? a : b; }
uint max(uint a, uint b) { return a < b ? b : a; }
int clamp(int x, int low, int high) { return min(max(x, low), high); }
uint clamp(uint x, uint low, uint high) { return min(max(x, low), high); }
float clamp(float x, float low, float high) { return min(max(x, low), high); }
int sign(float x) { return x > 0 ? 1 : x < 0 ? -1 : 0; }
int mad(int a, int b, int c) { return a * b + c; }
uint mad(uint a, uint b, uint c) { return a * b + c; }
float mad(float a, float b, float c) { return a * b + c; }
float lerp(float a, float b, float t) { return a + t * (b - a); }
float step(float edge, float x) { return x >= edge ? 1.0 : 0.0; }

// Equal edges would divide by zero, and drivers disagree on what follows.
float smoothstep(float from, float to, float x)
{
    float t = from == to ? (x > from ? 1.0 : 0.0) : saturate((x - from) / (to - from));
    return t * t * (3 - 2 * t);
}

// ---- Parts of numbers

float fmod(float x, float divisor) { return x % divisor; }
float rcp(float x) { return 1 / x; }
float rsqrt(float x) { return 1 / sqrt(x); }
float modf(float x, out float whole) { whole = trunc(x); return x - whole; }
float ldexp(float x, float exponent) { return x * exp2(exponent); }

float frexp(float x, out float exponent)
{
    uint bits = asuint(x);
    exponent = x == 0 ? 0 : int(bits >> 23 & 0xff) - 126;
    return x == 0 ? 0 : asfloat(bits & 0x807fffff | 0x3f000000);
}

// These look at the bits, since a driver may assume that no float is NaN.
bool isnan(float x) { return (asuint(x) & 0x7fffffff) > 0x7f800000; }
bool isinf(float x) { return (asuint(x) & 0x7fffffff) == 0x7f800000; }
bool isfinite(float x) { return (asuint(x) & 0x7fffffff) < 0x7f800000; }

// ---- Powers

float exp(float x) { return exp2(x * 1.44269504); }
float log(float x) { return log2(x) * 0.693147181; }
float log10(float x) { return log2(x) * 0.301029996; }

// A small whole exponent that is written as a constant multiplies out, and so takes a negative base.
float pow(float x, float y)
{
    if (__is_constant(y) && y == floor(y) && abs(y) <= 16)
    {
        float product = 1;
        for (int bit = 1; bit <= 16; bit *= 2)
        {
            product = int(abs(y)) & bit ? product * x : product;
            x *= x;
        }
        return y < 0 ? 1 / product : product;
    }
    return exp2(y * log2(x));
}

// ---- Angles

float radians(float degrees) { return degrees * 0.0174532925; }
float degrees(float radians) { return radians * 57.2957795; }
float tan(float x) { return sin(x) / cos(x); }
void sincos(float x, out float sine, out float cosine) { sine = sin(x); cosine = cos(x); }
float sinh(float x) { return (exp(x) - exp(-x)) / 2; }
float cosh(float x) { return (exp(x) + exp(-x)) / 2; }
float tanh(float x) { float e = exp(2 * clamp(x, -20, 20)); return (e - 1) / (e + 1); }

// A minimax polynomial on the first eighth of the circle, mirrored to the rest.
float atan2(float y, float x)
{
    float t = min(abs(x), abs(y)) / max(abs(x), abs(y));
    float z = t * t;
    float high = ((0.0029745856 * z - 0.016581167) * z + 0.043553513) * z - 0.07580576;
    float angle = t + t * z * ((((high * z + 0.106789395) * z - 0.14214209) * z + 0.19994137) * z - 0.33333167);
    angle = abs(y) > abs(x) ? 1.57079633 - angle : angle;
    angle = x < 0 ? 3.14159265 - angle : angle;
    return y < 0 ? -angle : angle;
}

float atan(float x) { return atan2(x, 1); }
// Outside -1 to 1 the root is NaN, which the min and max in atan2 would drop.
float asin(float x) { float root = sqrt((1 - x) * (1 + x)); return abs(x) <= 1 ? atan2(x, root) : root; }
float acos(float x) { float root = sqrt((1 - x) * (1 + x)); return abs(x) <= 1 ? atan2(root, x) : root; }

// ---- Vectors and matrices

int dot(intN a, intN b) { return mul(a, b); }
uint dot(uintN a, uintN b) { return mul(a, b); }
float dot(floatN a, floatN b) { return mul(a, b); }
float length(floatN v) { return sqrt(dot(v, v)); }
float distance(floatN a, floatN b) { return length(a - b); }
floatN normalize(floatN v) { return v * rsqrt(dot(v, v)); }
float3 cross(float3 a, float3 b) { return a.yzx * b.zxy - a.zxy * b.yzx; }
floatN reflect(floatN incident, floatN normal) { return incident - 2 * dot(incident, normal) * normal; }
floatN faceforward(floatN normal, floatN incident, floatN facing) { return dot(incident, facing) < 0 ? normal : -normal; }

floatN refract(floatN incident, floatN normal, float ratio)
{
    float cosine = dot(incident, normal);
    float k = 1 - ratio * ratio * (1 - cosine * cosine);
    return k < 0 ? 0 : ratio * incident - (ratio * cosine + sqrt(max(k, 0))) * normal;
}

float determinant(float2x2 m) { return m._11 * m._22 - m._12 * m._21; }
float determinant(float3x3 m) { return dot(m[0], cross(m[1], m[2])); }

float determinant(float4x4 m)
{
    return m._11 * determinant(float3x3(m[1].yzw, m[2].yzw, m[3].yzw))
         - m._12 * determinant(float3x3(m[1].xzw, m[2].xzw, m[3].xzw))
         + m._13 * determinant(float3x3(m[1].xyw, m[2].xyw, m[3].xyw))
         - m._14 * determinant(float3x3(m[1].xyz, m[2].xyz, m[3].xyz));
}

float4 lit(float n_dot_l, float n_dot_h, float shininess)
{
    return float4(1, max(n_dot_l, 0), n_dot_l < 0 || n_dot_h < 0 ? 0 : pow(n_dot_h, shininess), 1);
}

float4 dst(float4 a, float4 b) { return float4(1, a.y * b.y, a.z, b.w); }
int4 D3DCOLORtoUBYTE4(float4 color) { return color.zyxw * 255.001953; }

// ---- Bits

uint countbits(uint x)
{
    x -= x >> 1 & 0x55555555;
    x = (x & 0x33333333) + (x >> 2 & 0x33333333);
    return (x + (x >> 4) & 0x0f0f0f0f) * 0x01010101 >> 24;
}

uint reversebits(uint x)
{
    x = x >> 1 & 0x55555555 | (x & 0x55555555) << 1;
    x = x >> 2 & 0x33333333 | (x & 0x33333333) << 2;
    x = x >> 4 & 0x0f0f0f0f | (x & 0x0f0f0f0f) << 4;
    x = x >> 8 & 0x00ff00ff | (x & 0x00ff00ff) << 8;
    return x >> 16 | x << 16;
}

uint firstbitlow(uint x) { return x == 0 ? 0xffffffff : countbits(~x & x - 1); }
uint firstbithigh(uint x) { return x == 0 ? 0xffffffff : 31 - firstbitlow(reversebits(x)); }
int firstbithigh(int x) { return firstbithigh(uint(x < 0 ? ~x : x)); }

float f16tof32(uint x)
{
    uint size = x & 0x7fff;
    float magnitude = size < 0x400 ? size * 5.9604645e-8 : asfloat((size << 13) + (size < 0x7c00 ? 0x38000000 : 0x70000000));
    return x & 0x8000 ? -magnitude : magnitude;
}

// Rounds towards zero, as Direct3D does.
uint f32tof16(float x)
{
    uint size = asuint(x) & 0x7fffffff;
    uint finite = size < 0x38800000 ? uint(abs(x) * 16777216.0) : min(size - 0x38000000 >> 13, 0x7bff);
    return asuint(x) >> 16 & 0x8000 | (isnan(x) ? 0x7e00 : isinf(x) ? 0x7c00 : finite);
}

// ---- Pixels

void clip(float x) { if (x < 0) discard; }

// The frame's rows run down, but y runs up.
float ddx(float x) { return __across(x); }
float ddy(float x) { return -__down(x); }
float ddx_fine(float x) { return ddx(x); }
float ddy_fine(float x) { return ddy(x); }
float ddx_coarse(float x) { return ddx(x); }
float ddy_coarse(float x) { return ddy(x); }
float fwidth(float x) { return abs(__across(x)) + abs(__down(x)); }

// ---- Textures
//
// Drivers may each approximate the mip level their own way, so it is worked out here: the level at
// which a step of one pixel is a step of one texel.

float __level(float2 dx, float2 dy) { return 0.5 * log2(max(dot(dx, dx), dot(dy, dy))); }
float __level(float2 texel) { return __level(__across(texel), __down(texel)); }

float4 __read(sampler2D s, float2 uv, float level)
{
    float4 mips = __mips(s);
    level = clamp(level, 0, mips.z);
    return __sample(s, uv, mips.w > 0 ? level : floor(level + 0.5));
}

float4 tex2Dlod(sampler2D s, float4 at) { return __read(s, at.xy, at.w); }
float4 tex2Dgrad(sampler2D s, float2 uv, float2 dx, float2 dy) { return __read(s, uv, __level(dx * __mips(s).xy, dy * __mips(s).xy)); }
float4 tex2Dbias(sampler2D s, float4 at) { return __read(s, at.xy, __level(at.xy * __mips(s).xy) + at.w); }
float4 tex2D(sampler2D s, float2 uv, float2 dx, float2 dy) { return tex2Dgrad(s, uv, dx, dy); }
float4 tex2D(sampler2D s, float2 uv) { return tex2Dbias(s, float4(uv, 0, 0)); }
float4 tex2Dproj(sampler2D s, float4 at) { return tex2D(s, at.xy / at.w); }
float4 tex1D(sampler2D s, float u) { return tex2D(s, float2(u, 0.5)); }

// A cube map is a panorama: longitude across, latitude up.
float4 texCUBElod(samplerCUBE s, float4 at)
{
    float3 d = normalize(at.xyz);
    float2 uv = float2(0.5 - atan2(d.z, d.x + 1e-20) * 0.159154943, 0.5 + asin(clamp(d.y, -1, 1)) * 0.318309886);
    // Staying half a texel from each pole keeps the other pole out of the filter.
    float edge = 0.5 * exp2(ceil(max(at.w, 0))) / __mips((sampler2D)s).y;
    return __read((sampler2D)s, float2(uv.x, clamp(uv.y, min(edge, 0.5), max(1 - edge, 0.5))), at.w);
}

// The level follows the direction, not the uv, which jumps at the seam.
float4 texCUBEbias(samplerCUBE s, float4 at)
{
    float3 d = normalize(at.xyz);
    float turn = max(length(__across(d)), length(__down(d))) * 0.159154943;
    return texCUBElod(s, float4(d, log2(turn * __mips((sampler2D)s).x) + at.w));
}

float4 texCUBE(samplerCUBE s, float3 direction) { return texCUBEbias(s, float4(direction, 0)); }
