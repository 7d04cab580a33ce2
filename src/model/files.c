// What the importer reads and writes.
#include "files/encoding.h"
#include "files/names.h"
#include "files/paths.h"
#include "model/import.h"
#include "platform/file.h"

void rt_import_send(const RtImport *import, size_t kind, const void *bytes, size_t size) {
    static const RtNote zeros = {0};
    fwrite(&(RtNote){kind, size}, sizeof(RtNote), 1, import->pipe);
    fwrite(bytes, 1, size, import->pipe);
    fwrite(&zeros, 1, rt_note_room(size) - size, import->pipe);
}

void rt_import_send_text(const RtImport *import, RtNoteKind kind, const char *text) {
    rt_import_send(import, kind, text, strlen(text));
}

char *rt_import_read(const RtImport *import, const char *name, size_t *size) {
    char *slashed = rt_strdup(name);
    for (char *slash = slashed; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    char *folder = rt_path_parent(import->path);
    char *path = rt_path_tidy(folder, slashed);
    char *real = rt_sandbox_find(import->sandbox, path, NULL);
    rt_import_send_text(import, RT_NOTE_FILE, real ? real : path);
    char *bytes = real ? rt_file_read(real, size, NULL) : NULL;
    if (bytes && rt_name_has_extension(path, "obj mtl gltf")) {
        char *plain = rt_to_plain_text(bytes, size);
        free(bytes);
        bytes = plain;
    }
    free(real);
    free(path);
    free(folder);
    free(slashed);
    return bytes;
}

typedef struct OpenFile {
    struct aiFile handle;
    char *bytes;
    size_t size, position;
} OpenFile;

static size_t read_items(struct aiFile *handle, char *into, size_t item_size, size_t count) {
    OpenFile *file = (OpenFile *)handle;
    size_t left = item_size > 0 ? (file->size - file->position) / item_size : 0;
    count = count < left ? count : left;
    memcpy(into, file->bytes + file->position, count * item_size);
    file->position += count * item_size;
    return count;
}

static size_t position_of(struct aiFile *handle) {
    return ((OpenFile *)handle)->position;
}

static size_t size_of(struct aiFile *handle) {
    return ((OpenFile *)handle)->size;
}

static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    OpenFile *file = (OpenFile *)handle;
    size_t position = offset + (origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? file->position : file->size);
    if (position > file->size) {
        return aiReturn_FAILURE;
    }
    file->position = position;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_file(struct aiFileIO *access, const char *name, const char *mode) {
    OpenFile file = {{.ReadProc = read_items, .TellProc = position_of, .FileSizeProc = size_of, .SeekProc = seek}};
    file.bytes = mode[0] == 'r' ? rt_import_read((RtImport *)access->UserData, name, &file.size) : NULL;
    return file.bytes ? rt_copy(&file, sizeof file) : NULL;
}

static void close_file(struct aiFileIO *access, struct aiFile *handle) {
    (void)access;
    free(((OpenFile *)handle)->bytes);
    free(handle);
}

struct aiFileIO rt_import_file_access(RtImport *import) {
    return (struct aiFileIO){open_file, close_file, (aiUserData)import};
}
