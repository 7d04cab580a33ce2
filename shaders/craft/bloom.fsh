// One step of bloom: a box blur of four filtered samples, and with BRIGHT only the light above the threshold.
uniform sampler2D source;
uniform vec4 settings; // the samples' distance from the centre in texels, a gain, the threshold, and its knee

in vec2 vTexCoord;
out vec4 result;

vec3 take(vec2 offset) {
    vec3 color = texture(source, vTexCoord + offset).rgb;
#ifdef BRIGHT
    float brightness = max(color.r, max(color.g, color.b));
    float soft = clamp(brightness - settings.z + settings.w, 0.0, 2.0 * settings.w);
    color *= max(soft * soft / (4.0 * settings.w + 1e-5), brightness - settings.z) / max(brightness, 1e-5);
#endif
    return color;
}

void main() {
    vec2 reach = settings.x / vec2(textureSize(source, 0));
    vec3 sum = take(reach) + take(-reach) + take(vec2(reach.x, -reach.y)) + take(vec2(-reach.x, reach.y));
    result = vec4(sum * 0.25 * settings.y, 0.0);
}
