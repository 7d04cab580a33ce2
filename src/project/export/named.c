// Follows the names in a program's code to files: a whole name to the files that a run would find, and a written prefix
// to those that start with it.
#include "files/names.h"
#include "files/paths.h"
#include "platform/file.h"
#include "project/assets/library.h"
#include "project/assets/packs.h"
#include "project/check/mentions.h"
#include "project/export/contents.h"

#define LARGEST_SCALE 3

typedef struct Follower {
    RtContents *contents;
    const RtProject *project;
    RtStrings saved;    // the paths, without extensions, that the program saves to; a prefix ends with a star
    RtMap followed;     // the mentions that have been, as programs repeat them
    const RtUnit *unit; // where the name is
    int line;
} Follower;

static void warn(const Follower *follower, char *message) {
    rt_contents_warn(follower->contents, follower->unit->label, follower->line, message);
}

static bool has_prefix(const char *name, const char *prefix) {
    char *start = rt_copy(name, strlen(prefix) < strlen(name) ? strlen(prefix) : strlen(name));
    bool has = rt_names_match(start, prefix) || rt_name_is_mangled(start, prefix, true);
    free(start);
    return has;
}

// The path that a mention stands for. That of a prefix ends with a star, which keeps an empty one from being its
// folder.
static char *path_of(const RtProject *project, const RtMention *mention) {
    char *name = rt_format("%s%s", mention->name, mention->partial ? "*" : "");
    char *path = rt_asset_path(project, name);
    free(name);
    return path;
}

static bool is_save(const Follower *follower, const char *path) {
    char *base = rt_name_base(path);
    bool found = false;
    rt_array_each (saved, &follower->saved) {
        found = found || (rt_ends_with(*saved, "*") ? strncmp(path, *saved, strlen(*saved) - 1) == 0
                                                    : rt_names_match(base, *saved));
    }
    free(base);
    return found;
}

static bool is_in_codea(const RtProject *project, const char *path) {
    const char *rest = rt_path_within(project->packs, path);
    if (!rest || !*rest) {
        return false;
    }
    char *folder = rt_copy(rest + 1, strcspn(rest + 1, "/"));
    char *pack = rt_name_stem(folder);
    bool known = rt_pack_item(pack, "").known_pack;
    free(pack);
    free(folder);
    return known;
}

// True for a folder that is no part of a name: the project's, Documents, or a pack.
static bool is_root(const RtProject *project, const char *folder) {
    char *parent = rt_path_parent(folder);
    char *alias = rt_format("%s/%s.codea", project->documents, project->name);
    bool root = rt_path_within(folder, project->folder) || rt_path_within(folder, project->documents) ||
                strcmp(folder, project->packs) == 0 || strcmp(parent, project->packs) == 0 ||
                strcmp(folder, alias) == 0 || rt_name_has_extension(folder, RT_PACK_EXTENSIONS);
    free(alias);
    free(parent);
    return root;
}

static void warn_of_unwritten_name(const Follower *follower, const char *folder) {
    const RtProject *project = follower->project;
    bool in_bundle =
        !project->file && rt_path_within(project->folder, folder) && !rt_path_within(project->data, folder);
    bool is_shipped = in_bundle || (!project->file && strcmp(folder, project->folder) == 0) ||
                      (follower->contents->options->for_codea && is_in_codea(project, folder));
    char *real = is_shipped ? NULL : rt_sandbox_find(project->sandbox, folder, NULL);
    if (real) {
        warn(follower,
             rt_format(
                 "the export cannot follow a name that is worked out while running, and takes nothing for it from %s",
                 real));
    }
    free(real);
}

