// Transfers, for scripts/http.lua to build http.request on.
#include "api/graphics/graphics.h"
#include "api/net/net.h"
#include "base/journal.h"

#include <stdio.h>

typedef struct Transfer {
    const RtType *type;
    RtTransfer *transfer;   // NULL once it is over, or if it is only being repeated
    uint64_t name;          // in the journal: a hash, as an address may hold a secret
    RtHttpResult *repeated; // the answer so far, if it is
} Transfer;

static void end_transfer(Transfer *object) {
    rt_transfer_free(object->transfer);
    if (object->repeated) {
        rt_array_free(&object->repeated->head);
        rt_array_free(&object->repeated->body);
        free(object->repeated);
    }
    object->transfer = NULL;
    object->repeated = NULL;
}

static void finalize(RtApi *api, void *object) {
    (void)api;
    end_transfer(object);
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
    RtJournal *journal = rt_api(L)->journal;
    object->name = rt_hash(request.url, strlen(request.url), (uint64_t)rt_api(L)->net->requests++);
    object->transfer = rt_journal_begin_write(journal) ? start(L, &request, &error) : NULL;
    if (rt_journal_end_write(journal, object->transfer, &error)) {
        object->repeated = object->transfer ? NULL : rt_new(RtHttpResult);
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
    luaL_argcheck(L, object->transfer || object->repeated, 1, "the transfer is over");
    return object->transfer ? rt_transfer_result(object->transfer) : object->repeated;
}

// In the journal a transfer is empty while it runs, and then "!MESSAGE" or "STATUS HEAD_SIZE HEADBODY".
static void note_result(RtJournal *journal, const char *topic, const RtHttpResult *result) {
    RtBuffer text = {0};
    if (result->state == RT_TRANSFER_ANSWERED) {
        rt_buffer_printf(&text, "%ld %zu ", result->status, result->head.count);
        rt_buffer_append(&text, rt_buffer_text(&result->head), result->head.count);
        rt_buffer_append(&text, rt_buffer_text(&result->body), result->body.count);
    } else if (result->state == RT_TRANSFER_FAILED) {
        rt_buffer_printf(&text, "!%s", result->failure.message);
    }
    rt_journal_note(journal, topic, rt_buffer_text(&text), text.count);
    rt_array_free(&text);
}

static void recall_result(RtJournal *journal, const char *topic, RtHttpResult *result) {
    size_t size;
    const char *text = rt_journal_recall(journal, topic, &size);
    if (!text || *text == '!') {
        result->state = RT_TRANSFER_FAILED;
        rt_fail(&result->failure, "%s", text ? text + 1 : "a request is not sent again after a rewind or in a replay");
        if (!text) {
            note_result(journal, topic, result);
        }
    } else if (size > 0) {
        char *head;
        result->state = RT_TRANSFER_ANSWERED;
        result->status = strtol(text, &head, 10);
        size_t head_size = strtoul(head, &head, 10);
        head += *head == ' ';
        size_t rest = size - (size_t)(head - text);
        head_size = head_size < rest ? head_size : rest;
        rt_buffer_append(&result->head, head, head_size);
        rt_buffer_append(&result->body, head + head_size, rest - head_size);
    }
}

static void follow_journal(lua_State *L) {
    const RtHttpResult *result = check_result(L);
    const Transfer *object = rt_check_object(L, 1, &transfer_type);
    RtJournal *journal = rt_api(L)->journal;
    char topic[32];
    snprintf(topic, sizeof topic, "http:%016llx", (unsigned long long)object->name);
    if (object->repeated) {
        recall_result(journal, topic, object->repeated);
    } else if (journal) {
        note_result(journal, topic, result);
    }
}

// finish(transfer) -> nothing while it runs; then, once, either false and a message or true, data, status and head
static int l_finish(lua_State *L) {
    follow_journal(L);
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
    end_transfer(rt_check_object(L, 1, &transfer_type));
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
