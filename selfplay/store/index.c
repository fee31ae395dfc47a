#include "selfplay/store/index.h"

#include <inttypes.h>
#include <string.h>

#include "base/frame.h"
#include "base/hash.h"
#include "base/text.h"
#include "selfplay/store/folder.h"
#include "selfplay/store/run_info.h"

enum { SEARCH_WINDOW = 1 << 12, MAX_RESCANS = 100 };

static bool refuse_foreign(const Index *index, const GameInput *input, Error *err)
{
    RunInfo found = { 0 };
    Error difference = { "has other settings" };
    if (game_input_read_run(input, &found, NULL))
        run_info_expect(&found, index->run, &difference);
    run_info_free(&found);
    return error_set(err, "%s is from another run: it %s; keep each run in its own folder", input->file->path,
                     difference.message);
}

/* Moves on to the next place that might hold a header, or far enough to try again. */
static bool skip_damage(const GameInput *input, Error *err)
{
    uint8_t window[SEARCH_WINDOW + BLOCK_MAGIC_SIZE];
    GameFile *file = input->file;
    file->damaged = true;
    if (!game_input_read(input, file->scanned, window, sizeof window, err))
        return false;
    size_t step = 1;
    while (step < SEARCH_WINDOW && !block_has_magic(window + step))
        step++;
    file->scanned += step;
    return true;
}

static bool scan_blocks(Index *index, const GameInput *input, Error *err)
{
    GameFile *file = input->file;
    file->size = input->size;
    while (file->scanned + BLOCK_HEADER_SIZE <= file->size) {
        IndexedBlock block = { .file = (size_t)(file - index->files.items),
                               .offset = file->scanned + BLOCK_HEADER_SIZE };
        bool valid = false;
        if (!game_input_read_header(input, file->scanned, &block.header, &valid, err) ||
            (!valid && !skip_damage(input, err)))
            return false;
        if (!valid)
            continue;
        if (block.header.run_id != index->run->id)
            return refuse_foreign(index, input, err);
        if (block.offset + block.header.payload_size > file->size)
            break;
        bool listed = block.header.kind == BLOCK_PLAN || block.header.kind == BLOCK_RESULTS;
        if (listed && !ARRAY_PUSH(&index->blocks, block))
            return error_out_of_memory(err);
        if (block.header.elapsed_ms > index->elapsed_ms)
            index->elapsed_ms = block.header.elapsed_ms;
        file->ended = block.header.kind == BLOCK_END;
        file->scanned = block.offset + block.header.payload_size;
    }
    file->damaged |= file->packed && (!file->ended || file->scanned != file->size);
    return true;
}

static bool scan(Index *index, GameFile *file, Error *err)
{
    GameInput input;
    bool ok = game_input_open(&input, file, err) && scan_blocks(index, &input, err);
    game_input_close(&input);
    index->stale |= file->gone;
    return ok;
}

/* Returns NULL when out of memory. */
static GameFile *find_or_add(Index *index, const char *path, bool packed, Error *err)
{
    uint64_t hash = hash_text(path, 0);
    for (size_t i = index->files.count; i-- > 0;)
        if (index->files.items[i].path_hash == hash && strcmp(index->files.items[i].path, path) == 0)
            return &index->files.items[i];
    GameFile file = { .path = strdup(path), .path_hash = hash, .packed = packed };
    if (file.path && ARRAY_PUSH(&index->files, file))
        return &index->files.items[index->files.count - 1];
    free(file.path);
    error_write(err, "out of memory");
    return NULL;
}

static int compare_blocks(const void *left, const void *right)
{
    const IndexedBlock *a = left;
    const IndexedBlock *b = right;
    if (a->header.round != b->header.round)
        return a->header.round < b->header.round ? -1 : 1;
    if (a->header.first_job != b->header.first_job)
        return a->header.first_job < b->header.first_job ? -1 : 1;
    if (a->file != b->file)
        return a->file < b->file ? -1 : 1;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static bool check_plans_agree(const Index *index, size_t from, Error *err)
{
    for (size_t i = from + 1; i < index->blocks.count; i++) {
        const IndexedBlock *a = &index->blocks.items[i - 1];
        const IndexedBlock *b = &index->blocks.items[i];
        if (a->header.round == b->header.round && a->header.plan_id != b->header.plan_id)
            return error_set(err,
                             "%s and %s hold different plans for round %" PRIu32
                             ", from commands with different limits; to recover, delete the later file",
                             index->files.items[a->file].path, index->files.items[b->file].path,
                             a->header.round);
    }
    return true;
}

/* Sorts in the blocks from `known` on. They mostly belong at the end, so a round costs the same however
 * many came before it. */
static bool sort_in(Index *index, size_t known, Error *err)
{
    size_t count = index->blocks.count;
    if (known == count)
        return true;
    uint32_t round = UINT32_MAX;
    for (size_t i = known; i < count; i++)
        if (index->blocks.items[i].header.round < round)
            round = index->blocks.items[i].header.round;
    while (known > 0 && index->blocks.items[known - 1].header.round >= round)
        known--;
    array_sort(index->blocks.items + known, count - known, sizeof(IndexedBlock), compare_blocks);
    return check_plans_agree(index, known, err);
}

static void forget_gone_blocks(Index *index)
{
    size_t kept = 0;
    for (size_t i = 0; i < index->blocks.count; i++)
        if (!index->files.items[index->blocks.items[i].file].gone)
            index->blocks.items[kept++] = index->blocks.items[i];
    index->blocks.count = kept;
    index->stale = false;
}

static bool scan_part(Index *index, const char *folder, const char *part,
                      bool (*wanted)(const void *context, const char *name), const void *context, Error *err)
{
    Path part_path;
    StringArray names = { 0 };
    size_t known = index->blocks.count;
    bool ok = path_join(&part_path, folder, part, err) &&
              (!path_exists(part_path.text) || folder_list(part_path.text, &names, err));
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *name = names.items[i];
        if (!text_ends_with(name, GAME_FILE_SUFFIX) || (wanted && !wanted(context, name)))
            continue;
        Path path;
        GameFile *file = NULL;
        ok = path_join(&path, part_path.text, name, err) &&
             (file = find_or_add(index, path.text, strcmp(part, FOLDER_GAMES) == 0, err)) != NULL &&
             (file->gone || file->ended || scan(index, file, err) || file->gone);
    }
    string_array_free(&names);
    return ok && sort_in(index, known, err);
}

