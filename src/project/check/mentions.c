#include "project/check/mentions.h"

#include "files/names.h"
#include "project/assets/library.h"
#include "project/assets/packs.h"

#define WRITING_MODES "\"w\" \"wb\" \"w+\" \"a\" \"ab\" \"a+\" 'w' 'wb' 'w+' 'a' 'ab' 'a+'"
#define PROPERTIES "path name ext type all updated"

static const struct {
    const char *functions;
    RtMentionUse use;
    RtAssetKind kind;
} takers[] = {
    {"sprite spriteSize readImage", RT_MENTION_LOADED, RT_ASSET_IMAGE},
    {"sound music", RT_MENTION_LOADED, RT_ASSET_SOUND},
    {"shader", RT_MENTION_LOADED, RT_ASSET_SHADER},
    {"readText", RT_MENTION_PROBED, RT_ASSET_TEXT},
    {"require dofile", RT_MENTION_RUN, RT_ASSET_TEXT},
    {"saveImage", RT_MENTION_SAVED, RT_ASSET_IMAGE},
    {"saveText", RT_MENTION_SAVED, RT_ASSET_TEXT},
};

// The reach of the last reference that starts at or before a token: a string has no place of its own in an outline.
static RtReachability reach_at(const RtUnit *unit, size_t token) {
    size_t low = 0, high = unit->outline.references.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (unit->outline.references.items[middle].first <= token) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? rt_reach_of(unit, &unit->outline.references.items[low - 1]) : RT_REACH_MAYBE;
}

// Appends the strings that are joined on after token `last`, which moves past them.
static void read_joined(const RtTokens *tokens, size_t *last, RtBuffer *text) {
    for (; rt_token_is(tokens, *last + 1, "..") && rt_token_at(tokens, *last + 2)->kind == RT_TOKEN_STRING;
         *last += 2) {
        char *piece = rt_token_text(tokens, *last + 2);
        rt_buffer_printf(text, "%s", piece);
        free(piece);
    }
}

// For the expression from token `first` to `last`.
static RtMention mention_at(const RtUnit *unit, size_t first, size_t last) {
    const RtTokens *tokens = &unit->outline.tokens;
    RtMention mention = {
        .unit = unit, .line = rt_token_at(tokens, first)->line, .last = last, .reach = reach_at(unit, first)};
    mention.partial = rt_token_is_any(tokens, last + 1, ".. [");
    size_t taker = first - 1 - rt_token_is(tokens, first - 1, "(");
    for (size_t i = 0; i < RT_COUNT(takers); i++) {
        if (rt_token_is_any(tokens, taker, takers[i].functions) && !rt_token_is_any(tokens, taker - 1, ". :")) {
            mention.use = takers[i].use;
            mention.kind = takers[i].kind;
            mention.kind_known = true;
        }
    }
    if (rt_token_is(tokens, first - 1, "=") && rt_token_is(tokens, first - 2, "texture")) {
        mention.use = RT_MENTION_LOADED;
        mention.kind_known = true;
    }
    mention.saved = mention.use == RT_MENTION_SAVED ||
                    (rt_token_is(tokens, last + 1, ",") && rt_token_is_any(tokens, last + 2, WRITING_MODES));
    bool call_is_tested =
        mention.use == RT_MENTION_LOADED && rt_is_tested(tokens, taker, last + 1) && rt_token_is(tokens, last + 1, ")");
    if (rt_is_tested(tokens, first, last) || call_is_tested) {
        mention.use = RT_MENTION_PROBED;
    }
    return mention;
}

static bool names_a_pack(const RtProject *project, const char *pack) {
    char *folder = rt_library_of_pack(project, pack);
    bool known = rt_pack_item(pack, "").known_pack || rt_sandbox_is_folder(rt_project_sandbox(project), folder);
    free(folder);
    return known;
}

