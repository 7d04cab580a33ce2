#include "platform/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

// A draft is named after the process that writes it.
#define DRAFT_PREFIX ".reticle-"
#define DRAFT_SUFFIX ".draft"

static bool fail_with_errno(RtError *error, const char *action, const char *path) {
    return rt_fail(error, "cannot %s %s: %s", action, path, strerror(errno));
}

static char *read_open_file(int file, const char *path, size_t *size, RtError *error) {
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) {
        rt_fail(error, "cannot read %s: it is not a file", path);
        return NULL;
    }
    size_t expected = (size_t)status.st_size;
    if (expected > RT_LARGEST_FILE) {
        rt_fail(error, "cannot read %s: it has %zu MB, and the limit for a file is 1 GiB", path, expected >> 20);
        return NULL;
    }

    char *bytes = rt_realloc(NULL, expected + 1, 1);
    size_t done = 0;
    while (done < expected) {
        ssize_t got = read(file, bytes + done, expected - done);
        if (got > 0) {
            done += (size_t)got;
        } else if (got == 0) {
            break; // someone truncated it
        } else if (errno != EINTR) {
            fail_with_errno(error, "read", path);
            free(bytes);
            return NULL;
        }
    }
    bytes[done] = '\0';
    if (size) {
        *size = done;
    }
    return bytes;
}

char *rt_file_read(const char *path, size_t *size, RtError *error) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC); // opening a pipe would otherwise wait for ever
    if (file < 0) {
        fail_with_errno(error, "read", path);
        return NULL;
    }
    char *bytes = read_open_file(file, path, size, error);
    close(file);
    return bytes;
}

FILE *rt_draft_open(const char *path, char **draft) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    char *folder = rt_path_parent(path);
    *draft = NULL;
    int file = -1;
    for (int number = 0; file < 0 && (number == 0 || errno == EEXIST); number++) {
        free(*draft);
        *draft = rt_format("%s/" DRAFT_PREFIX "%ld-%d" DRAFT_SUFFIX, folder, (long)getpid(), number);
        file = open(*draft, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, exists ? old.st_mode & 0777 : 0666);
    }
    free(folder);
    if (file >= 0 && exists) {
        fchmod(file, old.st_mode & 0777); // the umask may have taken some away
    }
    return file < 0 ? NULL : fdopen(file, "w+b");
}

void rt_drafts_sweep(const char *folder) {
    RtStrings names = {0};
    rt_folder_list(folder, &names, NULL);
    rt_array_each (name, &names) {
        bool is_draft = rt_starts_with(*name, DRAFT_PREFIX) && rt_ends_with(*name, DRAFT_SUFFIX);
        long owner = is_draft ? strtol(*name + strlen(DRAFT_PREFIX), NULL, 10) : 0;
        if (owner > 0 && kill((pid_t)owner, 0) != 0 && errno == ESRCH) {
            char *draft = rt_format("%s/%s", folder, *name);
            remove(draft);
            free(draft);
        }
    }
    rt_strings_free(&names);
}

bool rt_file_sync(FILE *file) {
    return fflush(file) == 0 && fsync(fileno(file)) == 0;
}

bool rt_file_write(const char *path, const void *bytes, size_t size, RtError *error) {
    RtFileKind kind = rt_file_info(path).kind;
    if (kind != RT_FILE_MISSING && kind != RT_FILE_REGULAR) {
        return rt_fail(error, "cannot write %s: it is not a file", path);
    }
    char *draft;
    FILE *file = rt_draft_open(path, &draft);
    bool ok =
        file && (size == 0 || fwrite(bytes, size, 1, file) == 1) && rt_file_sync(file) && rename(draft, path) == 0;
    int code = errno;
    if (!ok) {
        fail_with_errno(error, "write", path);
        unlink(draft);
    }
    if (file) {
        fclose(file);
    }
    free(draft);
    errno = code;
    return ok;
}

bool rt_file_make_executable(const char *path, RtError *error) {
    struct stat status;
    return (stat(path, &status) == 0 && chmod(path, status.st_mode | (status.st_mode & 0444) >> 2) == 0) ||
           fail_with_errno(error, "set the permissions of", path);
}

bool rt_file_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

