// assimp is large, slow to load, and can crash or spin on a damaged file. So a child process loads it and does the
// reading, and the worst that a model can do is fail.
#include "files/names.h"
#include "model/import.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define MOST_SECONDS 60 // of processor time
#define MOST_WORKING_BYTES ((rlim_t)12 << 30)

static _Noreturn void run_child(const RtSandbox *sandbox, const char *path, int pipe) {
    setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_SECONDS, MOST_SECONDS});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
#ifndef __SANITIZE_ADDRESS__ // whose own mappings are far larger
    setrlimit(RLIMIT_DATA, &(struct rlimit){MOST_WORKING_BYTES, MOST_WORKING_BYTES});
#endif
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    RtImport import = {sandbox, path, fdopen(pipe, "w")};
    if (import.pipe) {
        rt_import_model(&import);
        fflush(import.pipe);
    }
    _exit(0);
}

// Returns false if there is more than `most_bytes`.
static bool read_all(int pipe, RtBuffer *store, size_t most_bytes) {
    char chunk[1 << 16];
    for (ssize_t size; store->count <= most_bytes && (size = read(pipe, chunk, sizeof chunk)) != 0;) {
        if (size > 0) {
            rt_buffer_append(store, chunk, (size_t)size);
        } else if (errno != EINTR) {
            break;
        }
    }
    return store->count <= most_bytes;
}

static bool run_importer(const RtSandbox *sandbox, const char *path, size_t most_bytes, RtBuffer *store,
                         RtError *error) {
    int ends[2];
    if (pipe(ends) != 0) {
        return rt_fail(error, "cannot start the importer: %s", strerror(errno));
    }
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        run_child(sandbox, path, ends[1]);
    }
    bool done = child > 0 || rt_fail(error, "cannot start the importer: %s", strerror(errno));
    close(ends[1]);
    if (done) {
        done = read_all(ends[0], store, most_bytes) ||
               rt_fail(error, "it is too large for the memory limit (see --memory)");
        kill(child, SIGKILL);
        while (waitpid(child, NULL, 0) < 0 && errno == EINTR) {
        }
    }
    close(ends[0]);
    return done;
}

static void take_note(RtModel *model, RtNote note, const char *bytes) {
    if (note.kind == RT_NOTE_PIECE) {
        *rt_array_push(&model->pieces) = (RtModelPiece){bytes};
    } else if (note.kind == RT_NOTE_PICTURE) {
        *rt_array_push(&model->pictures) = (RtModelPicture){bytes};
    } else if (note.kind == RT_NOTE_FILE) {
        *rt_array_push(&model->files) = bytes;
    } else if (note.kind == RT_NOTE_PICTURE_FILE && model->pictures.count > 0) {
        model->pictures.items[model->pictures.count - 1].file = (RtModelBytes){bytes, note.size};
    } else if (note.kind == RT_NOTE_PIECE_PICTURE && model->pieces.count > 0) {
        memcpy(&model->pieces.items[model->pieces.count - 1].picture, bytes, sizeof(size_t));
    } else if (note.kind < RT_MODEL_ATTRIBUTES && model->pieces.count > 0) {
        model->pieces.items[model->pieces.count - 1].attributes[note.kind] = (RtModelBytes){bytes, note.size};
    }
}

static bool take_notes(RtModel *model, RtError *error) {
    const char *next = rt_buffer_text(&model->store);
    const char *end = next + model->store.count;
    RtNote note;
    while ((size_t)(end - next) > sizeof note) {
        memcpy(&note, next, sizeof note);
        const char *bytes = next + sizeof note;
        if (note.size >= (size_t)(end - bytes) || rt_note_room(note.size) > (size_t)(end - bytes)) {
            break;
        }
        if (note.kind == RT_NOTE_END) {
            return note.size == 0 || rt_fail(error, "%.300s", bytes);
        }
        take_note(model, note, bytes);
        next = bytes + rt_note_room(note.size);
    }
    return rt_fail(error, "it is damaged, or too large to read");
}

bool rt_model_read(RtModel *model, const RtSandbox *sandbox, const char *path, size_t most_bytes, RtError *error) {
    if (!rt_name_has_extension(path, "obj gltf glb")) {
        return rt_fail(error, "it is not an .obj, .gltf or .glb file");
    }
    return run_importer(sandbox, path, most_bytes, &model->store, error) && take_notes(model, error) &&
           (model->pieces.count > 0 || rt_fail(error, "it has no triangles"));
}

void rt_model_free(RtModel *model) {
    rt_array_free(&model->pieces);
    rt_array_free(&model->pictures);
    rt_array_free(&model->files);
    rt_array_free(&model->store);
}
