// Remembers across runs which files a program made, each as it was when the program last wrote it. A file that someone
// has edited since is no longer its own. A lost entry costs no more than a spare copy in the trash.
#pragma once
#include "base/map.h"

#include <stdbool.h>

typedef struct RtLedger {
    char *path; // of the file that holds it, a line for each change
    RtMap marks;
    long bytes_read;
} RtLedger;

// Stands for a file or folder as it is now, wherever the folder above is moved. 0 if there is none.
uint64_t rt_ledger_mark(const char *real);
bool rt_ledger_has(RtLedger *ledger, uint64_t mark);
// Either mark may be 0.
void rt_ledger_replace(RtLedger *ledger, uint64_t old_mark, uint64_t new_mark);
void rt_ledger_free(RtLedger *ledger);
