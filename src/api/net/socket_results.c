// A value is a letter, and then: for a number, its digits and a space; for a string, its size, a space and its bytes;
// for a socket, its list and its place there, each with a space; for a table, its keys and values, and then "}".
#include "api/net/socket_results.h"

#include "base/journal.h"

#define DEEPEST 3 // tables within tables
#define MOST_RESULTS 8

static void write_socket(lua_State *L, int index, int lists, RtBuffer *text) {
    for (int list = 1; list <= lists; list++) {
        for (lua_Integer i = 1; lua_istable(L, list) && i <= (lua_Integer)lua_rawlen(L, list); i++) {
            lua_rawgeti(L, list, i);
            bool found = lua_rawequal(L, index, -1);
            lua_pop(L, 1);
            if (found) {
                rt_buffer_printf(text, "u%d %lld ", list, (long long)i);
                return;
            }
        }
    }
    rt_buffer_printf(text, "u0 0 ");
}

static void write_value(lua_State *L, int index, int lists, int depth, RtBuffer *text) {
    int type = lua_type(L, index);
    if (lua_isinteger(L, index)) {
        rt_buffer_printf(text, "i%lld ", (long long)lua_tointeger(L, index));
    } else if (type == LUA_TNUMBER) {
        rt_buffer_printf(text, "d%.17g ", lua_tonumber(L, index));
    } else if (type == LUA_TSTRING) {
        rt_buffer_printf(text, "s%zu ", (size_t)lua_rawlen(L, index));
        rt_buffer_append(text, lua_tostring(L, index), lua_rawlen(L, index));
    } else if (type == LUA_TUSERDATA) {
        write_socket(L, index, lists, text);
    } else if (type == LUA_TTABLE && depth < DEEPEST && lua_checkstack(L, 3)) {
        rt_buffer_printf(text, "{");
        for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
            write_value(L, lua_gettop(L) - 1, lists, depth + 1, text);
            write_value(L, lua_gettop(L), lists, depth + 1, text);
        }
        rt_buffer_printf(text, "}");
    } else {
        rt_buffer_printf(text, "%c", type != LUA_TBOOLEAN ? '-' : lua_toboolean(L, index) ? 't' : 'f');
    }
}

void rt_encode_socket_results(lua_State *L, int count, int lists, RtBuffer *text) {
    for (int i = count - 1; i >= 0; i--) {
        write_value(L, lua_gettop(L) - i, lists, 0, text);
    }
}

int rt_note_socket_results(lua_State *L, const char *topic, int count, int lists) {
    RtJournal *journal = rt_api(L)->journal;
    RtBuffer text = {0};
    rt_encode_socket_results(L, journal ? count : 0, lists, &text);
    rt_journal_note(journal, topic, rt_buffer_text(&text), text.count);
    rt_array_free(&text);
    return count;
}

// A recording may hold anything. A NUL follows `end`.
typedef struct Reader {
    lua_State *L;
    char *at;
    const char *end;
    int lists;
    void (*create)(lua_State *L);
} Reader;

static long long read_integer(Reader *reader) {
    long long number = strtoll(reader->at, &reader->at, 10);
    reader->at += reader->at < reader->end;
    return number;
}

static void push_socket(Reader *reader) {
    long long list = read_integer(reader);
    long long place = read_integer(reader);
    if (list >= 1 && list <= reader->lists && lua_istable(reader->L, (int)list)) {
        lua_rawgeti(reader->L, (int)list, place);
    } else {
        reader->create(reader->L);
    }
}

static void push_value(Reader *reader, int depth) {
    lua_State *L = reader->L;
    luaL_checkstack(L, 4, NULL);
    char letter = reader->at < reader->end ? *reader->at++ : '-';
    if (letter == 'i') {
        lua_pushinteger(L, read_integer(reader));
    } else if (letter == 'd') {
        lua_pushnumber(L, strtod(reader->at, &reader->at));
        reader->at += reader->at < reader->end;
    } else if (letter == 's') {
        long long size = read_integer(reader);
        size = size < 0 || size > reader->end - reader->at ? reader->end - reader->at : size;
        lua_pushlstring(L, reader->at, (size_t)size);
        reader->at += size;
    } else if (letter == 'u') {
        push_socket(reader);
    } else if (letter == '{' && depth < DEEPEST) {
        lua_newtable(L);
        while (reader->at < reader->end && *reader->at != '}') {
            push_value(reader, depth + 1);
            push_value(reader, depth + 1);
            if (lua_isnil(L, -2)) {
                lua_pop(L, 2);
            } else {
                lua_rawset(L, -3);
            }
        }
        reader->at += reader->at < reader->end;
    } else if (letter == 't' || letter == 'f') {
        lua_pushboolean(L, letter == 't');
    } else {
        lua_pushnil(L);
    }
}

int rt_decode_socket_results(lua_State *L, const char *text, size_t size, int lists, void (*create)(lua_State *L)) {
    Reader reader = {L, (char *)text, text + size, lists, create};
    int count = 0;
    for (; reader.at < reader.end && count < MOST_RESULTS; count++) {
        push_value(&reader, 0);
    }
    return count;
}

int rt_recall_socket_results(lua_State *L, const char *topic, int lists, void (*create)(lua_State *L)) {
    size_t size;
    const char *text = rt_journal_recall(rt_api(L)->journal, topic, &size);
    return text ? rt_decode_socket_results(L, text, size, lists, create) : -1;
}
