#include "base/numbers.h"
#include "platform/desktop.h"
#include "platform/pages.h"
#include "platform/window_state.h"

#define HEADLESS_SIDE 16 // programs draw off screen, so this surface is never used

static bool start_video(bool headless, RtError *error) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_TOUCH_EVENTS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (headless) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    }
    bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
    if (headless) {
        return started || rt_fail(error, "cannot start SDL's offscreen video driver: %s", SDL_GetError());
    }
    // With no display, SDL falls back on drivers that show nothing.
    const char *driver = started ? SDL_GetCurrentVideoDriver() : "dummy";
    if (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0) {
        return rt_fail(error, "there is no display to open a window on; set DISPLAY, or run with --headless");
    }
    return true;
}

static bool create_context(RtWindow *window, const char *title, bool es) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, es ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);

    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    window->es = es;
    window->handle = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      window->headless ? HEADLESS_SIDE : window->width,
                                      window->headless ? HEADLESS_SIDE : window->height, flags);
    window->context = window->handle ? SDL_GL_CreateContext(window->handle) : NULL;
    if (window->handle && !window->context) {
        SDL_DestroyWindow(window->handle);
        window->handle = NULL;
    }
    return window->context != NULL;
}

void rt_window_measure(RtWindow *window) {
    int width;
    int height;
    int pixels;
    SDL_GetWindowSize(window->handle, &width, &height);
    SDL_GL_GetDrawableSize(window->handle, &pixels, NULL);
    double pixels_per_unit = (double)pixels / width;
    window->scale = window->fixed_scale > 0 ? window->fixed_scale : pixels_per_unit * rt_desktop_scale(window->handle);
    window->units_per_point = window->scale / pixels_per_unit;
    window->width = (int)lround(width / window->units_per_point);
    window->height = (int)lround(height / window->units_per_point);
}

RtWindow *rt_window_open(const RtWindowOptions *options, RtError *error) {
    rt_pages_keep_freed();
    RtWindow *window = rt_new(RtWindow);
    *window = (RtWindow){.headless = options->headless,
                         .fixed_scale = options->scale,
                         .width = options->width,
                         .height = options->height};
    if (!start_video(options->headless, error)) {
        rt_window_close(window);
        return NULL;
    }

    const char *back_end = getenv("RETICLE_GL");
    bool only_es = back_end && (strcmp(back_end, "es") == 0 || strcmp(back_end, "webgl") == 0);
    if ((only_es || !create_context(window, options->title, false)) && !create_context(window, options->title, true)) {
        rt_fail(error,
                "this machine has no usable OpenGL 3.3 or OpenGL ES 3.0 (%s). Install a driver; on Debian, the "
                "packages libgl1, libegl1, libegl-mesa0 and libgl1-mesa-dri work without a GPU",
                SDL_GetError());
        rt_window_close(window);
        return NULL;
    }
    window->swap_interval = SDL_GL_SetSwapInterval(options->vsync) == 0 && options->vsync && !options->headless;
    SDL_StopTextInput();
    rt_desktop_survive_loss(window->handle, &window->lost);
    rt_window_measure(window);
    rt_window_resize(window, options->width, options->height);
    return window;
}

void rt_window_close(RtWindow *window) {
    SDL_free(window->pasted);
    if (window->lost) {
        free(window);
        return;
    }
    if (window->context) {
        SDL_GL_DeleteContext(window->context);
        SDL_DestroyWindow(window->handle);
    }
    SDL_Quit();
    free(window);
}

bool rt_window_is_es(const RtWindow *window) {
    return window->es;
}

void *rt_window_gl_function(const char *name) {
    return SDL_GL_GetProcAddress(name);
}

double rt_window_scale(const RtWindow *window) {
    return window->scale;
}

void rt_window_resize(RtWindow *window, int width, int height) {
    if (window->headless || window->lost) {
        return;
    }
    if (!(SDL_GetWindowFlags(window->handle) & (SDL_WINDOW_MAXIMIZED | SDL_WINDOW_FULLSCREEN))) {
        SDL_SetWindowSize(window->handle, (int)lround(width * window->units_per_point),
                          (int)lround(height * window->units_per_point));
        rt_desktop_correct_size(window->handle);
    }
    if (!window->shown) {
        SDL_SetWindowPosition(window->handle, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    }
    // A window manager that refuses sends no event of its own.
    rt_window_measure(window);
    if (window->width != width || window->height != height) {
        SDL_PushEvent(&(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_SIZE_CHANGED}});
    }
}

void rt_window_set_typing(RtWindow *window, bool typing) {
    if (!window->lost && typing != SDL_IsTextInputActive()) {
        (typing ? SDL_StartTextInput : SDL_StopTextInput)();
    }
}

void rt_window_toggle_fullscreen(RtWindow *window) {
    if (window->lost) {
        return;
    }
    bool fullscreen = SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window->handle, fullscreen ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

void rt_window_lock_pointer(RtWindow *window, bool locked) {
    if (!window->headless && !window->lost && locked != SDL_GetRelativeMouseMode()) {
        SDL_SetRelativeMouseMode(locked);
    }
}

double rt_window_refresh_rate(const RtWindow *window) {
    SDL_DisplayMode mode;
    bool known =
        window->swap_interval > 0 && SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode) == 0;
    return known ? mode.refresh_rate : 0;
}

bool rt_window_set_swap_interval(RtWindow *window, int refreshes) {
    if (window->swap_interval > 0 && refreshes != window->swap_interval) {
        window->swap_interval = refreshes;
        window->swap_interval_refused = SDL_GL_SetSwapInterval(refreshes) != 0 || SDL_GL_GetSwapInterval() != refreshes;
        if (window->swap_interval_refused) {
            SDL_GL_SetSwapInterval(1);
        }
    }
    return window->swap_interval > 0 && !window->swap_interval_refused;
}

void rt_window_swap(RtWindow *window) {
    if (window->lost) {
        return;
    }
    if (!window->shown) {
        SDL_ShowWindow(window->handle);
        window->shown = true;
    }
    SDL_GL_SwapWindow(window->handle);
}

const char *rt_window_paste(RtWindow *window) {
    SDL_free(window->pasted);
    window->pasted = SDL_GetClipboardText();
    return window->pasted && *window->pasted ? window->pasted : NULL;
}

void rt_window_copy(RtWindow *window, const char *text) {
    if (!window->lost) {
        SDL_SetClipboardText(text);
    }
}

bool rt_is_key_name(const char *name) {
    return SDL_GetScancodeFromName(name) != SDL_SCANCODE_UNKNOWN;
}
