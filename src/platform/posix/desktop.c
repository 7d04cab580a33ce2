#include "platform/desktop.h"

#include "base/numbers.h"
#include "platform/library.h"

#include <SDL_syswm.h>
#include <stdlib.h>

#ifdef SDL_VIDEO_DRIVER_X11
#define PLAIN_DPI 96
#define LARGEST_SCALE 4

// SDL has loaded Xlib already if it gives a display.
#define XLIB(name) ((__typeof__(name) *)rt_shared_library_function(rt_shared_library_open("X11", 6, NULL), #name))

// Zeroed unless the window is X11's.
static SDL_SysWMinfo x11_info(SDL_Window *window) {
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    return SDL_GetWindowWMInfo(window, &info) && info.subsystem == SDL_SYSWM_X11 ? info : (SDL_SysWMinfo){0};
}

double rt_desktop_scale(SDL_Window *window) {
    Display *display = x11_info(window).info.x11.display;
    if (!display) {
        return 1;
    }
    const char *factor = getenv("GDK_SCALE");
    const char *dpi = XLIB(XGetDefault)(display, "Xft", "dpi");
    return rt_clamp(factor ? strtod(factor, NULL) : dpi ? strtod(dpi, NULL) / PLAIN_DPI : 1, 1, LARGEST_SCALE);
}

void rt_desktop_correct_size(SDL_Window *window) {
    SDL_SysWMinfo x11 = x11_info(window);
    XWindowAttributes real;
    int width;
    int height;
    SDL_GetWindowSize(window, &width, &height);
    if (x11.info.x11.display && XLIB(XGetWindowAttributes)(x11.info.x11.display, x11.info.x11.window, &real) &&
        (real.width != width || real.height != height)) {
        SDL_SetWindowSize(window, real.width, real.height);
    }
}

static int ignore_error(Display *display) {
    (void)display;
    return 0;
}

static void note_loss(Display *display, void *lost) {
    (void)display;
    *(bool *)lost = true;
}

// Xlib calls both handlers in turn, and its own version of each ends the process.
void rt_desktop_survive_loss(SDL_Window *window, bool *lost) {
    Display *display = x11_info(window).info.x11.display;
    if (display && XLIB(XSetIOErrorExitHandler)) {
        XLIB(XSetIOErrorHandler)(ignore_error);
        XLIB(XSetIOErrorExitHandler)(display, note_loss, lost);
    }
}
#else
double rt_desktop_scale(SDL_Window *window) {
    (void)window;
    return 1;
}

void rt_desktop_correct_size(SDL_Window *window) {
    (void)window;
}

void rt_desktop_survive_loss(SDL_Window *window, bool *lost) {
    (void)window;
    (void)lost;
}
#endif
