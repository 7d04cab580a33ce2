#include "host/page/page.h"

#include "base/base64.h"
#include "gfx/text/catalog.h"
#include "host/installed.h"
#include "host/page/fonts.h"
#include "host/page/html.h"
#include "platform/file.h"
#include "project/export/identity.h"

#include <inttypes.h>

#define MARK "<!doctype html>\n<meta name=\"generator\" content=\"Reticle\">"
#define GAME "/game/Game.zip"
#define DEFAULT_ICON                                                                                                   \
    "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16' fill='none' stroke='%23ff6b4a' " \
    "stroke-width='2'%3E%3Ccircle cx='8' cy='8' r='5'/%3E%3Cpath d='M8 0v6m0 4v6M0 8h6m4 0h6'/%3E%3C/svg%3E"

// What tools/web builds.
typedef struct WebBuild {
    char *pattern, *page_script, *engine_script, *wasm, *licences;
    size_t wasm_size;
} WebBuild;

static char *read_part(const char *folder, const char *name, const char *extension, size_t *size, RtError *error) {
    char *path = rt_format("%s/%s.%s", folder, name, extension);
    char *bytes = rt_file_read(path, size, error);
    free(path);
    return bytes;
}

static bool read_build(WebBuild *build, const char *engine, const char *script, RtError *error) {
    char *folder = rt_installed_folder(RT_INSTALLED_WEB);
    if (!folder) {
        return rt_fail(error, "this copy of Reticle lacks its web engine; in a checkout, tools/web builds it");
    }
    bool ok = (build->pattern = read_part(folder, "page", "html", NULL, error)) &&
              (build->page_script = read_part(folder, script, "js", NULL, error)) &&
              (build->licences = read_part(folder, "licences", "txt", NULL, error)) &&
              (build->engine_script = read_part(folder, engine, "js", NULL, error)) &&
              (build->wasm = read_part(folder, engine, "wasm", &build->wasm_size, error));
    free(folder);
    return ok;
}

static void free_build(WebBuild *build) {
    free(build->pattern);
    free(build->page_script);
    free(build->licences);
    free(build->engine_script);
    free(build->wasm);
}

static void append_icon(RtBuffer *address, const RtProject *project) {
    size_t size;
    char *png = rt_project_icon(project, &size);
    rt_buffer_printf(address, "%s", png ? "data:image/png;base64," : DEFAULT_ICON);
    rt_base64_encode(address, png, png ? size : 0);
    free(png);
}

// As PageSettings of web/page/payload.js. None of it is the user's text.
static void append_settings(RtBuffer *json, RtProject *project, const RtPageOptions *options, bool served) {
    rt_buffer_printf(json, "{\"id\": \"%016" PRIx64 "\", \"tilt\": %s, \"args\": [%s", rt_project_lasting_id(project),
                     rt_project_names(project, "Gravity") ? "true" : "false",
                     served ? "\"--watch\"" : "\"" GAME "\", \"--no-watch\"");
    if (options->width > 0) {
        rt_buffer_printf(json, ", \"--size=%dx%d\"", options->width, options->height);
    }
    rt_buffer_printf(json, "%s%s]}", options->allow_net ? ", \"--allow-net\"" : "",
                     options->develop ? "" : ", \"--player\"");
}

static bool append_fonts(RtBuffer *files, RtBuffer *licences, RtProject *project, bool develop, RtError *error) {
    RtArchiveEntries fonts = {0};
    bool ok = rt_page_fonts(project, develop, &fonts, error);
    rt_array_each (font, &fonts) {
        char *path = rt_format("/fonts/%s", font->name);
        if (strcmp(font->name, RT_FONT_LICENCES) == 0) {
            rt_html_text(licences, font->bytes);
        } else {
            rt_html_file(files, path, font->bytes, font->size);
        }
        free(path);
        rt_archive_entry_free(font);
    }
    rt_array_free(&fonts);
    return ok;
}

bool rt_page_make(RtProject *project, const RtBuffer *zip, const RtPageOptions *options, RtBuffer *html,
                  RtError *error) {
    bool served = !zip;
    if (zip && zip->count > RT_LARGEST_PAGE) {
        return rt_fail(error, "the game has %zu MB, and a page can hold %zu; shrink its sounds and pictures",
                       zip->count >> 20, RT_LARGEST_PAGE >> 20);
    }
    WebBuild build = {0};
    RtBuffer name = {0}, icon = {0}, settings = {0}, licences = {0}, files = {0};
    // Code that comes from the network, or in a later edit, might use anything.
    bool whole = served || options->allow_net || rt_project_names(project, "craft model loadstring");
    bool ok = read_build(&build, whole ? "engine" : "engine-small", served ? "serve" : "page", error) &&
              append_fonts(&files, &licences, project, served || options->develop, error);
    if (ok) {
        rt_html_file(&files, "/engine.wasm", build.wasm, build.wasm_size);
        if (zip) {
            rt_html_file(&files, GAME, zip->items, zip->count);
        }
        rt_html_text(&name, rt_project_name(project));
        rt_html_text(&licences, build.licences);
        append_icon(&icon, project);
        append_settings(&settings, project, options, served);
        char size[24];
        snprintf(size, sizeof size, "%zu", files.count);
        rt_html_fill(html, build.pattern,
                     (RtHtmlSlot[]){{"name", rt_buffer_text(&name)},
                                    {"icon", icon.items},
                                    {"connect", options->allow_net ? "*"
                                                : served           ? "'self'"
                                                                   : "'none'"},
                                    {"size", size},
                                    {"page.js", build.page_script},
                                    {"engine.js", build.engine_script},
                                    {"settings", settings.items},
                                    {"files", files.items},
                                    {"licences", rt_buffer_text(&licences)},
                                    {0}});
    }
    RtBuffer *buffers[] = {&name, &icon, &settings, &licences, &files};
    for (size_t i = 0; i < RT_COUNT(buffers); i++) {
        rt_array_free(buffers[i]);
    }
    free_build(&build);
    return ok;
}

bool rt_is_page(const char *path) {
    char start[sizeof MARK] = "";
    FILE *file = rt_is_file(path) ? fopen(path, "rb") : NULL;
    bool marked = file && fread(start, 1, sizeof start - 1, file) > 0 && strcmp(start, MARK) == 0;
    if (file) {
        fclose(file);
    }
    return marked;
}
