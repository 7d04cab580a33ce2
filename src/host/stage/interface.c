// Runs the scripts of scripts/interface, and puts what they draw in the window.
#include "host/stage/interface.h"

#include "api/graphics/screen.h"
#include "api/parameters/parameters.h"
#include "base/numbers.h"
#include "host/stage/interface_values.h"
#include "platform/clock.h"
#include "platform/window.h"
#include "vm/heap.h"
#include "vm/scripts.h"

#define MEMORY_LIMIT ((size_t)1 << 30)
#define MAIN_TABLE "reticle.interface"

enum {
    LONGEST_OUTPUT = 8192 // bytes of one entry that the scripts are given; they show fewer
};

struct RtInterface {
    RtApi api;
    RtBudget budget;
    RtHeap *heap;
    RtEvents *requests; // while an event is being handled
    int sidebar_width;
    bool for_player, has_presented, has_failed;
    long parameters_version;
    long previewed_frame;
    RtPixelRect sidebar, overlay; // the parts of the last picture that hold something
};

static RtInterface *interface_of(lua_State *L) {
    return rt_api(L)->output_context;
}

// host.request(kind [, text [, name]])
static int l_request(lua_State *L) {
    static const char *const names[] = {"parameter", "console", "pause", "resume", "step", "restart", "saveTape", NULL};
    static const RtEventKind kinds[] = {RT_EVENT_PARAMETER, RT_EVENT_CONSOLE, RT_EVENT_PAUSE,    RT_EVENT_RESUME,
                                        RT_EVENT_STEP,      RT_EVENT_RESTART, RT_EVENT_SAVE_TAPE};
    RtEventKind kind = kinds[luaL_checkoption(L, 1, NULL, names)];
    rt_events_push(interface_of(L)->requests,
                   (RtEvent){.kind = kind, .text = lua_tostring(L, 2), .name = lua_tostring(L, 3)});
    return 0;
}

// host.rewind(frame)
static int l_rewind(lua_State *L) {
    rt_events_push(interface_of(L)->requests, (RtEvent){RT_EVENT_REWIND, .value = luaL_checknumber(L, 1)});
    return 0;
}

// host.loop([first, last])
static int l_loop(lua_State *L) {
    RtPhase phase = lua_isnoneornil(L, 1) ? RT_ENDED : RT_BEGAN;
    rt_events_push(interface_of(L)->requests,
                   (RtEvent){RT_EVENT_LOOP, phase, .x = lua_tonumber(L, 1), .y = lua_tonumber(L, 2)});
    return 0;
}

// host.preview([frame])
static int l_preview(lua_State *L) {
    interface_of(L)->previewed_frame = (long)lua_tointeger(L, 1);
    return 0;
}

long rt_interface_previewed_frame(const RtInterface *interface) {
    return interface->previewed_frame;
}

// host.setSidebarWidth(points)
static int l_set_sidebar_width(lua_State *L) {
    interface_of(L)->sidebar_width = (int)luaL_checkinteger(L, 1);
    return 0;
}

// host.copy(text)
static int l_copy(lua_State *L) {
    rt_window_copy(rt_api(L)->window, luaL_checkstring(L, 1));
    return 0;
}

// host.paste() -> text or nil
static int l_paste(lua_State *L) {
    lua_pushstring(L, rt_window_paste(rt_api(L)->window));
    return 1;
}

static void log_output(void *context, RtOutputKind kind, const char *text, size_t size) {
    (void)context;
    (void)kind;
    rt_log("interface: %.*s", (int)size, text);
}

// Work to be done in protected mode.
typedef struct Task {
    void (*run)(lua_State *L, void *data);
    void *data;
} Task;

static int l_run_task(lua_State *L) {
    const Task *task = lua_touserdata(L, 1);
    task->run(L, task->data);
    return 0;
}

// The program goes on whatever happens to the interface, whose first failure is reported.
static void protect(RtInterface *interface, void (*run)(lua_State *L, void *data), const void *data) {
    lua_State *L = interface ? interface->api.L : NULL;
    if (!L) {
        return;
    }
    lua_pushcfunction(L, l_run_task);
    lua_pushlightuserdata(L, &(Task){run, (void *)data});
    if (lua_pcall(L, 1, 0, 0) != LUA_OK && !interface->has_failed) {
        rt_log("the sidebar or error screen failed: %s", lua_tostring(L, -1));
        interface->has_failed = true;
    }
    lua_settop(L, 0);
}

