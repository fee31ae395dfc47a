#include "base/database.h"

#include <errno.h>
#include <glib.h>
#include <sqlite3.h>
#include <string.h>
#include <unistd.h>

#include "base/hash.h"

/* A rollback journal under one lock works on a network file system. A write-ahead log, which shares memory
 * between processes, does not. */
static const char SET_UP[] =
    "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = DELETE; PRAGMA synchronous = NORMAL;"
    "PRAGMA cache_size = -4096; PRAGMA journal_size_limit = 0; PRAGMA secure_delete = OFF; BEGIN EXCLUSIVE;"
    "CREATE TABLE IF NOT EXISTS rows (number INTEGER PRIMARY KEY, checksum INTEGER, bytes BLOB)";

struct Database {
    sqlite3 *file;
    sqlite3_stmt *read, *write;
    char *path;
    size_t cache_bytes;
    DatabaseHealth health;
    Error failure;
};

static bool fail(Database *database, DatabaseHealth health, const char *cause)
{
    if (database->health != DATABASE_SOUND)
        return false;
    database->health = health;
    return error_set(&database->failure, "cannot use %s: %s", database->path, cause);
}

static bool succeeded(Database *database, int code)
{
    switch (code & 0xFF) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
        return true;
    case SQLITE_BUSY:
        return fail(database, DATABASE_LOCKED, "another process has it");
    case SQLITE_FULL:
        return fail(database, DATABASE_FAILED, strerror(ENOSPC));
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN: {
        bool of_lock = code == SQLITE_IOERR_LOCK || code == SQLITE_IOERR_RDLOCK ||
                       code == SQLITE_IOERR_CHECKRESERVEDLOCK;
        int cause = sqlite3_system_errno(database->file);
        return fail(database, of_lock ? DATABASE_LOCKED : DATABASE_FAILED,
                    cause ? strerror(cause) : sqlite3_errstr(code));
    }
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_ERROR: /* our own statements do not fit its table */
        return fail(database, DATABASE_DAMAGED, "it is damaged");
    default:
        return fail(database, DATABASE_FAILED, sqlite3_errstr(code));
    }
}

static bool execute(Database *database, const char *statements)
{
    return database->health == DATABASE_SOUND &&
           succeeded(database, sqlite3_exec(database->file, statements, NULL, NULL, NULL));
}

static bool prepare(Database *database, const char *text, sqlite3_stmt **statement)
{
    return database->health == DATABASE_SOUND &&
           succeeded(database, sqlite3_prepare_v2(database->file, text, -1, statement, NULL));
}

Database *database_open(const char *path, size_t cache_bytes)
{
    enum { FLAGS = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX };
    Database *database = g_rc_box_new0(Database);
    database->path = g_strdup(path);
    database->cache_bytes = cache_bytes;
    /* A relative name that begins with "file:" would be read as a URI. */
    g_autofree char *name = g_strconcat(g_path_is_absolute(path) ? "" : "./", path, NULL);
    if (succeeded(database, sqlite3_open_v2(name, &database->file, FLAGS, NULL)))
        sqlite3_extended_result_codes(database->file, true);
    execute(database, SET_UP);
    prepare(database, "SELECT number, checksum, bytes FROM rows WHERE number = ?", &database->read);
    prepare(database,
            "INSERT INTO rows VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET checksum = ?2, bytes = ?3",
            &database->write);
    return database;
}

Database *database_hold(Database *database)
{
    return g_rc_box_acquire(database);
}

static void close_file(void *untyped)
{
    Database *database = untyped;
    sqlite3_finalize(database->read);
    sqlite3_finalize(database->write);
    sqlite3_close(database->file);
    g_free(database->path);
}

void database_release(Database *database)
{
    if (database)
        g_rc_box_release_full(database, close_file);
}

DatabaseHealth database_health(const Database *database)
{
    return database->health;
}

bool database_check(const Database *database, Error *err)
{
    return !database || database->health == DATABASE_SOUND || error_set(err, "%s", database->failure.message);
}

size_t database_cache_bytes(const Database *database)
{
    return database->cache_bytes;
}

/* SQLite checks the shape of its file, but not what the rows hold. The top bit is set so that every checksum
 * takes the same room, and a row is replaced in its place. */
static int64_t checksum_of(int64_t row, const void *bytes, size_t size)
{
    return (int64_t)(hash_bytes(bytes, size, (uint64_t)row) >> 2 | UINT64_C(1) << 62);
}

static bool next_row(Database *database, sqlite3_stmt *query, const void **bytes, size_t *size)
{
    int code = sqlite3_step(query);
    if (!succeeded(database, code) || code != SQLITE_ROW)
        return false;
    *bytes = sqlite3_column_blob(query, 2);
    *size = (size_t)sqlite3_column_bytes(query, 2);
    return sqlite3_column_int64(query, 1) == checksum_of(sqlite3_column_int64(query, 0), *bytes, *size) ||
           fail(database, DATABASE_DAMAGED, "it is damaged");
}

/* The bytes last until the statement is reset. */
static bool find_row(Database *database, int64_t row, const void **bytes, size_t *size)
{
    return database->health == DATABASE_SOUND &&
           succeeded(database, sqlite3_bind_int64(database->read, 1, row)) &&
           next_row(database, database->read, bytes, size);
}

bool database_read(Database *database, int64_t row, Buffer *bytes)
{
    const void *found = NULL;
    size_t size = 0;
    bool exists = find_row(database, row, &found, &size);
    buffer_clear(bytes);
    if (exists)
        buffer_append(bytes, found, size);
    sqlite3_reset(database->read);
    return exists && (!bytes->failed || fail(database, DATABASE_FAILED, "out of memory"));
}

void database_read_exactly(Database *database, int64_t row, void *bytes, size_t size)
{
    const void *found = NULL;
    size_t found_size = 0;
    if (find_row(database, row, &found, &found_size) && found_size == size) {
        memcpy(bytes, found, size);
    } else {
        memset(bytes, 0, size);
        fail(database, DATABASE_DAMAGED, "it is damaged");
    }
    sqlite3_reset(database->read);
}

void database_write(Database *database, int64_t row, const void *bytes, size_t size)
{
    sqlite3_stmt *write = database->write;
    if (database->health == DATABASE_SOUND && succeeded(database, sqlite3_bind_int64(write, 1, row)) &&
        succeeded(database, sqlite3_bind_int64(write, 2, checksum_of(row, bytes, size))) &&
        succeeded(database, sqlite3_bind_blob64(write, 3, bytes, size, SQLITE_STATIC)))
        succeeded(database, sqlite3_step(write));
    sqlite3_reset(write);
}

void database_clear(Database *database)
{
    execute(database, "DELETE FROM rows");
}

bool database_commit(Database *database, Error *err)
{
    execute(database, "COMMIT; BEGIN");
    return database_check(database, err);
}

void database_scan(Database *database)
{
    sqlite3_stmt *query = NULL;
    const void *bytes = NULL;
    size_t size = 0;
    if (prepare(database, "SELECT number, checksum, bytes FROM rows", &query))
        while (next_row(database, query, &bytes, &size))
            continue;
    sqlite3_finalize(query);
}

void database_remove(const char *path)
{
    g_autofree char *journal = g_strconcat(path, "-journal", NULL);
    unlink(path);
    unlink(journal);
}
