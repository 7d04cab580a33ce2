// The tabs of any project folder that the sandbox allows: the running program's, a dependency's or another's.
#pragma once
#include "project/plist.h"
#include "project/project.h"
#include "source/findings.h"
#include "source/markers.h"

// Its Info.plist, for the caller to release; NULL if it has none that can be read. `findings` may be NULL.
plist_t rt_bundle_info(const RtProject *project, const char *folder, RtFindings *findings);
// Adds a finding about the line of Info.plist that holds `text`.
void rt_bundle_report(const RtProject *project, const char *folder, const char *text, RtFindings *findings,
                      RtFinding finding);

// Fills the empty `tabs` in load order. With `unlisted`, the files that its tab order leaves out come last.
bool rt_bundle_read(const RtProject *project, const char *folder, bool unlisted, RtTabTexts *tabs, RtFindings *findings,
                    RtError *error);

// Reads the tabs of the project that `key` would name if it were in the project's list of dependencies.
bool rt_bundle_read_neighbour(const RtProject *project, const char *key, RtTabTexts *tabs);

// Replaces a tab, adds it at the end, or deletes it when `text` is NULL.
bool rt_bundle_save_tab(RtProject *project, const char *folder, const char *name, const char *text, size_t size,
                        RtError *error);
// Notes the present tabs of a single file as those that its saved tabs replace.
void rt_bundle_adopt_saved_tabs(RtProject *project);
// Makes a bundle whose Main tab does nothing.
bool rt_bundle_create(RtProject *project, const char *folder, RtError *error);
