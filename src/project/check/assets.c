#include "files/names.h"
#include "platform/file.h"
#include "project/assets/library.h"
#include "project/check/mentions.h"
#include "project/check/rules.h"

// Reticle has its own versions of the shaders in these.
static bool is_shader_pack(const char *pack) {
    return !strcmp(pack, "Basic") || !strcmp(pack, "Effects") || !strcmp(pack, "Filters") ||
           !strcmp(pack, "Patterns") || !strcmp(pack, "Materials");
}

static const char *item_of(const RtMention *mention) {
    const char *name = rt_path_name(mention->name);
    const char *colon = strchr(name, ':');
    return mention->nil_field ? mention->nil_field : colon ? colon + 1 : name;
}

static size_t count_saves(const RtSurvey *survey) {
    size_t count = 0;
    rt_array_each (unit, &survey->units) {
        rt_array_each (call, &unit->outline.references) {
            count += call->called && rt_token_is(&unit->outline.tokens, call->first, "saveImage");
        }
    }
    return count;
}

// True if the program may make the asset itself before it is needed.
static bool may_be_saved(const RtSurvey *survey, const RtMentions *mentions, const RtMention *wanted) {
    if (wanted->use == RT_MENTION_LOADED && wanted->kind != RT_ASSET_IMAGE) {
        return false;
    }
    size_t named_saves = 0;
    bool saved = false;
    char *wanted_base = rt_name_base(item_of(wanted));
    rt_array_each (mention, mentions) {
        if (mention->use != RT_MENTION_SAVED) {
            continue;
        }
        char *base = rt_name_base(item_of(mention));
        saved |= rt_names_match(base, wanted_base) || rt_name_is_mangled(base, wanted_base, true);
        named_saves += !mention->partial && mention->kind == RT_ASSET_IMAGE;
        free(base);
    }
    free(wanted_base);
    return saved || (wanted->use != RT_MENTION_RUN && named_saves < count_saves(survey));
}

static void report(const RtMention *mention, RtSeverity severity, const char *kind, char *message, char *fix,
                   RtFindings *findings) {
    rt_findings_add(findings, (RtFinding){severity, kind, mention->unit->label, mention->line, message, fix});
}

// A run goes on without a picture or a sound. It stops without a shader or code, and at a field of nil.
static RtSeverity severity_of_missing(const RtMention *mention) {
    bool stops = mention->indexes_nil || mention->use == RT_MENTION_RUN ||
                 (mention->use == RT_MENTION_LOADED && mention->kind == RT_ASSET_SHADER);
    return mention->reach == RT_REACH_NEVER             ? RT_SEVERITY_NOTE
           : mention->reach == RT_REACH_SURELY && stops ? RT_SEVERITY_ERROR
                                                        : RT_SEVERITY_WARNING;
}

// The field that a nil one is most likely a typo for, among the files that would serve; or NULL.
static char *nearest_field(const RtProject *project, const RtMention *mention) {
    RtStrings names = {0}, fields = {0};
    rt_library_list(project, mention->name, &names);
    rt_array_each (name, &names) {
        bool is_library = rt_library_entry(project, mention->name, *name).is_library;
        bool is_code = rt_name_has_extension(*name, "lua");
        if (mention->indexes_nil             ? is_library
            : mention->use == RT_MENTION_RUN ? is_library || is_code
            : mention->kind_known            ? rt_asset_kind_of(*name) == mention->kind
                                             : !is_code) {
            char *base = rt_name_base(*name);
            *rt_array_push(&fields) = rt_name_mangle(base);
            free(base);
        }
    }
    const char *nearest = rt_nearest_word(mention->nil_field, (const char *const *)fields.items, fields.count);
    char *copy = nearest ? rt_strdup(nearest) : NULL;
    rt_strings_free(&fields);
    rt_strings_free(&names);
    return copy;
}

