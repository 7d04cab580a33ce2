// Lays out what a program sees: its project, the shared folders, and its own part of the data folder.
#include "files/paths.h"
#include "files/trash.h"
#include "platform/file.h"
#include "project/bundle.h"
#include "project/internal.h"
#include "project/store.h"

#define DEFAULT_DISK_LIMIT ((uint64_t)1 << 30)

static RtSlotOwner owner_of(const RtProject *project) {
    return (RtSlotOwner){project->name, project->origin,
                         project->file && !project->unpacked.path ? project->file : project->real_folder};
}

// The path of something in the project's notes. `paths` owns it.
static const char *in_notes(const RtProject *project, const char *name, RtStrings *paths) {
    return *rt_array_push(paths) = rt_format("%s/%s", project->notes, name);
}

static void mount_project(RtProject *project, RtStrings *paths) {
    RtMount mount = {project->folder, project->real_folder};
    if (rt_saves_in_place(project)) {
        mount.hidden = in_notes(project, "Hidden/Project", paths);
    } else {
        mount.saves = *rt_array_push(paths) = rt_slot_path(project->data, project->slot, RT_SLOT_FILES);
        mount.private_top = true;
        mount.only = project->is_lone ? rt_path_name(project->file) : NULL;
        mount.originals = in_notes(project, "Originals/Project", paths);
    }
    rt_sandbox_mount(project->sandbox, mount);
    rt_sandbox_mount(project->sandbox, (RtMount){project->tab_folder, project->tab_folder, .private_top = true});
}

// A zip may bring documents and packs, which lie under the user's own.
static void mount_shared(RtProject *project, const char *name, const char *read_only, RtStrings *paths) {
    const char *path = *rt_array_push(paths) = rt_format("%s/%s", project->data, name);
    const char *real = *rt_array_push(paths) = rt_path_resolve(path);
    RtMount mount = {path, real, real, .read_only = read_only};
    if (project->unpacked.path) {
        const char *brought = *rt_array_push(paths) = rt_format("%s/%s", project->unpacked.path, name);
        mount.folder = rt_is_folder(brought) ? brought : real;
    }
    if (!read_only) {
        mount.hidden = *rt_array_push(paths) = rt_format("%s/Hidden/%s", project->notes, rt_path_name(name));
        mount.originals = *rt_array_push(paths) = rt_format("%s/Originals/%s", project->notes, rt_path_name(name));
    }
    rt_sandbox_mount(project->sandbox, mount);
}

static void mount_data(RtProject *project, RtStrings *paths) {
    static const char *const others[] = {"Local", "Saved", "Projects", "Temporary", RT_TRASH_FOLDER};
    for (size_t i = 0; i < RT_COUNT(others); i++) {
        *rt_array_push(paths) = rt_format("%s/%s", project->data, others[i]);
        rt_sandbox_forbid(project->sandbox, paths->items[paths->count - 1]);
    }
    rt_sandbox_mount(project->sandbox,
                     (RtMount){project->data, project->data, in_notes(project, "Home", paths), .private_top = true});
    mount_shared(project, "Documents", NULL, paths);
    mount_shared(project, "Documents/Dropbox.assets", NULL, paths);
    mount_shared(project, RT_PACKS_FOLDER, "a pack", paths);

    const char *alias = *rt_array_push(paths) = rt_format("%s/%s.codea", project->documents, project->name);
    if (!rt_is_folder(alias)) {
        rt_sandbox_alias(project->sandbox, alias, project->folder);
    }
}

// Version 1 did not note what a saved copy replaced. Each step can be done twice, so a kill at any point is harmless.
static void review_saves(RtProject *project, RtStrings *paths) {
    const char *mark = in_notes(project, "Migrated", paths);
    bool is_first = !rt_is_folder(mark);
    if (!project->protect_saves) {
        rt_stores_migrate(project, is_first);
    }
    rt_sandbox_retire_copies(project->sandbox, is_first);
    if (is_first && !project->protect_saves) {
        rt_bundle_adopt_saved_tabs(project);
        rt_folder_make(mark, NULL);
    }
}

void rt_project_mount(RtProject *project, const RtProjectOptions *options) {
    project->protect_saves = options->protect_saves || options->without_saves;
    project->empty_saves = options->protect_saves && options->empty_saves;
    RtSlotOwner owner = owner_of(project);
    // No project's name starts with a dot, so that slot is always empty.
    project->slot =
        options->without_saves ? rt_strdup(".none") : rt_slot_find(project->data, &owner, !project->protect_saves);
    project->notes = rt_slot_path(project->data, project->slot, RT_SLOT_NOTES);
    project->tab_folder = rt_slot_path(project->data, project->slot, RT_SLOT_TABS);
    project->documents = rt_format("%s/Documents", project->data);
    project->packs = rt_format("%s/" RT_PACKS_FOLDER, project->data);

    RtStrings paths = {0};
    const char *trash = *rt_array_push(&paths) = rt_format("%s/" RT_TRASH_FOLDER, project->data);
    project->sandbox =
        rt_sandbox_new(&(RtSandboxOptions){project->protect_saves, trash, in_notes(project, "Made.txt", &paths),
                                           options->disk_limit ? options->disk_limit : DEFAULT_DISK_LIMIT});
    mount_project(project, &paths);
    mount_data(project, &paths);
    review_saves(project, &paths);
    if (!project->protect_saves) {
        rt_trash_expire(trash);
    }
    rt_strings_free(&paths);
}

void rt_project_unmount(RtProject *project) {
    rt_stores_free(project);
    for (const char *notice; (notice = rt_sandbox_next_notice(project->sandbox));) {
        rt_log("%s", notice); // no frame ended after it
    }
    if (!project->protect_saves) {
        RtSlotOwner owner = owner_of(project);
        rt_slot_update(project->data, project->slot, &owner);
    }
    rt_sandbox_free(project->sandbox);
}
