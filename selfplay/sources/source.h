/* Reads any SOURCE: a run's folder, or a file whose format is told from its content. */
#ifndef TENGEN_SELFPLAY_SOURCES_SOURCE_H
#define TENGEN_SELFPLAY_SOURCES_SOURCE_H

#include "formats/common/line.h"
#include "selfplay/store/reader.h"

/* A LineVisitor, and one thing more. */
typedef struct {
    void *context;
    bool (*line)(void *context, const SourceLine *line, Error *err);
    bool (*bad)(void *context, const char *problem, Error *err);
    /* If set, takes our own runs whole, searches and proofs too, in place of `line`. */
    const ResultVisitor *results;
} SourceVisitor;

/* "-" is standard input, and an archive or a folder that is no run stands for the files in it. Adds to
 * `counts`, which may be NULL. Fails if the source cannot be read at all, or if every game in it is bad. */
bool source_read(const char *path, const SourceOptions *options, const SourceVisitor *visitor,
                 SourceCounts *counts, Error *err);

/* A file held in memory. `name` is for messages. */
bool source_read_bytes(const char *name, const void *bytes, size_t size, const SourceOptions *options,
                       const SourceVisitor *visitor, SourceCounts *counts, Error *err);

#endif
