// Turns the name of an asset into a file.
#pragma once
#include "project/project.h"

typedef enum RtAssetKind {
    RT_ASSET_IMAGE,
    RT_ASSET_SOUND, // effects and music
    RT_ASSET_TEXT,
    RT_ASSET_SHADER, // a Name.shader folder
    RT_ASSET_MODEL,
} RtAssetKind;

typedef enum RtAssetStatus {
    RT_ASSET_FOUND,
    RT_ASSET_BUILT_IN, // from a pack that is not installed: use a stand-in, or one of our own shaders
    RT_ASSET_MISSING,
} RtAssetStatus;

typedef struct RtAssetFile {
    RtAssetStatus status;
    char name[256];       // as the program wrote it, for messages: "Project:ship"
    char path[4096];      // FOUND: absolute, and allowed by the sandbox
    char seen_path[4096]; // FOUND: the same file as the program sees it, for finding those beside it
    int scale;            // FOUND: 2 for Name@2x.png, 3 for @3x, otherwise 1
    char pack[128];       // BUILT_IN: "Planet Cute", unmangled where the pack is known
    char item[128];       // BUILT_IN: "Character Boy", likewise
    int width, height;    // BUILT_IN images: the size in points, or a sensible guess
    bool in_dropbox;      // MISSING: from the author's Dropbox; has `pack`, `item` and a size, for a stand-in
    RtError missing;      // MISSING: no image "Project:shp" in Raid.codea (did you mean "Project:ship"?)
} RtAssetFile;

// By its extension. What is nothing else is text.
RtAssetKind rt_asset_kind_of(const char *path);
// The kind as Codea names it: "sprites", "music" and so on.
const char *rt_asset_kind_word(const char *path);

// The path that an asset's name stands for, whether or not anything is there, for the caller to free.
char *rt_asset_path(const RtProject *project, const char *name);

// `name` is "Pack:Name", or a path as the program sees it, with or without an extension. Of a picture's variants it
// takes the best for `scale` pixels per point.
void rt_asset_find(const RtProject *project, const char *name, RtAssetKind kind, double scale, RtAssetFile *file);

// For a built-in asset that its pack is known to lack: the item that it is most likely a typo for, for the caller to
// free. Otherwise NULL.
char *rt_asset_nearest_built_in(const RtProject *project, const RtAssetFile *file);
// True if the pack of a built-in asset is there, and lacks it.
bool rt_asset_pack_is_installed(const RtProject *project, const RtAssetFile *file);

// Saves to the asset `name`, or deletes it when `bytes` is NULL. `extension` is added to a name that lacks one, unless
// it is "", and `variant` goes before it.
bool rt_asset_save(RtProject *project, const char *name, const char *variant, const char *extension, const void *bytes,
                   size_t size, RtError *error);
