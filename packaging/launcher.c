// The start of every exported executable. It needs only the C library: it unpacks the engine that follows it into the
// player's cache, with the game's fonts and the libraries that this system lacks, and then becomes that engine.
//
// After this program come entries, each a line "ROLE SIZE PATH" and SIZE bytes, up to the line "end 0 .". A path is
// below the cache, in a folder named for its contents. src/host/game/game.c writes them.
#define _GNU_SOURCE // NOLINT: for dladdr and asprintf
#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Entry {
    char role[16], path[256];
    long size, start;
} Entry;

_Noreturn static void fail(const char *action, const char *path, const char *way_out) {
    fprintf(stderr, "%s: cannot %s %s: %s. %s\n", program_invocation_short_name, action, path, strerror(errno),
            way_out);
    exit(2);
}

_Noreturn static void fail_in_cache(const char *action, const char *path) {
    fail(action, path, "Set XDG_CACHE_HOME to a folder with room, from which programs may run.");
}

_Noreturn static void fail_for_damage(void) {
    errno = ENOEXEC;
    fail("read all of", program_invocation_name, "The file is damaged; get it again.");
}

// The strings of this short program are never freed.
__attribute__((format(printf, 1, 2))) static char *format(const char *pattern, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, pattern);
    if (vasprintf(&text, pattern, arguments) < 0) {
        abort();
    }
    va_end(arguments);
    return text;
}

static char *parent_of(const char *path) {
    return format("%.*s", (int)(strrchr(path, '/') - path), path);
}

static void make_folders(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

// The loader splits its search path at colons and semicolons, and expands dollars.
static bool can_serve_as_cache(char *folder) {
    if (folder[0] != '/' || strpbrk(folder, ":;$")) {
        return false;
    }
    make_folders(folder);
    return access(folder, W_OK) == 0;
}

// Ends with a slash.
static char *find_cache(void) {
    static const char *const places[][2] = {{"XDG_CACHE_HOME", ""}, {"HOME", "/.cache"}};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        const char *base = getenv(places[i][0]);
        char *folder = format("%s%s/reticle/games/", base && *base ? base : ".", places[i][1]);
        if (can_serve_as_cache(folder)) {
            return folder;
        }
    }
    char *folder = format("/tmp/reticle-games-%d", (int)getuid());
    struct stat status;
    mkdir(folder, 0700);
    if (lstat(folder, &status) != 0 || status.st_mode != (S_IFDIR | 0700) || status.st_uid != getuid()) {
        errno = EACCES;
        fail_in_cache("use", folder);
    }
    return format("%s/", folder);
}

// The system's own copy of a library suits its drivers and its settings, and gets its updates.
static bool system_has(const char *library) {
    Dl_info c_library;
    return dladdr(dlsym(RTLD_NEXT, "fopen"), &c_library) &&
           access(format("%s/%s", parent_of(c_library.dli_fname), library), R_OK) == 0;
}

static bool read_entry(FILE *self, Entry *entry) {
    char line[320];
    char size[24];
    if (fseek(self, entry->start + entry->size, SEEK_SET) != 0 || !fgets(line, sizeof line, self) ||
        sscanf(line, "%15s %23s %255[^\n]", entry->role, size, entry->path) != 3) {
        fail_for_damage();
    }
    entry->size = strtol(size, NULL, 10);
    entry->start = ftell(self);
    return strcmp(entry->role, "end") != 0;
}

static bool copy(FILE *self, long size, FILE *to) {
    static char block[1 << 16];
    for (size_t part; size > 0; size -= (long)part) {
        part = size < (long)sizeof block ? (size_t)size : sizeof block;
        if (fread(block, part, 1, self) != 1) {
            fail_for_damage();
        }
        if (fwrite(block, part, 1, to) != 1) {
            return false;
        }
    }
    return fflush(to) == 0;
}

// A file appears whole or not at all, so games may start at the same moment, and a cache may be cleaned at any time.
static void unpack(FILE *self, const Entry *entry, char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size == entry->size) {
        return;
    }
    make_folders(path);
    char *draft = format("%s/.draft-XXXXXX", parent_of(path));
    int descriptor = mkstemp(draft);
    FILE *file = descriptor >= 0 && fchmod(descriptor, 0700) == 0 ? fdopen(descriptor, "wb") : NULL;
    if (!file || !copy(self, entry->size, file) || fclose(file) != 0 || rename(draft, path) != 0) {
        int cause = errno;
        unlink(draft);
        errno = cause;
        fail_in_cache("write", path);
    }
}

static void search_for_libraries_in(const char *folder) {
    const char *others = getenv("LD_LIBRARY_PATH");
    setenv("LD_LIBRARY_PATH", others && *others ? format("%s:%s", others, folder) : folder, 1);
}

// Returns the engine's path.
static char *unpack_all(FILE *self, Entry *entry) {
    const char *cache = find_cache();
    char *engine = NULL;
    char *libraries = NULL;
    while (read_entry(self, entry)) {
        char *path = format("%s%s", cache, entry->path);
        bool is_library = strcmp(entry->role, "library") == 0;
        if (is_library && system_has(strrchr(path, '/') + 1)) {
            unlink(path);
        } else if (strcmp(entry->role, "licences") != 0) {
            unpack(self, entry, path);
            libraries = is_library ? parent_of(path) : libraries;
            engine = strcmp(entry->role, "engine") == 0 ? path : engine;
        }
        if (strcmp(entry->role, "fontconfig") == 0) {
            setenv("FONTCONFIG_FILE", path, 1);
        }
    }
    if (!engine) {
        fail_for_damage();
    }
    if (libraries) {
        search_for_libraries_in(libraries);
    }
    return engine;
}

static int print_licences(FILE *self, Entry *entry) {
    while (read_entry(self, entry)) {
        if (strcmp(entry->role, "licences") == 0 && !copy(self, entry->size, stdout)) {
            return 1;
        }
    }
    return 0;
}

int main(int argc, char **argv) {
    char *path = realpath("/proc/self/exe", NULL);
    FILE *self = path ? fopen(path, "rbe") : NULL;
    ElfW(Ehdr) header;
    if (!self || fread(&header, sizeof header, 1, self) != 1) {
        fail("read", argv[0], "It must be readable, and /proc mounted.");
    }
    // The linker ends a program with its table of sections.
    Entry entry = {.start = (long)header.e_shoff, .size = (long)header.e_shnum * header.e_shentsize};
    if (argc == 2 && strcmp(argv[1], "--licences") == 0) {
        return print_licences(self, &entry);
    }
    char *engine = unpack_all(self, &entry);
    char **arguments = calloc((size_t)argc + 3, sizeof *arguments);
    if (!arguments) {
        abort();
    }
    memcpy(arguments, (char *[]){argv[0], "--exported", path}, 3 * sizeof *arguments);
    memcpy(arguments + 3, argv + 1, (size_t)(argc - 1) * sizeof *arguments);
    execv(engine, arguments);
    fail_in_cache("run", engine);
}
