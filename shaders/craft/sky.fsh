uniform vec4 colors[3]; // overhead, at the horizon and below
uniform samplerCube environmentMap;

in vec3 vDirection;
out vec4 result;

void main() {
#ifdef ENVIRONMENT_MAP
    result = vec4(texture(environmentMap, vDirection).rgb, 1.0);
#else
    float height = normalize(vDirection).y;
    float away = 1.0 - abs(height);
    away *= away;
    float near = away * away;
    near *= near;
    vec4 color = height > 0.0 ? mix(colors[0], colors[1], away) : mix(colors[2], colors[1], near * near);
    result = vec4(color.rgb, 1.0);
#endif
}
