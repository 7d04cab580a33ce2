#include "craft/stand_ins/models.h"

#include "base/recipes.h"
#include "craft/primitives.h"

#define COLORS "data/stand_ins/colors.txt"
#define MODELS "data/stand_ins/models.txt"

#define CELLS 16       // along a side of a rounded box
#define SHARPEST 0.01f // the share of its width that a point keeps, so that it has normals

typedef struct Builder {
    RtSolid solid;
    RT_ARRAY(vec4s) colors; // of its vertices
    uint32_t color;         // the main one, as 0xRRGGBBAA; 0 until it is set
    vec3s scale, offset;
} Builder;

static void follow(Builder *builder, RtRecipe recipe);

static vec3s vector_at(const float *numbers) {
    return (vec3s){{numbers[0], numbers[1], numbers[2]}};
}

// Narrows a solid of side 1 towards its top, where it has `top` of its width and depth.
static void taper(vec3s *position, vec3s *normal, vec2s top) {
    vec2s slope = {{glm_max(top.x, SHARPEST) - 1, glm_max(top.y, SHARPEST) - 1}};
    vec2s share = glms_vec2_adds(glms_vec2_scale(slope, position->y + 0.5f), 1);
    normal->x /= share.x;
    normal->z /= share.y;
    normal->y -= normal->x * position->x * slope.x + normal->z * position->z * slope.y;
    position->x *= share.x;
    position->z *= share.y;
}

// So that what was up points along `axis`.
static vec3s turned(vec3s v, char axis) {
    return axis == 'x' ? (vec3s){{v.y, -v.x, v.z}} : axis == 'z' ? (vec3s){{v.x, v.z, -v.y}} : v;
}

// Moves the vertices that were just added, which fill a cube of side 1, into the step's box, and colours them.
static void place(Builder *builder, const RtStep *step) {
    vec3s low = vector_at(step->numbers), high = vector_at(step->numbers + 3);
    vec3s size = glms_vec3_mul(glms_vec3_sub(high, low), builder->scale);
    vec3s center = glms_vec3_add(glms_vec3_mul(glms_vec3_center(low, high), builder->scale), builder->offset);
    vec4s color;
    rt_step_color(step->color_count ? step->colors[0] : (RtStepColor){0xFF, true, 1},
                  builder->color ? builder->color : UINT32_MAX, color.raw);
    for (size_t i = builder->colors.count; i < builder->solid.positions.count; i++) {
        vec3s *position = &builder->solid.positions.items[i], *normal = &builder->solid.normals.items[i];
        if (step->number_count == 8) {
            taper(position, normal, (vec2s){{step->numbers[6], step->numbers[7]}});
        }
        *position = glms_vec3_add(glms_vec3_mul(turned(*position, *step->text), size), center);
        *normal = glms_vec3_normalize(glms_vec3_div(turned(*normal, *step->text), size));
        *rt_array_push(&builder->colors) = color;
    }
}

static void add_box(Builder *builder, const RtStep *step) {
    rt_solid_add_box(&builder->solid, glms_vec3_one(), glms_vec3_zero());
    place(builder, step);
}

static void add_cylinder(Builder *builder, const RtStep *step) {
    rt_solid_add_cylinder(&builder->solid, 0.5f, 1);
    place(builder, step);
}

static void add_ball(Builder *builder, const RtStep *step) {
    rt_solid_add_icosphere(&builder->solid, 0.5f, 2, false);
    place(builder, step);
}

static void add_lump(Builder *builder, const RtStep *step) {
    rt_solid_add_icosphere(&builder->solid, 0.5f, 1, true);
    place(builder, step);
}

static void add_sphere(Builder *builder, const RtStep *step) {
    rt_solid_add_sphere(&builder->solid, 0.5f);
    place(builder, step);
}

// Each face of a cube of side 1 as a grid, which shows the whole picture.
static void add_gridded_cube(RtSolid *solid) {
    static const float level[(CELLS + 1) * (CELLS + 1)] = {0};
    for (int face = 0; face < 6; face++) {
        size_t first = solid->positions.count;
        rt_solid_add_terrain(solid, (vec2s){{1, 1}}, CELLS, level);
        float tilt = face < 4 ? GLM_PI_2f : GLM_PIf * (float)(face - 4), turn = face < 4 ? GLM_PI_2f * (float)face : 0;
        mat4s rotation = glms_rotate_x(glms_rotate_y(glms_mat4_identity(), turn), tilt);
        for (size_t i = first; i < solid->positions.count; i++) {
            vec3s *position = &solid->positions.items[i];
            *position = glms_mat4_mulv3(rotation, (vec3s){{position->x, 0.5f, position->z}}, 1);
        }
    }
}

