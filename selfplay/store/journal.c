#include "selfplay/store/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/text.h"
#include "selfplay/store/folder.h"

enum { SYNC_SECONDS = 10, PREFIX_SIZE = 48 };

void journal_init(Journal *journal, const char *folder, const RunInfo *run, Shard shard)
{
    *journal = (Journal){ .folder = folder, .run = run, .shard = shard, .descriptor = -1 };
}

void journal_free(Journal *journal)
{
    if (journal->descriptor >= 0)
        close(journal->descriptor);
    batch_writer_free(&journal->batch);
    buffer_free(&journal->unwritten);
}

bool journal_may_hold(const char *name, Shard shard)
{
    char own[PREFIX_SIZE];
    char same_split[PREFIX_SIZE];
    (void)snprintf(own, sizeof own, JOURNAL_PREFIX "-%dof%d-", shard.index, shard.count);
    (void)snprintf(same_split, sizeof same_split, "of%d-", shard.count);
    return text_starts_with(name, own) || !strstr(name, same_split);
}

static bool cannot_write(const Journal *journal, Error *err)
{
    return error_errno(err, "cannot write %s", journal->path.text);
}

static bool write_all(const Journal *journal, const Buffer *bytes, Error *err)
{
    for (size_t done = 0; done < bytes->size;) {
        ssize_t count = write(journal->descriptor, bytes->data + done, bytes->size - done);
        if (count < 0 && errno != EINTR)
            return cannot_write(journal, err);
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static bool start_file(Journal *journal, Error *err)
{
    char prefix[PREFIX_SIZE];
    (void)snprintf(prefix, sizeof prefix, JOURNAL_PREFIX "-%dof%d", journal->shard.index,
                   (int)shard_stride(journal->shard));
    if (!folder_new_file(&journal->path, journal->folder, FOLDER_JOURNAL, prefix, err))
        return false;
    journal->descriptor = open(journal->path.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (journal->descriptor < 0)
        return cannot_write(journal, err);
    journal->synced_at = clock_wall();
    Buffer block = { 0 };
    bool ok = block_append_run(&block, journal->run, err) && write_all(journal, &block, err);
    buffer_free(&block);
    return ok;
}

static void drop_file(Journal *journal)
{
    close(journal->descriptor);
    journal->descriptor = -1;
}

/* Another process may have packed the file and removed it. */
static bool is_removed(const Journal *journal)
{
    return access(journal->path.text, F_OK) != 0 && (errno == ENOENT || errno == ESTALE);
}

static bool sync_file(Journal *journal, Error *err)
{
    journal->synced_at = clock_wall();
    return fdatasync(journal->descriptor) == 0 || errno == ESTALE || cannot_write(journal, err);
}

static bool write_out(Journal *journal, Error *err)
{
    if (journal->descriptor >= 0 && is_removed(journal))
        drop_file(journal);
    bool ok = buffer_check(&journal->unwritten, err) &&
              (journal->descriptor >= 0 || start_file(journal, err)) &&
              write_all(journal, &journal->unwritten, err) &&
              (clock_wall() < journal->synced_at + SYNC_SECONDS || sync_file(journal, err));
    buffer_clear(&journal->unwritten);
    /* Nothing may follow a block that was cut. */
    if (!ok && journal->descriptor >= 0)
        drop_file(journal);
    return ok;
}

static BlockHeader header_at(const Journal *journal, int64_t elapsed_ms)
{
    return (BlockHeader){ .kind = BLOCK_CLOCK, .run_id = journal->run->id, .elapsed_ms = elapsed_ms };
}

bool journal_write_plan(Journal *journal, const Plan *plan, int64_t elapsed_ms, Error *err)
{
    return block_append_plan(&journal->unwritten, header_at(journal, elapsed_ms), plan, err) &&
           write_out(journal, err);
}

bool journal_write_clock(Journal *journal, int64_t elapsed_ms, Error *err)
{
    block_append(&journal->unwritten, header_at(journal, elapsed_ms), NULL);
    return write_out(journal, err);
}

static int compare_jobs(const void *left, const void *right)
{
    uint64_t a = ((const JobResult *)left)->job;
    uint64_t b = ((const JobResult *)right)->job;
    return (a > b) - (a < b);
}

bool journal_write_results(Journal *journal, uint64_t plan_id, JobResult *results, size_t count,
                           int64_t elapsed_ms, Error *err)
{
    array_sort(results, count, sizeof *results, compare_jobs);
    BlockHeader header = header_at(journal, elapsed_ms);
    header.plan_id = plan_id;
    for (size_t i = 0; i < count; i++) {
        header.round = results[i].round;
        batch_writer_add(&journal->batch, &results[i]);
        if ((i + 1 == count || batch_writer_is_full(&journal->batch)) &&
            !batch_writer_flush(&journal->batch, header, &journal->unwritten, err))
            return false;
    }
    return write_out(journal, err);
}

bool journal_close(Journal *journal, Error *err)
{
    if (journal->descriptor < 0)
        return true;
    bool ok = sync_file(journal, err);
    drop_file(journal);
    return ok;
}
