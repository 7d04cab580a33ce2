#extension GL_EXT_separate_shader_objects : enable
uniform mat4 modelViewMatrix, projectionMatrix;
uniform mat3 normalMatrix;
uniform vec2 slide;

layout(location = 0) attribute vec3 position;
layout(location = 1) attribute vec3 facing;
layout(location = 2) attribute vec2 uv;
layout(location = 3) attribute vec4 color;

varying vec3 vNormal, vColor;
varying vec2 vUv;

void main() {
    vNormal = normalMatrix * facing;
    vColor = color.rgb;
    vUv = uv;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position + vec3(slide, 0.0), 1.0);
}
