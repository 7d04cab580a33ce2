// The least change, weighted by mass, to many balls' positions, velocities or accelerations that keeps them all apart.
#pragma once
#include "aim/vector.h"

#include <stddef.h>

typedef struct RtUnknown {
    RtVec2 value;
    double inverse_mass; // 1 / mass; 0 for what cannot be changed
} RtUnknown;

// Asks that the value of `a`, less that of `b`, be at least `least` along `normal`. A row with `friction` asks for
// exactly that, and pushes either way, but by no more than `friction` times the push of the row before it.
typedef struct RtRow {
    int a, b;
    RtVec2 normal;
    double least;
    double friction;
    double push; // a first guess, and then the answer

    // The solver's own; zero to begin with.
    double mass, change, momentum;
} RtRow;

// Iterates until no row changes a value by more than `tolerance`, or for a bounded time if the rows cannot all be met.
void rt_solve_rows(RtUnknown *unknowns, RtRow *rows, size_t count, double tolerance);