// Each vertex is drawn in until it is one radius from a smaller box.
static void add_rounded(Builder *builder, const RtStep *step) {
    vec3s size = glms_vec3_sub(vector_at(step->numbers + 3), vector_at(step->numbers));
    float radius = step->numbers[6];
    vec3s core = glms_vec3_subs(glms_vec3_scale(size, 0.5f), radius);
    add_gridded_cube(&builder->solid);
    for (size_t i = builder->colors.count; i < builder->solid.positions.count; i++) {
        vec3s corner = glms_vec3_mul(builder->solid.positions.items[i], size);
        vec3s inner = glms_vec3_maxv(glms_vec3_minv(corner, core), glms_vec3_negate(core));
        vec3s normal = glms_vec3_normalize(glms_vec3_sub(corner, inner));
        builder->solid.positions.items[i] = glms_vec3_div(glms_vec3_muladds(normal, radius, inner), size);
        builder->solid.normals.items[i] = glms_vec3_mul(normal, size);
    }
    place(builder, step);
}

// The first to be given holds, so the name's own comes before any recipe's.
static void set_color(Builder *builder, const RtStep *step) {
    builder->color = builder->color ? builder->color : step->colors[0].rgba;
}

static void set_scale(Builder *builder, const RtStep *step) {
    builder->scale = glms_vec3_scale(builder->scale, step->numbers[0]);
}

static void use_entry(Builder *builder, const RtStep *step) {
    vec3s scale = builder->scale, offset = builder->offset;
    builder->offset = glms_vec3_add(offset, glms_vec3_mul(vector_at(step->numbers), scale));
    follow(builder, rt_recipe_named(MODELS, step->text));
    builder->scale = scale;
    builder->offset = offset;
}

static void use_both_sides(Builder *builder, const RtStep *step) {
    use_entry(builder, step);
    RtStep other = *step;
    other.numbers[0] = -step->numbers[0];
    use_entry(builder, &other);
}

static void follow(Builder *builder, RtRecipe recipe) {
    static const struct {
        const char *verb;
        void (*run)(Builder *, const RtStep *);
    } verbs[] = {
        {"color", set_color},   {"scale", set_scale},       {"use", use_entry}, {"pair", use_both_sides},
        {"box", add_box},       {"cylinder", add_cylinder}, {"ball", add_ball}, {"lump", add_lump},
        {"sphere", add_sphere}, {"rounded", add_rounded},
    };
    for (RtStep step; rt_recipe_next(&recipe, &step);) {
        for (size_t i = 0; i < RT_COUNT(verbs); i++) {
            if (strcmp(verbs[i].verb, step.verb) == 0) {
                verbs[i].run(builder, &step);
            }
        }
    }
}

static bool fill(RtCraftModel *model, const Builder *builder, RtBudget *budget, RtError *error) {
    RtCraftMaterial *material = rt_craft_material_create(RT_MATERIAL_SPECULAR, budget, error);
    RtCraftGeometry *geometry = material ? rt_craft_model_add_empty(model, material, error) : NULL;
    rt_craft_release(material);
    return geometry && rt_craft_geometry_set_solid(geometry, &builder->solid, error) &&
           rt_craft_geometry_set(geometry, RT_MESH_COLORS, (const float *)builder->colors.items, builder->colors.count,
                                 error);
}

RtCraftModel *rt_stand_in_model(const char *pack, const char *item, RtBudget *budget, RtError *error) {
    RtWords words = rt_words_of(pack, item);
    RtRecipe recipe = rt_recipe_find(MODELS, &words);
    Builder builder = {.scale = GLMS_VEC3_ONE_INIT};
    follow(&builder, rt_recipe_find(COLORS, &words));
    follow(&builder, recipe ? recipe : rt_recipe_named(MODELS, "_plain"));
    RtCraftModel *model = rt_craft_model_create(budget, error);
    if (model && !fill(model, &builder, budget, error)) {
        rt_craft_release(model);
        model = NULL;
    }
    rt_solid_free(&builder.solid);
    rt_array_free(&builder.colors);
    return model;
}
