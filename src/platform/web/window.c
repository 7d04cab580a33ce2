// The window is a canvas, which the page fits into the room that it has (web/player/player.js). So a window gets any
// size that it asks for, and its scale follows the room.
#include "platform/window.h"

#include "base/numbers.h"
#include "base/str.h"
#include "platform/web/page.h"

#include <ctype.h>
#include <emscripten.h>
#include <emscripten/html5.h>
#include <stdint.h>

#define SCALE_STEP 0.25 // so that dragging a browser's edge seldom makes the view again
#define LARGEST_SCALE 2

struct RtWindow {
    bool headless, shown, typing, pointer_locked;
    double fixed_scale; // 0 to follow the room
    double scale;
    int width, height; // points
    char *clipboard;
    RtEvents arrived;
};

static RtWindow *only_window;

void glGetBufferSubData(unsigned target, intptr_t offset, intptr_t size, void *bytes);

// clang-format off
EM_JS(bool, canvas_make_context, (void), {
    const settings = {majorVersion: 2, alpha: false, depth: false, antialias: false, enableExtensionsByDefault: true,
                      powerPreference: "high-performance"};
    const context = Module.surface.getContext("webgl2", settings);
    return Boolean(context) && GL.makeContextCurrent(GL.registerContext(context, settings));
})

EM_JS(void, canvas_resize, (int width, int height), {
    if (Module.surface.width !== width || Module.surface.height !== height) {
        Object.assign(Module.surface, {width, height});
    }
})

EM_JS(double, canvas_pixels_per_point, (int width, int height), {
    return Math.min(Module.room.width / width, Module.room.height / height) * Module.room.ratio;
})
// clang-format on

static double choose_scale(const RtWindow *window) {
    if (window->fixed_scale > 0 || window->headless) {
        return window->headless && window->fixed_scale == 0 ? 1 : window->fixed_scale;
    }
    double exact = canvas_pixels_per_point(window->width, window->height);
    return rt_clamp(ceil(exact / SCALE_STEP - 0.01) * SCALE_STEP, 1, LARGEST_SCALE);
}

static void fit_canvas(const RtWindow *window) {
    canvas_resize((int)lround(window->width * window->scale), (int)lround(window->height * window->scale));
}

RtWindow *rt_window_open(const RtWindowOptions *options, RtError *error) {
    if (!canvas_make_context()) {
        rt_fail(error, "this browser gave no WebGL 2 context");
        return NULL;
    }
    RtWindow *window = only_window = rt_new(RtWindow);
    *window = (RtWindow){.headless = options->headless,
                         .fixed_scale = options->scale,
                         .width = options->width,
                         .height = options->height};
    window->scale = choose_scale(window);
    rt_window_resize(window, options->width, options->height);
    return window;
}

void rt_window_close(RtWindow *window) {
    rt_events_free(&window->arrived);
    free(window->clipboard);
    free(window);
    only_window = NULL;
}

bool rt_window_is_es(const RtWindow *window) {
    (void)window;
    return true;
}

void *rt_window_gl_function(const char *name) {
    // WebGL has this beyond OpenGL ES, and Emscripten's table lacks it.
    return strcmp(name, "glGetBufferSubData") == 0 ? (void *)glGetBufferSubData
                                                   : emscripten_webgl_get_proc_address(name);
}

double rt_window_scale(const RtWindow *window) {
    return window->scale;
}

void rt_window_resize(RtWindow *window, int width, int height) {
    if (!window->headless) {
        window->width = width;
        window->height = height;
        fit_canvas(window);
        rt_page_send("window", {"width", width}, {"height", height});
    }
}

void rt_window_toggle_fullscreen(RtWindow *window) {
    (void)window;
    rt_page_send("fullscreen", {0});
}

void rt_window_set_typing(RtWindow *window, bool typing) {
    if (window->typing != typing) {
        window->typing = typing;
        rt_page_send("textInput", {"wanted", typing});
    }
}

void rt_window_lock_pointer(RtWindow *window, bool locked) {
    if (window->pointer_locked != locked) {
        window->pointer_locked = locked;
        rt_page_send("lockPointer", {"locked", locked});
    }
}

