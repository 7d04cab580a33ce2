// The `pose` type.
#include "api/picking/model.h"

typedef struct PoseObject {
    const RtType *type;
    float values[];
} PoseObject;

// Its user values.
enum {
    FILE_VALUE = 1,
    SUCCESSOR, // the same pose for the file's successor, or nil
    USER_VALUES = SUCCESSOR,
};

static const RtType pose_type = {.name = "pose"};

static const RtModel *model_at(lua_State *L, int file) {
    return &((RtModelFile *)rt_check_object(L, file, &rt_model_file_type))->model;
}

// Pushes the rest pose of the file at `file`, an absolute index.
static float *push_pose(lua_State *L, int file) {
    size_t size = model_at(L, file)->rest.count * sizeof(float);
    PoseObject *pose = rt_new_object(L, &pose_type, sizeof *pose + size, USER_VALUES);
    lua_pushvalue(L, file);
    lua_setiuservalue(L, -2, FILE_VALUE);
    return memcpy(pose->values, model_at(L, file)->rest.items, size);
}

// The index that one of a file's tables of names has for the key at `key`, or RT_MODEL_NONE.
static size_t look_up(lua_State *L, int file, int table, int key) {
    lua_getiuservalue(L, file, table);
    lua_pushvalue(L, key);
    size_t index = lua_rawget(L, -2) == LUA_TNUMBER ? (size_t)lua_tointeger(L, -1) : RT_MODEL_NONE;
    lua_pop(L, 2);
    return index;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Appends to `hint` the name in the table on top of the stack that is nearest to `word`, or else some that there are.
static void suggest_name(lua_State *L, const char *word, RtBuffer *hint) {
    enum {
        MOST_LISTED = 12
    };
    RT_ARRAY(const char *) names = {0};
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TSTRING) {
            *rt_array_push(&names) = lua_tostring(L, -2);
        }
    }
    if (names.count == 0) {
        return;
    }
    qsort(names.items, names.count, sizeof *names.items, compare_names);
    const char *nearest = rt_nearest_word(word, names.items, names.count);
    for (size_t i = 0; !nearest && word[0] && i < names.count; i++) {
        // Exporters add prefixes, as in "mixamorig:Head".
        size_t spare = strlen(names.items[i]) - strlen(word);
        bool ends_so =
            strlen(names.items[i]) > strlen(word) && rt_equal_ignoring_case(names.items[i] + spare, word, SIZE_MAX);
        nearest = ends_so ? names.items[i] : NULL;
    }
    if (nearest) {
        rt_buffer_printf(hint, "did you mean \"%.60s\"?", nearest);
    }
    for (size_t i = 0; !nearest && i < names.count && i <= MOST_LISTED; i++) {
        rt_buffer_printf(hint, i < MOST_LISTED ? "%s\"%.60s\"" : "%s...", i == 0 ? "it has " : ", ", names.items[i]);
    }
    rt_array_free(&names);
}

static size_t check_name(lua_State *L, int file, int table, int key, const char *function, const char *kind) {
    size_t index = look_up(L, file, table, key);
    if (index != RT_MODEL_NONE) {
        return index;
    }
    const char *shown = rt_show_value(L, key);
    lua_getiuservalue(L, file, table);
    RtBuffer hint = {0};
    suggest_name(L, rt_string_or_empty(L, key), &hint);
    size_t numbered = (size_t)lua_rawlen(L, -1);
    if (hint.count == 0) {
        rt_buffer_printf(&hint, numbered > 0 ? "it has %zu, known by number" : "it has none", numbered);
    }
    RtError error;
    rt_fail(&error, "%s: the model has no %s %s (%s)", function, kind, shown, hint.items);
    rt_array_free(&hint);
    rt_raise(L, "%s", error.message);
}

size_t rt_check_node(lua_State *L, int file, int name, const char *function) {
    if (lua_type(L, name) != LUA_TSTRING) {
        rt_refuse(L, name, function, "a bone", "a name");
    }
    return check_name(L, file, RT_FILE_NODES, name, function, "bone");
}

// Pushes a pose of the file at `file` in which nodes are moved as those of the same names are in `values`.
static void push_carried_over(lua_State *L, const float *values, int old_file, int file) {
    float *carried = push_pose(L, file);
    for (size_t i = 0; i < model_at(L, old_file)->nodes.count; i++) {
        lua_pushstring(L, rt_model_node_name(&model_at(L, old_file)->nodes.items[i]));
        size_t place = look_up(L, file, RT_FILE_NODES, lua_gettop(L));
        lua_pop(L, 1);
        if (place != RT_MODEL_NONE) {
            rt_pose_carry_over(model_at(L, old_file), values, i, model_at(L, file), carried, place);
        }
    }
}

