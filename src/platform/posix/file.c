#include "platform/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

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

static bool write_all(int file, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t put = write(file, bytes, size);
        if (put >= 0) {
            bytes += put;
            size -= (size_t)put;
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

bool rt_file_write(const char *path, const void *bytes, size_t size, RtError *error) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return rt_fail(error, "cannot write %s: it is not a file", path);
    }

    char *folder = rt_path_parent(path);
    char *draft = rt_format("%s/.reticle-%ld.draft", folder, (long)getpid());
    unlink(draft);
    int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? old.st_mode & 0777 : 0666);
    bool ok = file >= 0 && write_all(file, bytes, size) && fsync(file) == 0 && rename(draft, path) == 0;
    if (!ok) {
        fail_with_errno(error, "write", path);
        unlink(draft);
    }
    if (file >= 0) {
        close(file);
    }
    free(draft);
    free(folder);
    return ok;
}

bool rt_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool rt_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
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
