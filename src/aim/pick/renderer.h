// What targeting needs done that only the renderer can do. gfx/meshes/probe.h describes each.
#pragma once
#include "aim/pick/parts.h"
#include "scene/mesh_probe.h"

typedef struct RtRendererHooks {
    RtImageFetch fetch_image;
    bool (*probe)(void *context, const RtMeshProbe *probe, RtMeshSample *samples, RtError *error);
    bool (*capture)(void *context, const RtMeshSnapshot *mesh, const mat4s *transform, vec4s *positions,
                    RtError *error);
    bool (*stencil)(void *context, const RtStencilProbe *stencil, uint64_t *rows, RtError *error);
    RtProgramTraits (*traits)(const RtProgram *program);
    void *context;
} RtRendererHooks;
