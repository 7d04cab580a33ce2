// Comes before the source of a program's fragment shader.

vec4 rtE_fragData[1];
vec4 rtE_lastFragData[1];

vec4 rtE_rgba(float red) { return vec4(red, 0.0, 0.0, 1.0); }
vec4 rtE_rgba(vec2 color) { return vec4(color, 0.0, 1.0); }
vec4 rtE_rgba(vec3 color) { return vec4(color, 1.0); }
vec4 rtE_rgba(vec4 color) { return color; }

#if defined(rtE_PROBE)
uniform vec2 rtE_origin; // where the probe lies in the target, in pixels
uniform vec2 rtE_stencilTarget; // for a stencil, the size of the target that was drawn on; otherwise 0
uniform float rtE_leastAlpha;
flat in uvec2 rtE_triangleAndInstance;
in vec2 rtE_weights;
in vec4 rtE_drawnPosition;
layout(location = 0) out uvec4 rtE_place;   // as the bits of floats: the depth, 1 / w, and two weights
layout(location = 1) out uvec4 rtE_numbers; // 1, the triangle, and the instance
#elif defined(rtE_FETCH)
inout vec4 rtE_output;
#else
out vec4 rtE_output;
#endif

// A macro, so that the source's globals can be set from it before main() runs.
#ifdef rtE_PROBE
vec4 rtE_drawnFragCoord() {
    vec3 inWindow = (0.5 * rtE_drawnPosition.xyz / rtE_drawnPosition.w + 0.5) * vec3(rtE_stencilTarget, 1.0);
    return rtE_stencilTarget.x > 0.0 ? vec4(inWindow, 1.0 / rtE_drawnPosition.w) : gl_FragCoord + vec4(rtE_origin, 0.0, 0.0);
}
#define rtE_fragCoord rtE_drawnFragCoord()
#else
#define rtE_fragCoord gl_FragCoord
#endif

#ifdef rtE_COPY
uniform sampler2D rtE_targetCopy;
#endif

void rtE_main() {
    rtE_fragData[0] = vec4(0.0);
#if defined(rtE_FETCH)
    rtE_lastFragData[0] = rtE_output;
#elif defined(rtE_COPY)
    rtE_lastFragData[0] = texelFetch(rtE_targetCopy, ivec2(gl_FragCoord.xy), 0);
#else
    rtE_lastFragData[0] = vec4(0.0, 0.0, 0.0, 1.0);
#endif

    rtE_run();

#ifdef rtE_PROBE
    if (max(rtE_fragData[0].a, 0.0) < rtE_leastAlpha) {
        discard;
    }
    rtE_place = floatBitsToUint(vec4(gl_FragCoord.zw, rtE_weights));
    rtE_numbers = uvec4(1, rtE_triangleAndInstance, 0);
#else
    rtE_output = rtE_fragData[0];
#endif
}
