// Local, project and global data, and project info. Each function has the kind of its store as an upvalue.
#include "api/files/files.h"
#include "api/files/stored_values.h"

static RtStoreKind kind_of(lua_State *L) {
    return (RtStoreKind)lua_tointeger(L, lua_upvalueindex(1));
}

static RtStore *try_open(lua_State *L, RtError *notice) {
    RtError error;
    RtApi *api = rt_api(L);
    // The journal takes only the values that are read, and not the file that holds them.
    rt_sandbox_set_journal(rt_files_sandbox(L), NULL);
    RtStore *store = rt_store_open(api->project, kind_of(L), notice, &error);
    rt_sandbox_set_journal(rt_files_sandbox(L), api->journal);
    if (!store) {
        rt_raise(L, "%s", error.message);
    }
    return store;
}

// Use the store before anything else that could run the program's finalizers.
static RtStore *open_store(lua_State *L) {
    RtError notice;
    RtStore *store = try_open(L, &notice);
    if (*notice.message) {
        rt_api_warn(L, "%s", notice.message);
        store = try_open(L, &notice);
    }
    return store;
}

static const char *check_text(lua_State *L, int index, size_t *size) {
    const char *text = luaL_checklstring(L, index, size);
    luaL_argcheck(L, strlen(text) == *size, index, "it cannot hold a NUL byte; use saveText for binary data");
    return text;
}

static int l_read(lua_State *L) {
    size_t size;
    const char *key = check_text(L, 1, &size);
    lua_settop(L, 2);
    RtStoredValue value;
    if (!rt_recall_stored_value(rt_api(L)->journal, kind_of(L), key, &value)) {
        value = rt_store_get(open_store(L), key);
        rt_note_stored_value(rt_api(L)->journal, kind_of(L), key, value);
    }
    switch (value.kind) {
    case RT_VALUE_BOOLEAN:
        lua_pushboolean(L, value.integer != 0);
        break;
    case RT_VALUE_INTEGER:
        lua_pushinteger(L, value.integer);
        break;
    case RT_VALUE_NUMBER:
        lua_pushnumber(L, value.number);
        break;
    case RT_VALUE_STRING:
        lua_pushlstring(L, value.bytes, value.size);
        break;
    case RT_VALUE_NONE:
        if (lua_isnil(L, 2) && kind_of(L) == RT_STORE_INFO && strcmp(key, "Description") == 0) {
            lua_pushliteral(L, "No description available");
        }
        break;
    }
    return 1;
}

static RtStoredValue check_value(lua_State *L, int index) {
    RtStoredValue value = {.kind = RT_VALUE_STRING};
    switch (lua_type(L, index)) {
    case LUA_TNIL:
        return (RtStoredValue){RT_VALUE_NONE};
    case LUA_TBOOLEAN:
        return (RtStoredValue){RT_VALUE_BOOLEAN, .integer = lua_toboolean(L, index)};
    case LUA_TNUMBER:
        return lua_isinteger(L, index) ? (RtStoredValue){RT_VALUE_INTEGER, .integer = lua_tointeger(L, index)}
                                       : (RtStoredValue){RT_VALUE_NUMBER, .number = lua_tonumber(L, index)};
    case LUA_TSTRING:
        value.bytes = check_text(L, index, &value.size);
        return value;
    default:
        if (lua_istable(L, index)) {
            luaL_argerror(L, index, "a table cannot be saved; turn it into a string with json.encode");
        }
        rt_type_error(L, index, "string, number, boolean or nil");
    }
}

static int l_save(lua_State *L) {
    size_t size;
    const char *key = check_text(L, 1, &size);
    luaL_argcheck(L, size > 0, 1, "the key cannot be empty");
    luaL_argcheck(L, lua_gettop(L) <= 2, 3, "a key holds one value; join several with json.encode");
    RtStoredValue value = check_value(L, 2);
    RtError error;
    RtJournal *journal = rt_api(L)->journal;
    RtStore *store = rt_journal_repeats(journal) ? NULL : open_store(L);
    if (!rt_journal_end_write(journal, rt_journal_begin_write(journal) && rt_store_set(store, key, value, &error),
                              &error)) {
        rt_raise(L, "cannot save \"%.100s\": %s", key, error.message);
    }
    return 0;
}

static int l_list(lua_State *L) {
    RtStrings keys = {0};
    if (!rt_recall_stored_keys(rt_api(L)->journal, kind_of(L), &keys)) {
        rt_store_list(open_store(L), &keys);
        rt_note_stored_keys(rt_api(L)->journal, kind_of(L), &keys);
    }
    rt_push_owned_list(L, &keys);
    return 1;
}

static int l_clear(lua_State *L) {
    RtError error;
    RtJournal *journal = rt_api(L)->journal;
    RtStore *store = rt_journal_repeats(journal) ? NULL : open_store(L);
    if (!rt_journal_end_write(journal, rt_journal_begin_write(journal) && rt_store_clear(store, &error), &error)) {
        rt_raise(L, "%s", error.message);
    }
    return 0;
}

void rt_open_storage(lua_State *L) {
    static const luaL_Reg functions[][5] = {
        [RT_STORE_LOCAL] = {{"readLocalData", l_read},
                            {"saveLocalData", l_save},
                            {"listLocalData", l_list},
                            {"clearLocalData", l_clear}},
        [RT_STORE_PROJECT] = {{"readProjectData", l_read},
                              {"saveProjectData", l_save},
                              {"listProjectData", l_list},
                              {"clearProjectData", l_clear}},
        [RT_STORE_GLOBAL] = {{"readGlobalData", l_read}, {"saveGlobalData", l_save}, {"listGlobalData", l_list}},
        [RT_STORE_INFO] = {{"readProjectInfo", l_read}, {"saveProjectInfo", l_save}},
    };
    lua_pushglobaltable(L);
    for (size_t kind = 0; kind < RT_COUNT(functions); kind++) {
        lua_pushinteger(L, (lua_Integer)kind);
        luaL_setfuncs(L, functions[kind], 1);
    }
    lua_pop(L, 1);
}
