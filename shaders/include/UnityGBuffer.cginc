// Deferred shading, which is not here.

#ifndef UNITY_GBUFFER_INCLUDED
#define UNITY_GBUFFER_INCLUDED

#pragma lacks globals UnityStandardData
#pragma lacks functions UnityStandardDataApplyWeightToGbuffer UnityStandardDataFromGbuffer UnityStandardDataToGbuffer

#endif
