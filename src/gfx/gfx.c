#include "gfx/gfx.h"

#include "base/array.h"
#include "gfx/buffers.h"
#include "scene/image.h"

typedef struct Part {
    const RtGfxPart *kind;
    void *state;
} Part;

struct RtGfx {
    bool es, webgl;
    PFNGLGETBUFFERSUBDATAPROC get_buffer_data; // NULL on OpenGL ES, which must map a buffer to read it
    int largest_image;
    RtGfxStats stats;
    RT_ARRAY(Part) parts;
};

static GLADapiproc load_function(void *loader, const char *name) {
    return (GLADapiproc)(*(RtGlLoader *)loader)(name);
}

RtGfx *rt_gfx_create(RtGlLoader loader, bool es, RtError *error) {
    int version = es ? gladLoadGLES2UserPtr(load_function, &loader) : gladLoadGLUserPtr(load_function, &loader);
    if (version < (es ? GLAD_MAKE_VERSION(3, 0) : GLAD_MAKE_VERSION(3, 3))) {
        rt_fail(error, "the driver offers OpenGL%s %d.%d, and Reticle needs OpenGL 3.3 or OpenGL ES 3.0",
                es ? " ES" : "", GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version));
        return NULL;
    }
    GLint largest_texture = 0;
    GLint largest_renderbuffer = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest_texture);
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest_renderbuffer);
    glDisable(GL_DITHER);

    if (!es) {
        glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS); // as it always is on OpenGL ES
    }
    bool in_browser = strstr((const char *)glGetString(GL_VERSION), "WebGL") != NULL;
    const char *asked = getenv("RETICLE_GL");

    RtGfx *gfx = rt_new(RtGfx);
    gfx->es = es;
    gfx->get_buffer_data = !es || in_browser ? (PFNGLGETBUFFERSUBDATAPROC)loader("glGetBufferSubData") : NULL;
    gfx->webgl = in_browser || (es && asked && strcmp(asked, "webgl") == 0);
    gfx->largest_image = rt_min(RT_LARGEST_IMAGE, rt_min(largest_texture, largest_renderbuffer));
    return gfx;
}

void rt_gfx_destroy(RtGfx *gfx) {
    if (!gfx) {
        return;
    }
    while (gfx->parts.count > 0) {
        Part part = gfx->parts.items[--gfx->parts.count];
        part.kind->destroy(gfx, part.state);
    }
    rt_array_free(&gfx->parts);
    free(gfx);
}

RtGfxStats rt_gfx_stats(const RtGfx *gfx) {
    return gfx->stats;
}

RtGfxStats *rt_gfx_counters(RtGfx *gfx) {
    return &gfx->stats;
}

bool rt_gfx_is_es(const RtGfx *gfx) {
    return gfx->es;
}

bool rt_gfx_is_webgl(const RtGfx *gfx) {
    return gfx->webgl;
}

bool rt_gl_read_buffer(RtGfx *gfx, GLenum target, size_t size, void *bytes) {
    if (gfx->get_buffer_data) {
        gfx->get_buffer_data(target, 0, (GLsizeiptr)size, bytes);
        return true;
    }
    const void *mapped = glMapBufferRange(target, 0, (GLsizeiptr)size, GL_MAP_READ_BIT);
    if (mapped) {
        memcpy(bytes, mapped, size);
        glUnmapBuffer(target);
    }
    return mapped != NULL;
}

int rt_gfx_largest_image(const RtGfx *gfx) {
    return gfx->largest_image;
}

void *rt_gfx_part(RtGfx *gfx, const RtGfxPart *part) {
    rt_array_each (known, &gfx->parts) {
        if (known->kind == part) {
            return known->state;
        }
    }
    void *state = part->create(gfx);
    *rt_array_push(&gfx->parts) = (Part){part, state};
    return state;
}
