// A program's parameters as plain values, which the sidebar can read whatever the program is doing.
#pragma once
#include "base/str.h"

#define RT_MOST_PARAMETERS 1000
#define RT_LONGEST_LABEL 255 // bytes

typedef enum RtParameterKind {
    RT_PARAMETER_NUMBER,
    RT_PARAMETER_INTEGER,
    RT_PARAMETER_BOOLEAN,
    RT_PARAMETER_TEXT,
    RT_PARAMETER_COLOR,
    RT_PARAMETER_ACTION,
    RT_PARAMETER_WATCH,
} RtParameterKind;

typedef struct RtParameterValue {
    double numbers[4]; // one for a number or a boolean, four for a colour
    char *text;        // of a text or a watch; NULL while a watch fails
} RtParameterValue;

typedef struct RtParameter {
    RtParameterKind kind;
    long id;                           // a parameter made again keeps it
    char label[RT_LONGEST_LABEL + 1];  // as the program gave it
    char global[RT_LONGEST_LABEL + 1]; // empty for an action or a watch
    char name[RT_LONGEST_LABEL + 16];  // one word that no other parameter has, for input lines; empty for a watch
    double min, max;
    RtParameterValue value, initial;
} RtParameter;

// A zeroed list is empty.
typedef struct RtParameterList {
    RT_ARRAY(RtParameter) all;
    long last_id;
    long version; // counts changes
} RtParameterList;

// "number", "integer" and so on.
const char *rt_parameter_kind_name(RtParameterKind kind);

// Adds a parameter with a zero value, in the place of any that has the same global, or the same kind and label.
// Returns NULL if the list is full. Pointers into the list last until it next gains or loses a parameter.
RtParameter *rt_parameter_add(RtParameterList *list, RtParameterKind kind, const char *label);
void rt_parameter_remove(RtParameterList *list, RtParameter *parameter);
// Also releases all the list's memory.
void rt_parameter_remove_all(RtParameterList *list);

// By name, or failing that by label. NULL if there is none.
RtParameter *rt_parameter_find(const RtParameterList *list, const char *name);

// Stores a copy of `value`, with an overlong text cut.
void rt_parameter_store(RtParameterList *list, RtParameter *parameter, RtParameterValue value);
// Makes the present value the initial one.
void rt_parameter_mark_initial(RtParameter *parameter);
bool rt_parameter_values_equal(RtParameterValue a, RtParameterValue b);

// Reads a value as an input line spells it. The result borrows `text`.
bool rt_parameter_parse(RtParameterKind kind, const char *text, RtParameterValue *value, RtError *error);
