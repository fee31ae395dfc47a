/* Numbered rows of bytes in an SQLite file, for one process at a time. Changes last only from a commit, which
 * a kill either completes or undoes.
 *
 * The first failure is remembered, and from then on nothing is read or written. So check once, before
 * anything that was read is relied on. */
#ifndef TENGEN_BASE_DATABASE_H
#define TENGEN_BASE_DATABASE_H

#include "base/buffer.h"

typedef struct Database Database;

typedef enum {
    DATABASE_SOUND,
    DATABASE_LOCKED, /* another process has it, or the file system has no locks */
    DATABASE_DAMAGED,
    DATABASE_FAILED,
} DatabaseHealth;

/* Creates the file if need be. `cache_bytes` is for database_cache_bytes(). */
Database *database_open(const char *path, size_t cache_bytes);

/* The file is closed, and what is not committed undone, when every holder has let go. */
Database *database_hold(Database *database);
void database_release(Database *database); /* accepts NULL */

DatabaseHealth database_health(const Database *database);
bool database_check(const Database *database, Error *err); /* accepts NULL */

/* How much of it readers should keep in memory. */
size_t database_cache_bytes(const Database *database);

/* Replaces the buffer's contents. False if there is no such row, or on failure. */
bool database_read(Database *database, int64_t row, Buffer *bytes);

/* For a row that must be there, with this size. Gives zeros on failure. */
void database_read_exactly(Database *database, int64_t row, void *bytes, size_t size);

void database_write(Database *database, int64_t row, const void *bytes, size_t size);
void database_clear(Database *database);
bool database_commit(Database *database, Error *err);

/* Reads every row, to find damage now. */
void database_scan(Database *database);

/* Removes the file of a database that no process is using. */
void database_remove(const char *path);

#endif