// Adds a file, with the parts that it names if it is a model; or a whole folder, unless that is a root.
static void take(const Follower *follower, const char *path) {
    RtContents *contents = follower->contents;
    const RtProject *project = follower->project;
    bool skipped = (contents->options->for_codea && is_in_codea(project, path)) ||
                   (project->file && strcmp(path, project->file) == 0);
    char *real = skipped ? NULL : rt_sandbox_find(project->sandbox, path, NULL);
    if (real && rt_is_folder(real) && (is_root(project, path) || is_root(project, real))) {
        warn_of_unwritten_name(follower, path);
        free(real);
        return;
    }
    char *name = real ? rt_contents_name(contents, path, real) : NULL;
    size_t before = contents->entries.count;
    if (real && !name) {
        warn(follower, rt_format("%s is left out, as it is hidden or is saved data", real));
    } else if (name && rt_starts_with(name, "Documents/") && !rt_contents_has(contents, name) &&
               is_save(follower, path)) {
        warn(follower, rt_format("%s is left out, as the program itself saves it", real));
    } else if (name) {
        rt_contents_add_tree(contents, real, name);
    }
    RtStrings parts = {0};
    if (contents->entries.count > before &&
        (rt_asset_kind_of(path) == RT_ASSET_MODEL || rt_name_has_extension(path, "mtl"))) {
        rt_list_model_parts(project->sandbox, path, &parts);
    }
    rt_array_each (part, &parts) {
        take(follower, *part);
    }
    rt_strings_free(&parts);
    free(name);
    free(real);
}

// Takes only files of the kind that `wanted` is used as, if that is known.
static void take_prefixed(const Follower *follower, const char *folder, const char *prefix, const RtMention *wanted) {
    const RtSandbox *sandbox = follower->project->sandbox;
    RtStrings names = {0};
    rt_sandbox_list(sandbox, folder, &names, NULL);
    rt_array_each (name, &names) {
        if (rt_name_is_litter(*name) || !has_prefix(*name, prefix)) {
            continue;
        }
        char *path = rt_format("%s/%s", folder, *name);
        bool is_library = rt_library_entry(follower->project, folder, *name).is_library;
        bool in_bundle = !follower->project->file && strcmp(folder, follower->project->folder) == 0;
        if (is_library && *prefix && !in_bundle) {
            warn(follower, rt_format("the folder %s is left out, as only the start of its name is written", path));
        } else if (is_library ? !*prefix : !wanted->kind_known || rt_asset_kind_of(*name) == wanted->kind) {
            take(follower, path);
        }
        free(path);
    }
    rt_strings_free(&names);
}

static void follow_prefix(const Follower *follower, const RtMention *mention) {
    const RtProject *project = follower->project;
    char *path = path_of(project, mention);
    char *folder = rt_path_parent(path);
    path[strlen(path) - 1] = '\0';
    const char *prefix = rt_path_name(path);
    if (!*prefix && (is_root(project, folder) || rt_ends_with(mention->name, ":"))) {
        warn_of_unwritten_name(follower, folder);
    } else if (!*prefix && !mention->kind_known) {
        take(follower, folder);
    } else {
        RtStrings folders = {0};
        if (!mention->kind_known || mention->kind != RT_ASSET_TEXT) {
            rt_library_fallbacks(project, folder, &folders);
        }
        take_prefixed(follower, folder, prefix, mention);
        rt_array_each (other, &folders) {
            take_prefixed(follower, *other, prefix, mention);
        }
        rt_strings_free(&folders);
    }
    free(folder);
    free(path);
}

static void follow_name(const Follower *follower, const RtMention *mention) {
    for (RtAssetKind kind = RT_ASSET_IMAGE; kind <= RT_ASSET_MODEL; kind++) {
        int scales = mention->kind_known && kind != mention->kind ? 0 : kind == RT_ASSET_IMAGE ? LARGEST_SCALE : 1;
        for (int scale = 1; scale <= scales; scale++) {
            RtAssetFile file;
            rt_asset_find(follower->project, mention->name, kind, scale, &file);
            if (file.status == RT_ASSET_FOUND) {
                take(follower, file.seen_path);
            }
        }
    }
    char *path = path_of(follower->project, mention);
    if (!mention->kind_known && *mention->name == '/') {
        take(follower, path); // a key may be that of a folder
    }
    free(path);
}

