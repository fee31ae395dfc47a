/* Reads a run's results as a stream: in job order, each job once, however often it was played. */
#ifndef TENGEN_SELFPLAY_STORE_READER_H
#define TENGEN_SELFPLAY_STORE_READER_H

#include <jansson.h>

#include "selfplay/jobs/result.h"

enum { RUN_KIND_MAX = 32 };

/* What made a run. Its folder holds this, and so does each of its game files. */
typedef struct {
    uint64_t id;             /* a hash of the rest: equal ids and job numbers mean the same job */
    char kind[RUN_KIND_MAX]; /* the command, such as "selfplay" or "tune loop" */
    GameKind game;
    int engine_revision;
    json_t *settings; /* an object */
    json_t *upgrades; /* NULL, or the later engines that continued it: see upgrade.h. Not part of the id. */
} RunInfo;

/* Arguments are valid until the callback returns. Either may be NULL. Return false, with `err` set, to
 * stop. */
typedef struct {
    void *context;
    bool (*run)(void *context, const RunInfo *run, Error *err); /* once, before any result */
    bool (*result)(void *context, const RunInfo *run, const JobResult *result, Error *err);
} ResultVisitor;

/* Whether a file that starts with these bytes, 8 or more, is a game file. */
bool results_is_game_file(const void *bytes, size_t size);

bool results_is_run_folder(const char *path);

/* `path` is a run's folder, which may be in use, or one game file. Jobs not played yet are passed over.
 * Damage is an error that names the file. Moves are not checked against the rules. */
bool results_read(const char *path, const ResultVisitor *visitor, Error *err);

/* Only jobs from `first_job` up to but not including `end_job`, and reads little else. */
bool results_read_range(const char *path, uint64_t first_job, uint64_t end_job, const ResultVisitor *visitor,
                        Error *err);

/* A game file held in memory. `name` is for messages. */
bool results_read_bytes(const char *name, const void *bytes, size_t size, const ResultVisitor *visitor,
                        Error *err);

#endif
