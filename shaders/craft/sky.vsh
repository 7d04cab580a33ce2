// A triangle that covers the view, on the far plane.
uniform mat4 toDirection; // from a point of the target, -1 to 1 each way

in vec3 position;
out vec3 vDirection;

void main() {
    vDirection = (toDirection * vec4(position.xy, 1.0, 0.0)).xyz;
    gl_Position = vec4(position.xy, -1.0, 1.0);
}
