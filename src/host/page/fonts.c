#include "host/page/fonts.h"

#include "base/embedded.h"
#include "gfx/stand_ins/pictures.h"
#include "gfx/text/names.h"
#include "gfx/text/pack.h"
#include "project/assets/packs.h"
#include "project/check/code.h"

#include <ctype.h>
#include <lauxlib.h>

enum {
    LONGEST_FONT_NAME = 64
};

// Those of the default style, and of what scripts/aiming.lua and stand-in pictures write.
static const char *const engine_fonts[] = {"Helvetica", "Helvetica-Bold"};
static const char *const usual_styles[] = {"", "-Bold", "-Italic", "-BoldItalic"};

// Any string might be a font's name, or half of one, as in font(family .. "-Bold").
typedef struct Search {
    RtFontPack *pack;
    lua_State *L;               // reads the escapes of strings
    RtStrings families, styles; // each once
} Search;

static bool looks_like_name(const char *text, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (!isalnum((unsigned char)text[i]) && !(text[i] && strchr(" -_.", text[i]))) {
            return false;
        }
    }
    return size > 0 && size <= LONGEST_FONT_NAME;
}

static void consider_name(Search *search, const char *name) {
    bool is_new;
    if (rt_font_pack_add_font(search->pack, name, &is_new, NULL) && is_new) {
        char *styled = rt_format("Any%s", name);
        bool is_style = rt_font_name_has_family(styled, "Any", &(RtFontStyle){0});
        *rt_array_push(is_style ? &search->styles : &search->families) = rt_strdup(name);
        free(styled);
    }
}

static void search_strings(Search *search, const RtTokens *tokens, bool for_names) {
    lua_State *L = search->L;
    rt_array_each (token, tokens) {
        if (token->kind != RT_TOKEN_STRING) {
            continue;
        }
        lua_pushliteral(L, "return ");
        lua_pushlstring(L, tokens->source + token->offset, token->length);
        lua_concat(L, 2);
        size_t size;
        const char *chunk = lua_tolstring(L, -1, &size);
        if (luaL_loadbufferx(L, chunk, size, "", "t") == LUA_OK && lua_pcall(L, 0, 1, 0) == LUA_OK) {
            const char *text = lua_tolstring(L, -1, &size);
            rt_font_pack_add_text(search->pack, text, size);
            if (for_names && looks_like_name(text, size)) {
                consider_name(search, text);
            }
        }
        lua_settop(L, 0);
    }
}

static void add_emoji_of(RtFontPack *fonts, const char *pack, const char *item) {
    RtBuffer emoji = {0};
    if (strcmp(pack, "Dropbox") == 0 || rt_pack_item(pack, "").known_pack) {
        rt_stand_in_emoji(pack, item, &emoji);
    }
    rt_font_pack_add_text(fonts, rt_buffer_text(&emoji), emoji.count);
    rt_array_free(&emoji);
}

// Some stand-ins for built-in pictures are emoji. Code names them as "Pack:Item" or builtin.Pack.Item.
static void search_pictures(RtFontPack *fonts, const RtTokens *tokens) {
    for (size_t i = 0; i < tokens->count; i++) {
        if (tokens->items[i].kind == RT_TOKEN_STRING) {
            char *name = rt_token_text(tokens, i), *colon = strchr(name, ':');
            if (colon && looks_like_name(name, (size_t)(colon - name))) {
                *colon = '\0';
                add_emoji_of(fonts, name, colon + 1);
            }
            free(name);
        } else if (rt_token_is_any(tokens, i, "builtin downloaded")) {
            char *pack = rt_token_text(tokens, i + 2), *item = rt_token_text(tokens, i + 4);
            add_emoji_of(fonts, pack, item);
            free(item);
            free(pack);
        }
    }
}

static void add_styled(RtFontPack *pack, const char *family, const char *style) {
    char *name = rt_format("%s%s", family, style);
    rt_font_pack_add_font(pack, name, NULL, NULL);
    free(name);
}

static bool mentions_font(const RtCode *code) {
    rt_array_each (unit, &code->survey.units) {
        for (size_t i = 0; i < unit->outline.tokens.count; i++) {
            if (rt_token_is_any(&unit->outline.tokens, i, "font \"font\" 'font'")) {
                return true;
            }
        }
    }
    return code->survey.incomplete;
}

static bool search_project(Search *search, RtProject *project, RtError *error) {
    RtCode code;
    bool ok = rt_code_read(&code, project, NULL, error);
    bool for_names = mentions_font(&code);
    rt_array_each (unit, &code.survey.units) {
        search_strings(search, &unit->outline.tokens, for_names);
        search_pictures(search->pack, &unit->outline.tokens);
    }
    rt_code_free(&code);
    rt_array_each (family, &search->families) {
        rt_array_each (style, &search->styles) {
            add_styled(search->pack, *family, *style);
        }
    }
    rt_font_pack_add_text(search->pack, rt_project_name(project), strlen(rt_project_name(project)));
    return ok;
}

// The sidebar and the error screen.
static void search_interface(Search *search) {
    for (const RtEmbedded *script = rt_embedded_files; script->path; script++) {
        if (rt_starts_with(script->path, "scripts/interface/")) {
            RtTokens tokens = rt_tokenize(script->text, script->size);
            search_strings(search, &tokens, rt_ends_with(script->path, "/theme.lua"));
            rt_array_free(&tokens);
        }
    }
}

static void add_stand_ins(RtFontPack *pack) {
    for (size_t i = 0; rt_font_stand_in_word(i); i++) {
        for (size_t style = 0; style < RT_COUNT(usual_styles); style++) {
            add_styled(pack, rt_font_stand_in_word(i), usual_styles[style]);
        }
    }
}

static void keep_file(void *context, const char *name, const RtBuffer *bytes) {
    *rt_array_push((RtArchiveEntries *)context) = (RtArchiveEntry){
        .name = rt_strdup(name), .bytes = rt_copy(rt_buffer_text(bytes), bytes->count), .size = bytes->count};
}

static bool choose(RtFontPack *pack, RtProject *project, RtError *error) {
    Search search = {pack, luaL_newstate()};
    bool ok = !project || search_project(&search, project, error);
    for (size_t i = 0; ok && i < RT_COUNT(engine_fonts); i++) {
        ok = rt_font_pack_add_font(pack, engine_fonts[i], NULL, error);
    }
    search_interface(&search);
    rt_strings_free(&search.families);
    rt_strings_free(&search.styles);
    lua_close(search.L);
    return ok;
}

bool rt_page_fonts(RtProject *project, bool for_development, RtArchiveEntries *fonts, RtError *error) {
    RtFontPack *pack = rt_font_pack_create();
    if (for_development) {
        add_stand_ins(pack);
    }
    bool ok = choose(pack, project, error) && rt_font_pack_write(pack, keep_file, fonts, error);
    rt_font_pack_destroy(pack);
    return ok;
}

bool rt_game_fonts(RtProject *project, RtArchiveEntries *fonts, RtError *error) {
    RtFontPack *pack = rt_font_pack_create();
    bool ok = choose(pack, project, error) && rt_font_pack_write_whole(pack, keep_file, fonts, error);
    rt_font_pack_destroy(pack);
    return ok;
}
