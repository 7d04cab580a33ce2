#include "host/replay/input_syntax.h"

#include <stdint.h>

#define FAR 1e9
#define LARGEST_EXACT 9007199254740992.0

const RtInputForm rt_input_forms[] = {
    {"touch began", "X Y [ID]", RT_EVENT_TOUCH, RT_BEGAN},
    {"touch moving", "X Y [ID]", RT_EVENT_TOUCH, RT_MOVING},
    {"touch ended", "X Y [ID]", RT_EVENT_TOUCH, RT_ENDED},
    {"touch cancelled", "X Y [ID]", RT_EVENT_TOUCH, RT_CANCELLED},
    {"key down", "KEY", RT_EVENT_KEY, RT_BEGAN},
    {"key repeat", "KEY", RT_EVENT_KEY, RT_MOVING},
    {"key up", "KEY", RT_EVENT_KEY, RT_ENDED},
    {"text", "STRING", RT_EVENT_TEXT},
    {"mouse move", "X Y [DX DY]", RT_EVENT_MOUSE, RT_MOVING},
    {"mouse leave", "", RT_EVENT_MOUSE, RT_ENDED},
    {"mouse down", "BUTTON", RT_EVENT_BUTTON, RT_BEGAN},
    {"mouse up", "BUTTON", RT_EVENT_BUTTON, RT_ENDED},
    {"scroll", "DX DY", RT_EVENT_SCROLL},
    {"pinch", "FACTOR", RT_EVENT_PINCH},
    {"gamepad", "PAD NAME VALUE", RT_EVENT_GAMEPAD},
    {"gravity", "X Y Z", RT_EVENT_GRAVITY},
    {"size", "WIDTH HEIGHT", RT_EVENT_SIZE},
    {"parameter", "NAME [STRING]", RT_EVENT_PARAMETER},
    {"console", "CODE", RT_EVENT_CONSOLE},
    {"release", "", RT_EVENT_FOCUS_LOST},
    {"focus gained", "", RT_EVENT_FOCUS, RT_BEGAN},
    {"focus lost", "", RT_EVENT_FOCUS, RT_ENDED},
    {"fullscreen on", "", RT_EVENT_FULLSCREEN, RT_BEGAN},
    {"fullscreen off", "", RT_EVENT_FULLSCREEN, RT_ENDED},
    {"pause", "", RT_EVENT_PAUSE},
    {"resume", "", RT_EVENT_RESUME},
    {"step", "", RT_EVENT_STEP},
    {"restart", "", RT_EVENT_RESTART},
    {"rewind by", "COUNT", RT_EVENT_REWIND, RT_MOVING},
    {"rewind", "FRAME", RT_EVENT_REWIND},
    {"loop off", "", RT_EVENT_LOOP, RT_ENDED},
    {"loop", "FIRST LAST", RT_EVENT_LOOP},
    {"catch up", "", RT_EVENT_CATCH_UP},
    {"save tape", "", RT_EVENT_SAVE_TAPE},
    {"end", "", RT_EVENT_END},
    {"dt", "SECONDS", RT_EVENT_DELTA_TIME},
    {"seed", "SEED", RT_EVENT_SEED},
    {"time", "TIME", RT_EVENT_TIME},
    {"recording", "VERSION", RT_EVENT_RECORDING},
    {"read", "RUN MOMENT ORDINAL NAME STRING", RT_EVENT_READING},
    {"edit from", "NAME STRING", RT_EVENT_EDIT, RT_BEGAN},
    {"edit to", "NAME STRING", RT_EVENT_EDIT, RT_MOVING},
    {"edit apply", "", RT_EVENT_EDIT, RT_ENDED},
    {0},
};

static const RtInputField input_fields[] = {
    {"X", RT_FIELD_NUMBER, offsetof(RtEvent, x), -FAR, FAR},
    {"Y", RT_FIELD_NUMBER, offsetof(RtEvent, y), -FAR, FAR},
    {"Z", RT_FIELD_NUMBER, offsetof(RtEvent, z), -FAR, FAR},
    {"DX", RT_FIELD_NUMBER, offsetof(RtEvent, dx), -FAR, FAR},
    {"DY", RT_FIELD_NUMBER, offsetof(RtEvent, dy), -FAR, FAR},
    {"ID", RT_FIELD_WHOLE, offsetof(RtEvent, id), -LARGEST_EXACT, LARGEST_EXACT},
    {"PAD", RT_FIELD_WHOLE, offsetof(RtEvent, id), 1, RT_MOST_GAMEPADS},
    {"WIDTH", RT_FIELD_WHOLE, offsetof(RtEvent, x), 1, 16384},
    {"HEIGHT", RT_FIELD_WHOLE, offsetof(RtEvent, y), 1, 16384},
    {"VALUE", RT_FIELD_NUMBER, offsetof(RtEvent, value), -1, 1},
    {"FACTOR", RT_FIELD_NUMBER, offsetof(RtEvent, value), 0, FAR},
    {"SECONDS", RT_FIELD_NUMBER, offsetof(RtEvent, value), 0, 86400},
    {"SEED", RT_FIELD_WHOLE, offsetof(RtEvent, value), -LARGEST_EXACT, LARGEST_EXACT},
    {"TIME", RT_FIELD_NUMBER, offsetof(RtEvent, value), 0, 1e11},
    {"VERSION", RT_FIELD_WHOLE, offsetof(RtEvent, value), 1, FAR},
    {"FRAME", RT_FIELD_WHOLE, offsetof(RtEvent, value), 1, FAR},
    {"COUNT", RT_FIELD_WHOLE, offsetof(RtEvent, value), 1, FAR},
    {"FIRST", RT_FIELD_WHOLE, offsetof(RtEvent, x), 1, FAR},
    {"LAST", RT_FIELD_WHOLE, offsetof(RtEvent, y), 1, FAR},
    {"RUN", RT_FIELD_WHOLE, offsetof(RtEvent, id), 1, FAR},
    {"MOMENT", RT_FIELD_WHOLE, offsetof(RtEvent, x), 0, UINT32_MAX},
    {"ORDINAL", RT_FIELD_WHOLE, offsetof(RtEvent, y), 0, UINT32_MAX},
    {"KEY", RT_FIELD_REST, offsetof(RtEvent, name)},
    {"BUTTON", RT_FIELD_WORD, offsetof(RtEvent, name)},
    {"NAME", RT_FIELD_WORD, offsetof(RtEvent, name)},
    {"STRING", RT_FIELD_REST, offsetof(RtEvent, text)},
    {"CODE", RT_FIELD_CODE, offsetof(RtEvent, text)},
};

const RtInputField *rt_input_next_field(const char **fields) {
    const char *name = *fields + (**fields == '[');
    size_t length = strcspn(name, " ]");
    *fields = name + length + strspn(name + length, " ]");
    const RtInputField *field = input_fields;
    while (strlen(field->name) != length || strncmp(field->name, name, length) != 0) {
        field++;
    }
    return field;
}
