#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT: for statx, the only call that gives the time of creation
#endif
#include "platform/file_info.h"

#include "base/map.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __EMSCRIPTEN__
#include "platform/web/file_time.h"
#endif

#define NANOSECONDS(time) ((int64_t)((uint64_t)(time).tv_sec * 1000000000 + (uint64_t)(time).tv_nsec))

static RtFileKind kind_of(unsigned mode) {
    return S_ISREG(mode)   ? RT_FILE_REGULAR
           : S_ISDIR(mode) ? RT_FILE_FOLDER
           : S_ISLNK(mode) ? RT_FILE_LINK
                           : RT_FILE_OTHER;
}

static RtFileInfo unexamined(void) {
    return (RtFileInfo){errno == ENOENT || errno == ENOTDIR ? RT_FILE_MISSING : RT_FILE_OTHER};
}

static RtFileInfo examine(const char *path, int flags) {
#if defined(__linux__) && defined(STATX_BTIME)
    struct statx status;
    if (statx(AT_FDCWD, path, flags, STATX_BASIC_STATS | STATX_BTIME, &status) != 0) {
        return unexamined();
    }
    return (RtFileInfo){
        .kind = kind_of(status.stx_mode),
        .size = status.stx_size,
        .modified = NANOSECONDS(status.stx_mtime),
        .created = status.stx_mask & STATX_BTIME ? NANOSECONDS(status.stx_btime) : 0,
        .device = (uint64_t)status.stx_dev_major << 32 | status.stx_dev_minor,
        .inode = status.stx_ino,
        .read_only = !(status.stx_mode & S_IWUSR),
        .own = status.stx_uid == geteuid(),
    };
#else
    struct stat status;
    if (fstatat(AT_FDCWD, path, &status, flags) != 0) {
        return unexamined();
    }
    return (RtFileInfo){
        .kind = kind_of(status.st_mode),
        .size = (uint64_t)status.st_size,
#ifdef __APPLE__
        .modified = NANOSECONDS(status.st_mtimespec),
        .created = NANOSECONDS(status.st_birthtimespec),
#elif defined(__EMSCRIPTEN__)
        .modified = rt_exact_file_time(path),
#else
        .modified = NANOSECONDS(status.st_mtim),
#endif
        .device = (uint64_t)status.st_dev,
        .inode = status.st_ino,
        .read_only = !(status.st_mode & S_IWUSR),
        .own = status.st_uid == geteuid(),
    };
#endif
}

RtFileInfo rt_file_info(const char *path) {
    return examine(path, 0);
}

RtFileInfo rt_link_info(const char *path) {
    return examine(path, AT_SYMLINK_NOFOLLOW);
}

bool rt_is_file(const char *path) {
    return rt_file_info(path).kind == RT_FILE_REGULAR;
}

bool rt_is_folder(const char *path) {
    return rt_file_info(path).kind == RT_FILE_FOLDER;
}

bool rt_is_same_file(const char *a, const char *b) {
    RtFileInfo first = rt_file_info(a), second = rt_file_info(b);
    return first.inode != 0 && first.device == second.device && first.inode == second.inode;
}

uint64_t rt_file_stamp(const char *path) {
    RtFileInfo info = rt_file_info(path);
    uint64_t facts[] = {info.inode, info.size, (uint64_t)info.modified, (uint64_t)info.created};
    return info.kind == RT_FILE_MISSING ? 0 : rt_hash(facts, sizeof facts, 0) | 1;
}
