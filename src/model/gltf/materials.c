// Base colours, their pictures and samplers, and what alpha means.
#include "model/gltf/gltf.h"

// OpenGL's numbers, which glTF uses.
enum {
    NEAREST = 9728,
    LINEAR = 9729,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

static const cgltf_material default_material = {.pbr_metallic_roughness.base_color_factor = {1, 1, 1, 1}};

const cgltf_texture_view *rt_gltf_base_texture(const cgltf_material *material) {
    material = material ? material : &default_material;
    return material->has_pbr_specular_glossiness ? &material->pbr_specular_glossiness.diffuse_texture
                                                 : &material->pbr_metallic_roughness.base_color_texture;
}

static RtModelWrap wrap_of(int number) {
    return number == CLAMP_TO_EDGE ? RT_MODEL_CLAMP : number == MIRRORED_REPEAT ? RT_MODEL_MIRROR : RT_MODEL_REPEAT;
}

static RtModelFilter filter_of(int number, RtModelFilter other) {
    if (number == 0) {
        return RT_MODEL_FILTER_UNSTATED;
    }
    return number == NEAREST ? RT_MODEL_NEAREST : number == LINEAR ? RT_MODEL_LINEAR : other;
}

static const cgltf_image *image_of(const cgltf_texture *texture) {
    return texture->image ? texture->image : texture->webp_image ? texture->webp_image : texture->basisu_image;
}

static bool add_picture(RtImport *import, const cgltf_data *file, const cgltf_image *image, bool opaque) {
    RtModelPicture picture = {.opaque = opaque};
    char *uri = image->uri ? rt_strdup(image->uri) : NULL;
    if (uri) {
        picture.bytes = rt_gltf_read_uri(import, uri, true, &picture.size);
    } else if (image->buffer_view && rt_gltf_view_bytes(image->buffer_view)) {
        picture.size = image->buffer_view->size;
        picture.bytes = rt_copy(rt_gltf_view_bytes(image->buffer_view), picture.size);
    }
    bool is_file = uri && !rt_starts_with(uri, "data:");
    picture.name = is_file ? rt_strdup(uri) : rt_format("image %zu", cgltf_image_index(file, image));
    free(uri);
    *rt_array_push(&import->model->pictures) = picture;
    return rt_import_charge(import, picture.bytes ? picture.size : 0, 1);
}

static RtModelMaterial convert(const cgltf_material *source) {
    RtModelMaterial material = {
        .linear = true,
        .picture = RT_MODEL_NONE,
        .alpha = source->alpha_mode == cgltf_alpha_mode_blend ? RT_MODEL_BLEND : RT_MODEL_OPAQUE,
        .cutoff = source->alpha_cutoff,
        .sides = source->double_sided ? RT_MODEL_BOTH_SIDES : RT_MODEL_FRONT_ONLY,
    };
    if (source->alpha_mode == cgltf_alpha_mode_mask && source->alpha_cutoff > 0) {
        material.alpha = RT_MODEL_MASK;
    }
    memcpy(&material.color,
           source->has_pbr_specular_glossiness ? source->pbr_specular_glossiness.diffuse_factor
                                               : source->pbr_metallic_roughness.base_color_factor,
           sizeof material.color);
    const cgltf_texture *texture = rt_gltf_base_texture(source)->texture;
    if (texture && texture->sampler) {
        material.wrap_u = wrap_of(texture->sampler->wrap_s);
        material.wrap_v = wrap_of(texture->sampler->wrap_t);
        material.magnify = filter_of(texture->sampler->mag_filter, RT_MODEL_LINEAR);
        material.minify = filter_of(texture->sampler->min_filter, RT_MODEL_MIPMAP);
    }
    return material;
}

bool rt_gltf_add_materials(RtImport *import, const cgltf_data *file) {
    RtModel *model = import->model;
    // For each image, with and without its alpha: its picture's number from 1, or 0 until a material uses it.
    size_t(*pictures)[2] = rt_alloc(file->images_count + 1, sizeof *pictures);
    bool is_added = true;
    for (size_t i = 0; is_added && i <= file->materials_count; i++) {
        const cgltf_material *source = i < file->materials_count ? &file->materials[i] : &default_material;
        RtModelMaterial material = convert(source);
        const cgltf_texture *texture = rt_gltf_base_texture(source)->texture;
        const cgltf_image *image = texture ? image_of(texture) : NULL;
        if (image) {
            bool opaque = material.alpha == RT_MODEL_OPAQUE;
            size_t *number = &pictures[cgltf_image_index(file, image)][opaque];
            if (*number == 0) {
                is_added = add_picture(import, file, image, opaque);
                *number = model->pictures.count;
            }
            material.picture = *number - 1;
        }
        *rt_array_push(&model->materials) = material;
    }
    free(pictures);
    return is_added;
}
