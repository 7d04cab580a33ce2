#include "api/meshes/buffer.h"

#include "api/maths/values.h"

typedef struct BufferObject {
    const RtType *type;
    RtMeshBuffer *buffer;
    bool is_color;
} BufferObject;

static void finalize_buffer(RtApi *api, void *object) {
    (void)api;
    rt_mesh_buffer_release(((BufferObject *)object)->buffer);
}

static const RtType buffer_type = {.name = "buffer", .finalize = finalize_buffer};

static BufferObject *check_buffer(lua_State *L) {
    BufferObject *object = rt_check_object(L, 1, &buffer_type);
    rt_check_made(L, 1, object->buffer);
    return object;
}

RtMeshBuffer **rt_push_empty_buffer(lua_State *L, bool is_color) {
    BufferObject *object = rt_new_object(L, &buffer_type, sizeof *object, 0);
    object->is_color = is_color;
    return &object->buffer;
}

static int components_of(const RtValue *value) {
    if (value->type == &rt_vec3_type) {
        return 3;
    }
    if (value->type == &rt_vec2_type) {
        return 2;
    }
    if (value->type == &rt_color_type || value->type == &rt_vec4_type) {
        return 4;
    }
    return value->type == &rt_matrix_type ? 16 : 0;
}

bool rt_read_element(lua_State *L, int index, int components, bool is_color, float *element) {
    const RtValue *value = lua_touserdata(L, index);
    if (!value) {
        int is_number = 0;
        double number = lua_tonumberx(L, index, &is_number);
        if (is_number && components == 1) {
            *element = (float)number;
        }
        return is_number && components == 1;
    }
    int given = components_of(value);
    if (given == 0 || (given == 16) != (components == 16)) {
        return false;
    }
    float divisor = is_color && value->type == &rt_color_type ? 255 : 1;
    for (int i = 0; i < given && i < components; i++) {
        element[i] = (float)value->v[i] / divisor;
    }
    return true;
}

// Multiplying as floats gives back the whole number that was divided, which doubles would miss by a little.
static double channel_of(float share) {
    return share * 255.0F;
}

void rt_push_element(lua_State *L, const float *element, int components, bool is_color) {
    if (is_color) {
        rt_push_color(L, channel_of(element[0]), channel_of(element[1]), channel_of(element[2]),
                      channel_of(element[3]));
    } else if (components == 1) {
        lua_pushnumber(L, element[0]);
    } else if (components == 2) {
        rt_push_vec2(L, element[0], element[1]);
    } else if (components == 3) {
        rt_push_vec3(L, element[0], element[1], element[2]);
    } else if (components == 4) {
        rt_push_vec4(L, element[0], element[1], element[2], element[3]);
    } else {
        mat4s matrix;
        memcpy(&matrix, element, sizeof matrix);
        rt_push_mat4(L, matrix);
    }
}

static const char *element_name(int components, bool is_color) {
    static const char *const names[] = {[1] = "number", [2] = "vec2", [3] = "vec3", [4] = "vec4", [16] = "matrix"};
    return is_color ? "color" : names[components];
}

// The array goes into a new block, so that a bad entry changes nothing and a shared block need not be copied first.
void rt_fill_buffer(lua_State *L, RtMeshBuffer *buffer, int index, RtEntries entries, const char *caller) {
    bool is_color = entries == RT_ENTRIES_COLORS;
    int components = buffer->block->components;
    if (!lua_istable(L, index) && !lua_isnil(L, index)) {
        rt_raise(L, "%s: expected a table of %s, got %s", caller, element_name(components, is_color),
                 luaL_typename(L, index));
    }
    RtError error;
    size_t count = lua_rawlen(L, index);
    RtBlock *block =
        rt_mesh_check_size(count, &error) ? rt_block_create(components, count, buffer->block->budget, &error) : NULL;
    if (!block) {
        rt_raise(L, "%s: %s", caller, error.message);
    }
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, index, (lua_Integer)i + 1);
        if (!rt_read_element(L, -1, components, is_color, rt_block_at(block, i)) && entries != RT_ENTRIES_NORMALS) {
            rt_block_release(block);
            rt_raise(L, "%s: entry %zu should be a %s, got %s", caller, i + 1, element_name(components, is_color),
                     luaL_typename(L, -1));
        }
        lua_pop(L, 1);
    }
    rt_block_release(buffer->block);
    buffer->block = block;
    rt_report_memory(L, rt_block_bytes(block, count));
}

float *rt_edit_element(lua_State *L, RtMeshBuffer *buffer, size_t index) {
    RtError error;
    if (!rt_block_edit(&buffer->block, &error)) {
        rt_raise(L, "mesh: %s", error.message);
    }
    return rt_block_at(buffer->block, index);
}

static void resize(lua_State *L, RtMeshBuffer *buffer, size_t count) {
    RtError error;
    size_t before = buffer->block->count;
    if (!rt_mesh_buffer_resize(buffer, count, &error)) {
        rt_raise(L, "buffer: %s", error.message);
    }
    rt_report_memory(L, count > before ? rt_block_bytes(buffer->block, count - before) : 0);
}

