#include "api/language/unsupported.h"

#include "base/memory.h"

#include <string.h>

static const char objc[] = "This program uses objc, Codea's bridge to iOS, which Reticle does not support.";
static const char codea4[] = "This program seems to be written for Codea 4, which Reticle does not support yet.";

// Names that a classic program might well use for itself, such as `scene` or `time`, are left out: a typo with one of
// those must not be blamed on Codea 4.
static const struct {
    const char *symptom, *explanation;
} symptoms[] = {
    {"index a nil value (global 'objc')", objc},
    {"index a nil value (local 'objc')", objc},
    {"index a nil value (upvalue 'objc')", objc},
    {"module 'objc' not found", objc},
    {"index a function value (global 'matrix')", codea4},
    {"index a nil value (global 'physics2d')", codea4},
    {"index a nil value (global 'physics3d')", codea4},
    {"index a nil value (global 'style')", codea4},
    {"a nil value (global 'mat4')", codea4},
    {"call a nil value (global 'typeof')", codea4},
};

const char *rt_explain_unsupported(const char *message) {
    for (size_t i = 0; i < RT_COUNT(symptoms); i++) {
        if (strstr(message, symptoms[i].symptom)) {
            return symptoms[i].explanation;
        }
    }
    return NULL;
}
