// Version 1 kept saves under the project's name, with no record. Such a slot goes to the first project of its name, so
// its migration is the one atomic write of a record.
#include "project/saves/slot.h"

#include "base/error.h"
#include "files/names.h"
#include "files/paths.h"
#include "platform/file.h"
#include "platform/file_lock.h"
#include "project/saves/fingerprint.h"

#include <inttypes.h>

#define NOTES_FOLDER "Projects"
#define HEADING "Reticle saves 2\n"
#define LONGEST_NAME 240
// Two versions of one project share more of their lines than this.
#define ALIKE 0.5
// The most entries to look at in the search for a project that was moved.
#define SEARCH_LIMIT 5000

typedef struct FileId {
    uint64_t device, inode, created;
} FileId;

typedef struct Record {
    FileId id;
    FileId former; // of the owner before, if the slot passed on without proof that that was gone
    uint64_t name; // a hash
    uint64_t is_folder;
    RtCodeFingerprint code;
    char *path;
    int64_t time; // when it was written
} Record;

// How surely a record describes a project, weakest first.
typedef enum Match {
    MATCH_NONE,
    MATCH_MOVED,
    MATCH_REPLACED,
    MATCH_FORMER,
    MATCH_SAME,
} Match;

char *rt_slot_path(const char *data, const char *slot, RtSlotPart part) {
    static const char *const parts[RT_SLOT_PART_COUNT][2] = {
        [RT_SLOT_VALUES] = {"Local", ".plist"}, [RT_SLOT_JOURNAL] = {"Local", ".journal"},
        [RT_SLOT_FILES] = {"Saved", ""},        [RT_SLOT_TABS] = {"Saved", ".tabs"},
        [RT_SLOT_NOTES] = {NOTES_FOLDER, ""},
    };
    bool clashes = part == RT_SLOT_FILES && rt_name_has_extension(slot, "tabs"); // with another slot's tabs
    char *path = clashes ? rt_format("%s/" NOTES_FOLDER "/%s/Saved", data, slot)
                         : rt_format("%s/%s/%s%s", data, parts[part][0], slot, parts[part][1]);
    char *real = rt_path_resolve(path);
    free(path);
    return real;
}

static char *record_path(const char *data, const char *slot) {
    return rt_format("%s/" NOTES_FOLDER "/%s/Owner.txt", data, slot);
}

static uint64_t read_number(char **at) {
    return strtoull(*at, at, 16);
}

static FileId read_id(char **at) {
    FileId id;
    id.device = read_number(at);
    id.inode = read_number(at);
    id.created = read_number(at);
    return id;
}

static bool read_record(const char *data, const char *slot, Record *record) {
    *record = (Record){0};
    char *path = record_path(data, slot);
    char *text = rt_file_read(path, NULL, NULL);
    if (text && rt_starts_with(text, HEADING)) {
        char *at = text + strlen(HEADING);
        record->id = read_id(&at);
        record->former = read_id(&at);
        record->name = read_number(&at);
        record->is_folder = read_number(&at);
        record->code.whole = read_number(&at);
        while (*at == ' ' && record->code.count < RT_SAMPLED_LINES) {
            record->code.lines[record->code.count++] = read_number(&at);
        }
        record->path = *at == '\n' ? rt_strdup(at + 1) : NULL;
        record->time = rt_file_info(path).modified;
    }
    free(text);
    free(path);
    return record->path != NULL;
}

static void write_record(const char *data, const char *slot, const Record *record) {
    RtBuffer text = {0};
    rt_buffer_printf(&text, HEADING);
    const FileId ids[] = {record->id, record->former};
    for (size_t i = 0; i < RT_COUNT(ids); i++) {
        rt_buffer_printf(&text, "%" PRIx64 " %" PRIx64 " %" PRIx64 "\n", ids[i].device, ids[i].inode, ids[i].created);
    }
    rt_buffer_printf(&text, "%" PRIx64 " %" PRIx64 "\n%" PRIx64, record->name, record->is_folder, record->code.whole);
    for (size_t i = 0; i < record->code.count; i++) {
        rt_buffer_printf(&text, " %" PRIx64, record->code.lines[i]);
    }
    rt_buffer_printf(&text, "\n%s", record->path);

    char *path = record_path(data, slot);
    char *folder = rt_path_parent(path);
    char *old = rt_file_read(path, NULL, NULL);
    if ((!old || strcmp(old, text.items) != 0) && rt_folder_make(folder, NULL)) {
        rt_file_write(path, text.items, text.count, NULL); // where this fails, so do the saves, and they say why
    }
    free(old);
    free(folder);
    free(path);
    rt_array_free(&text);
}

static FileId id_of(RtFileInfo info) {
    return (FileId){info.device, info.inode, (uint64_t)info.created};
}

