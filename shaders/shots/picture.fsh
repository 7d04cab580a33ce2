// The picture times the tint, as a sprite has it.
precision highp float;

uniform sampler2D picture;
uniform vec4 tint;

in vec2 vTexCoord;

out vec4 fragment;

void main() {
    fragment = texture(picture, vTexCoord) * tint;
}