static void push_function(lua_State *L, const char *name) {
    lua_getfield(L, LUA_REGISTRYINDEX, MAIN_TABLE);
    lua_getfield(L, -1, name);
}

static void load(lua_State *L, void *api) {
    static const luaL_Reg host[] = {{"request", l_request}, {"setSidebarWidth", l_set_sidebar_width},
                                    {"rewind", l_rewind},   {"loop", l_loop},
                                    {"preview", l_preview}, {"copy", l_copy},
                                    {"paste", l_paste},     {NULL}};
    rt_api_open(api, rt_interface_families);
    lua_pushglobaltable(L);
    lua_newtable(L);
    luaL_newlib(L, host);
    lua_pushboolean(L, interface_of(L)->for_player);
    lua_setfield(L, -2, "forPlayer");
    lua_setfield(L, -2, "interface.host");
    rt_script_push_require(L);
    lua_setglobal(L, "require");
    rt_script_run(L, "interface/main", 0, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, MAIN_TABLE);
}

RtInterface *rt_interface_create(struct RtGfx *gfx, struct RtWindow *window, bool for_player) {
    RtInterface *interface = rt_new(RtInterface);
    interface->for_player = for_player;
    interface->budget.limit = MEMORY_LIMIT;
    // The screen takes the window's size only once there is something to show.
    interface->api = (RtApi){.budget = &interface->budget,
                             .gfx = gfx,
                             .window = window,
                             .display = {1, 1, 1},
                             .output = log_output,
                             .output_context = interface};
    interface->heap = rt_heap_open(&interface->budget, &interface->api.L);
    protect(interface, load, &interface->api);
    return interface;
}

void rt_interface_destroy(RtInterface *interface) {
    if (interface && interface->heap) {
        rt_api_close(&interface->api);
        rt_heap_destroy(interface->heap);
    }
    free(interface);
}

static void set_mode(lua_State *L, void *mode) {
    push_function(L, "setMode");
    lua_pushinteger(L, *(const int *)mode);
    lua_call(L, 1, 0);
}

void rt_interface_set_mode(RtInterface *interface, int mode) {
    protect(interface, set_mode, &mode);
}

int rt_interface_sidebar_width(const RtInterface *interface) {
    return interface->sidebar_width;
}

typedef struct Offer {
    const RtEvent *event;
    bool taken;
} Offer;

static void handle(lua_State *L, void *data) {
    Offer *offer = data;
    push_function(L, "handle");
    rt_interface_push_event(L, offer->event);
    lua_call(L, 1, 1);
    offer->taken = lua_toboolean(L, -1);
}

bool rt_interface_handle(RtInterface *interface, const RtEvent *event, RtEvents *requests) {
    Offer offer = {event};
    if (rt_interface_wants(event->kind)) {
        interface->requests = requests;
        protect(interface, handle, &offer);
        interface->requests = NULL;
    }
    return offer.taken;
}

static void ask_if_typing(lua_State *L, void *typing) {
    push_function(L, "isTyping");
    lua_call(L, 0, 1);
    *(bool *)typing = lua_toboolean(L, -1);
}

bool rt_interface_is_typing(RtInterface *interface) {
    bool typing = false;
    protect(interface, ask_if_typing, &typing);
    return typing;
}

typedef struct Entry {
    RtOutputKind kind;
    const char *text;
    size_t size;
} Entry;

static void output(lua_State *L, void *data) {
    static const char *const kinds[] = {[RT_OUTPUT_PRINT] = "print",
                                        [RT_OUTPUT_WARNING] = "warning",
                                        [RT_OUTPUT_ALERT] = "alert",
                                        [RT_OUTPUT_CLEAR] = "clear"};
    const Entry *entry = data;
    push_function(L, "output");
    lua_pushstring(L, kinds[entry->kind]);
    lua_pushlstring(L, entry->text, entry->size);
    lua_call(L, 2, 0);
}

void rt_interface_output(RtInterface *interface, RtOutputKind kind, const char *text, size_t size) {
    protect(interface, output, &(Entry){kind, text, size < LONGEST_OUTPUT ? size : LONGEST_OUTPUT});
}

