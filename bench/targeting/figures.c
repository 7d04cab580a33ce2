// A frame's first pick among animated figures, against skinning them all on the CPU. Each round poses and records the
// whole crowd anew for each kind of work, as a frame does. Every pick is aimed at a figure, and must hit.
#include "aim/pick/query.h"
#include "draw/record.h"

#include <stdio.h>
#include <time.h>

enum {
    FIGURES = 200,
    ROUNDS = 41,
    // A figure is a trunk, two arms and two legs. Each is a tube on a chain of bones.
    LIMBS = 5,
    LIMB_BONES = 4,
    AROUND = 20,
    RINGS = 26,
    VERTICES = LIMBS * RINGS * AROUND,
    CORNERS = LIMBS * (RINGS - 1) * AROUND * 6,
};

static const struct {
    vec3s root, along;
    float radius;
} limbs[LIMBS] = {
    {{{0, 0.9F, 0}}, {{0, 0.9F, 0}}, 0.17F},
    {{{0.2F, 1.45F, 0}}, {{0.3F, -0.65F, 0}}, 0.06F},
    {{{-0.2F, 1.45F, 0}}, {{-0.3F, -0.65F, 0}}, 0.06F},
    {{{0.1F, 0.9F, 0}}, {{0.05F, -0.9F, 0}}, 0.09F},
    {{{-0.1F, 0.9F, 0}}, {{-0.05F, -0.9F, 0}}, 0.09F},
};

// Each follows two bones, the heavier first.
typedef struct Vertex {
    RtFloat4 position;
    float weights[2];
    int bones[2];
} Vertex;

static Vertex vertices[VERTICES];
static RtFloat4 skinned[VERTICES];

static vec3s place_on(int limb, float share) {
    return glms_vec3_add(limbs[limb].root, glms_vec3_scale(limbs[limb].along, share));
}

static Vertex make_vertex(int number) {
    int limb = number / (RINGS * AROUND);
    float share = (float)(number / AROUND % RINGS) / (RINGS - 1);
    float angle = 2 * GLM_PIf * (float)(number % AROUND) / AROUND;
    vec3s middle = place_on(limb, share);
    float along = rt_clamp(share * LIMB_BONES - 0.5F, 0.01F, LIMB_BONES - 1.01F);
    int nearest = (int)roundf(along);
    float other = fabsf(along - (float)nearest);
    return (Vertex){{middle.x + limbs[limb].radius * sinf(angle), middle.y, limbs[limb].radius * cosf(angle)},
                    {1 - other, other},
                    {limb * LIMB_BONES + nearest, limb * LIMB_BONES + nearest + (along > (float)nearest ? 1 : -1)}};
}

