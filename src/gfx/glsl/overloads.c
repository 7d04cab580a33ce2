// An overload of a built-in function is an error in GLSL ES 3.00, and hides the built-in forms from some desktop
// drivers. So when a source has its own `mod`, every `mod` is renamed, and each built-in form that the source does not
// replace gets a forwarder of the new name.
#include "gfx/glsl/passes.h"

// A form is the result's type and then the parameters', a letter each. For each size from 1 to 4, g is float or vecN.
// From 2 to 4, v is vecN, i ivecN, b bvecN and m matN. f is float, B bool, 2 to 4 vec2 to vec4, s sampler2D
// and c samplerCube.
static const struct {
    const char *names;
    const char *forms[3];
} built_ins[] = {
    {"radians degrees sin cos tan asin acos exp log exp2 log2 sqrt inversesqrt abs sign floor ceil fract normalize",
     {"gg"}},
    {"atan", {"gg", "ggg"}},
    {"pow reflect", {"ggg"}},
    {"mod min max", {"ggg", "vvf"}},
    {"clamp", {"gggg", "vvff"}},
    {"mix", {"gggg", "vvvf"}},
    {"step", {"ggg", "vfv"}},
    {"smoothstep", {"gggg", "vffv"}},
    {"length", {"fg"}},
    {"distance dot", {"fgg"}},
    {"cross", {"333"}},
    {"faceforward", {"gggg"}},
    {"refract", {"gggf"}},
    {"matrixCompMult", {"mmm"}},
    {"lessThan lessThanEqual greaterThan greaterThanEqual", {"bvv", "bii"}},
    {"equal notEqual", {"bvv", "bii", "bbb"}},
    {"any all", {"Bb"}},
    {"not", {"bb"}},
    {"texture2D", {"4s2", "4s2f"}},
    {"textureCube", {"4c3", "4c3f"}},
};

static const char *const *forms_of(const RtGlslToken *name) {
    for (size_t i = 0; i < RT_COUNT(built_ins); i++) {
        if (rt_glsl_is_any(name, built_ins[i].names)) {
            return built_ins[i].forms;
        }
    }
    return NULL;
}

bool rt_glsl_is_built_in(const RtGlslToken *name) {
    return forms_of(name) != NULL;
}

// NULL if the letter has no type of that size.
static const char *type_of(char letter, int size) {
    static const char sized_letters[] = "gvibm";
    static const char *const sized[][4] = {
        {"float", "vec2", "vec3", "vec4"}, {NULL, "vec2", "vec3", "vec4"}, {NULL, "ivec2", "ivec3", "ivec4"},
        {NULL, "bvec2", "bvec3", "bvec4"}, {NULL, "mat2", "mat3", "mat4"},
    };
    static const char fixed_letters[] = "fB234sc";
    static const char *const fixed[] = {"float", "bool", "vec2", "vec3", "vec4", "sampler2D", "samplerCube"};
    const char *found = strchr(sized_letters, letter);
    return found ? sized[found - sized_letters][size - 1] : fixed[strchr(fixed_letters, letter) - fixed_letters];
}

static uint64_t add_to_key(uint64_t key, const char *type) {
    return rt_hash(type, strlen(type), key);
}

// A hash of a function's name and its parameters' types.
static uint64_t signature_of(const RtGlslToken *name) {
    uint64_t key = rt_glsl_key(name);
    bool expects_type = true;
    for (const RtGlslToken *token = name->next->next; token->brackets > 0; token = token->next) {
        if (rt_glsl_is(token, "[") ||
            (expects_type && !rt_glsl_is_precision(token) && !rt_glsl_is_any(token, "const in out inout"))) {
            key = add_to_key(key, token->text);
            expects_type = false;
        }
        expects_type |= rt_glsl_is(token, ",");
    }
    return key;
}

// `declared` holds the signatures that exist so far.
static void forward(RtGlslJob *job, RtMap *declared, RtGlslToken *name, const char *form, int size) {
    uint64_t signature = rt_glsl_key(name);
    for (const char *letter = form + 1; *letter; letter++) {
        if (!type_of(*letter, size)) {
            return;
        }
        signature = add_to_key(signature, type_of(*letter, size));
    }
    bool reads_texture = rt_starts_with(name->text, "texture");
    bool has_bias = reads_texture && rt_ends_with(form, "f"); // which only a fragment shader may give
    if (rt_map_get(declared, signature) || (has_bias && job->glsl->stage == RT_VERTEX_STAGE)) {
        return;
    }
    rt_map_set(declared, signature, name);
    RtBuffer *text = &job->forwarders;
    rt_buffer_printf(text, "%s " RT_GLSL_RENAMED "%s(", type_of(form[0], size), name->text);
    for (int i = 1; form[i]; i++) {
        rt_buffer_printf(text, "%s%s p%d", i > 1 ? ", " : "", type_of(form[i], size), i);
    }
    rt_buffer_printf(text, ") { return %s(", reads_texture ? "texture" : name->text);
    for (int i = 1; form[i]; i++) {
        rt_buffer_printf(text, "%sp%d", i > 1 ? ", " : "", i);
    }
    rt_buffer_printf(text, "); }\n");
}

void rt_glsl_forward_built_ins(RtGlslJob *job) {
    RtMap declared = {0};
    RT_ARRAY(RtGlslToken *) overloads = {0};
    rt_array_each (token, &job->tokens.all) {
        if (rt_glsl_declares_function(token) && rt_glsl_is_built_in(token)) {
            rt_map_set(&declared, signature_of(token), token);
            *rt_array_push(&overloads) = token;
        }
    }
    rt_array_each (name, &overloads) {
        const char *const *forms = forms_of(*name);
        for (size_t i = 0; i < RT_COUNT(built_ins[0].forms) && forms[i]; i++) {
            for (int size = 1; size <= 4; size++) {
                forward(job, &declared, *name, forms[i], size);
            }
        }
    }
    rt_array_free(&overloads);
    rt_map_free(&declared, NULL);
}
