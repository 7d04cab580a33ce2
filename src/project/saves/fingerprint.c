#include "project/saves/fingerprint.h"

#include "base/map.h"
#include "files/encoding.h"
#include "files/names.h"
#include "files/paths.h"
#include "platform/file.h"

#include <ctype.h>

#define DEEPEST 2
// Lines with up to this many letters and digits are in every program.
#define COMMON_LINE (sizeof "functionsetup" - 1)
// Two programs are unrelated if this many lines of each can be compared, and less than this share of them is in both.
#define FEWEST_TELLING_LINES 8
#define UNRELATED 0.2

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

// Spacing and punctuation do not count, so that a formatter changes nothing. It overwrites the line.
static void add_line(RtCodeFingerprint *print, char *line, size_t length) {
    print->whole = rt_hash(line, length, print->whole);
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        line[kept] = line[i];
        kept += isalnum((unsigned char)line[i]) || (unsigned char)line[i] >= 0x80;
    }
    if (kept > COMMON_LINE) {
        sample(print, rt_hash(line, kept, 0));
    }
}

static void add_file(RtCodeFingerprint *print, const char *path) {
    size_t size;
    char *bytes = rt_file_read(path, &size, NULL);
    char *text = bytes ? rt_to_plain_text(bytes, &size) : NULL;
    for (char *line = text; line && *(line += strspn(line, " \t\n"));) {
        size_t length = strcspn(line, "\n");
        add_line(print, line, length);
        line += length;
    }
    free(text);
    free(bytes);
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

// A sample that is full says nothing of the lines whose hashes lie beyond its last.
static uint64_t limit_of(const RtCodeFingerprint *print) {
    return print->count == RT_SAMPLED_LINES ? print->lines[print->count - 1] : UINT64_MAX;
}

static size_t count_up_to(const RtCodeFingerprint *print, uint64_t limit) {
    size_t count = 0;
    while (count < print->count && print->lines[count] <= limit) {
        count++;
    }
    return count;
}

bool rt_fingerprints_are_unrelated(const RtCodeFingerprint *a, const RtCodeFingerprint *b) {
    size_t in_a = count_up_to(a, limit_of(b)), in_b = count_up_to(b, limit_of(a));
    size_t shared = 0;
    for (size_t i = 0; i < in_a; i++) {
        size_t place = count_up_to(b, a->lines[i]);
        shared += place > 0 && b->lines[place - 1] == a->lines[i];
    }
    size_t fewer = in_a < in_b ? in_a : in_b;
    return a->whole != b->whole && fewer >= FEWEST_TELLING_LINES && (double)shared < UNRELATED * (double)fewer;
}
