#include "source/check/rules.h"
#include "source/era.h"

typedef struct Feature {
    const char *globals;
    const char *fields; // if only these fields of the global count
    const char *kind;
    const char *what, *fix;
} Feature;

static const char classic[] = "rewrite this with the classic API";
static const char allow_net[] = "run with --allow-net if you trust the program";

static const Feature features[] = {
    {"objc", NULL, "unsupported", "is Codea's bridge to iOS, which Reticle does not support",
     "remove it, or put it under `if objc then`"},
    {"style physics2d physics3d mat2 mat3 mat4 typeof", NULL, "unsupported",
     "is part of Codea 4, which Reticle does not support yet", classic},
    {"matrix", "push pop reset transform2d transform3d perspective ortho", "unsupported",
     "is part of Codea 4, which Reticle does not support yet", classic},
    {"scene", "default3d default2d", "unsupported", "is part of Codea 4, which Reticle does not support yet", classic},
    {"cameraSource CAMERA CAMERA_DEPTH", NULL, "device", "needs a camera, so its picture is empty",
     "use a picture from a file instead"},
    {"location", "enable available latitude longitude", "device", "needs a location sensor, so there is no location",
     "test location.available(), and fall back on a fixed place"},
    {"speech", "say", "device", "needs a speech synthesiser, so it is silent", "show the words, or play a recording"},
    {"mic", "start amplitude frequency", "device", "needs a microphone, so it hears silence", "use another input"},
    {"startRecording", NULL, "device", "records nothing on a desktop", "run with --gif FILE instead"},
    {"UserAcceleration RotationRate", NULL, "device", "needs a motion sensor, so it is zero",
     "use keys, the mouse or Gravity instead"},
    {"http", "request get", "network", "uses the network, which is off by default", allow_net},
    {"osc", "start send", "network", "uses the network, which is off by default", allow_net},
    {"socket", "tcp tcp4 tcp6 udp udp4 udp6 connect bind", "network", "uses the network, which is off by default",
     allow_net},
};

static bool is_use_of(const RtSurvey *survey, const RtTokens *tokens, const RtReference *reference,
                      const Feature *feature) {
    if (!rt_token_is_any(tokens, reference->first, feature->globals)) {
        return false;
    }
    bool has_field = reference->last > reference->first;
    if (feature->fields && !(has_field && rt_token_is_any(tokens, reference->first + 2, feature->fields))) {
        return false;
    }
    if (strcmp(feature->kind, "network") == 0) {
        return reference->called; // these are often locals: socket = require("socket")
    }
    char *name = rt_token_text(tokens, reference->first);
    bool is_programs = !reference->global || rt_set_has(&survey->assigned, name);
    free(name);
    return !is_programs && (has_field || reference->called || strcmp(feature->kind, "device") == 0);
}

static void check_feature(const RtSurvey *survey, const RtUnit *unit, const RtReference *reference,
                          const Feature *feature, RtFindings *findings) {
    const RtTokens *tokens = &unit->outline.tokens;
    if (!is_use_of(survey, tokens, reference, feature)) {
        return;
    }
    bool stops = strcmp(feature->kind, "unsupported") == 0;
    char *name = rt_reference_text(&unit->outline, reference, 2);
    rt_findings_add(findings, (RtFinding){stops ? rt_severity_of(survey, unit, reference) : RT_SEVERITY_NOTE,
                                          feature->kind, unit->label, rt_token_at(tokens, reference->first)->line,
                                          rt_format("%s %s", name, feature->what), rt_strdup(feature->fix)});
    free(name);
}

static void check_color_mix(const RtSurvey *survey, RtFindings *findings) {
    bool is_old = false;
    rt_array_each (unit, &survey->units) {
        const RtTokens *tokens = &unit->outline.tokens;
        is_old = is_old || (unit->is_tab && rt_pre_2020_line(tokens->source, tokens->items[tokens->count - 1].offset));
    }
    rt_array_each (unit, &survey->units) {
        const RtTokens *tokens = &unit->outline.tokens;
        rt_array_each (call, &unit->outline.references) {
            if (is_old && call->called && rt_token_is(tokens, call->last, "mix") &&
                rt_token_is_any(tokens, call->last - 1, ". :")) {
                rt_findings_add(findings,
                                (RtFinding){RT_SEVERITY_NOTE, "old-behaviour", unit->label,
                                            rt_token_at(tokens, call->last)->line,
                                            rt_strdup("color:mix runs as it did before 2020, so a:mix(b, 1) is a, "
                                                      "because the program names displayMode or supportedOrientations"),
                                            rt_strdup("for today's direction, replace those with viewer.mode")});
            }
        }
    }
}

void rt_check_features(const RtSurvey *survey, RtFindings *findings) {
    rt_array_each (unit, &survey->units) {
        rt_array_each (reference, &unit->outline.references) {
            for (size_t i = 0; i < RT_COUNT(features); i++) {
                check_feature(survey, unit, reference, &features[i], findings);
            }
        }
    }
    check_color_mix(survey, findings);
}
