// How one draw of a mesh reads a texture. Zeroed, it is Codea's way.
#pragma once
#include "scene/image.h"

typedef enum RtWrap {
    RT_WRAP_DEFAULT, // as rt_image_repeats says
    RT_WRAP_REPEAT,
    RT_WRAP_CLAMP,
    RT_WRAP_MIRROR,
} RtWrap;

typedef enum RtTextureFilter {
    RT_FILTER_DEFAULT, // linear under smooth(), and otherwise nearest
    RT_FILTER_NEAREST,
    RT_FILTER_LINEAR,
    RT_FILTER_MIPMAP, // trilinear; when magnifying, linear
} RtTextureFilter;

// The kind of texture that the image gives the shader.
typedef enum RtTextureKind {
    RT_TEXTURE_COLOR,
    // For a samplerCube. The image is six times as high as it is wide: from the bottom up, the faces +x, -x, +y, -y,
    // +z and -z, each with OpenGL's t = 0 in its lowest row. An image of another shape reads as black.
    RT_TEXTURE_CUBE,
    // In red, the depth buffer of an image that was drawn into with depth: 1 on the near plane, and 0 on the far one
    // or where nothing was drawn. It is never filtered, and reads as 0 while the image is the target.
    RT_TEXTURE_DEPTH,
} RtTextureKind;

// There is no padding, so two compare with memcmp.
typedef struct RtSampler {
    uint8_t wrap_u, wrap_v;  // RtWrap
    uint8_t magnify, minify; // RtTextureFilter
    uint8_t kind;            // RtTextureKind
} RtSampler;

// Never RT_WRAP_DEFAULT.
static inline RtWrap rt_resolve_wrap(RtWrap wrap, const RtImage *image) {
    if (wrap != RT_WRAP_DEFAULT) {
        return wrap;
    }
    return rt_image_repeats(image) ? RT_WRAP_REPEAT : RT_WRAP_CLAMP;
}

// The texel, from 0 to `size` - 1, that a texture coordinate falls on along one side of `image`. NaN gives 0.
static inline int rt_sampler_texel(RtWrap wrap, const RtImage *image, double coordinate, int size) {
    wrap = rt_resolve_wrap(wrap, image);
    if (wrap == RT_WRAP_REPEAT) {
        coordinate -= floor(coordinate);
    } else if (wrap == RT_WRAP_MIRROR) {
        coordinate = 1 - fabs(coordinate - 2 * floor(coordinate / 2) - 1);
    }
    return (int)rt_clamp(coordinate * size, 0, size - 1);
}
