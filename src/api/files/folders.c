// The sandbox's operations on files and folders, for the engine's scripts. They fail as Lua's file functions do.
#include "api/files/files.h"
#include "platform/file.h"

// find(path) -> the real path
static int l_find(lua_State *L) {
    RtError error;
    char *real = rt_sandbox_find(rt_files_sandbox(L), rt_check_path(L, 1), &error);
    if (!real) {
        return rt_file_result(L, false, &error);
    }
    rt_push_owned(L, real, strlen(real));
    return 1;
}

// describe(path) -> "file" or "directory", size, time of the last change
static int l_describe(lua_State *L) {
    RtError error;
    RtFileInfo info;
    if (!rt_sandbox_describe(rt_files_sandbox(L), rt_check_path(L, 1), &info, &error)) {
        return rt_file_result(L, false, &error);
    }
    lua_pushstring(L, info.kind == RT_FILE_REGULAR ? "file" : "directory");
    lua_pushinteger(L, (lua_Integer)info.size);
    lua_pushinteger(L, info.modified / 1000000000);
    return 3;
}

// list(path) -> names
static int l_list(lua_State *L) {
    RtError error;
    RtStrings names = {0};
    if (!rt_sandbox_list(rt_files_sandbox(L), rt_check_path(L, 1), &names, &error)) {
        return rt_file_result(L, false, &error);
    }
    rt_push_owned_list(L, &names);
    return 1;
}

static int apply_to_path(lua_State *L, bool (*operation)(RtSandbox *, const char *, RtError *)) {
    RtError error;
    return rt_file_result(L, operation(rt_files_sandbox(L), rt_check_path(L, 1), &error), &error);
}

static int l_make_folder(lua_State *L) {
    return apply_to_path(L, rt_sandbox_make_folder);
}

static int l_remove(lua_State *L) {
    return apply_to_path(L, rt_sandbox_remove);
}

static int l_remove_tree(lua_State *L) {
    return apply_to_path(L, rt_sandbox_remove_tree);
}

static int l_change_folder(lua_State *L) {
    return apply_to_path(L, rt_sandbox_change_folder);
}

static int l_rename(lua_State *L) {
    RtError error;
    const char *from = rt_check_path(L, 1);
    const char *to = rt_check_path(L, 2);
    return rt_file_result(L, rt_sandbox_rename(rt_files_sandbox(L), from, to, &error), &error);
}

static int l_working_folder(lua_State *L) {
    char *folder = rt_strdup(rt_sandbox_working_folder(rt_files_sandbox(L)));
    rt_push_owned(L, folder, strlen(folder));
    return 1;
}

// pathOfKey(value) -> path, or nil for what is not an asset
static int l_path_of_key(lua_State *L) {
    lua_pushstring(L, rt_test_key(L, 1));
    return 1;
}

// library(path) -> asset library
static int l_library(lua_State *L) {
    rt_push_key(L, rt_check_path(L, 1), true);
    return 1;
}

// fail(message) and warn(message) start with the program's file and line.
static int l_fail(lua_State *L) {
    rt_raise(L, "%s", luaL_checkstring(L, 1));
}

static int l_warn(lua_State *L) {
    rt_api_warn(L, "%s", luaL_checkstring(L, 1));
    return 0;
}

void rt_add_file_functions(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"find", l_find},
        {"describe", l_describe},
        {"list", l_list},
        {"makeFolder", l_make_folder},
        {"remove", l_remove},
        {"removeTree", l_remove_tree},
        {"changeFolder", l_change_folder},
        {"rename", l_rename},
        {"workingFolder", l_working_folder},
        {"pathOfKey", l_path_of_key},
        {"library", l_library},
        {"fail", l_fail},
        {"warn", l_warn},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
    const RtProject *project = rt_api(L)->project;
    const char *const fields[][2] = {
        {"name", rt_project_name(project)},
        {"project", rt_library_root(project, RT_ROOT_PROJECT)},
        {"documents", rt_library_root(project, RT_ROOT_DOCUMENTS)},
        {"data", rt_library_root(project, RT_ROOT_DATA)},
    };
    rt_set_strings(L, fields, RT_COUNT(fields));
}