// Decides whether `text` is the name of an asset, and completes the mention if so.
static bool read_name(const RtProject *project, const RtTokens *tokens, size_t first, const char *text,
                      RtMention *mention) {
    size_t length = strcspn(text, ":/");
    bool follows = rt_token_is(tokens, first - 1, "..");
    if (rt_starts_with(text, "/Documents/") && follows) { // os.getenv("HOME") .. "/Documents/name"
        mention->name = rt_format("Documents:%s", text + strlen("/Documents/"));
        mention->use = RT_MENTION_PROBED;
    } else if (follows) {
        return false;
    } else if (rt_token_is_any(tokens, first - 2, "assetList spriteList") && !text[length]) {
        mention->name = rt_format("%s:", text);
        mention->use = RT_MENTION_PROBED;
    } else if (length > 0 && length < 64 && text[length] == ':' && text[length + 1] != ' ') {
        char *pack = rt_copy(text, length);
        mention->name = mention->kind_known || names_a_pack(project, pack) ? rt_strdup(text) : NULL;
        free(pack);
    } else if (*text && mention->kind_known && mention->use != RT_MENTION_RUN && mention->use != RT_MENTION_SAVED) {
        mention->name = rt_strdup(text); // a path in the project
        mention->use = RT_MENTION_PROBED;
    }
    if (!mention->name) {
        return false;
    }
    char *format = strchr(mention->name, '%');
    bool formatted = rt_token_is(tokens, first - 2, "format") || rt_token_is(tokens, mention->last + 3, "format");
    if (format && (formatted || !mention->kind_known)) {
        *format = '\0';
        mention->partial = true;
    }
    mention->partial |= rt_ends_with(mention->name, ":");
    return true;
}

static void read_string(const RtProject *project, const RtUnit *unit, size_t first, RtMentions *mentions) {
    const RtTokens *tokens = &unit->outline.tokens;
    if (rt_token_is(tokens, first - 1, "..") && rt_token_at(tokens, first - 2)->kind == RT_TOKEN_STRING) {
        return; // it was read with the string before it
    }
    char *start = rt_token_text(tokens, first);
    RtBuffer text = {0};
    size_t last = first;
    rt_buffer_printf(&text, "%s", start);
    read_joined(tokens, &last, &text);
    RtMention mention = mention_at(unit, first, last);
    if (!strchr(rt_buffer_text(&text), '\n') && read_name(project, tokens, first, rt_buffer_text(&text), &mention)) {
        *rt_array_push(mentions) = mention;
    }
    rt_array_free(&text);
    free(start);
}

// The token of the field in `.field` or `["field"]` that follows `last`, which moves past it; or 0.
static size_t next_field(const RtTokens *tokens, size_t *last) {
    size_t field = *last + 2;
    if (rt_token_is(tokens, *last + 1, ".") && !rt_token_is_any(tokens, field, PROPERTIES)) {
        *last = field;
        return field;
    }
    if (rt_token_is(tokens, *last + 1, "[") && rt_token_at(tokens, field)->kind == RT_TOKEN_STRING &&
        rt_token_is(tokens, field + 1, "]")) {
        *last = field + 1;
        return field;
    }
    return 0;
}

RtMention rt_read_key(const RtProject *project, const RtUnit *unit, size_t first) {
    const RtTokens *tokens = &unit->outline.tokens;
    RtLibraryRoot root = rt_token_is_any(tokens, first + 2, "documents icloud")     ? RT_ROOT_DOCUMENTS
                         : rt_token_is_any(tokens, first + 2, "builtin downloaded") ? RT_ROOT_PACKS
                                                                                    : RT_ROOT_PROJECT;
    size_t last = root == RT_ROOT_PROJECT ? first : first + 2;
    char *path = rt_strdup(root == RT_ROOT_PROJECT ? unit->folder : rt_library_root(project, root));
    bool indexes_nil = false;
    char *nil_field = NULL;
    RtAssetEntry entry = {.is_library = true};
    for (size_t token; (token = next_field(tokens, &last));) {
        char *field = rt_token_text(tokens, token);
        indexes_nil = nil_field != NULL;
        if (!nil_field && entry.is_library && rt_library_member(project, path, field, &entry)) {
            free(path);
            path = rt_strdup(entry.path);
        } else if (!nil_field) {
            nil_field = rt_strdup(field);
        }
        free(field);
    }
    RtBuffer rest = {0};
    bool indexed = false;
    if (!nil_field) {
        last += rt_token_is(tokens, last + 2, "path") && rt_token_is(tokens, last + 3, "..") ? 2 : 0;
        read_joined(tokens, &last, &rest);
        // In library["level" .. n], the string starts the name.
        indexed = rt_token_is(tokens, last + 1, "[") && rt_token_at(tokens, last + 2)->kind == RT_TOKEN_STRING &&
                  rt_token_is(tokens, last + 3, "..");
    }
    bool joined = rest.count > 0;
    char *start = indexed ? rt_token_text(tokens, last + 2) : rt_strdup(rt_buffer_text(&rest));
    RtMention mention = mention_at(unit, first, last);
    mention.name = rt_format("%s%s%s", path, entry.is_library && !nil_field && *start != '/' ? "/" : "", start);
    mention.nil_field = nil_field;
    mention.indexes_nil = indexes_nil;
    mention.partial = !nil_field && (mention.partial || (entry.is_library && !joined));
    if (joined && mention.use == RT_MENTION_KEPT) {
        mention.use = RT_MENTION_PROBED; // this is how programs name a file that they will save
    }
    rt_array_free(&rest);
    free(start);
    free(path);
    return mention;
}