bool index_scan_journal(Index *index, const char *folder,
                        bool (*wanted)(const void *context, const char *name), const void *context,
                        Error *err)
{
    return scan_part(index, folder, FOLDER_JOURNAL, wanted, context, err);
}

/* A file is removed only after its blocks are in a new one in games/, so that is listed last. */
bool index_scan_folder(Index *index, const char *folder, Error *err)
{
    for (int scans = 0; scans < MAX_RESCANS; scans++) {
        if (index->stale)
            forget_gone_blocks(index);
        if (!index_scan_journal(index, folder, NULL, NULL, err) ||
            !scan_part(index, folder, FOLDER_GAMES, NULL, NULL, err))
            return false;
        if (!index->stale)
            return true;
    }
    return error_set(err, "the files in %s keep vanishing", folder);
}

/* Only a journal may be cut, and its name says that it is one. */
static bool scan_lone(Index *index, const char *name, const void *bytes, size_t size, Error *err)
{
    size_t known = index->blocks.count;
    GameFile *file = find_or_add(index, name, !text_starts_with(path_name(name), JOURNAL_PREFIX), err);
    if (!file)
        return false;
    file->bytes = bytes;
    file->size = size;
    return scan(index, file, err) && sort_in(index, known, err);
}

bool index_scan_file(Index *index, const char *path, Error *err)
{
    return scan_lone(index, path, NULL, 0, err);
}

bool index_scan_bytes(Index *index, const char *name, const void *bytes, size_t size, Error *err)
{
    return scan_lone(index, name, bytes ? bytes : "", size, err);
}

size_t index_find_round(const Index *index, uint32_t round)
{
    size_t low = 0;
    for (size_t high = index->blocks.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (index->blocks.items[middle].header.round < round)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool index_has(const Index *index, const IndexedBlock *block)
{
    return !block->lost && !index->files.items[block->file].gone;
}

void index_mark_lost(Index *index, IndexedBlock *block)
{
    block->lost = true;
    index->files.items[block->file].damaged = true;
}

bool index_read_payload(Index *index, IndexedBlock *block, Buffer *payload, Error *err)
{
    GameFile *file = &index->files.items[block->file];
    GameInput input;
    bool ok = game_input_open(&input, file, err) &&
              game_input_read_payload(&input, block->offset, block->header.payload_size, payload, err);
    game_input_close(&input);
    index->stale |= file->gone;
    return ok || file->gone;
}

static bool read_plan(Index *index, IndexedBlock *block, Plan **plan, Error *err)
{
    Buffer payload = { 0 };
    Buffer bytes = { 0 };
    bool ok = index_read_payload(index, block, &payload, err);
    if (ok && index_has(index, block)) {
        if (frame_decompress(&bytes, buffer_text(&payload), payload.size, PLAN_MAX_BYTES, NULL, NULL) ==
            FRAME_OK)
            *plan = plan_decode(bytes.data, bytes.size, NULL);
        if (*plan)
            plan_set_id(*plan, block->header.plan_id);
        else
            index_mark_lost(index, block);
    }
    buffer_free(&payload);
    buffer_free(&bytes);
    return ok;
}

IndexedBlock *index_find_plan(const Index *index, uint32_t round)
{
    IndexedBlock *longest = NULL;
    for (size_t i = index_find_round(index, round); i < index->blocks.count; i++) {
        IndexedBlock *block = &index->blocks.items[i];
        if (block->header.round != round)
            break;
        if (block->header.kind == BLOCK_PLAN && index_has(index, block) &&
            (!longest || block->header.last_job > longest->header.last_job))
            longest = block;
    }
    return longest;
}

bool index_read_plan(Index *index, uint32_t round, Plan **plan, Error *err)
{
    *plan = NULL;
    for (IndexedBlock *block; !*plan && (block = index_find_plan(index, round));)
        if (!read_plan(index, block, plan, err))
            return false;
    return true;
}

bool index_check_intact(const Index *index, Error *err)
{
    for (size_t i = 0; i < index->files.count; i++)
        if (index->files.items[i].damaged && !index->files.items[i].gone)
            return error_set(
                err,
                "%s is damaged or cut; to recover, repeat the command that made the run, which plays "
                "what was lost, or keep what is readable with 'tengen merge'",
                index->files.items[i].path);
    return true;
}

void index_free(Index *index)
{
    for (size_t i = 0; i < index->files.count; i++)
        free(index->files.items[i].path);
    ARRAY_FREE(&index->files);
    ARRAY_FREE(&index->blocks);
}
