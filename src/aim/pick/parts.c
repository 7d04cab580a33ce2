#include "aim/pick/parts.h"

#include "base/str.h"

// How far each channel of a mask may be from a part's colour, since paint programs and JPEG do not keep colours exact.
#define COLOR_TOLERANCE 24
// Vertices are floats, so a face that lies in a region's border may round to just outside it.
#define BORDER_TOLERANCE 1e-6

static size_t bytes_of(const char *name) {
    return 2 * sizeof(RtPart) + strlen(name);
}

static void free_part(RtParts *parts, RtPart *part) {
    parts->charged -= bytes_of(part->name);
    rt_budget_give(parts->budget, bytes_of(part->name));
    free(part->name);
    rt_image_release(part->region.mask);
}

static void destroy_parts(RtResource *resource) {
    RtParts *parts = (RtParts *)resource;
    rt_array_each (part, &parts->list) {
        free_part(parts, part);
    }
    rt_array_free(&parts->list);
    free(parts);
}

// The caller has charged for it.
static void add_part(RtParts *parts, const char *name, const RtRegion *region) {
    *rt_array_push(&parts->list) = (RtPart){rt_strdup(name), *region};
    rt_image_retain(region->mask);
    parts->charged += bytes_of(name);
}

static void replace_with_copy(RtMesh *mesh) {
    RtParts *copy = rt_new(RtParts);
    *copy = (RtParts){.resource = {.references = 1, .destroy = destroy_parts}, .budget = mesh->budget};
    if (mesh->parts) {
        rt_array_each (part, &((RtParts *)mesh->parts)->list) {
            add_part(copy, part->name, &part->region);
        }
    }
    rt_release(mesh->parts);
    mesh->parts = &copy->resource;
}

bool rt_mesh_set_part(RtMesh *mesh, const char *name, const RtRegion *region, RtError *error) {
    bool shared = mesh->parts && mesh->parts->references > 1;
    size_t bytes = (region ? bytes_of(name) : 0) + (shared ? ((RtParts *)mesh->parts)->charged : 0);
    if (!rt_budget_take(mesh->budget, bytes, error)) {
        return false;
    }
    if (shared || !mesh->parts) {
        replace_with_copy(mesh);
    }
    RtParts *parts = (RtParts *)mesh->parts;
    size_t kept = 0;
    rt_array_each (part, &parts->list) {
        if (strcmp(part->name, name) == 0) {
            free_part(parts, part);
        } else {
            parts->list.items[kept++] = *part;
        }
    }
    parts->list.count = kept;
    if (region) {
        add_part(parts, name, region);
    }
    return true;
}

RtPixel rt_texel_at(RtImage *image, RtVec2 uv, RtWrap wrap_u, RtWrap wrap_v, RtImageFetch fetch) {
    if (image->width == 0 || image->height == 0) {
        return (RtPixel){0};
    }
    if (image->drawn_into) {
        fetch(image);
    }
    return *rt_image_at(image, rt_sampler_texel(wrap_u, image, uv.x, image->width),
                        rt_sampler_texel(wrap_v, image, uv.y, image->height));
}

static bool is_painted(const RtRegion *region, RtVec2 uv, RtImageFetch fetch) {
    // The far edge of a mask that covers its mesh once must not wrap round to the near one.
    bool repeats = rt_image_repeats(region->mask) && (uv.x < 0 || uv.x > 1 || uv.y < 0 || uv.y > 1);
    RtWrap wrap = repeats ? RT_WRAP_REPEAT : RT_WRAP_CLAMP;
    RtPixel texel = rt_texel_at(region->mask, uv, wrap, wrap, fetch);
    RtPixel color = region->color;
    int difference = rt_max(abs(texel.r - color.r), rt_max(abs(texel.g - color.g), abs(texel.b - color.b)));
    return texel.a >= 128 && (region->any_color || difference <= COLOR_TOLERANCE);
}

