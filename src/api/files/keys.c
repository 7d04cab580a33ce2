// Asset keys and libraries, and the global `asset`.
#include "api/files/files.h"
#include "files/names.h"
#include "files/paths.h"
#include "platform/file.h"
#include "project/assets/find.h"

#define LONGEST_NAME 255

#define KEYS_BY_PATH "reticle.keys"
#define LIBRARIES_BY_PATH "reticle.libraries"
#define WATCHED_LIBRARIES "reticle.updated" // from a library to its `updated` function

// A library's user value remembers its members, because programs write sprite(asset.ship) on every frame.
typedef struct Key {
    const RtType *type;
    bool is_library;
    unsigned long changes; // of the files, when the members were found
    char path[];
} Key;

static const RtType key_type = {.name = "asset"};

const char *rt_test_key(lua_State *L, int index) {
    const Key *key = rt_test_object(L, index, &key_type);
    return key ? key->path : NULL;
}

const char *rt_check_path(lua_State *L, int index) {
    const char *path = rt_test_key(L, index);
    if (path) {
        return path;
    }
    if (!lua_isstring(L, index)) {
        rt_type_error(L, index, "asset or string");
    }
    size_t size;
    path = lua_tolstring(L, index, &size);
    luaL_argcheck(L, strlen(path) == size, index, "a name cannot hold a NUL byte");
    return path;
}

void rt_push_key(lua_State *L, const char *path, bool is_library) {
    lua_getfield(L, LUA_REGISTRYINDEX, is_library ? LIBRARIES_BY_PATH : KEYS_BY_PATH);
    if (lua_getfield(L, -1, path) == LUA_TNIL) {
        lua_pop(L, 1);
        size_t size = strlen(path) + 1;
        Key *key = rt_new_object(L, &key_type, sizeof(Key) + size, is_library);
        key->is_library = is_library;
        memcpy(key->path, path, size);
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, path);
    }
    lua_remove(L, -2);
}

static void push_names(lua_State *L, const Key *library) {
    RtStrings names = {0};
    rt_library_list(rt_api(L)->project, library->path, &names);
    rt_push_owned_list(L, &names);
}

static void push_all(lua_State *L, const Key *library) {
    push_names(L, library);
    for (lua_Integer i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++) {
        RtAssetEntry entry = rt_library_entry(rt_api(L)->project, library->path, lua_tostring(L, -1));
        rt_push_key(L, entry.path, entry.is_library);
        lua_rawseti(L, -3, i);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

static bool is_root(lua_State *L, const Key *key, RtLibraryRoot root) {
    return strcmp(key->path, rt_library_root(rt_api(L)->project, root)) == 0;
}

// Whatever its folder is called, a project is a bundle to the program.
static bool is_project(lua_State *L, const Key *key) {
    return key->is_library && is_root(L, key, RT_ROOT_PROJECT);
}

static void push_path(lua_State *L, const Key *key) {
    lua_pushstring(L, key->path);
}

static void push_name(lua_State *L, const Key *key) {
    if (is_project(L, key)) {
        lua_pushfstring(L, "%s.codea", rt_project_name(rt_api(L)->project));
    } else {
        lua_pushstring(L, rt_path_name(key->path));
    }
}

static void push_extension(lua_State *L, const Key *key) {
    lua_pushstring(L, is_project(L, key) ? "codea" : rt_name_extension(key->path));
}

static void push_type(lua_State *L, const Key *key) {
    lua_pushstring(L, rt_library_type(rt_api(L)->project, key->path, key->is_library));
}

static void push_updated(lua_State *L, const Key *library) {
    lua_getfield(L, LUA_REGISTRYINDEX, WATCHED_LIBRARIES);
    rt_push_key(L, library->path, true);
    lua_rawget(L, -2);
}

static bool push_property(lua_State *L, const Key *key, const char *field) {
    static const struct {
        const char *name;
        void (*push)(lua_State *L, const Key *key);
        bool needs_library;
    } properties[] = {
        {"path", push_path}, {"name", push_name},     {"ext", push_extension},
        {"type", push_type}, {"all", push_all, true}, {"updated", push_updated, true},
    };
    int row = RT_FIND_NAME(field, properties);
    if (row < 0 || (properties[row].needs_library && !key->is_library)) {
        return false;
    }
    properties[row].push(L, key);
    return true;
}

static bool push_root(lua_State *L, const char *field) {
    static const struct {
        const char *name;
        RtLibraryRoot root;
    } roots[] = {
        {"documents", RT_ROOT_DOCUMENTS},
        {"builtin", RT_ROOT_PACKS},
        {"icloud", RT_ROOT_DOCUMENTS},
        {"downloaded", RT_ROOT_PACKS},
    };
    int row = RT_FIND_NAME(field, roots);
    if (row >= 0) {
        rt_push_key(L, rt_library_root(rt_api(L)->project, roots[row].root), true);
    }
    return row >= 0;
}

// Programs probe for files, so only what looks like a typo is worth a warning.
static void warn_of_typo(lua_State *L, const Key *library, const char *field) {
    char *nearest = rt_library_nearest(rt_api(L)->project, library->path, field);
    if (nearest) {
        rt_push_owned(L, nearest, strlen(nearest));
        push_name(L, library);
        rt_api_warn(L, "no asset \"%s\" in %s (did you mean \"%s\"?)", field, lua_tostring(L, -1), lua_tostring(L, -2));
        lua_pop(L, 2);
    }
}

static bool push_member(lua_State *L, const Key *library, const char *field) {
    if (is_root(L, library, RT_ROOT_PROJECT) && push_root(L, field)) {
        return true;
    }
    RtAssetEntry entry;
    if (!rt_library_member(rt_api(L)->project, library->path, field, &entry)) {
        if (push_root(L, field)) {
            return true; // inside a required project, `asset` is that project's library
        }
        warn_of_typo(L, library, field);
        return false;
    }
    rt_push_key(L, entry.path, entry.is_library);
    return true;
}

static void push_known_members(lua_State *L, Key *library) {
    unsigned long changes = rt_sandbox_changes(rt_files_sandbox(L));
    if (lua_getiuservalue(L, 1, 1) == LUA_TNIL || library->changes != changes) {
        library->changes = changes;
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_setiuservalue(L, 1, 1);
    }
}

static int l_index(lua_State *L) {
    Key *key = rt_check_object(L, 1, &key_type);
    const char *field = lua_type(L, 2) == LUA_TSTRING && lua_rawlen(L, 2) <= LONGEST_NAME ? lua_tostring(L, 2) : "";
    if (!key->is_library || !*field) {
        return push_property(L, key, field);
    }
    push_known_members(L, key);
    int members = lua_gettop(L);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, members) != LUA_TNIL || push_property(L, key, field)) {
        return 1;
    }
    if (!push_member(L, key, field)) {
        return 0;
    }
    lua_pushvalue(L, -1);
    lua_setfield(L, members, field);
    return 1;
}

