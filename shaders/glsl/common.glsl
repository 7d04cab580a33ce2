// Comes first in both stages of a program's shader. See src/gfx/glsl.

#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler3D;
precision highp sampler2DArray;
precision highp samplerCube;
precision highp sampler2DShadow;
precision highp isampler2D;
precision highp usampler2D;
#endif

// Sets the source's globals and calls its main().
void rtE_run();