// The variables that are given to saveText or saveImage.
static void find_saved_variables(const RtSurvey *survey, RtMap *variables) {
    rt_array_each (unit, &survey->units) {
        const RtTokens *tokens = &unit->outline.tokens;
        rt_array_each (reference, &unit->outline.references) {
            bool is_first_argument =
                rt_token_is(tokens, reference->first - 1, "(") && rt_token_is(tokens, reference->last + 1, ",");
            if (is_first_argument && (rt_token_is_any(tokens, reference->first - 2, "saveText saveImage") ||
                                      rt_token_is_any(tokens, reference->last + 2, WRITING_MODES))) {
                rt_set_add_token(variables, tokens, reference->last);
            }
        }
    }
}

void rt_find_mentions(const RtCode *code, RtMentions *mentions) {
    bool has_own_asset = rt_set_has(&code->survey.assigned, "asset");
    RtMap saved_variables = {0};
    find_saved_variables(&code->survey, &saved_variables);
    rt_array_each (unit, &code->survey.units) {
        const RtTokens *tokens = &unit->outline.tokens;
        bool *is_key = rt_alloc(tokens->count, sizeof *is_key);
        rt_array_each (reference, &unit->outline.references) {
            is_key[reference->first] |=
                !has_own_asset && reference->global && rt_token_is(tokens, reference->first, "asset");
        }
        for (size_t i = 0; i < tokens->count; i++) {
            size_t before = mentions->count;
            if (is_key[i]) {
                *rt_array_push(mentions) = rt_read_key(code->project, unit, i);
            } else if (tokens->items[i].kind == RT_TOKEN_STRING) {
                read_string(code->project, unit, i, mentions);
            }
            if (mentions->count > before && rt_token_is(tokens, i - 1, "=")) {
                mentions->items[before].saved |= rt_set_has_token(&saved_variables, tokens, i - 2);
            }
        }
        free(is_key);
    }
    rt_map_free(&saved_variables, NULL);
}

void rt_mention_free(RtMention *mention) {
    free(mention->name);
    free(mention->nil_field);
}

void rt_mentions_free(RtMentions *mentions) {
    rt_array_each (mention, mentions) {
        rt_mention_free(mention);
    }
    rt_array_free(mentions);
}

void rt_mention_find(const RtProject *project, const RtMention *mention, RtAssetFile *file) {
    if (mention->partial) {
        char *name = rt_format("%s*", mention->name); // something in the same folder
        rt_asset_find(project, name, RT_ASSET_IMAGE, 1, file);
        free(name);
        return;
    }
    bool known = mention->use == RT_MENTION_LOADED;
    for (RtAssetKind kind = RT_ASSET_MODEL; !known && kind > RT_ASSET_IMAGE; kind--) {
        rt_asset_find(project, mention->name, kind, 1, file);
        if (file->status == RT_ASSET_FOUND) {
            return;
        }
    }
    rt_asset_find(project, mention->name, known ? mention->kind : RT_ASSET_IMAGE, 1, file);
}