// A disk's number may change when it is mounted again, so it counts only where the time of creation is unknown.
static bool is_same_id(FileId a, FileId b) {
    return a.inode != 0 && a.inode == b.inode && a.created == b.created && (a.created != 0 || a.device == b.device);
}

static Record describe(const RtSlotOwner *owner) {
    RtFileInfo info = rt_file_info(owner->path);
    return (Record){.id = id_of(info),
                    .name = rt_path_hash(owner->name),
                    .is_folder = info.kind == RT_FILE_FOLDER,
                    .code = rt_fingerprint_of(owner->code),
                    .path = rt_strdup(owner->path)};
}

// Editors keep the old file as game.lua~ or the like, so a file counts only with its extension.
static bool is_project_at(const Record *record, const char *path, RtFileInfo info) {
    return is_same_id(id_of(info), record->id) && record->id.created != 0 &&
           (record->is_folder || strcmp(rt_name_extension(path), rt_name_extension(record->path)) == 0);
}

// Looks for the recorded project around `path`, nearest first.
static bool is_found_near(const Record *record, const char *path) {
    RtStrings queue = {0};
    char *parent = rt_path_parent(path);
    *rt_array_push(&queue) = parent;
    size_t looked_at = 0;
    bool found = false;
    for (size_t next = 0; !found && next < queue.count && looked_at < SEARCH_LIMIT; next++) {
        const char *folder = queue.items[next];
        RtStrings names = {0};
        rt_folder_list(folder, &names, NULL);
        for (size_t i = 0; !found && i < names.count && looked_at++ < SEARCH_LIMIT; i++) {
            char *child = rt_path_tidy(folder, names.items[i]);
            RtFileInfo info = *names.items[i] == '.' ? (RtFileInfo){0} : rt_link_info(child);
            found = is_project_at(record, child, info);
            if (info.kind == RT_FILE_FOLDER && strcmp(child, parent) != 0) {
                *rt_array_push(&queue) = child;
            } else {
                free(child);
            }
        }
        rt_strings_free(&names);
        if (next == 0) {
            *rt_array_push(&queue) = rt_path_parent(parent);
        }
    }
    rt_strings_free(&queue);
    return found;
}

static Match match_by_id(const Record *record, const Record *project) {
    bool same_path = strcmp(record->path, project->path) == 0;
    if (is_same_id(record->id, project->id)) {
        bool is_snapshot = !same_path && record->id.device != project->id.device &&
                           is_same_id(id_of(rt_file_info(record->path)), record->id);
        bool may_be_reused = !same_path && record->id.created == 0;
        bool is_other =
            is_snapshot || (may_be_reused && rt_fingerprint_likeness(&record->code, &project->code) <= ALIKE);
        return is_other ? MATCH_NONE : MATCH_SAME;
    }
    return record->former.created != 0 && is_same_id(record->former, project->id) ? MATCH_FORMER : MATCH_NONE;
}

// For a project that is not the very file of any record.
static Match match_by_code(const Record *record, const Record *project, bool is_archive) {
    bool identical = record->code.whole == project->code.whole;
    bool alike = rt_fingerprint_likeness(&record->code, &project->code) > ALIKE;
    if (record->is_folder != project->is_folder) {
        return MATCH_NONE;
    }
    if (strcmp(record->path, project->path) == 0) { // saved by an editor, cloned afresh, or the next version
        bool is_next_version = is_archive && alike && !identical;
        bool fits = is_next_version || ((alike || !record->is_folder) && !is_found_near(record, record->path));
        return fits ? MATCH_REPLACED : MATCH_NONE;
    }
    // A move to another disk makes a new file that keeps the old time of change.
    RtFileInfo info = rt_file_info(project->path);
    bool was_carried = info.created > info.modified && info.created >= record->time;
    bool fits = identical || (alike && record->name == project->name && (is_archive || was_carried));
    bool is_gone = fits && rt_link_info(record->path).kind == RT_FILE_MISSING && !is_found_near(record, record->path) &&
                   !is_found_near(record, project->path);
    return is_gone ? MATCH_MOVED : MATCH_NONE;
}

// A download may take the very place of another file, and even its inode.
static bool is_stranger(const Record *record, const Record *project, bool is_archive) {
    bool is_renamed_inside = is_archive && record->name != project->name && strcmp(record->path, project->path) == 0;
    return !project->is_folder && (rt_fingerprints_are_unrelated(&record->code, &project->code) ||
                                   (is_renamed_inside && rt_fingerprint_likeness(&record->code, &project->code) == 0));
}

typedef struct Choice {
    char *slot;
    Match match;
    double score;
    FileId id, former; // from its record
    bool displaces;    // a stranger had its path
} Choice;

