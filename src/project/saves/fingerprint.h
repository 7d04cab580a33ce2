// A summary of a project's code, which tells a moved or updated project from a different one.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define RT_SAMPLED_LINES 256

typedef struct RtCodeFingerprint {
    uint64_t whole; // the hash of all the code
    size_t count;
    uint64_t lines[RT_SAMPLED_LINES]; // the lowest hashes of its lines, rising: a sample that edits mostly leave alone
} RtCodeFingerprint;

// Of a Lua file, or of those in a folder.
RtCodeFingerprint rt_fingerprint_of(const char *real);
// The share of their lines that two have in common, from 0 to 1.
double rt_fingerprint_likeness(const RtCodeFingerprint *a, const RtCodeFingerprint *b);
// True if neither can have grown from the other: hardly a line of the shorter is in the longer. False where they are
// too short to tell.
bool rt_fingerprints_are_unrelated(const RtCodeFingerprint *a, const RtCodeFingerprint *b);
