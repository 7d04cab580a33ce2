// The format is https://www.speedscope.app/file-format-schema.json. Each distinct stack is one weighted sample.
#include "host/profile/samples.h"

static void write_string(RtBuffer *json, const char *text) {
    rt_buffer_printf(json, "\"");
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        rt_buffer_printf(json, byte < ' ' || byte == '"' || byte == '\\' ? "\\u%04x" : "%c", byte);
    }
    rt_buffer_printf(json, "\"");
}

static void write_function(RtBuffer *json, const RtSampledFunction *function) {
    rt_buffer_printf(json, "%s\n{\"name\":", function->index > 0 ? "," : "");
    write_string(json, function->name);
    if (function->file) {
        rt_buffer_printf(json, ",\"file\":");
        write_string(json, function->file);
        rt_buffer_printf(json, ",\"line\":%d", function->line);
    }
    rt_buffer_printf(json, "}");
}

static void write_stack(RtBuffer *json, const RtSampledStack *stack) {
    if (stack->caller) {
        write_stack(json, stack->caller);
    }
    rt_buffer_printf(json, "%s%zu", stack->caller ? "," : "", stack->function->index);
}

void rt_samples_write_speedscope(const RtCallTree *samples, const char *title, RtBuffer *json) {
    rt_buffer_printf(json, RT_SPEEDSCOPE_START "\"$schema\":\"https://www.speedscope.app/file-format-schema.json\",\n"
                                               "\"shared\":{\"frames\":[");
    rt_array_each (function, &samples->functions) {
        write_function(json, *function);
    }
    rt_buffer_printf(json, "]},\n\"profiles\":[{\"type\":\"sampled\",\"name\":");
    write_string(json, title);
    rt_buffer_printf(json, ",\"unit\":\"milliseconds\",\"startValue\":0,\"endValue\":%.3f,\"samples\":[",
                     samples->seconds * 1000);
    RtBuffer weights = {0};
    rt_array_each (stack, &samples->stacks) {
        if ((*stack)->seconds > 0) {
            const char *comma = weights.count > 0 ? "," : "";
            rt_buffer_printf(json, "%s\n[", comma);
            write_stack(json, *stack);
            rt_buffer_printf(json, "]");
            rt_buffer_printf(&weights, "%s%.3f", comma, (*stack)->seconds * 1000);
        }
    }
    rt_buffer_printf(json, "],\n\"weights\":[%s]}]}\n", rt_buffer_text(&weights));
    rt_array_free(&weights);
}