// buffer:resize(length) -> true, or false for a negative length
static int l_buffer_resize(lua_State *L) {
    RtMeshBuffer *buffer = check_buffer(L)->buffer;
    int length = rt_check_int(L, 2);
    if (length >= 0) {
        resize(L, buffer, (size_t)length);
    }
    lua_pushboolean(L, length >= 0);
    return 1;
}

// buffer:clear()
static int l_buffer_clear(lua_State *L) {
    resize(L, check_buffer(L)->buffer, 0);
    return 0;
}

// buffer:set(array)
static int l_buffer_set(lua_State *L) {
    const BufferObject *object = check_buffer(L);
    rt_fill_buffer(L, object->buffer, 2, object->is_color ? RT_ENTRIES_COLORS : RT_ENTRIES_PLAIN, "buffer:set");
    return 0;
}

// Pushes nil past either end.
static void push_at(lua_State *L, lua_Integer number) {
    const BufferObject *object = check_buffer(L);
    const RtBlock *block = object->buffer->block;
    if (number >= 1 && (size_t)number <= block->count) {
        rt_push_element(L, rt_block_at(block, (size_t)number - 1), block->components, object->is_color);
    } else {
        lua_pushnil(L);
    }
}

// buffer:get() -> array
static int l_buffer_get(lua_State *L) {
    int length = (int)check_buffer(L)->buffer->block->count;
    lua_createtable(L, length, 0);
    for (int number = 1; number <= length; number++) {
        push_at(L, number);
        lua_rawseti(L, -2, number);
    }
    return 1;
}

enum {
    FIELD_LENGTH,
    FIELD_CAPACITY,
    FIELD_ELEMENT_SIZE,
    FIELD_INSTANCED
};

static const char *const fields[] = {
    [FIELD_LENGTH] = "length",
    [FIELD_CAPACITY] = "capacity",
    [FIELD_ELEMENT_SIZE] = "elementSize",
    [FIELD_INSTANCED] = "instanced",
};

// buffer[number], buffer.length, buffer.capacity, buffer.elementSize, buffer.instanced
static int l_buffer_index(lua_State *L) {
    const RtMeshBuffer *buffer = check_buffer(L)->buffer;
    if (lua_type(L, 2) == LUA_TNUMBER) {
        push_at(L, rt_check_int(L, 2));
        return 1;
    }
    switch (RT_FIND_KEY(L, 2, fields)) {
    case FIELD_LENGTH:
        lua_pushinteger(L, (lua_Integer)buffer->block->count);
        break;
    case FIELD_CAPACITY:
        lua_pushinteger(L, (lua_Integer)buffer->block->capacity);
        break;
    case FIELD_ELEMENT_SIZE:
        lua_pushinteger(L, buffer->block->components);
        break;
    case FIELD_INSTANCED:
        lua_pushboolean(L, buffer->instanced);
        break;
    default:
        lua_settop(L, 2);
        lua_rawget(L, lua_upvalueindex(1));
    }
    return 1;
}

// buffer[number] = value, buffer.instanced = flag
static int l_buffer_newindex(lua_State *L) {
    const BufferObject *object = check_buffer(L);
    RtMeshBuffer *buffer = object->buffer;
    if (lua_type(L, 2) != LUA_TNUMBER) {
        if (RT_FIND_KEY(L, 2, fields) == FIELD_INSTANCED) {
            buffer->instanced = lua_toboolean(L, 3);
        }
        return 0;
    }
    int number = rt_check_int(L, 2);
    int components = buffer->block->components;
    if (number < 1 || (size_t)number > buffer->block->count) {
        rt_raise(L, "buffer index out of range [1,%zu]: got %d (resize the buffer first)", buffer->block->count,
                 number);
    }
    if (!rt_read_element(L, 3, components, object->is_color, rt_edit_element(L, buffer, (size_t)number - 1))) {
        rt_raise(L, "buffer: element %d should be a %s, got %s", number, element_name(components, object->is_color),
                 luaL_typename(L, 3));
    }
    return 0;
}

// buffer([type[, capacity]]) -> an empty buffer that belongs to no mesh
static int l_buffer(lua_State *L) {
    static const char *const types[] = {"color", "float", "vec2", "vec3", "vec4", "mat4", NULL};
    static const int components[] = {4, 1, 2, 3, 4, 16};
    int type = luaL_checkoption(L, 1, "float", types);
    int capacity = rt_max(rt_opt_int(L, 2, 0), 0);
    RtMeshBuffer **slot = rt_push_empty_buffer(L, type == 0);
    RtError error;
    RtMeshBuffer *buffer = *slot = rt_mesh_buffer_create(components[type], rt_api(L)->budget, &error);
    if (!buffer || !rt_mesh_buffer_resize(buffer, (size_t)capacity, &error)) {
        rt_raise(L, "buffer: %s", error.message);
    }
    buffer->block->count = 0;
    rt_report_memory(L, rt_block_bytes(buffer->block, (size_t)capacity));
    return 1;
}

void rt_open_buffer(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"resize", l_buffer_resize},
        {"clear", l_buffer_clear},
        {"set", l_buffer_set},
        {"get", l_buffer_get},
        {"__index", l_buffer_index},
        {"__newindex", l_buffer_newindex},
        {0},
    };
    rt_define_type(L, &buffer_type, methods);
    lua_pop(L, 1);
    lua_register(L, "buffer", l_buffer);
}
