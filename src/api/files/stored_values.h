// Saved values, and lists of their keys, as readings of a journal. Each accepts a NULL journal.
#pragma once
#include "project/store.h"

// Each returns false if the store itself is to be read. A string is borrowed from the journal's source.
bool rt_recall_stored_value(RtJournal *journal, RtStoreKind store, const char *key, RtStoredValue *value);
bool rt_recall_stored_keys(RtJournal *journal, RtStoreKind store, RtStrings *keys);

void rt_note_stored_value(RtJournal *journal, RtStoreKind store, const char *key, RtStoredValue value);
void rt_note_stored_keys(RtJournal *journal, RtStoreKind store, const RtStrings *keys);
