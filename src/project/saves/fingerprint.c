#include "project/saves/fingerprint.h"

#include "base/map.h"
#include "files/names.h"
#include "files/paths.h"
#include "platform/file.h"

#define DEEPEST 2
// Lines up to this length are in every program.
#define COMMON_LINE (sizeof "function setup()" - 1)

static void sample(RtCodeFingerprint *print, uint64_t hash) {
    size_t at = print->count;
    while (at > 0 && print->lines[at - 1] > hash) {
        at--;
    }
    if (at == RT_SAMPLED_LINES || (at > 0 && print->lines[at - 1] == hash)) {
        return;
    }
    print->count += print->count < RT_SAMPLED_LINES;
    memmove(print->lines + at + 1, print->lines + at, (print->count - at - 1) * sizeof hash);
    print->lines[at] = hash;
}

static void add_file(RtCodeFingerprint *print, const char *path) {
    char *text = rt_file_read(path, NULL, NULL);
    for (const char *line = text ? text : ""; *(line += strspn(line, " \t\r\n"));) {
        size_t length = strcspn(line, "\r\n");
        print->whole = rt_hash(line, length, print->whole);
        if (length > COMMON_LINE) {
            sample(print, rt_hash(line, length, 0));
        }
        line += length;
    }
    free(text);
}

static void add_folder(RtCodeFingerprint *print, const char *folder, int depth) {
    RtStrings names = {0};
    rt_folder_list(folder, &names, NULL);
    rt_array_each (name, &names) {
        char *path = rt_path_tidy(folder, *name);
        if (rt_name_could_be_tab(*name)) {
            add_file(print, path);
        } else if (depth < DEEPEST && !rt_name_is_litter(*name) && !*rt_name_extension(*name) &&
                   rt_link_info(path).kind == RT_FILE_FOLDER) {
            add_folder(print, path, depth + 1);
        }
        free(path);
    }
    rt_strings_free(&names);
}

RtCodeFingerprint rt_fingerprint_of(const char *real) {
    RtCodeFingerprint print = {0};
    if (rt_is_folder(real)) {
        add_folder(&print, real, 0);
    } else {
        add_file(&print, real);
    }
    return print;
}

// The lowest hashes of both together are a fair sample of all their lines.
double rt_fingerprint_likeness(const RtCodeFingerprint *a, const RtCodeFingerprint *b) {
    if (a->whole == b->whole) {
        return 1;
    }
    size_t i = 0, j = 0, seen = 0, shared = 0;
    for (; seen < RT_SAMPLED_LINES && (i < a->count || j < b->count); seen++) {
        bool in_a = j == b->count || (i < a->count && a->lines[i] <= b->lines[j]);
        bool in_b = i == a->count || (j < b->count && b->lines[j] <= a->lines[i]);
        shared += in_a && in_b;
        i += in_a;
        j += in_b;
    }
    return seen ? 2.0 * (double)shared / (double)(seen + shared) : 0;
}
