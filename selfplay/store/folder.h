/* A run's folder:
 *     run.json     what the run is
 *     run.db       a cache of the campaign's state
 *     run.plan     the open round, for `tengen play`
 *     weights/     a copy of every player's weights, by id
 *     journal/     game files being written: one for each process, so none is shared and none locked
 *     games/       game files packed from those */
#ifndef TENGEN_SELFPLAY_STORE_FOLDER_H
#define TENGEN_SELFPLAY_STORE_FOLDER_H

#include "base/file.h"
#include "selfplay/store/reader.h"

#define FOLDER_JOURNAL "journal"
#define FOLDER_GAMES "games"
#define FOLDER_WEIGHTS "weights"
#define JOURNAL_PREFIX "journal" /* of the names in it */
#define GAME_FILE_SUFFIX ".games"

/* Free the result with run_info_free(). */
bool folder_read_run(const char *folder, RunInfo *run, Error *err);

/* Refuses a folder that holds another run, saying what differs. It need not exist. */
bool folder_check_run(const char *folder, const RunInfo *run, Error *err);

/* Says that the folder's run differs as `difference` has it, and what to do. Returns false. */
bool folder_refuse_run(const char *folder, const Error *difference, Error *err);

/* Creates whatever the folder lacks. Of simultaneous first starts, one writes its run; the others fail unless
 * theirs is the same. */
bool folder_prepare(const char *folder, const RunInfo *run, Error *err);

/* Replaces run.json, for a run that has gained an upgrade. */
bool folder_update_run(const char *folder, const RunInfo *run, Error *err);

/* Moves the run into a subfolder, whose path `aside` receives, to make room for another. */
bool folder_set_run_aside(const char *folder, const RunInfo *run, Path *aside, Error *err);

/* Takes back the folder's settings, unless it has a game file other than `own_journal`, which goes too. */
void folder_forget_run(const char *folder, const char *own_journal);

/* A game file's path in `part` of the folder that no other process will choose. */
bool folder_new_file(Path *path, const char *folder, const char *part, const char *prefix, Error *err);

bool folder_weights_path(Path *path, const char *folder, uint64_t id, Error *err);

/* Returns NULL on failure, as when the file holds other weights than its name says. That is not checked if an
 * earlier engine may have named it. */
Weights *folder_load_weights(const char *folder, uint64_t id, bool earlier_engine, Error *err);

#endif
