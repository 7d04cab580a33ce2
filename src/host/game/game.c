#include "host/game/game.h"

#include "base/embedded.h"
#include "base/map.h"
#include "files/archive.h"
#include "gfx/text/catalog.h"
#include "host/game/licences.h"
#include "host/page/fonts.h"
#include "platform/executable.h"
#include "platform/file.h"
#include "platform/library.h"

#include <inttypes.h>

// Made by packaging/Launcher.cmake.
extern const RtEmbedded rt_export_parts[];
enum {
    PART_LAUNCHER,
    PART_NOTICES
};

// The game's own fonts, and the system's for whatever they lack.
static const char font_settings[] = "<fontconfig>\n"
                                    "<dir prefix=\"relative\">files</dir>\n"
                                    "<include ignore_missing=\"yes\">/etc/fonts/fonts.conf</include>\n"
                                    "<cachedir prefix=\"xdg\">fontconfig</cachedir>\n"
                                    "</fontconfig>\n";

typedef struct File {
    const char *role; // what the launcher does with it
    char *name, *bytes;
    size_t size;
} File;

// Files that are unpacked together. Games whose folders have the same contents share them.
typedef RT_ARRAY(File) Folder;

// The C library, and what every OpenGL driver needs itself.
static bool is_on_every_desktop(const char *name) {
    static const char *const starts[] = {"ld-",     "libc.",      "libm.",          "libdl.",  "libpthread.",
                                         "librt.",  "libstdc++.", "libgcc_",        "libz.",   "libzstd.",
                                         "libX11.", "libxcb.",    "libcrypto.so.3", "libXau.", "libXdmcp."};
    for (size_t i = 0; i < RT_COUNT(starts); i++) {
        if (rt_starts_with(name, starts[i])) {
            return true;
        }
    }
    return false;
}

static bool add_file(Folder *folder, const char *role, char *name, const char *path, RtError *error) {
    File *file = rt_array_push(folder);
    *file = (File){role, name};
    file->bytes = rt_file_read(path, &file->size, error);
    return file->bytes != NULL;
}

static void append_file(RtBuffer *program, const char *folder, const File *file) {
    rt_buffer_printf(program, "%s %zu %s/%s\n", file->role, file->size, folder, file->name);
    rt_buffer_append(program, file->bytes, file->size);
}

// Frees the folder.
static void append_folder(RtBuffer *program, const char *kind, Folder *folder) {
    uint64_t hash = 0;
    rt_array_each (file, folder) {
        hash = rt_hash(file->bytes, file->size, rt_hash(file->name, strlen(file->name), hash));
    }
    char *name = rt_format("%s-%016" PRIx64, kind, hash);
    rt_array_each (file, folder) {
        append_file(program, name, file);
        free(file->name);
        free(file->bytes);
    }
    free(name);
    rt_array_free(folder);
}

// Appends the names of the libraries that it takes to `carried`.
static bool append_engine(RtBuffer *program, RtStrings *carried, RtError *error) {
    Folder folder = {0};
    RtStrings libraries = {0};
    char *self = rt_executable_path();
    bool ok = self ? add_file(&folder, "engine", rt_strdup("reticle"), self, error)
                   : rt_fail(error, "cannot find Reticle's own executable to copy");
    rt_shared_libraries_list(&libraries);
    rt_array_each (path, &libraries) {
        const char *name = rt_path_name(*path);
        if (ok && !is_on_every_desktop(name)) {
            *rt_array_push(carried) = rt_strdup(name);
            ok = add_file(&folder, "library", rt_format("lib/%s", name), *path, error);
        }
    }
    append_folder(program, "engine", &folder);
    rt_strings_free(&libraries);
    free(self);
    return ok;
}

static bool append_fonts(RtBuffer *program, RtProject *project, RtBuffer *licences, RtError *error) {
    Folder folder = {0};
    RtArchiveEntries fonts = {0};
    bool ok = rt_game_fonts(project, &fonts, error);
    *rt_array_push(&folder) =
        (File){"fontconfig", rt_strdup("fonts.conf"), rt_strdup(font_settings), strlen(font_settings)};
    rt_array_each (font, &fonts) {
        if (strcmp(font->name, RT_FONT_LICENCES) == 0) {
            rt_buffer_printf(licences, "\n== Fonts\n%.*s", (int)font->size, font->bytes);
        }
        *rt_array_push(&folder) = (File){"file", rt_format("files/%s", font->name), font->bytes, font->size};
        font->bytes = NULL;
        rt_archive_entry_free(font);
    }
    rt_array_free(&fonts);
    append_folder(program, "fonts", &folder);
    return ok;
}

bool rt_game_write(const char *path, RtProject *project, const RtBuffer *zip, RtError *error) {
    RtBuffer program = {0};
    RtBuffer licences = {0};
    RtStrings libraries = {0};
    rt_buffer_append(&program, rt_export_parts[PART_LAUNCHER].text, rt_export_parts[PART_LAUNCHER].size);
    rt_buffer_printf(&licences,
                     "This game holds Reticle, and free libraries and fonts, under these terms.\n\n== Reticle\n%s",
                     rt_export_parts[PART_NOTICES].text);
    bool ok = append_engine(&program, &libraries, error) && append_fonts(&program, project, &licences, error);
    if (ok) {
        rt_licences_append(&licences, &libraries);
        append_file(&program, ".", &(File){"licences", "licences.txt", licences.items, licences.count});
        rt_buffer_printf(&program, "end 0 .\n");
        rt_archive_append(&program, zip);
        ok = rt_file_write(path, program.items, program.count, error) && rt_file_make_executable(path, error);
    }
    rt_strings_free(&libraries);
    rt_array_free(&licences);
    rt_array_free(&program);
    return ok;
}
