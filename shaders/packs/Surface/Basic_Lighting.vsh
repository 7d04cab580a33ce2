// Lights each vertex by its normal, from one distant light.
uniform mat4 modelViewProjection;
uniform vec3 light;    // toward the light, in the mesh's coordinates; from above and in front if it is not set
uniform float ambient; // 0 to 1: the brightness of the far side

attribute vec4 position;
attribute vec4 color;
attribute vec3 normal;
attribute vec2 texCoord;

varying lowp vec4 vColor;
varying highp vec2 vTexCoord;

void main() {
    vec3 toLight = normalize(light == vec3(0.0) ? vec3(0.3, 0.8, 0.5) : light);
    float facing = normal == vec3(0.0) ? 1.0 : max(dot(normalize(normal), toLight), 0.0);
    vColor = vec4(color.rgb * mix(facing, 1.0, ambient), color.a);
    vTexCoord = texCoord;
    gl_Position = modelViewProjection * position;
}