// Replaces a pose that was made before its file changed with one that suits the file now, and pushes that file.
static float *check_current_pose(lua_State *L, int index, const char *function, const char *name) {
    for (;;) {
        PoseObject *pose = rt_test_object(L, index, &pose_type);
        if (!pose) {
            rt_refuse(L, index, function, name, "a pose, such as model:pose() gives");
        }
        int file = lua_gettop(L) + 1;
        lua_getiuservalue(L, index, FILE_VALUE);
        model_at(L, file);
        if (lua_getiuservalue(L, file, RT_FILE_SUCCESSOR) == LUA_TNIL) {
            lua_settop(L, file);
            return pose->values;
        }
        if (lua_getiuservalue(L, index, SUCCESSOR) == LUA_TNIL) {
            push_carried_over(L, pose->values, file, file + 1);
            lua_pushvalue(L, -1);
            lua_setiuservalue(L, index, SUCCESSOR);
        }
        lua_replace(L, index);
        lua_settop(L, file - 1);
    }
}

float *rt_check_pose(lua_State *L, int index, int file, const char *function) {
    float *values = check_current_pose(L, index, function, "the pose");
    if (!rt_models_share_poses(model_at(L, file), model_at(L, -1))) {
        rt_raise(L, "%s: the pose is of another model, which has other bones", function);
    }
    lua_pop(L, 1);
    return values;
}

int rt_l_make_pose(lua_State *L) {
    lua_settop(L, 4);
    bool has_clip = !lua_isnil(L, 2);
    size_t number = has_clip ? check_name(L, 1, RT_FILE_CLIPS, 2, "pose", "clip") : 0;
    double time = lua_isnil(L, 3) ? 0 : rt_check_finite(L, 3, "pose", "time");
    if (!lua_isnil(L, 4) && !lua_isboolean(L, 4)) {
        rt_refuse(L, 4, "pose", "the third argument", "true or false");
    }
    float *values = push_pose(L, 1);
    if (has_clip) {
        const RtModelClip *clip = &model_at(L, 1)->clips.items[number];
        bool wraps = lua_isnil(L, 4) || lua_toboolean(L, 4);
        rt_pose_sample(values, clip, wraps ? rt_clip_wrap(clip, time) : time);
    }
    return 1;
}

// pose:mix(other, t[, node]) -> a new pose
static int l_mix(lua_State *L) {
    const int file = 5;
    lua_settop(L, 4);
    const float *own = check_current_pose(L, 1, "mix", "self");
    const float *other = rt_check_pose(L, 2, file, "mix");
    double share = rt_clamp(rt_check_finite(L, 3, "mix", "t"), 0, 1);
    size_t first = lua_isnil(L, 4) ? 0 : rt_check_node(L, file, 4, "mix");
    float *mixed = push_pose(L, file);
    const RtModel *model = model_at(L, file);
    memcpy(mixed, own, model->rest.count * sizeof *mixed);
    rt_pose_mix(model, mixed, other, share, first,
                lua_isnil(L, 4) ? model->nodes.count : rt_model_branch_end(model, first));
    return 1;
}

// pose:turn(node, rotation) -> pose
static int l_turn(lua_State *L) {
    const int file = 5;
    lua_settop(L, 3);
    lua_pushvalue(L, 1);
    float *values = check_current_pose(L, 1, "turn", "self");
    size_t node = rt_check_node(L, file, 2, "turn");
    const double *q = rt_test_value(L, 3, &rt_quat_type);
    RtQuat rotation = q ? (RtQuat){q[0], q[1], q[2], q[3]} : (RtQuat){0};
    double size = rt_quat_dot(rotation, rotation);
    if (!(size > 0 && size < INFINITY)) {
        rt_refuse(L, 3, "turn", "rotation", "a finite quat that is not zero");
    }
    rt_pose_turn(model_at(L, file), values, node, rotation);
    lua_settop(L, 4);
    return 1;
}

// pose:node(name) -> matrix
static int l_node(lua_State *L) {
    const int file = 3;
    lua_settop(L, 2);
    const float *values = check_current_pose(L, 1, "node", "self");
    size_t node = rt_check_node(L, file, 2, "node");
    rt_push_mat4(L, rt_pose_world(model_at(L, file), values, node));
    return 1;
}

void rt_open_poses(lua_State *L) {
    static const luaL_Reg methods[] = {{"mix", l_mix}, {"turn", l_turn}, {"node", l_node}, {NULL, NULL}};
    rt_define_type(L, &pose_type, methods);
    lua_pop(L, 1);
}
