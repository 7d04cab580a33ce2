// Projected Gauss-Seidel, sped up by carrying on in the direction of earlier passes as conjugate gradients do. Weight
// then reaches the bottom of a pile in about as many passes as the pile has layers, not the square of that.
#include "aim/sweep/solver.h"

#include "base/numbers.h"

enum {
    MOST_PASSES = 60,
    HASTY_PASSES = 45, // the rest carry nothing on, and so smooth out what these overshoot
};

static inline void add_push(RtUnknown *unknowns, RtRow *row, double push) {
    if (push == 0) { // most rows are slack, and a store would make the next row wait
        return;
    }
    RtUnknown *a = &unknowns[row->a];
    RtUnknown *b = &unknowns[row->b];
    a->value = rt_vec2_add_scaled(a->value, row->normal, push * a->inverse_mass);
    b->value = rt_vec2_add_scaled(b->value, row->normal, -push * b->inverse_mass);
    row->push += push;
}

// Meets each row in turn. Returns the sum of the squares of the changes, and says whether any was over `tolerance`.
static double relax(RtUnknown *unknowns, RtRow *rows, size_t count, double tolerance, bool *unsettled) {
    double sum = 0;
    for (RtRow *row = rows; row < rows + count; row++) {
        RtVec2 difference = rt_vec2_sub(unknowns[row->a].value, unknowns[row->b].value);
        double wanted = row->push + (row->least - rt_vec2_dot(difference, row->normal)) * row->mass;
        double push = wanted > 0 ? wanted : 0;
        if (row->friction > 0) {
            double grip = row->friction * row[-1].push;
            push = rt_clamp(wanted, -grip, grip);
        }
        row->change = push - row->push;
        add_push(unknowns, row, row->change);
        sum += row->change * row->change;
        *unsettled |= fabs(row->change) > tolerance * row->mass;
    }
    return sum;
}

static void carry_on(RtUnknown *unknowns, RtRow *rows, size_t count, double share) {
    for (RtRow *row = rows; row < rows + count; row++) {
        double carried = row->push == 0 ? 0 : share * row->momentum;
        add_push(unknowns, row, carried);
        row->momentum = carried + row->change;
    }
}

void rt_solve_rows(RtUnknown *unknowns, RtRow *rows, size_t count, double tolerance) {
    for (size_t i = 0; i < count; i++) {
        rows[i].mass = 1 / (unknowns[rows[i].a].inverse_mass + unknowns[rows[i].b].inverse_mass);
        double guess = rows[i].push;
        rows[i].push = 0;
        add_push(unknowns, &rows[i], guess);
    }
    double previous = INFINITY;
    for (int pass = 1; count > 0; pass++) {
        bool unsettled = false;
        double sum = relax(unknowns, rows, count, tolerance, &unsettled);
        if (!unsettled || pass == MOST_PASSES) {
            return;
        }
        carry_on(unknowns, rows, count, sum < previous && pass < HASTY_PASSES ? sum / previous : 0);
        previous = sum;
    }
}