void rt_window_rumble(RtWindow *window, int gamepad, double strength, double seconds);
void rt_window_rumble(RtWindow *window, int gamepad, double strength, double seconds) {
    (void)window;
    rt_page_send("rumble", {"gamepad", gamepad}, {"strength", strength}, {"seconds", seconds});
}

double rt_window_refresh_rate(const RtWindow *window) {
    return window->headless ? 0 : EM_ASM_DOUBLE(return Module.frames.refreshRate);
}

bool rt_window_set_swap_interval(RtWindow *window, int refreshes) {
    EM_ASM(Module.frames.swapInterval = $0, refreshes);
    return !window->headless;
}

void rt_window_swap(RtWindow *window) {
    if (!window->shown) {
        window->shown = true;
        rt_page_send("shown", {0});
    }
}

void rt_window_poll(RtWindow *window, RtEvents *events) {
    if (choose_scale(window) != window->scale) {
        window->scale = choose_scale(window);
        fit_canvas(window);
        rt_events_push(events, (RtEvent){.kind = RT_EVENT_SIZE, .x = window->width, .y = window->height});
    }
    rt_array_each (event, &window->arrived) {
        rt_events_push(events, *event);
    }
    rt_events_free(&window->arrived);
}

const char *rt_window_paste(RtWindow *window) {
    return window->clipboard && *window->clipboard ? window->clipboard : NULL;
}

// The page calls these two (web/engine/engine.js).
void rt_window_set_clipboard(const char *text);
void rt_window_push_event(int kind, const char *name, const char *text, int phase, double x, double y, double z,
                          double dx, double dy, double id, double value);

EMSCRIPTEN_KEEPALIVE void rt_window_set_clipboard(const char *text) {
    if (only_window) {
        char *copy = rt_strdup(text);
        free(only_window->clipboard);
        only_window->clipboard = copy;
    }
}

void rt_window_copy(RtWindow *window, const char *text) {
    rt_window_set_clipboard(text);
    if (!window->headless) {
        rt_page_send("copy", {"text", .text = text});
    }
}

// `kind` counts along INPUT_KINDS of web/engine/messages.js.
EMSCRIPTEN_KEEPALIVE void rt_window_push_event(int kind, const char *name, const char *text, int phase, double x,
                                               double y, double z, double dx, double dy, double id, double value) {
    static const RtEventKind kinds[] = {RT_EVENT_TOUCH,     RT_EVENT_KEY,        RT_EVENT_TEXT,    RT_EVENT_MOUSE,
                                        RT_EVENT_BUTTON,    RT_EVENT_SCROLL,     RT_EVENT_GAMEPAD, RT_EVENT_GRAVITY,
                                        RT_EVENT_CONSOLE,   RT_EVENT_FOCUS_LOST, RT_EVENT_RESTART, RT_EVENT_FOCUS,
                                        RT_EVENT_FULLSCREEN};
    if (!only_window || (size_t)kind >= RT_COUNT(kinds)) {
        return;
    }
    RtEvent event = {kinds[kind], (RtPhase)phase, 0, x, y, z, dx, dy, id, value, name, text};
    if (event.kind == RT_EVENT_KEY && !text) {
        event.text = name;
    }
    rt_events_push(&only_window->arrived, event);
}

bool rt_is_key_name(const char *name) {
    static const char named[] =
        "|return|escape|backspace|tab|space|capslock|printscreen|scrolllock|pause|insert|home|pageup|delete|end|"
        "pagedown|right|left|down|up|numlock|application|menu|help|left ctrl|left shift|left alt|left gui|right ctrl|"
        "right shift|right alt|right gui|keypad enter|f1|f2|f3|f4|f5|f6|f7|f8|f9|f10|f11|f12|f13|f14|f15|f16|f17|f18|"
        "f19|f20|f21|f22|f23|f24|volumeup|volumedown|mute|";
    char *lower = rt_format("|%s|", name);
    for (char *at = lower; *at; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    const char *character = rt_starts_with(lower, "|keypad ") ? lower + strlen("|keypad ") : lower + 1;
    const char *characters =
        character == lower + 1 ? "abcdefghijklmnopqrstuvwxyz0123456789-=[]\\#;'`,./" : "0123456789/*-+.=,";
    bool known =
        strlen(character) == 2 ? strchr(characters, *character) != NULL : !strchr(name, '|') && strstr(named, lower);
    free(lower);
    return known;
}