static int l_newindex(lua_State *L) {
    const Key *key = rt_check_object(L, 1, &key_type);
    if (!key->is_library || !rt_is_string(L, 2, "updated")) {
        rt_raise(L, "only the `updated` of an asset library can be set; save files with saveText or saveImage");
    }
    luaL_argexpected(L, lua_isnil(L, 3) || lua_isfunction(L, 3), 3, "function");
    lua_getfield(L, LUA_REGISTRYINDEX, WATCHED_LIBRARIES);
    lua_pushvalue(L, 1);
    lua_pushvalue(L, 3);
    lua_rawset(L, -3);
    return 0;
}

static int l_tostring(lua_State *L) {
    const Key *key = rt_check_object(L, 1, &key_type);
    push_name(L, key);
    lua_pushfstring(L, "Asset %s: %s (path: \"%s\")", key->is_library ? "Library" : "Key", lua_tostring(L, -1),
                    key->path);
    return 1;
}

static int l_concat(lua_State *L) {
    const Key *key = rt_test_object(L, 1, &key_type);
    if (!key) {
        lua_settop(L, 2);
        luaL_checkstring(L, 1);
        luaL_tolstring(L, 2, NULL);
        lua_replace(L, 2);
        lua_concat(L, 2);
        return 1;
    }
    luaL_checkstring(L, 2);
    const char *rest = rt_check_path(L, 2);
    const char *slash = key->is_library && *rest != '/' ? "/" : "";
    rt_push_key(L, lua_pushfstring(L, "%s%s%s", key->path, slash, rest), false);
    return 1;
}

static int l_len(lua_State *L) {
    push_names(L, rt_check_object(L, 1, &key_type));
    lua_pushinteger(L, (lua_Integer)lua_rawlen(L, -1));
    return 1;
}

static int l_eq(lua_State *L) {
    const char *a = rt_test_key(L, 1);
    const char *b = rt_test_key(L, 2);
    lua_pushboolean(L, a && b && strcmp(a, b) == 0);
    return 1;
}

static bool holds(lua_State *L, const char *library, const char *path) {
    char *real = rt_sandbox_find(rt_files_sandbox(L), library, NULL);
    bool inside = real && rt_path_within(real, path);
    free(real);
    return inside;
}

void rt_libraries_updated(lua_State *L, const char *path) {
    // A callback may change the table, so the calls are listed first.
    int top = lua_gettop(L);
    lua_getfield(L, LUA_REGISTRYINDEX, WATCHED_LIBRARIES);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (holds(L, rt_test_key(L, -2), path)) {
            luaL_checkstack(L, 4, NULL);
            lua_pushvalue(L, -1);
            lua_pushvalue(L, -3);
            lua_rotate(L, top + 1, 2);
        }
    }
    lua_pop(L, 1);
    while (lua_gettop(L) > top) {
        lua_call(L, 1, 0);
    }
}

void rt_open_keys(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"__index", l_index},   {"__newindex", l_newindex}, {"__tostring", l_tostring},
        {"__concat", l_concat}, {"__len", l_len},           {"__eq", l_eq},
        {NULL, NULL},
    };
    rt_define_type(L, &key_type, functions);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, WATCHED_LIBRARIES);
    lua_pop(L, 2);
    rt_push_weak_table(L, "v");
    lua_setfield(L, LUA_REGISTRYINDEX, KEYS_BY_PATH);
    rt_push_weak_table(L, "v");
    lua_setfield(L, LUA_REGISTRYINDEX, LIBRARIES_BY_PATH);
    rt_push_key(L, rt_library_root(rt_api(L)->project, RT_ROOT_PROJECT), true);
    lua_setglobal(L, "asset");
}