static void show_error(lua_State *L, void *problem) {
    push_function(L, "showError");
    rt_interface_push_problem(L, problem);
    lua_call(L, 1, 0);
}

void rt_interface_show_error(RtInterface *interface, const RtProblem *problem) {
    protect(interface, show_error, problem);
}

static void show_banner(lua_State *L, void *problem) {
    push_function(L, "showBanner");
    rt_interface_push_problem(L, problem);
    lua_call(L, 1, 0);
}

void rt_interface_show_banner(RtInterface *interface, const RtProblem *problem) {
    protect(interface, show_banner, problem);
}

static void notice(lua_State *L, void *text) {
    push_function(L, "notice");
    lua_pushstring(L, text);
    lua_call(L, 1, 0);
}

void rt_interface_notice(RtInterface *interface, const char *text) {
    protect(interface, notice, text);
}

typedef struct Frame {
    const RtApi *program;
    const RtInterfaceStatus *status;
} Frame;

static void fit_screen(RtApi *api, RtDisplay window) {
    RtDisplay before = api->display;
    RtError error;
    api->display = window;
    if ((before.width != window.width || before.height != window.height || before.scale != window.scale) &&
        !rt_screen_resize(api, &error)) {
        api->display = before;
        luaL_error(api->L, "%s", error.message);
    }
}

// The pixels that a box in points touches.
static RtPixelRect pixels_of(const RtApi *api, double x, double y, double width, double height) {
    double scale = api->display.scale;
    int left = (int)lround(x * scale);
    int bottom = (int)lround(y * scale);
    return (RtPixelRect){left, bottom, (int)lround((x + width) * scale) - left,
                         (int)lround((y + height) * scale) - bottom};
}

static void draw(RtInterface *interface, const Frame *frame) {
    RtApi *api = &interface->api;
    lua_State *L = api->L;
    RtDisplay window = frame->status->window;
    fit_screen(api, window);
    RT_API_RUN(api, begin_draw, api)
    push_function(L, "draw");
    rt_interface_push_status(L, frame->status, frame->program);
    lua_call(L, 1, 4);
    int sidebar_width = rt_min(interface->sidebar_width, window.width);
    interface->sidebar = pixels_of(api, window.width - sidebar_width, 0, sidebar_width, window.height);
    interface->overlay =
        pixels_of(api, lua_tonumber(L, -4), lua_tonumber(L, -3), lua_tonumber(L, -2), lua_tonumber(L, -1));
    RT_API_RUN(api, end_frame, api)
}

static void present(lua_State *L, void *data) {
    const Frame *frame = data;
    RtInterface *interface = interface_of(L);
    long version = rt_parameters_list(frame->program)->version;
    push_function(L, "update");
    lua_pushnumber(L, rt_clock_now());
    lua_pushinteger(L, frame->status->window.width);
    lua_pushinteger(L, frame->status->window.height);
    lua_pushboolean(L, frame->status->paused);
    lua_pushboolean(L, frame->status->show_stats);
    lua_pushboolean(L, version != interface->parameters_version);
    const RtTimeline *timeline = &frame->status->timeline;
    const long frames[] = {timeline->frame,     timeline->latest, timeline->loop_first,
                           timeline->loop_last, timeline->sought, timeline->reached};
    for (size_t i = 0; i < RT_COUNT(frames); i++) {
        lua_pushinteger(L, frames[i]);
    }
    lua_call(L, 6 + RT_COUNT(frames), 2);
    interface->parameters_version = version;
    if (!lua_toboolean(L, -2)) {
        return;
    }
    if (lua_toboolean(L, -1) || frame->status->window.scale != interface->api.display.scale) {
        draw(interface, frame);
    }
    rt_screen_present_part(&interface->api, interface->sidebar, false);
    rt_screen_present_part(&interface->api, interface->overlay, true);
}

void rt_interface_present(RtInterface *interface, const RtApi *program, const RtInterfaceStatus *status) {
    // Finding fonts takes a while, so the program's first picture goes up without waiting for it.
    if (interface->has_presented) {
        protect(interface, present, &(Frame){program, status});
    }
    interface->has_presented = true;
}