static void consider(Choice *best, const char *slot, const Record *record, const Record *project, Match match) {
    double score =
        4.0 * match + rt_fingerprint_likeness(&record->code, &project->code) + (record->name == project->name);
    if (match != MATCH_NONE && score > best->score) {
        free(best->slot);
        *best = (Choice){rt_strdup(slot), match, score, record->id, record->former};
    }
}

static Choice choose(const char *data, const RtSlotOwner *owner, const Record *project) {
    Choice best = {0};
    RtStrings slots = {0};
    *rt_array_push(&slots) = rt_strdup(owner->name); // the usual answer
    char *folder = rt_format("%s/" NOTES_FOLDER, data);
    rt_folder_list(folder, &slots, NULL);
    bool is_archive = !project->is_folder && strcmp(owner->path, owner->code) != 0;
    for (int by_code = 0; by_code <= 1 && !best.slot; by_code++) {
        for (size_t i = 0; i < slots.count && best.match != MATCH_SAME; i++) {
            Record record;
            if (!read_record(data, slots.items[i], &record)) {
                continue;
            }
            Match match = by_code ? match_by_code(&record, project, is_archive) : match_by_id(&record, project);
            if (match != MATCH_NONE && is_stranger(&record, project, is_archive)) {
                best.displaces = true;
            } else {
                consider(&best, slots.items[i], &record, project, match);
            }
            free(record.path);
        }
    }
    free(folder);
    rt_strings_free(&slots);
    return best;
}

static bool is_owned(const char *data, const char *slot) {
    Record record;
    bool owned = read_record(data, slot, &record);
    free(record.path);
    return owned;
}

static bool is_used(const char *data, const char *slot) {
    bool used = false;
    for (RtSlotPart part = 0; part < RT_SLOT_PART_COUNT; part++) {
        char *path = rt_slot_path(data, slot, part);
        RtFileKind kind = rt_link_info(path).kind;
        used |= kind == RT_FILE_REGULAR || kind == RT_FILE_FOLDER;
        free(path);
    }
    return used;
}

// With `inherit`, it may hold the saves of version 1.
static char *free_slot(const char *data, const char *name, bool inherit) {
    char *slot = rt_format("%.*s", LONGEST_NAME, name);
    for (int number = 2; number == 2 && inherit ? is_owned(data, slot) : is_used(data, slot); number++) {
        free(slot);
        slot = rt_format("%.*s~%d", LONGEST_NAME, name, number);
    }
    return slot;
}

// The owner before has turned up after all, so each of the two goes on with a copy.
static char *split_slot(const char *data, const char *slot, const char *name) {
    char *copy = free_slot(data, name, false);
    for (RtSlotPart part = 0; part < RT_SLOT_PART_COUNT; part++) {
        char *from = rt_slot_path(data, slot, part), *to = rt_slot_path(data, copy, part);
        rt_copy_tree(from, to, NULL);
        free(to);
        free(from);
    }
    return copy;
}

char *rt_slot_find(const char *data, const RtSlotOwner *owner, bool claim) {
    char *folder = rt_format("%s/" NOTES_FOLDER, data);
    RtFileLock *lock = claim && rt_folder_make(folder, NULL) ? rt_file_lock(folder, true) : NULL;
    Record project = describe(owner);
    Choice choice = choose(data, owner, &project);
    char *slot = !choice.slot                            ? free_slot(data, owner->name, true)
                 : claim && choice.match == MATCH_FORMER ? split_slot(data, choice.slot, owner->name)
                                                         : rt_strdup(choice.slot);
    if (choice.match != MATCH_FORMER) {
        project.former = choice.match == MATCH_SAME ? choice.former : choice.id;
    }
    if (claim && !choice.slot && choice.displaces) {
        rt_log("%s is not the program that was there before, so it starts with no saves; that one keeps its own",
               owner->path);
    }
    if (claim) {
        write_record(data, slot, &project);
    }
    free(choice.slot);
    free(project.path);
    rt_file_unlock(lock);
    free(folder);
    return slot;
}

void rt_slot_update(const char *data, const char *slot, const RtSlotOwner *owner) {
    char *folder = rt_format("%s/" NOTES_FOLDER, data);
    RtFileLock *lock = rt_file_lock(folder, true);
    Record record, project = describe(owner);
    bool is_there = read_record(data, slot, &record) && project.id.inode != 0 && strcmp(record.path, project.path) == 0;
    if (is_there && (is_same_id(record.id, project.id) || match_by_code(&record, &project, false) != MATCH_NONE)) {
        project.former = record.former;
        write_record(data, slot, &project);
    }
    free(record.path);
    free(project.path);
    rt_file_unlock(lock);
    free(folder);
}
