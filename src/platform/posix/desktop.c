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

static Display *display_of(SDL_Window *window) {
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    return SDL_GetWindowWMInfo(window, &info) && info.subsystem == SDL_SYSWM_X11 ? info.info.x11.display : NULL;
}

double rt_desktop_scale(SDL_Window *window) {
    Display *display = display_of(window);
    if (!display) {
        return 1;
    }
    const char *factor = getenv("GDK_SCALE");
    const char *dpi = XLIB(XGetDefault)(display, "Xft", "dpi");
    return rt_clamp(factor ? strtod(factor, NULL) : dpi ? strtod(dpi, NULL) / PLAIN_DPI : 1, 1, LARGEST_SCALE);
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
    Display *display = display_of(window);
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

void rt_desktop_survive_loss(SDL_Window *window, bool *lost) {
    (void)window;
    (void)lost;
}
#endif
