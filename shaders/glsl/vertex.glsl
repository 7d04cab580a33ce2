// Comes before the source of a program's vertex shader.

#ifdef rtE_PROBE
uniform vec4 rtE_view; // scales (xy) and moves (zw) the view, so that a few of its pixels fill the probe
flat out uvec2 rtE_triangleAndInstance;
out vec2 rtE_weights;
#endif

void rtE_main() {
    rtE_run();
#ifdef rtE_PROBE
    gl_Position.xy = gl_Position.xy * rtE_view.xy + rtE_view.zw * gl_Position.w;
    rtE_triangleAndInstance = uvec2(gl_VertexID / 3, gl_InstanceID);
    rtE_weights = vec2(gl_VertexID % 3 == 1, gl_VertexID % 3 == 2);
#endif
}
