uniform vec4 colors[3]; // overhead, at the horizon and below
uniform samplerCube environmentMap;

in vec3 vDirection;
out vec4 result;

void main() {
#ifdef ENVIRONMENT_MAP
    result = vec4(texture(environmentMap, vDirection).rgb, 1.0);
#else
    float height = normalize(vDirection).y;
    result = vec4(mix(colors[1], height > 0.0 ? colors[0] : colors[2], abs(height)).rgb, 1.0);
#endif
}