static void make_figure(RtMesh *mesh) {
    static const int steps[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (int i = 0; i < VERTICES; i++) {
        vertices[i] = make_vertex(i);
    }
    rt_mesh_init(mesh, NULL, NULL);
    rt_mesh_buffer_resize(mesh->buffers[RT_MESH_POSITIONS], CORNERS, NULL);
    RtSkin *skin = mesh->skin = rt_skin_create();
    skin->bones = rt_block_create(4, CORNERS, NULL, NULL);
    skin->weights = rt_block_create(4, CORNERS, NULL, NULL);
    skin->originals = rt_block_create(1, CORNERS, NULL, NULL);
    skin->original_count = VERTICES;
    for (int bone = 0; bone < LIMBS * LIMB_BONES; bone++) {
        *rt_array_push(&skin->bone_names) = rt_format("bone%d", bone);
    }
    for (int i = 0; i < CORNERS; i++) {
        int band = i / 6 / AROUND;
        int ring = band + band / (RINGS - 1) + steps[i % 6][1];
        int number = ring * AROUND + (i / 6 + steps[i % 6][0]) % AROUND;
        memcpy(rt_block_at(rt_mesh_block(mesh, RT_MESH_POSITIONS), i), &vertices[number].position, sizeof(vec3));
        *rt_block_at(skin->originals, i) = (float)number;
        for (int j = 0; j < 4; j++) {
            rt_block_at(skin->bones, i)[j] = (float)vertices[number].bones[j < 2 ? j : 0];
            rt_block_at(skin->weights, i)[j] = j < 2 ? vertices[number].weights[j] : 0;
        }
    }
}

static void swing_limbs(RtSkinPose *pose, float time) {
    for (int limb = 0; limb < LIMBS; limb++) {
        mat4s matrix = glms_mat4_identity();
        for (int i = 0; i < LIMB_BONES; i++) {
            float angle = (limb == 0 ? 0.05F : 0.4F) * sinf(time + (float)(limb * 3 + i));
            matrix = glms_rotate_at(matrix, place_on(limb, (float)i / LIMB_BONES), angle, GLMS_XUP);
            pose->bones[limb * LIMB_BONES + i] = matrix;
        }
    }
}

static vec3s home_of(int figure) {
    int row = figure / 20;
    return (vec3s){{(float)(figure % 20) * 1.5F - 14, 0, (float)row * -2}};
}

static void record_crowd(RtScene *scene, RtMesh *mesh, int frame) {
    rt_scene_begin_frame(scene);
    rt_scene_set_projection(scene, glms_perspective(glm_rad(45), 4.0F / 3, 1, 100));
    rt_scene_set_view(scene, glms_lookat((vec3s){{0, 8, 28}}, (vec3s){{0, 0, -8}}, GLMS_YUP));
    for (int figure = 0; figure < FIGURES; figure++) {
        *rt_scene_edit_model(scene) = glms_rotate_y(glms_translate_make(home_of(figure)), (float)figure);
        rt_scene_set_tag(scene, figure + 1);
        mesh->pose = rt_skin_pose_create(mesh->skin, NULL, NULL);
        swing_limbs(mesh->pose, (float)frame / 10 + (float)figure);
        rt_record_add(scene, RT_DRAW_MESH, NULL)->snapshot = &rt_mesh_snapshot(mesh, NULL, NULL)->resource;
        rt_release(&mesh->pose->resource);
    }
    mesh->pose = NULL;
    rt_record_finish(scene);
}

static void pick_a_chest(RtPickIndex *index, int round) {
    vec3s chest = glms_vec3_add(home_of(round * 37 % FIGURES), (vec3s){{0, 1.3F, 0}});
    const RtCamera *camera = &index->scene->finished.cameras.items[0];
    vec3s point = glms_project(chest, glms_mat4_mul(camera->projection, camera->view), (vec4s){{0, 0, 1024, 768}});
    RtQuery query = rt_default_query();
    RtAnswer answer;
    if (rt_pick(index, &query, (RtVec2){point.x, point.y}, &answer) != RT_OUTCOME_HIT || !answer.first.bone) {
        fprintf(stderr, "figures: a pick missed\n");
        exit(1);
    }
}

// The least that skinning them all could be: each shared vertex once, four floats at a time, into one warm buffer.
static void skin_vertices(RtPickIndex *index, int round) {
    (void)round;
    rt_array_each (draw, &index->scene->finished.draws) {
        RtFloat4 bones[LIMBS * LIMB_BONES][4];
        memcpy(bones, rt_draw_mesh(draw)->pose->bones, sizeof bones);
        for (int i = 0; i < VERTICES; i++) {
            RtFloat4 at = vertices[i].position;
            const RtFloat4 *a = bones[vertices[i].bones[0]];
            const RtFloat4 *b = bones[vertices[i].bones[1]];
            skinned[i] = (a[0] * at[0] + a[1] * at[1] + a[2] * at[2] + a[3]) * vertices[i].weights[0] +
                         (b[0] * at[0] + b[1] * at[1] + b[2] * at[2] + b[3]) * vertices[i].weights[1];
        }
        __asm__ volatile("" : : "r"(skinned) : "memory"); // as if it were read
    }
}

static void skin_and_pick(RtPickIndex *index, int round) {
    rt_array_each (draw, &index->scene->finished.draws) {
        rt_figure_skin(rt_draw_mesh(draw), NULL, NULL);
    }
    pick_a_chest(index, round);
}

static double microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values) {
    qsort(values, ROUNDS, sizeof *values, compare_doubles);
    return values[ROUNDS / 2];
}

static void compare(const char *title, void (*other)(RtPickIndex *index, int round), RtScene *scene, RtMesh *mesh) {
    RtPickIndex index = {scene};
    double times[2][ROUNDS];
    double ratios[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        for (int side = 0; side < 2; side++) {
            record_crowd(scene, mesh, 2 * round + side);
            double start = microseconds();
            (side == 0 ? pick_a_chest : other)(&index, round);
            times[side][round] = microseconds() - start;
        }
        ratios[round] = times[1][round] / times[0][round];
    }
    double ratio = median(ratios);
    printf("| First pick among %d figures of %d triangles, and %s | %.1f us | %.1f us | %.0fx | %.0f to %.0f | 50x "
           "faster |\n",
           FIGURES, CORNERS / 3, title, median(times[0]), median(times[1]), ratio, ratios[ROUNDS / 4],
           ratios[3 * ROUNDS / 4]);
    rt_pick_index_free(&index);
}

int main(void) {
    RtScene *scene = rt_scene_create(1024, 768, 1, NULL);
    RtMesh mesh = {0};
    make_figure(&mesh);
    compare("skinning only their vertices, with no pick", skin_vertices, scene, &mesh);
    compare("skinning them all, refitting and picking", skin_and_pick, scene, &mesh);
    return 0;
}