static bool copy_file(const char *from, const char *to, const struct stat *status, RtError *error) {
    FILE *source = fopen(from, "rb");
    char *draft = NULL;
    FILE *copy = source ? rt_draft_open(to, &draft) : NULL;
    bool ok = copy && fchmod(fileno(copy), status->st_mode & 0777) == 0;
    char block[1 << 14];
    while (ok && !feof(source)) {
        size_t size = fread(block, 1, sizeof block, source);
        ok = !ferror(source) && fwrite(block, 1, size, copy) == size;
    }
    ok = (ok && rt_file_sync(copy) && rename(draft, to) == 0) || fail_with_errno(error, "copy", from);
    if (copy) {
        fclose(copy);
        unlink(draft);
    }
    if (source) {
        fclose(source);
    }
    free(draft);
    return ok;
}

static bool copy_tree(const char *from, const char *to, RtError *error) {
    struct stat status;
    if (lstat(from, &status) != 0) {
        return fail_with_errno(error, "copy", from);
    }
    if (S_ISREG(status.st_mode)) {
        return copy_file(from, to, &status, error);
    }
    if (S_ISLNK(status.st_mode)) {
        char target[PATH_MAX] = "";
        return (readlink(from, target, sizeof target - 1) > 0 && symlink(target, to) == 0) ||
               fail_with_errno(error, "copy", from);
    }
    RtStrings names = {0};
    bool ok = rt_folder_list(from, &names, error) &&
              (mkdir(to, (status.st_mode & 0777) | S_IRWXU) == 0 || fail_with_errno(error, "make the folder", to));
    for (size_t i = 0; ok && i < names.count; i++) {
        char *child = rt_format("%s/%s", from, names.items[i]);
        char *copy = rt_format("%s/%s", to, names.items[i]);
        ok = copy_tree(child, copy, error);
        free(copy);
        free(child);
    }
    rt_strings_free(&names);
    return ok;
}

bool rt_copy_tree(const char *from, const char *to, RtError *error) {
    bool was_free = rt_link_info(to).kind == RT_FILE_MISSING;
    bool ok = copy_tree(from, to, error);
    if (!ok && was_free) {
        rt_remove_tree(to, NULL);
    }
    return ok;
}

bool rt_move_tree(const char *from, const char *to, RtError *error) {
    if (rename(from, to) == 0) {
        return true;
    }
    return errno == EXDEV ? rt_copy_tree(from, to, error) && rt_remove_tree(from, error)
                          : fail_with_errno(error, "move", from);
}

bool rt_folder_make(const char *path, RtError *error) {
    if (rt_is_folder(path)) {
        return true;
    }
    char *parent = rt_path_parent(path);
    bool parent_exists = strcmp(parent, path) == 0 || rt_folder_make(parent, error);
    free(parent);
    if (!parent_exists) {
        return false;
    }
    return mkdir(path, 0777) == 0 || (errno == EEXIST && rt_is_folder(path)) ||
           fail_with_errno(error, "make the folder", path);
}

bool rt_folder_list(const char *path, RtStrings *names, RtError *error) {
    DIR *folder = opendir(path);
    if (!folder) {
        return fail_with_errno(error, "list", path);
    }
    size_t first = names->count;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            *rt_array_push(names) = rt_strdup(entry->d_name);
        }
    }
    closedir(folder);
    if (names->count > first) {
        rt_strings_sort(&(RtStrings){.items = names->items + first, .count = names->count - first});
    }
    return true;
}

char *rt_folder_make_temporary(RtError *error) {
    const char *place = getenv("TMPDIR");
    char *path = rt_format("%s/reticle-XXXXXX", place && *place ? place : "/tmp");
    if (!mkdtemp(path)) {
        fail_with_errno(error, "make the temporary folder", path);
        free(path);
        return NULL;
    }
    return path;
}

bool rt_remove_tree(const char *path, RtError *error) {
    struct stat status;
    if (lstat(path, &status) != 0) {
        return errno == ENOENT || fail_with_errno(error, "remove", path);
    }
    RtStrings names = {0};
    bool ok = !S_ISDIR(status.st_mode) || rt_folder_list(path, &names, error);
    for (size_t i = 0; ok && i < names.count; i++) {
        char *child = rt_format("%s/%s", path, names.items[i]);
        ok = rt_remove_tree(child, error);
        free(child);
    }
    rt_strings_free(&names);
    return ok && (remove(path) == 0 || fail_with_errno(error, "remove", path));
}

char *rt_path_real(const char *path) {
    return realpath(path, NULL);
}

const char *rt_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *rt_path_parent(const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return rt_strdup(".");
    }
    return rt_copy(path, slash == path ? 1 : (size_t)(slash - path));
}
