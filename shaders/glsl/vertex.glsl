// Comes before the source of a program's vertex shader.

#ifdef rtE_PROBE
uniform vec4 rtE_view; // scales (xy) and moves (zw) the view, so that a few of its pixels fill the probe
flat out uvec2 rtE_triangleAndInstance;
out vec2 rtE_weights;

// A stencil lays one triangle flat by its corners' weights: those at its lower left (xy), and how far it reaches (z).
// w is one more than the instance, or 0 for any other probe.
uniform vec4 rtE_stencil;
out vec4 rtE_drawnPosition;
#endif

void rtE_main() {
    rtE_run();
#ifdef rtE_PROBE
    rtE_drawnPosition = gl_Position;
    gl_Position.xy = gl_Position.xy * rtE_view.xy + rtE_view.zw * gl_Position.w;
    rtE_triangleAndInstance = uvec2(gl_VertexID / 3, gl_InstanceID);
    rtE_weights = vec2(gl_VertexID % 3 == 1, gl_VertexID % 3 == 2);
    if (rtE_stencil.w > 0.0) {
        vec2 laid = 2.0 * (rtE_weights - rtE_stencil.xy) / rtE_stencil.z - 1.0;
        gl_Position = vec4(gl_InstanceID + 1 == int(rtE_stencil.w) ? laid : vec2(2.0), 0.0, 1.0);
    }
#endif
}
