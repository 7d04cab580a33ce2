#include "files/archive.h"

#include "base/map.h"
#include "files/names.h"
#include "files/paths.h"
#include "platform/file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <zip.h>

#define MOST_ENTRIES 200000
#define FIXED_TIME 1577880000 // noon on the first day of 2020

// File types in an entry's Unix attributes.
#define UNIX_TYPE 0170000U
#define UNIX_LINK 0120000U
#define UNIX_FILE 0100000U

// The comment that ends a zip of ours. Its digits are a hash of all before them, so an edited zip is no longer ours.
#define COMMENT_MARK "Exported by Reticle "
#define COMMENT COMMENT_MARK "0000000000000000"
#define HASH_DIGITS (sizeof COMMENT - sizeof COMMENT_MARK)

// A carried zip is followed by this mark and its size in TRAILER_DIGITS decimal digits.
#define TRAILER_MARK "\nReticle game 1 "
#define TRAILER_DIGITS 12
#define TRAILER_SIZE ((long)sizeof TRAILER_MARK - 1 + TRAILER_DIGITS)

static bool find_carried(const char *path, long *start, long *size) {
    FILE *file = rt_is_file(path) ? fopen(path, "rb") : NULL;
    if (!file) {
        return false;
    }
    char trailer[TRAILER_SIZE + 1] = "";
    bool found = fseek(file, -TRAILER_SIZE, SEEK_END) == 0 && fread(trailer, TRAILER_SIZE, 1, file) == 1 &&
                 rt_starts_with(trailer, TRAILER_MARK);
    if (found) {
        *size = strtol(trailer + strlen(TRAILER_MARK), NULL, 10);
        *start = ftell(file) - TRAILER_SIZE - *size;
    }
    fclose(file);
    return found;
}

bool rt_carries_archive(const char *path) {
    long start, size;
    return find_carried(path, &start, &size);
}

static void hash_zip(const char *bytes, size_t size, char digits[HASH_DIGITS + 1]) {
    snprintf(digits, HASH_DIGITS + 1, "%016" PRIx64, rt_hash(bytes, size - HASH_DIGITS, 0));
}

bool rt_is_packed_archive(const char *path) {
    FILE *file = rt_is_file(path) ? fopen(path, "rb") : NULL;
    if (!file) {
        return false;
    }
    char comment[sizeof COMMENT] = "";
    bool marked = fseek(file, -(long)strlen(COMMENT), SEEK_END) == 0 && fread(comment, strlen(COMMENT), 1, file) == 1 &&
                  rt_starts_with(comment, COMMENT_MARK);
    fclose(file);
    size_t size = 0;
    char *bytes = marked ? rt_file_read(path, &size, NULL) : NULL;
    char digits[HASH_DIGITS + 1] = "none";
    if (bytes && size >= HASH_DIGITS) {
        hash_zip(bytes, size, digits);
    }
    free(bytes);
    return strcmp(comment + strlen(COMMENT_MARK), digits) == 0;
}

bool rt_is_archive(const char *path) {
    FILE *file = rt_is_file(path) ? fopen(path, "rb") : NULL;
    if (!file) {
        return false;
    }
    char start[4];
    bool is_zip = fread(start, sizeof start, 1, file) == 1 && memcmp(start, "PK\3\4", sizeof start) == 0;
    fclose(file);
    return is_zip || rt_name_has_extension(path, "zip") || rt_carries_archive(path);
}

static bool is_link(zip_t *zip, zip_uint64_t index) {
    zip_uint8_t system;
    zip_uint32_t attributes;
    return zip_file_get_external_attributes(zip, index, 0, &system, &attributes) == 0 && system == ZIP_OPSYS_UNIX &&
           (attributes >> 16 & UNIX_TYPE) == UNIX_LINK;
}

static bool fail_for_size(RtError *error) {
    return rt_fail(error, "it unpacks to more than 1 GiB, which is the limit for an archive");
}

// An entry may lie about its size, so the bytes are counted as they come.
static bool copy_entry(zip_file_t *entry, FILE *file, const char *name, size_t *total, RtError *error) {
    char block[1 << 16];
    for (zip_int64_t got; (got = zip_fread(entry, block, sizeof block)) != 0;) {
        if (got < 0) {
            return rt_fail(error, "its entry %s is damaged (%s)", name, zip_file_strerror(entry));
        }
        *total += (size_t)got;
        if (*total > RT_LARGEST_FILE) {
            return fail_for_size(error);
        }
        if (fwrite(block, (size_t)got, 1, file) != 1) {
            break;
        }
    }
    return (fflush(file) == 0 && !ferror(file)) || rt_fail(error, "cannot unpack %s: %s", name, strerror(errno));
}

static bool unpack_file(zip_t *zip, zip_uint64_t index, const char *target, size_t *total, RtError *error) {
    const char *name = zip_get_name(zip, index, 0);
    zip_file_t *entry = zip_fopen_index(zip, index, 0);
    if (!entry) {
        return rt_fail(error, "cannot read its entry %s (%s)", name, zip_strerror(zip));
    }
    char *parent = rt_path_parent(target);
    FILE *file = rt_folder_make(parent, NULL) ? fopen(target, "wb") : NULL;
    bool ok = file ? copy_entry(entry, file, name, total, error)
                   : rt_fail(error, "cannot unpack %s: %s", name, strerror(errno));
    if (file) {
        fclose(file);
    }
    free(parent);
    zip_fclose(entry);
    return ok;
}

