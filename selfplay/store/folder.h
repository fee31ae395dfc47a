/* A run's folder:
 *     run.json     what the run is
 *     run.state    a cache of the campaign's state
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

/* Creates whatever the folder lacks. */
bool folder_prepare(const char *folder, const RunInfo *run, Error *err);

/* Takes back the folder's settings, unless it has a game file other than `own_journal`, which goes too. */
void folder_forget_run(const char *folder, const char *own_journal);

/* A game file's path in `part` of the folder that no other process will choose. */
bool folder_new_file(Path *path, const char *folder, const char *part, const char *prefix, Error *err);

bool folder_weights_path(Path *path, const char *folder, uint64_t id, Error *err);

/* Returns NULL on failure, as when the file holds other weights than its name says. */
Weights *folder_load_weights(const char *folder, uint64_t id, Error *err);

#endif