static void report_nil_key(const RtProject *project, const RtMention *mention, RtFindings *findings) {
    char *nearest = nearest_field(project, mention);
    const char *place = rt_library_title(project, mention->name);
    report(mention, severity_of_missing(mention), "missing-asset",
           rt_format("no asset \"%s\" in %s", mention->nil_field, place),
           nearest ? rt_format("did you mean %s?", nearest) : rt_format("copy the file into %s", place), findings);
    free(nearest);
}

static void report_stand_in(const RtProject *project, const RtMention *mention, const RtAssetFile *file,
                            RtFindings *findings) {
    char *nearest = mention->partial ? NULL : rt_asset_nearest_built_in(project, file);
    bool installed = rt_asset_pack_is_installed(project, file);
    if (nearest || (installed && !mention->partial)) {
        report(mention, RT_SEVERITY_WARNING, "missing-asset",
               rt_format("the pack \"%s\" has no \"%s\", so a stand-in is used", file->pack, file->item),
               nearest ? rt_format("did you mean \"%s\"?", nearest) : rt_strdup("add the file to the pack"), findings);
    } else if (!installed && !is_shader_pack(file->pack)) {
        report(mention, RT_SEVERITY_NOTE, "stand-in",
               rt_format("the pack \"%s\" is not installed, so stand-ins are used", file->pack),
               rt_strdup("if you have the pack, run `reticle assets add PATH`"), findings);
    }
    free(nearest);
}

static void report_format(const RtMention *mention, const RtAssetFile *file, RtFindings *findings) {
    bool is_pdf = rt_name_has_extension(file->path, "pdf");
    if (mention->use == RT_MENTION_LOADED && rt_name_has_extension(file->path, "lua")) {
        report(mention, severity_of_missing(mention), "missing-asset",
               rt_format("the only file of that name is the code in %s", rt_path_name(file->path)),
               rt_strdup("correct the name, or copy the file into the project's folder"), findings);
    } else if (is_pdf || rt_name_has_extension(file->path, "m4a aac")) {
        report(mention, RT_SEVERITY_WARNING, "unsupported",
               rt_format("Reticle cannot read the format of %s", rt_path_name(file->path)),
               rt_format("convert it to %s", is_pdf ? "PNG" : "WAV, Ogg or MP3"), findings);
    }
}

static void check_mention(const RtCode *code, const RtMentions *mentions, const RtMention *mention,
                          RtFindings *findings) {
    const RtSurvey *survey = &code->survey;
    bool needed = mention->use == RT_MENTION_LOADED ||
                  (mention->nil_field && (mention->use == RT_MENTION_KEPT || mention->use == RT_MENTION_RUN));
    if (mention->nil_field) {
        if (needed && !may_be_saved(survey, mentions, mention)) {
            report_nil_key(code->project, mention, findings);
        }
        return;
    }
    RtAssetFile file;
    rt_mention_find(code->project, mention, &file);
    if (file.status == RT_ASSET_BUILT_IN) {
        report_stand_in(code->project, mention, &file, findings);
    } else if (file.status == RT_ASSET_FOUND) {
        report_format(mention, &file, findings);
    } else if (file.in_dropbox && mention->use == RT_MENTION_KEPT) {
        report(mention, RT_SEVERITY_NOTE, "stand-in", rt_strdup("pictures that Dropbox lacks are drawn as stand-ins"),
               rt_strdup("if you have them, copy them into the project's folder"), findings);
    } else if (needed && !mention->partial && !may_be_saved(survey, mentions, mention)) {
        report(mention, severity_of_missing(mention), "missing-asset", rt_strdup(file.missing.message),
               rt_strdup("correct the name, or copy the file into the project's folder"), findings);
    }
}

void rt_check_assets(const RtCode *code, RtFindings *findings) {
    RtMentions mentions = {0};
    rt_find_mentions(code, &mentions);
    rt_array_each (mention, &mentions) {
        check_mention(code, &mentions, mention, findings);
    }
    rt_mentions_free(&mentions);
}
