// What the scene gives every shader.

float4 _Time;
float4 _SinTime;
float4 _CosTime;
float4 unity_DeltaTime;

float3 _WorldSpaceCameraPos;
float4 _ScreenParams;
float4 _ProjectionParams;
float4 _ZBufferParams;
float4 unity_OrthoParams;
float4 unity_WorldTransformParams;

float4x4 unity_ObjectToWorld;
float4x4 unity_WorldToObject;
float4x4 unity_CameraProjection;
float4x4 unity_CameraInvProjection;
float4x4 unity_WorldToCamera;
float4x4 unity_CameraToWorld;
float4x4 UNITY_MATRIX_V;
float4x4 UNITY_MATRIX_I_V;
float4x4 UNITY_MATRIX_P;
float4x4 UNITY_MATRIX_VP;
float4x4 UNITY_MATRIX_MV;
float4x4 UNITY_MATRIX_T_MV;
float4x4 UNITY_MATRIX_IT_MV;
float4x4 UNITY_MATRIX_MVP;

#define UNITY_MATRIX_M unity_ObjectToWorld
#define unity_MatrixV UNITY_MATRIX_V
#define unity_MatrixInvV UNITY_MATRIX_I_V
#define unity_MatrixVP UNITY_MATRIX_VP
#define UNITY_MATRIX_TEXTURE0 float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
#define UNITY_MATRIX_TEXTURE1 UNITY_MATRIX_TEXTURE0
#define _Object2World unity_ObjectToWorld
#define _World2Object unity_WorldToObject

// The direction to the one light, with w = 0 because it is directional.
float4 _WorldSpaceLightPos0;
float4 UNITY_LIGHTMODEL_AMBIENT;
float4 unity_AmbientSky;
float4 unity_AmbientEquator;
float4 unity_AmbientGround;

// The scene has no point lights and no fog, so these are zero.
float4 unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0, unity_4LightAtten0;
float4 unity_LightColor[8];
float4 unity_FogColor, unity_FogParams;

samplerCUBE unity_SpecCube0;
float4 unity_SpecCube0_HDR;

// The point's own w is ignored.
float4 UnityObjectToClipPos(float3 position)
{
    return mul(UNITY_MATRIX_MVP, float4(position, 1));
}
