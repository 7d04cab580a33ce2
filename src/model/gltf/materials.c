// Colours, their pictures and samplers, what alpha means, and how surfaces take light.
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

// A material that states neither roughness nor metalness is matt. The specification makes it a metal, which is dark
// with no environment to mirror.
static RtModelFinish finish_of(const cgltf_material *source) {
    const cgltf_pbr_metallic_roughness *stated = source->has_pbr_metallic_roughness
                                                     ? &source->pbr_metallic_roughness
                                                     : &(cgltf_pbr_metallic_roughness){.roughness_factor = 1};
    float strength = source->has_emissive_strength ? source->emissive_strength.emissive_strength : 1;
    return (RtModelFinish){
        .unlit = source->unlit,
        .roughness = stated->roughness_factor,
        .metalness = stated->metallic_factor,
        .normal_scale = source->normal_texture.scale,
        .occlusion = source->occlusion_texture.scale,
        .emissive = glms_vec3_scale(
            (vec3s){{source->emissive_factor[0], source->emissive_factor[1], source->emissive_factor[2]}}, strength),
    };
}

static RtModelMaterial convert(const cgltf_material *source) {
    RtModelMaterial material = {
        .linear = true,
        .picture = RT_MODEL_NONE,
        .alpha = source->alpha_mode == cgltf_alpha_mode_blend ? RT_MODEL_BLEND : RT_MODEL_OPAQUE,
        .cutoff = source->alpha_cutoff,
        .sides = source->double_sided ? RT_MODEL_BOTH_SIDES : RT_MODEL_FRONT_ONLY,
        .finish = finish_of(source),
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

// Sets `picture` to that of a texture, which may be NULL. `numbers` has, for each image with and without its alpha, its
// picture's number from 1, or 0 until a material uses it.
static bool find_picture(RtImport *import, const cgltf_data *file, size_t (*numbers)[2], const cgltf_texture *texture,
                         bool opaque, size_t *picture) {
    const cgltf_image *image = texture ? image_of(texture) : NULL;
    *picture = RT_MODEL_NONE;
    if (!image) {
        return true;
    }
    size_t *number = &numbers[cgltf_image_index(file, image)][opaque];
    bool is_added = *number > 0 || add_picture(import, file, image, opaque);
    *number = *number > 0 ? *number : import->model->pictures.count;
    *picture = *number - 1;
    return is_added;
}

bool rt_gltf_add_materials(RtImport *import, const cgltf_data *file) {
    size_t(*numbers)[2] = rt_alloc(file->images_count + 1, sizeof *numbers);
    bool is_added = true;
    for (size_t i = 0; is_added && i <= file->materials_count; i++) {
        const cgltf_material *source = i < file->materials_count ? &file->materials[i] : &default_material;
        const cgltf_texture_view *base = rt_gltf_base_texture(source);
        const cgltf_texture_view *maps[RT_MODEL_MAPS] = {&source->normal_texture,
                                                         &source->pbr_metallic_roughness.metallic_roughness_texture,
                                                         &source->occlusion_texture, &source->emissive_texture};
        RtModelMaterial material = convert(source);
        is_added =
            find_picture(import, file, numbers, base->texture, material.alpha == RT_MODEL_OPAQUE, &material.picture);
        for (int map = 0; is_added && map < RT_MODEL_MAPS; map++) {
            const cgltf_texture *texture = maps[map]->texcoord == base->texcoord ? maps[map]->texture : NULL;
            is_added = find_picture(import, file, numbers, texture, true, &material.finish.maps[map]);
        }
        *rt_array_push(&import->model->materials) = material;
    }
    free(numbers);
    return is_added;
}
