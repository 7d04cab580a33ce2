// What the reading of tabs (bundle.c) shares with their saving (bundle_edit.c).
#pragma once
#include "project/bundle.h"

#define BUFFER_ORDER "Buffer Order"
// Where there is no Buffer Order, these record what saveProjectTab did, without fixing the order of the other tabs.
#define ADDED_TABS "Added Tabs"
#define DELETED_TABS "Deleted Tabs"
// For a single file: from the name of each tab that it saved or deleted to a hash of what the file had for it then.
#define ORIGINALS "Originals"

// For the caller to free.
char *rt_bundle_info_path(const char *folder);
// All its .lua files, in alphabetical order.
bool rt_bundle_read_files(const RtProject *project, const char *folder, RtTabTexts *files, RtFindings *findings,
                          RtError *error);
// Moves the files that `key` lists to `tabs`.
void rt_bundle_take_listed(const RtProject *project, const char *folder, plist_t info, const char *key,
                           RtTabTexts *files, RtTabTexts *tabs, RtFindings *findings);
// True for the folder of tabs that the running zip holds.
bool rt_bundle_is_unpacked(const RtProject *project, const char *folder);
// As ORIGINALS holds it, for the caller to free. `tab` may be NULL.
char *rt_bundle_hash_tab(const RtTabText *tab);
// The tabs of a single file, without those that it saved.
bool rt_bundle_split_file(const RtProject *project, RtTabTexts *tabs, RtError *error);
