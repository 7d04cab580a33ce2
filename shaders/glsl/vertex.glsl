// Comes before the source of a program's vertex shader.

#ifdef rtE_PROBE
uniform vec4 rtE_view; // scales (xy) and moves (zw) the view, so that a few of its pixels fill the probe
flat out uvec2 rtE_triangleAndInstance;
out vec2 rtE_weights;

// A stencil lays triangles flat by their corners' weights, each in a square of its own, in rows from the bottom.
uniform vec3 rtE_stencil;        // the weights at the probe's lower left, and how many squares it spans
uniform ivec3 rtE_stencilSquares; // the first triangle, the squares in a row, and one more than the instance; or 0
out vec4 rtE_drawnPosition;
#endif

void rtE_main() {
    rtE_run();
#ifdef rtE_PROBE
    rtE_drawnPosition = gl_Position;
    gl_Position.xy = gl_Position.xy * rtE_view.xy + rtE_view.zw * gl_Position.w;
    rtE_triangleAndInstance = uvec2(gl_VertexID / 3, gl_InstanceID);
    rtE_weights = vec2(gl_VertexID % 3 == 1, gl_VertexID % 3 == 2);
    if (rtE_stencilSquares.z > 0) {
        int square = gl_VertexID / 3 - rtE_stencilSquares.x;
        vec2 corner = vec2(square % rtE_stencilSquares.y, square / rtE_stencilSquares.y);
        vec2 laid = 2.0 * (corner + rtE_weights - rtE_stencil.xy) / rtE_stencil.z - 1.0;
        gl_Position = vec4(gl_InstanceID + 1 == rtE_stencilSquares.z ? laid : vec2(2.0), 0.0, 1.0);
    }
#endif
}
