// Quads of the canvas. FEATURES says which kinds the batch holds; see src/gfx/canvas/quad.h.

uniform float shrink; // undoes the widening of the viewport

layout(location = 0) in vec4 position;
layout(location = 1) in vec2 coordinates;
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 outlineColor;
layout(location = 4) in float outlineWidth;
layout(location = 5) in uvec2 softnessAndFeatures;

#if HAS(BOX | DISC)
// Scale and bias that turn the depth inside a box into 0 at `start` and 1 at `start + width`.
vec2 ramp(float start, float width) {
    return vec2(1.0, -start) / width;
}

// How many times larger, squared, an ellipse is than the part of it that has not begun to fade.
vec2 fadeRatio(vec2 radius, float softness) {
    vec2 solid = mix(vec2(1e-3), abs(radius - softness) / radius, greaterThan(radius, vec2(0.5 * softness)));
    return 1.0 / max(solid * solid, 1e-6);
}

void describeShape(int features) {
    const vec2 everywhere = vec2(0.0, 1.0);
    float softness = float(softnessAndFeatures.x) / SOFTNESS_STEPS;
    bool outlined = (features & OUTLINE) != 0;
    vec2 radius = abs(coordinates);
    vec4 inside;
    if (IS(features, DISC)) {
        vec2 inner = radius - outlineWidth;
        vCoordinates = sign(coordinates);
        vShape = vec4(fadeRatio(radius, softness), 0.0, 0.0);
        inside = outlined ? vec4(radius * radius / (inner * inner), fadeRatio(inner, softness)) : vec4(0.0);
    } else {
        vec2 filled = softness > 0.0 ? ramp(outlineWidth - 1.0, 1.0) : ramp(outlineWidth - 1e-3, 1e-4);
        vShape = vec4(radius, softness > 0.0 ? ramp(0.0, softness) : everywhere);
        inside = vec4(outlined ? filled : everywhere, 0.0, 0.0);
    }
#if HAS(OUTLINE)
    vInside = inside;
    vOutlineColor = outlineColor;
#endif
}
#endif

void main() {
    gl_Position = vec4(position.xy * shrink, position.zw);
    vColor = color;
    vCoordinates = coordinates;
    vFeatures = float(softnessAndFeatures.y) + 0.5;
#if HAS(MULTISAMPLED)
    vCorner = vec2((gl_VertexID + 1) & 2, gl_VertexID & 2) - 1.0;
    vCentroid = coordinates;
#endif
#if HAS(BOX | DISC)
    describeShape(int(softnessAndFeatures.y));
#endif
}
