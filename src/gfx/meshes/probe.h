// Asks the GPU what a recorded mesh draw covers, where its shader keeps the CPU from knowing.
#pragma once
#include "gfx/canvas.h"
#include "scene/mesh_probe.h"

// Fills `width` * `height` samples, in rows from the bottom. It heeds culling but no clip, and changes no picture.
bool rt_canvas_probe_mesh(RtCanvas *canvas, const RtMeshProbe *probe, RtMeshSample *samples, RtError *error);

// Runs the vertex shader of a mesh with `shading`, and fills in the gl_Position of each vertex of each instance.
// `transform` stands for modelViewProjection. In it and in the results, z is as scripts see it.
bool rt_canvas_capture_mesh(RtCanvas *canvas, const RtMeshSnapshot *mesh, const mat4s *transform, vec4s *positions,
                            RtError *error);

// Fills `count` rows, each with a bit for each sample that the shader keeps, wherever the triangle was on the screen.
bool rt_canvas_stencil_triangle(RtCanvas *canvas, const RtStencilProbe *stencil, uint64_t *rows, RtError *error);

// Of a compiled program.
RtProgramTraits rt_gfx_program_traits(const RtProgram *program);