bool rt_region_holds(const RtMeshSnapshot *mesh, const RtRegion *region, const RtSpot *spot, RtImageFetch fetch) {
    if (region->kind == RT_REGION_BONES) {
        return mesh->skin && rt_bone_set_has(&region->bones, rt_heaviest_bone(mesh, spot->triangle, spot->position));
    }
    if (region->kind == RT_REGION_TRIANGLES) {
        return (double)spot->triangle >= region->first && (double)spot->triangle <= region->last;
    }
    if (region->kind == RT_REGION_MASK) {
        return spot->has_uv && is_painted(region, spot->uv, fetch);
    }
    RtVec3 offset = rt_vec3_sub(spot->position, region->center);
    double margin = BORDER_TOLERANCE * rt_vec3_sum_of_sizes(spot->position);
    RtVec3 reach = rt_vec3_add(region->half_size, (RtVec3){margin, margin, margin});
    if (region->kind == RT_REGION_SPHERE) {
        return rt_vec3_dot(offset, offset) <= reach.x * reach.x;
    }
    return fabs(offset.x) <= reach.x && fabs(offset.y) <= reach.y && fabs(offset.z) <= reach.z;
}

const char *rt_bone_at(const RtMeshSnapshot *mesh, const RtSpot *spot) {
    const char *name =
        mesh->skin ? mesh->skin->bone_names.items[rt_heaviest_bone(mesh, spot->triangle, spot->position)] : "";
    return name[0] ? name : NULL;
}

const char *rt_part_at(const RtMeshSnapshot *mesh, const RtSpot *spot, RtImageFetch fetch) {
    const RtParts *parts = rt_mesh_parts(mesh);
    for (size_t i = parts ? parts->list.count : 0; i-- > 0;) {
        if (rt_region_holds(mesh, &parts->list.items[i].region, spot, fetch)) {
            return parts->list.items[i].name;
        }
    }
    return rt_bone_at(mesh, spot);
}

// Adds the places of a triangle that are in the region, from a grid with `steps` to an edge.
static RtBounds add_samples(RtBounds bounds, const RtMeshSnapshot *mesh, const RtRegion *region, size_t triangle,
                            int steps, RtImageFetch fetch) {
    for (int i = 0; i <= steps; i++) {
        for (int j = 0; i + j <= steps; j++) {
            double u = (double)i / steps;
            double v = (double)j / steps;
            RtSpot spot = rt_spot_on(mesh, triangle, (double[]){1 - u - v, u, v});
            RtFloat4 position = rt_float4_from(spot.position);
            if (rt_region_holds(mesh, region, &spot, fetch) && rt_float4_is_usable(position)) {
                bounds = rt_bounds_add(bounds, position);
            }
        }
    }
    return bounds;
}

RtBounds rt_region_bounds(const RtMeshSnapshot *mesh, const RtRegion *region, RtImageFetch fetch) {
    if (region->kind == RT_REGION_SPHERE || region->kind == RT_REGION_BOX) {
        return (RtBounds){rt_float4_from(rt_vec3_sub(region->center, region->half_size)),
                          rt_float4_from(rt_vec3_add(region->center, region->half_size))};
    }
    bool is_mask = region->kind == RT_REGION_MASK;
    double count = (double)mesh->geometry->triangle_count;
    bool is_range = region->kind == RT_REGION_TRIANGLES;
    size_t first = is_range ? (size_t)fmin(region->first, count) : 0;
    size_t end = (size_t)(is_range ? fmin(region->last + 1, count) : count);
    size_t stride = (end - first) / RT_REGION_SAMPLES + 1;
    int steps = is_mask ? (int)rt_clamp(sqrt(2 * RT_REGION_SAMPLES / (count + 1)), 1, 64) : 1;
    RtBounds bounds = rt_bounds_empty();
    for (size_t triangle = first; triangle < end; triangle += stride) {
        bounds = add_samples(bounds, mesh, region, triangle, steps, fetch);
    }
    return bounds;
}

RtSpot rt_spot_on(const RtMeshSnapshot *mesh, size_t triangle, const double weights[3]) {
    RtSpot spot = {.triangle = triangle};
    for (int i = 0; i < 3; i++) {
        spot.position = rt_vec3_add_scaled(spot.position, rt_mesh_corner(mesh, triangle, i), weights[i]);
    }
    if (mesh->tex_coords) {
        const float *uv = mesh->tex_coords->values + triangle * 6;
        spot.uv.x = uv[0] * weights[0] + uv[2] * weights[1] + uv[4] * weights[2];
        spot.uv.y = uv[1] * weights[0] + uv[3] * weights[1] + uv[5] * weights[2];
        spot.has_uv = isfinite(spot.uv.x + spot.uv.y);
    }
    return spot;
}
