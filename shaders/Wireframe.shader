// Draws the edges of triangles. The compiler swaps this vertex stage for the student's own, and
// passes on the same three numbers: 1 at one corner of the triangle and 0 at the other two.
Shader "Shadebook/Wireframe"
{
    SubShader
    {
        Pass
        {
            Blend SrcAlpha OneMinusSrcAlpha

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag

            float4 vert(float4 vertex : POSITION, inout float3 corner : TEXCOORD0) : SV_POSITION
            {
                return vertex;
            }

            float4 frag(float3 corner : TEXCOORD0) : SV_Target
            {
                // Each number is 0 along one edge. Over its slope, it is the distance in pixels.
                float3 dx = ddx(corner), dy = ddy(corner);
                float3 pixels = corner * rsqrt(dx * dx + dy * dy + 1e-12);
                float nearest = min(pixels.x, min(pixels.y, pixels.z));
                // A middle blue shows on white and on black alike.
                return float4(0.16, 0.52, 0.86, saturate(1 - nearest));
            }
            ENDCG
        }
    }
}