static bool unpack_entry(zip_t *zip, zip_uint64_t index, const char *folder, size_t *total, RtError *error) {
    const char *stored = zip_get_name(zip, index, 0);
    if (!stored || strlen(stored) > 1024) {
        return rt_fail(error, "one of its entries has no usable name");
    }
    char *name = rt_strdup(stored);
    for (char *slash = name; (slash = strchr(slash, '\\'));) {
        *slash = '/'; // some Windows programs write these
    }
    char *target = rt_path_tidy(folder, name);
    bool ok = true;
    if (!rt_path_within(folder, target)) {
        ok = rt_fail(error, "its entry %s leads outside the archive", stored);
    } else if (!strstr(target, "/__MACOSX") && !strstr(target, "/._") && !is_link(zip, index)) {
        ok = rt_ends_with(name, "/") ? rt_folder_make(target, error) : unpack_file(zip, index, target, total, error);
    }
    free(target);
    free(name);
    return ok;
}

static bool unpack_entries(zip_t *zip, const char *folder, RtError *error) {
    zip_uint64_t count = (zip_uint64_t)zip_get_num_entries(zip, 0);
    if (count > MOST_ENTRIES) {
        return rt_fail(error, "it has more than %d entries, which is the limit for an archive", MOST_ENTRIES);
    }
    zip_uint64_t room = RT_LARGEST_FILE;
    zip_stat_t status;
    for (zip_uint64_t i = 0; i < count && zip_stat_index(zip, i, 0, &status) == 0; i++) {
        if (status.size > room) {
            return fail_for_size(error);
        }
        room -= status.size;
    }
    size_t total = 0;
    bool ok = true;
    for (zip_uint64_t i = 0; ok && i < count; i++) {
        ok = unpack_entry(zip, i, folder, &total, error);
    }
    return ok;
}

bool rt_archive_unpack(const char *path, const char *folder, RtError *error) {
    long start = 0, size = 0;
    find_carried(path, &start, &size);
    zip_error_t problem;
    zip_error_init(&problem);
    zip_source_t *source = zip_source_file_create(path, (zip_uint64_t)start, size, &problem);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_RDONLY, &problem) : NULL;
    bool ok = false;
    if (zip) {
        ok = unpack_entries(zip, folder, error);
        zip_discard(zip);
    } else {
        rt_fail(error, "it is damaged, or is not a zip archive (%s)", zip_error_strerror(&problem));
        zip_source_free(source);
    }
    zip_error_fini(&problem);
    return ok;
}

void rt_archive_entry_free(RtArchiveEntry *entry) {
    free(entry->name);
    free(entry->path);
    free(entry->bytes);
}

static bool add_entries(zip_t *zip, const RtArchiveEntries *entries, RtError *error) {
    uint64_t total = 0;
    rt_array_each (entry, entries) {
        total += entry->path ? rt_file_info(entry->path).size : entry->size;
        if (total > RT_LARGEST_FILE) {
            return rt_fail(error, "the files come to more than 1 GiB, which is the limit for an archive");
        }
        zip_source_t *source = entry->path ? zip_source_file(zip, entry->path, 0, 0)
                                           : zip_source_buffer(zip, entry->bytes, entry->size, 0);
        zip_int64_t index = source ? zip_file_add(zip, entry->name, source, ZIP_FL_ENC_GUESS) : -1;
        if (index < 0) {
            zip_source_free(source);
            return rt_fail(error, "cannot pack %s: %s", entry->name, zip_strerror(zip));
        }
        zip_file_set_mtime(zip, (zip_uint64_t)index, FIXED_TIME, 0);
        zip_file_set_external_attributes(zip, (zip_uint64_t)index, 0, ZIP_OPSYS_UNIX, (UNIX_FILE | 0644) << 16);
    }
    return true;
}

bool rt_archive_pack(const RtArchiveEntries *entries, RtBuffer *zip, RtError *error) {
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *archive = zip_open_from_source(memory, ZIP_TRUNCATE, NULL);
    zip_source_keep(memory);
    zip_set_archive_comment(archive, COMMENT, strlen(COMMENT));
    bool ok = add_entries(archive, entries, error) &&
              (zip_close(archive) == 0 || rt_fail(error, "cannot pack the files: %s", zip_strerror(archive)));
    if (!ok) {
        zip_discard(archive);
    } else if (zip_source_open(memory) == 0) {
        char block[1 << 16];
        for (zip_int64_t got; (got = zip_source_read(memory, block, sizeof block)) > 0;) {
            rt_buffer_append(zip, block, (size_t)got);
        }
        zip_source_close(memory);
    }
    if (ok && zip->count > HASH_DIGITS) {
        hash_zip(zip->items, zip->count, zip->items + zip->count - HASH_DIGITS);
    }
    zip_source_free(memory);
    return ok;
}

void rt_archive_append(RtBuffer *program, const RtBuffer *zip) {
    rt_buffer_append(program, zip->items, zip->count);
    rt_buffer_printf(program, TRAILER_MARK "%0*zu", TRAILER_DIGITS, zip->count);
}
