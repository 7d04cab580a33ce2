// One instance for each shot: a quad round its position, which needs no vertex buffer.
uniform mat4 modelViewProjection;
uniform vec4 axes[2]; // from the middle of a quad to its right edge and its top, in clip space

in vec3 place;

out vec2 vTexCoord;

void main() {
    // Bit n of each number is that coordinate of vertex n.
    vTexCoord = vec2(ivec2(22, 52) >> gl_VertexID & 1);
    vec2 corner = 2.0 * vTexCoord - 1.0;
    gl_Position = modelViewProjection * vec4(place, 1.0) + corner.x * axes[0] + corner.y * axes[1];
}
