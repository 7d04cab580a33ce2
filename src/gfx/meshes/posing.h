// Gives a pose to the variant of a program that reads one: see shaders/glsl/posing.glsl.
#pragma once
#include "gfx/meshes/program.h"

// Finds the pose's inputs in a newly linked variant, which must be current.
void rt_gl_locate_pose(RtGlProgram *gl);

// Binds its bones and morph targets. Fails past the budget, or past the driver's largest texture.
bool rt_gl_bind_pose(RtGfx *gfx, const RtSkinPose *pose, RtError *error);
