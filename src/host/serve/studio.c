#include "host/serve/studio.h"

#include "files/names.h"
#include "files/paths.h"
#include "host/installed.h"
#include "platform/browser.h"
#include "platform/file.h"
#include "platform/http_server.h"
#include "platform/watchdog.h"

// A browser keeps projects apart by port, so there is no falling back to another.
#define USUAL_PORT 19840
#define POLL_PERIOD 0.2 // seconds
#define NOT_FOUND 404

static const char *type_of(const char *path) {
    static const char *const types[][2] = {
        {"html", "text/html; charset=utf-8"}, {"js", "text/javascript"},    {"css", "text/css"},
        {"json", "application/json"},         {"wasm", "application/wasm"}, {"svg", "image/svg+xml"},
        {"txt", "text/plain; charset=utf-8"}, {"png", "image/png"},         {"gif", "image/gif"},
    };
    for (size_t i = 0; i < RT_COUNT(types); i++) {
        if (rt_name_has_extension(path, types[i][0])) {
            return types[i][1];
        }
    }
    return "application/octet-stream";
}

// The site is the same for everyone, and holds nothing of the user's, so it needs no token.
static void answer(void *folder, const RtServerRequest *request, RtServerReply *reply) {
    char *path = rt_format("%s/%s", (char *)folder, strcmp(request->path, "/") == 0 ? "index.html" : request->path);
    char *real = rt_path_real(path);
    size_t size;
    char *bytes = real && rt_path_within(folder, real) && rt_is_file(real) ? rt_file_read(real, &size, NULL) : NULL;
    if (bytes) {
        reply->type = type_of(real);
        rt_buffer_append(&reply->body, bytes, size);
    } else {
        reply->status = NOT_FOUND;
    }
    free(bytes);
    free(real);
    free(path);
}

static void do_nothing(void) {}

static void serve_until_asked_to_quit(RtServer *server) {
    char *address = rt_format("http://127.0.0.1:%d/", rt_server_port(server));
    rt_watchdog_start(0, 0, do_nothing);
    printf("The studio is open, until Ctrl+C, at\n  %s\n", address);
    fflush(stdout);
    rt_browser_open(address);
    free(address);
    while (!rt_watchdog_quit_asked()) {
        rt_server_poll(server, POLL_PERIOD);
    }
    rt_watchdog_stop();
}

RtExitStatus rt_serve_studio(int port) {
    RtError error;
    RtServer *server = NULL;
    char *folder = rt_installed_folder(RT_INSTALLED_STUDIO);
    if (folder) {
        server = rt_server_open(&(RtServerOptions){port ? port : USUAL_PORT, false, answer, folder}, &error);
    } else {
        rt_fail(&error, "this copy of Reticle lacks the studio; in a checkout, tools/web builds it");
    }
    if (server) {
        serve_until_asked_to_quit(server);
        rt_server_close(server);
    } else {
        rt_log("%s", error.message);
    }
    free(folder);
    return server ? RT_EXIT_NORMAL : RT_EXIT_WRONG_CALL;
}
