#include "host/serve/serve.h"

#include "host/serve/qr_code.h"
#include "host/serve/site.h"
#include "platform/clock.h"
#include "platform/terminal.h"
#include "platform/watch.h"
#include "platform/watchdog.h"
#include "project/export/identity.h"

#define WATCH_PERIOD 0.03 // seconds

// A browser keeps saves apart by port, so a project has a usual one. Those above are lent out by the system.
#define FIRST_PORT 20000
#define PORT_COUNT 10000

typedef struct Serving {
    const RtServeOptions *options;
    RtProject *edited; // as the user works on it
    RtWatch *watch;
    RtSite site;
    RtServer *server;
    RtMap warned; // by the hash of a message
} Serving;

static void warn_once(Serving *serving, const RtFindings *warnings) {
    rt_array_each (warning, warnings) {
        uint64_t key = rt_hash(warning->message, strlen(warning->message), 0);
        if (!rt_map_get(&serving->warned, key)) {
            rt_map_set(&serving->warned, key, serving);
            rt_finding_print(warning);
        }
    }
}

static void watch_project(Serving *serving, const RtProject *project) {
    RtStrings roots = {0};
    rt_project_list_roots(project, &roots);
    rt_array_each (root, &roots) {
        rt_watch_add(serving->watch, *root);
    }
    rt_strings_free(&roots);
}

// The project is opened anew each time, as its dependencies may have changed.
static bool take_snapshot(Serving *serving, RtError *error) {
    RtSite *site = &serving->site;
    RtProjectOptions as_shipped = serving->options->project;
    as_shipped.without_saves = true;
    RtProject *project = rt_project_open(&as_shipped, error);
    if (!project) {
        return false;
    }
    watch_project(serving, project);
    RtFindings warnings = {0};
    bool ok = rt_snapshot_update(&site->snapshot, project, &serving->options->export, &warnings, error);
    warn_once(serving, &warnings);
    rt_findings_free(&warnings);
    rt_project_close(ok ? site->project : project);
    if (!ok) {
        return false;
    }
    site->project = project;
    rt_array_each (file, &site->snapshot.files) {
        if (file->source) {
            rt_watch_add(serving->watch, file->source);
        }
    }
    RtStrings passed_over = {0};
    rt_tabs_free(&site->tabs);
    ok = rt_project_read_tabs(project, &site->tabs, &passed_over, error);
    rt_strings_free(&passed_over);
    return ok;
}

static void follow_files(Serving *serving) {
    RtStrings changed = {0};
    RtError error;
    rt_watch_poll(serving->watch, &changed);
    if (changed.count > 0 && !rt_project_list_new_tabs(serving->edited, &error)) {
        rt_log("a new file cannot be made a tab: %s", error.message);
    }
    if (changed.count > 0 && !take_snapshot(serving, &error)) {
        rt_log("still serving the last version: %s", error.message);
    }
    rt_strings_free(&changed);
}

static bool open_server(Serving *serving, RtError *error) {
    const RtServeOptions *options = serving->options;
    int usual_port = FIRST_PORT + (int)(rt_project_lasting_id(serving->site.project) % PORT_COUNT);
    RtServerOptions server = {options->port ? options->port : usual_port, options->on_lan, rt_site_answer,
                              &serving->site};
    serving->server = rt_server_open(&server, error);
    if (!serving->server && !options->port) {
        server.port = 0;
        serving->server = rt_server_open(&server, error);
    }
    return serving->server != NULL;
}

// So that a missing web engine is reported now, and not to the first browser.
static bool try_page(RtSite *site, RtError *error) {
    RtBuffer html = {0};
    bool made = rt_page_make(site->project, NULL, &site->page, &html, error);
    rt_array_free(&html);
    return made;
}

static bool start(Serving *serving, RtError *error) {
    serving->edited = rt_project_open(&serving->options->project, error);
    if (!serving->edited) {
        return false;
    }
    rt_project_note_spare_files(serving->edited);
    return take_snapshot(serving, error) && rt_site_make_token(&serving->site, error) && open_server(serving, error) &&
           try_page(&serving->site, error);
}

static char *format_address(const Serving *serving, const char *host) {
    return rt_format("http://%s:%d/%s/", host, rt_server_port(serving->server), serving->site.token);
}

static void print_lan_addresses(const Serving *serving) {
    RtStrings hosts = {0};
    rt_server_lan_addresses(&hosts);
    puts(hosts.count > 0 ? "On your network, where anyone with the address can read the game:"
                         : "This machine is on no network, so no other device can connect.");
    rt_array_each (host, &hosts) {
        char *address = format_address(serving, *host);
        RtBuffer code = {0};
        RtError error;
        if (host == hosts.items && !rt_qr_code_draw(address, &code, &error)) {
            rt_log("%s", error.message);
        }
        printf("%s  %s\n", rt_buffer_text(&code), address);
        rt_array_free(&code);
        free(address);
    }
    rt_strings_free(&hosts);
}

static void print_addresses(const Serving *serving) {
    char *address = format_address(serving, "127.0.0.1");
    rt_terminal_printf(stdout, "Serving %s, until Ctrl+C. Each save reloads it at\n  %s\n",
                       rt_project_name(serving->site.project), address);
    free(address);
    if (serving->options->on_lan) {
        print_lan_addresses(serving);
    }
}

static void do_nothing(void) {}

static void serve_until_asked_to_quit(Serving *serving) {
    rt_watchdog_start(0, 0, do_nothing);
    print_addresses(serving);
    for (double next_look = 0; !rt_watchdog_quit_asked();) {
        rt_server_poll(serving->server, WATCH_PERIOD);
        if (rt_clock_now() >= next_look) {
            follow_files(serving);
            next_look = rt_clock_now() + WATCH_PERIOD;
        }
    }
    rt_watchdog_stop();
}

RtExitStatus rt_serve(const RtServeOptions *options) {
    Serving serving = {.options = options, .watch = rt_watch_create(), .site.page = options->page};
    RtError error;
    setvbuf(stdout, NULL, _IOLBF, 0);
    bool started = start(&serving, &error);
    if (started) {
        serve_until_asked_to_quit(&serving);
    } else {
        rt_log("%s", error.message);
    }
    if (serving.server) {
        rt_server_close(serving.server);
    }
    rt_tabs_free(&serving.site.tabs);
    rt_snapshot_free(&serving.site.snapshot);
    rt_project_close(serving.site.project);
    rt_project_close(serving.edited);
    rt_watch_destroy(serving.watch);
    rt_map_free(&serving.warned, NULL);
    return started ? RT_EXIT_NORMAL : RT_EXIT_WRONG_CALL;
}
