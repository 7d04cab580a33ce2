// Transfers, for scripts/http.lua to build http.request on.
#include "api/graphics/graphics.h"
#include "api/net/net.h"

typedef struct Transfer {
    const RtType *type;
    RtTransfer *transfer;
} Transfer;

static void finalize(RtApi *api, void *object) {
    (void)api;
    rt_transfer_free(((Transfer *)object)->transfer);
}

static const RtType transfer_type = {.name = "transfer", .finalize = finalize};

static RtTransfer *start(lua_State *L, const RtHttpRequest *request, RtError *error) {
    const RtApi *api = rt_api(L);
    if (!api->allow_net) {
        rt_fail(error, RT_NETWORK_OFF);
        return NULL;
    }
    if (!api->net->http) {
        api->net->http = rt_http_open(api->budget, error);
    }
    return api->net->http ? rt_transfer_start(api->net->http, request, error) : NULL;
}

// start(url, method, userAgent, headerLines, body) -> transfer, or nil and a message
static int l_start(lua_State *L) {
    RtHttpRequest request = {
        .url = luaL_checkstring(L, 1),
        .method = luaL_checkstring(L, 2),
        .user_agent = luaL_checkstring(L, 3),
        .headers = luaL_checkstring(L, 4),
    };
    request.body = luaL_optlstring(L, 5, NULL, &request.body_size);
    Transfer *object = rt_new_object(L, &transfer_type, sizeof *object, 0);
    RtError error;
    object->transfer = start(L, &request, &error);
    if (object->transfer) {
        return 1;
    }
    rt_api_warn(L, "http.request: %s", error.message);
    lua_pushnil(L);
    lua_pushstring(L, error.message);
    return 2;
}

// Pushes an image if the bytes are one, whatever the server calls them, and otherwise the bytes.
static void push_body(lua_State *L, const RtBuffer *body) {
    size_t size = body->count;
    const char *bytes = lua_pushlstring(L, rt_buffer_text(body), size);
    RtError error;
    if (rt_push_decoded_image(L, bytes, size, &error)) {
        lua_remove(L, -2);
    }
}

// Pushing a value can run the program's finalizers, so the transfer is looked up afresh after each.
static const RtHttpResult *check_result(lua_State *L) {
    const Transfer *object = rt_check_object(L, 1, &transfer_type);
    luaL_argcheck(L, object->transfer, 1, "the transfer is over");
    return rt_transfer_result(object->transfer);
}

// finish(transfer) -> nothing while it runs; then, once, either false and a message or true, data, status and head
static int l_finish(lua_State *L) {
    RtTransferState state = check_result(L)->state;
    if (state == RT_TRANSFER_RUNNING) {
        return 0;
    }
    lua_settop(L, 1);
    lua_pushboolean(L, state == RT_TRANSFER_ANSWERED);
    if (state == RT_TRANSFER_ANSWERED) {
        push_body(L, &check_result(L)->body);
        lua_pushinteger(L, check_result(L)->status);
        lua_pushstring(L, rt_buffer_text(&check_result(L)->head));
    } else {
        lua_pushstring(L, check_result(L)->failure.message);
    }
    Transfer *object = rt_check_object(L, 1, &transfer_type);
    rt_transfer_free(object->transfer);
    object->transfer = NULL;
    return lua_gettop(L) - 1;
}

void rt_open_http(lua_State *L) {
    static const luaL_Reg no_methods[] = {{0}};
    rt_define_type(L, &transfer_type, no_methods);
    lua_pop(L, 1);
    lua_pushcfunction(L, l_start);
    lua_pushcfunction(L, l_finish);
    rt_script_run(L, "http", 2, 1);
}
