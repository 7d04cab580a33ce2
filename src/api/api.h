// The Lua API as a whole: one RtApi per Lua state, and the families of bindings that fill it.
#pragma once
#include "base/memory.h"
#include "vm/scripts.h"

#include <lauxlib.h>
#include <lua.h>

typedef struct RtApi RtApi;

// The view that a program draws in.
typedef struct RtDisplay {
    int width, height; // points
    double scale;      // pixels per point
} RtDisplay;

typedef enum RtOutputKind {
    RT_OUTPUT_PRINT,   // one entry from the program
    RT_OUTPUT_WARNING, // one entry from the engine
    RT_OUTPUT_ALERT,   // one entry that a device would show in a dialog
    RT_OUTPUT_CLEAR,   // empty the output pane; there is no text
} RtOutputKind;

// A folder of src/api: bindings that open together and share state. Any hook may be NULL. All but `close` run in
// protected mode on the main thread, in the order of the list of families, and may call Lua and raise errors.
typedef struct RtFamily {
    void (*open)(RtApi *api);                           // before any tab loads
    void (*poll)(RtApi *api);                           // between frames, after input: deliver queued callbacks
    void (*update)(RtApi *api);                         // once `delta_time` is set, before drawing
    void (*begin_draw)(RtApi *api);                     // just before setup() or draw()
    void (*after_draw)(RtApi *api);                     // just after; a script may still draw
    void (*end_frame)(RtApi *api);                      // the frame is complete
    void (*set_paused)(RtApi *api, bool paused);        // frames have stopped, or go on again
    void (*file_changed)(RtApi *api, const char *path); // live reload saw new contents at this absolute path
    void (*close)(RtApi *api); // after lua_close has run every finalizer, last family first; `open` may have failed
} RtFamily;

struct RtApi {
    // Set by the host before rt_api_open.
    lua_State *L;
    RtBudget *budget;
    struct RtGfx *gfx;         // belongs to the window, so it outlives the run
    struct RtWindow *window;   // likewise
    struct RtProject *project; // NULL in the engine's own interface
    RtDisplay display;
    bool may_turn; // the user chose no size, so a program may ask for an upright view
    bool headless;
    bool allow_net;
    struct RtJournal *journal; // all that comes from outside goes through it; may be NULL
    // As luaL_loadbufferx, for a Lua file of the program's, so that errors can quote it and live reload can follow it.
    // The first upvalue of the function is its _ENV.
    int (*load_file)(lua_State *L, const char *source, size_t size, const char *chunk_name, const char *path);
    // The file of a chunk as messages show it, or NULL. The pointer itself may be NULL.
    const char *(*label_chunk)(lua_State *L, const char *chunk_name);
    void (*output)(void *context, RtOutputKind kind, const char *text, size_t size);
    void *output_context;

    // Kept current by the host.
    bool predates_2020;              // the program was written for a Codea in which color:mix ran the other way
    long frame;                      // 0 while tabs load, 1 in setup()
    double delta_time, elapsed_time; // seconds
    bool silent;                     // frames are being run again unseen, so nothing may be printed, sounded or felt
    long latest_frame;               // that can be rewound to; 0 if the run keeps no tape

    // Each family's own state: made by its `open`, freed by its `close`.
    struct RtScene *scene; // made by graphics
    struct RtGraphicsApi *graphics;
    struct RtMeshesApi *meshes;
    struct RtPickingApi *picking;
    struct RtAimingApi *aiming;
    struct RtSoundApi *sound;
    struct RtPhysicsApi *physics;
    struct RtNetApi *net;
    struct RtRuntimeApi *runtime;
    struct RtParametersApi *parameters;
    struct RtCraftApi *craft; // NULL until the program first uses Craft

    const RtFamily *const *families; // ends with NULL
    size_t unreported_bytes;         // allocated, but not yet passed on by rt_report_memory
    bool closing;                    // only finalizers are still running
};

// Everything that a program sees, and the drawing subset that the engine's own interface uses.
extern const RtFamily *const rt_program_families[];
extern const RtFamily *const rt_interface_families[];

static inline RtApi *rt_api(lua_State *L) {
    return *(RtApi **)lua_getextraspace(L);
}

// Opens Lua's standard libraries and then each family. Call it in protected mode.
void rt_api_open(RtApi *api, const RtFamily *const *families);
// Closes the Lua state and then each family.
void rt_api_close(RtApi *api);

// Calls one hook of every family that has it: RT_API_RUN(api, update, api).
#define RT_API_RUN(api, hook, ...)                                                                                     \
    for (const RtFamily *const *family_ = (api)->families; *family_; family_++) {                                      \
        if ((*family_)->hook) {                                                                                        \
            (*family_)->hook(__VA_ARGS__);                                                                             \
        }                                                                                                              \
    }

// Pushes the table `reticle`, whatever the program has done with the global of that name.
void rt_api_push_reticle(lua_State *L);

// Calls the global function `name` with `arguments` values from the stack. If the program has none, drops them.
void rt_api_callback(lua_State *L, const char *name, int arguments);
// The same for a field of `reticle`.
void rt_api_reticle_callback(lua_State *L, const char *name, int arguments);

// Pushes "FILE:LINE: " for the innermost frame that is the program's own, or "" when there is none.
void rt_api_push_position(lua_State *L);

// Shows a warning that starts with the program's current file and line. The same text is shown once in a run.
void rt_api_warn(lua_State *L, const char *format, ...) RT_PRINTF(2);