static void follow_mention(Follower *follower, const RtMention *mention) {
    uint64_t key = rt_hash(mention->name, strlen(mention->name), mention->kind_known ? 1 + mention->kind : 0);
    bool is_run =
        mention->use == RT_MENTION_RUN && rt_token_is_any(&mention->unit->outline.tokens, mention->last + 1, ", )");
    if (mention->nil_field || mention->use == RT_MENTION_SAVED || is_run ||
        (!mention->partial && rt_map_get(&follower->followed, key))) {
        return;
    }
    follower->unit = mention->unit;
    follower->line = mention->line;
    if (mention->partial) {
        follow_prefix(follower, mention);
    } else {
        rt_map_set(&follower->followed, key, follower);
        follow_name(follower, mention);
    }
}

// For a call such as io.open("level" .. n) or require(name), in a single file.
static void follow_computed_path(const Follower *follower, const RtReference *call) {
    const RtTokens *tokens = &follower->unit->outline.tokens;
    size_t argument = call->last + 2;
    if (rt_token_at(tokens, argument)->kind != RT_TOKEN_STRING) {
        if (!rt_token_is_any(tokens, argument, "asset os )")) {
            warn_of_unwritten_name(follower, follower->project->folder);
        }
    } else if (rt_token_is(tokens, argument + 1, "..")) {
        RtMention prefix = {.name = rt_token_text(tokens, argument), .partial = true};
        for (char *dot = prefix.name; rt_token_is(tokens, call->first, "require") && (dot = strchr(dot, '.'));) {
            *dot = '/';
        }
        follow_prefix(follower, &prefix);
        free(prefix.name);
    }
}

// A single file may lie among anything, so of its neighbours only those that a string names are taken.
static void follow_paths(Follower *follower, const RtUnit *unit) {
    const RtProject *project = follower->project;
    const RtTokens *tokens = &unit->outline.tokens;
    follower->unit = unit;
    for (size_t i = 0; i < tokens->count; i++) {
        char *text = tokens->items[i].kind == RT_TOKEN_STRING ? rt_token_text(tokens, i) : NULL;
        char *path = text ? rt_path_tidy(project->folder, text) : NULL;
        bool is_path = path && (*rt_name_extension(path) || rt_token_is_any(tokens, i - 2, "open lines"));
        if (is_path && rt_sandbox_is_file(project->sandbox, path)) {
            follower->line = tokens->items[i].line;
            take(follower, path);
        }
        free(path);
        free(text);
    }
    rt_array_each (call, &unit->outline.references) {
        bool opens = rt_token_is(tokens, call->first, "io")
                         ? rt_token_is_any(tokens, call->last, "open lines")
                         : rt_token_is_any(tokens, call->first, "require dofile loadfile");
        if (call->global && opens && rt_token_is(tokens, call->last + 1, "(")) {
            follower->line = rt_token_at(tokens, call->first)->line;
            follow_computed_path(follower, call);
        }
    }
}

void rt_contents_add_named(RtContents *contents, const RtCode *code) {
    Follower follower = {contents, contents->project};
    RtMentions mentions = {0};
    rt_find_mentions(code, &mentions);
    rt_array_each (mention, &mentions) {
        char *path = mention->saved && !mention->nil_field ? path_of(contents->project, mention) : NULL;
        if (path && !rt_ends_with(path, "/*")) {
            *rt_array_push(&follower.saved) = mention->partial ? rt_strdup(path) : rt_name_base(path);
        }
        free(path);
    }
    rt_array_each (load, &code->loads) {
        follower.unit = &code->survey.units.items[load->unit];
        follower.line = rt_token_at(&follower.unit->outline.tokens, load->call->first)->line;
        if (load->path) {
            take(&follower, load->path);
        }
    }
    rt_array_each (mention, &mentions) {
        follow_mention(&follower, mention);
    }
    rt_array_each (unit, &code->survey.units) {
        if (contents->project->file) {
            follow_paths(&follower, unit);
        }
    }
    rt_mentions_free(&mentions);
    rt_strings_free(&follower.saved);
    rt_map_free(&follower.followed, NULL);
}
