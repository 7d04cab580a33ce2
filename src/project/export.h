// Gathers a project and all that it needs into a zip, which opens as a project again.
#pragma once
#include "files/archive.h"
#include "project/project.h"
#include "source/findings.h"

typedef struct RtExportOptions {
    bool for_codea;              // leave out the packs that Codea has, and warn of what Codea lacks
    const char *output;          // never taken in; may be NULL
    const char *const *includes; // files and folders to add, whatever the code names
    size_t include_count;
    bool (*is_output)(
        const char *path); // true for a file that a command wrote, which goes in only if named; may be NULL
    bool unpacked;         // give the entries, and no zip
} RtExportOptions;

typedef struct RtExport {
    RtBuffer zip;
    RtArchiveEntries entries; // if it is unpacked. Their paths last while the project is open
    RtStrings outside;        // the name in the zip of each file that is not from the project itself
    RtFindings warnings;      // what was left out, and why; some have no line
} RtExport;

// The zip holds Name.codea, a bundle beside it for each dependency, and in Documents and Packs what the code names of
// the user's. Free `result` even if this fails.
bool rt_project_export(RtProject *project, const RtExportOptions *options, RtExport *result, RtError *error);
void rt_export_free(RtExport *result);

// True if the project's code names the file at the real `path`, wholly or by a prefix.
bool rt_project_names_file(RtProject *project, const char *path);
