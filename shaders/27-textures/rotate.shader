// Turns a picture about its centre without bending it.
// Each of the five stages has a switch, to show what it is for.
Shader "Shadebook/Rotate"
{
    Properties
    {
        _MainTex("Picture", 2D) = "white" {}
        _Theta("Theta", Float) = 0
        _Spin("Spin", Float) = 1
        _Aspect("Aspect", Float) = 1.3333333
        [Toggle] _Stretch("1 Stretch", Float) = 1
        [Toggle] _Turn("2 Turn", Float) = 1
        [Toggle] _Squash("3 Squash", Float) = 1
        [Toggle] _Return("4 Return", Float) = 1
        [Toggle] _Trim("5 Trim", Float) = 1
    }
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float _Theta;
            float _Spin;
            float _Aspect;
            float _Stretch, _Turn, _Squash, _Return, _Trim;

            struct v2f
            {
                float4 vertex : SV_POSITION;
                float2 uv : TEXCOORD0;
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.vertex = UnityObjectToClipPos(v.vertex);
                o.uv = v.texcoord.xy;
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                float theta = _Theta + _Spin * _Time.y;
                float c = cos(theta);
                float s = sin(theta);
                float2x2 rotation = float2x2(c, -s, s, c);

                float2 uv = i.uv;
                float2 centre = 0.5;
                if (_Stretch) uv.y /= _Aspect;
                if (_Stretch) centre.y /= _Aspect;
                if (_Turn) uv = mul(rotation, uv - centre);
                if (_Squash) uv.y *= _Aspect;
                if (_Return) uv += 0.5;

                fixed3 color = tex2D(_MainTex, uv).rgb;
                bool outside = any(uv < 0) || any(uv > 1);
                if (_Trim && outside) color = 0;
                return fixed4(color, 1);
            }
            ENDCG
        }
    }
}
