#include "project/check/mentions.h"

#include "files/names.h"
#include "project/assets/library.h"
#include "project/assets/packs.h"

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
    {"saveImage", RT_MENTION_SAVED, RT_ASSET_IMAGE},
    {"saveText", RT_MENTION_SAVED, RT_ASSET_TEXT},
};

// The reach of the last reference that starts at or before a token: a string has no place of its own in an outline.
static RtReach reach_at(const RtUnit *unit, size_t token) {
    const RtReference *nearest = NULL;
    rt_array_each (reference, &unit->outline.references) {
        nearest = reference->first <= token && (!nearest || reference->first > nearest->first) ? reference : nearest;
    }
    return nearest ? rt_reach_of(unit, nearest) : RT_REACH_MAYBE;
}

// For the expression from token `first` to `last`.
static RtMention mention_at(const RtUnit *unit, size_t first, size_t last) {
    const RtTokens *tokens = &unit->outline.tokens;
    RtMention mention = {.unit = unit, .line = rt_token_at(tokens, first)->line, .reach = reach_at(unit, first)};
    mention.partial = rt_token_is_any(tokens, last + 1, ".. [");
    size_t taker = first - 1 - rt_token_is(tokens, first - 1, "(");
    for (size_t i = 0; i < RT_COUNT(takers); i++) {
        if (rt_token_is_any(tokens, taker, takers[i].functions) && !rt_token_is_any(tokens, taker - 1, ". :")) {
            mention.use = takers[i].use;
            mention.kind = takers[i].kind;
        }
    }
    if (rt_token_is(tokens, first - 1, "=") && rt_token_is(tokens, first - 2, "texture")) {
        mention.use = RT_MENTION_LOADED;
    }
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

static void read_string(const RtProject *project, const RtUnit *unit, size_t token, RtMentions *mentions) {
    char *text = rt_token_text(&unit->outline.tokens, token);
    size_t length = strcspn(text, ":/\n");
    bool has_prefix = length > 0 && length < 64 && text[length] == ':' && text[length + 1] != ' ';
    if (!has_prefix || strchr(text, '\n') || rt_token_is(&unit->outline.tokens, token - 1, "..")) {
        free(text);
        return;
    }
    RtMention mention = mention_at(unit, token, token);
    char *pack = rt_copy(text, length);
    mention.partial |= !text[length + 1] || strchr(text, '%');
    if (mention.use != RT_MENTION_KEPT || names_a_pack(project, pack)) {
        mention.name = rt_strdup(text);
        *rt_array_push(mentions) = mention;
    }
    free(pack);
    free(text);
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

static void read_key(const RtProject *project, const RtUnit *unit, size_t first, RtMentions *mentions) {
    const RtTokens *tokens = &unit->outline.tokens;
    RtLibraryRoot root = rt_token_is_any(tokens, first + 2, "documents icloud")     ? RT_ROOT_DOCUMENTS
                         : rt_token_is_any(tokens, first + 2, "builtin downloaded") ? RT_ROOT_PACKS
                                                                                    : RT_ROOT_PROJECT;
    size_t last = root == RT_ROOT_PROJECT ? first : first + 2;
    char *path = rt_strdup(rt_library_root(project, root));
    char *nil_field = NULL;
    RtAssetEntry entry = {.is_library = true};
    for (size_t token; (token = next_field(tokens, &last));) {
        char *field = rt_token_text(tokens, token);
        if (!nil_field && entry.is_library && rt_library_member(project, path, field, &entry)) {
            free(path);
            path = rt_strdup(entry.path);
        } else if (!nil_field) {
            nil_field = rt_strdup(field);
        }
        free(field);
    }
    bool joined =
        !nil_field && rt_token_is(tokens, last + 1, "..") && rt_token_at(tokens, last + 2)->kind == RT_TOKEN_STRING;
    char *rest = joined ? rt_token_text(tokens, last + 2) : rt_strdup("");
    RtMention mention = mention_at(unit, first, joined ? last + 2 : last);
    mention.name = rt_format("%s%s%s", path, entry.is_library && !nil_field ? "/" : "", rest);
    mention.nil_field = nil_field;
    mention.partial = !nil_field && (mention.partial || (entry.is_library && !joined));
    if (joined && mention.use == RT_MENTION_KEPT) {
        mention.use = RT_MENTION_PROBED; // this is how programs name a file that they will save
    }
    *rt_array_push(mentions) = mention;
    free(rest);
    free(path);
}

void rt_find_mentions(const RtSurvey *survey, RtMentions *mentions) {
    bool has_own_asset = rt_survey_has(&survey->assigned, "asset");
    rt_array_each (unit, &survey->units) {
        const RtTokens *tokens = &unit->outline.tokens;
        for (size_t i = 0; i < tokens->count; i++) {
            if (tokens->items[i].kind == RT_TOKEN_STRING) {
                read_string(survey->project, unit, i, mentions);
            }
        }
        rt_array_each (reference, &unit->outline.references) {
            if (!has_own_asset && reference->global && rt_token_is(tokens, reference->first, "asset")) {
                read_key(survey->project, unit, reference->first, mentions);
            }
        }
    }
}

void rt_mentions_free(RtMentions *mentions) {
    rt_array_each (mention, mentions) {
        free(mention->name);
        free(mention->nil_field);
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
