#include "base/file.h"
#include "base/frame.h"
#include "book/file/container.h"
#include "book/file/file.h"
#include "book/graph/fold.h"
#include "book/graph/graph.h"
#include "book/graph/signatures.h"
#include "book/model/estimate.h"

/* The file, in three parts that follow one another. */
typedef struct {
    Buffer front, signatures, blocks;
} Encoded;

static const Node *all_nodes(const Book *book)
{
    return paged_array_range(&book->nodes.items, 0, book_size(book));
}

static int bits_to_count(size_t count)
{
    return 64 - __builtin_clzll(count);
}

static void prefetch_ahead(const Book *book, const BookNode *order, size_t at)
{
    enum { AHEAD = 16 };
    if (at + 2 * AHEAD < book_size(book)) {
        paged_array_prefetch(&book->nodes.items, order[at + 2 * AHEAD]);
        paged_array_prefetch(&book->edges, graph_node(book, order[at + AHEAD])->first_move);
    }
}

/* An insertion sort, for nodes that are each near their place already. */
static void finish_sorting(const Book *book, BookNode *order)
{
    const Node *nodes = all_nodes(book);
    for (size_t sorted = 1; sorted < book_size(book); sorted++) {
        prefetch_ahead(book, order, sorted);
        BookNode node = order[sorted];
        size_t at = sorted;
        for (; at > 0 && nodes[order[at - 1]].key > nodes[node].key; at--)
            order[at] = order[at - 1];
        order[at] = node;
    }
}

/* Keys are hashes, so their leading bits deal them into small buckets. NULL when out of memory. */
static BookNode *nodes_by_key(const Book *book)
{
    const Node *nodes = all_nodes(book);
    size_t count = book_size(book);
    int bits = bits_to_count(count / 2 + 1);
    size_t bucket_count = (size_t)1 << bits;
    BookNode *order = calloc(count, sizeof *order);
    uint32_t *ends = calloc(bucket_count + 1, sizeof *ends);
    if (!order || !ends) {
        free(order);
        free(ends);
        return NULL;
    }
    for (BookNode node = 0; node < count; node++)
        ends[(nodes[node].key >> (64 - bits)) + 1]++;
    for (size_t bucket = 1; bucket < bucket_count; bucket++)
        ends[bucket] += ends[bucket - 1];
    for (BookNode node = 0; node < count; node++)
        order[ends[nodes[node].key >> (64 - bits)]++] = node;
    finish_sorting(book, order);
    free(ends);
    return order;
}

/* Short keys tell the book's positions apart, and have enough bits besides that a position outside the book
 * seldom has one of them. reader.c catches those that do. */
static void choose_key_size(const Book *book, const BookNode *order, Catalogue *catalogue)
{
    int count_bits = bits_to_count(book_size(book));
    int bits = count_bits + 8 * MIN_LOW_BYTES > MIN_KEY_BITS ? count_bits + 8 * MIN_LOW_BYTES : MIN_KEY_BITS;
    for (size_t i = 1; i < book_size(book); i++) {
        prefetch_ahead(book, order, i);
        int shared = __builtin_clzll(book_node_key(book, order[i - 1]) ^ book_node_key(book, order[i]));
        if (shared >= bits)
            bits = shared + 1;
    }
    int spare_bytes = (bits - count_bits) / 8;
    catalogue->key_bits = bits;
    catalogue->low_bytes = spare_bytes < MAX_LOW_BYTES ? spare_bytes : MAX_LOW_BYTES;
}

static void write_node(const Book *book, BookNode node, const Catalogue *catalogue, BlockWriter *writer)
{
    Cell moves[BOOK_MAX_MOVES];
    BlockEntry entry = { .short_key = short_key_of(catalogue, book_node_key(book, node)),
                         .position = book_node_position(book, node),
                         .moves = moves };
    GRAPH_FOR_MOVES (edge, book, node)
        moves[entry.move_count++] = edge->cell;
    block_writer_add(writer, &entry);
}

static bool encode_blocks(const Book *book, Catalogue *catalogue, Buffer *out, Error *err)
{
    BookNode *order = nodes_by_key(book);
    if (!order)
        return error_out_of_memory(err);
    choose_key_size(book, order, catalogue);
    BlockWriter writer = { .low_bytes = catalogue->low_bytes };
    bool ok = true;
    for (size_t first = 0; ok && first < book_size(book); first += BLOCK_POSITIONS) {
        size_t count = book_size(book) - first < BLOCK_POSITIONS ? book_size(book) - first : BLOCK_POSITIONS;
        for (size_t i = first; i < first + count; i++) {
            prefetch_ahead(book, order, i);
            write_node(book, order[i], catalogue, &writer);
        }
        size_t start = out->size;
        ok = block_writer_flush(&writer, out, err);
        BlockPlace place = { short_key_of(catalogue, book_node_key(book, order[first])), 0,
                             out->size - start };
        ok = ok && (ARRAY_PUSH(&catalogue->blocks, place) || error_out_of_memory(err));
    }
    block_writer_free(&writer);
    free(order);
    return ok;
}

static bool encode_signatures(const KeyedArray *games, Buffer *out, Error *err)
{
    Buffer plain = { 0 };
    bool ok = signatures_encode(games, &plain, err) &&
              frame_compress(out, plain.data, plain.size, FRAME_LEVEL_FAST, err);
    buffer_free(&plain);
    return ok;
}

static bool encode(Book *book, const KeyedArray *games, Encoded *out, Error *err)
{
    book_back_up(book);
    Catalogue catalogue = { .estimate_revision = ESTIMATE_REVISION, .position_count = book_size(book) };
    all_nodes(book); /* sorting needs keys that differ */
    bool ok = database_check(book->database, err) && encode_signatures(games, &out->signatures, err) &&
              encode_blocks(book, &catalogue, &out->blocks, err) && database_check(book->database, err);
    catalogue.signatures.size = out->signatures.size;
    ok = ok && container_write_front(&catalogue, &book->manifest, &out->front, err);
    ARRAY_FREE(&catalogue.blocks);
    return ok;
}

static void encoded_free(Encoded *encoded)
{
    buffer_free(&encoded->front);
    buffer_free(&encoded->signatures);
    buffer_free(&encoded->blocks);
}

bool book_save(Book *book, const char *path, Error *err)
{
    Encoded encoded = { 0 };
    OutputFile file;
    bool ok = (encode(book, NULL, &encoded, err) || error_context(err, "cannot write %s", path)) &&
              output_file_open(&file, path, err);
    if (ok) {
        const Buffer *parts[] = { &encoded.front, &encoded.signatures, &encoded.blocks };
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            fwrite(parts[i]->data, 1, parts[i]->size, file.stream);
        ok = output_file_commit(&file, err);
    }
    encoded_free(&encoded);
    return ok;
}

bool book_save_bytes(Book *book, void **bytes, size_t *size, Error *err)
{
    Encoded encoded = { 0 };
    bool ok = encode(book, &book->games, &encoded, err);
    if (ok) {
        buffer_append(&encoded.front, encoded.signatures.data, encoded.signatures.size);
        buffer_append(&encoded.front, encoded.blocks.data, encoded.blocks.size);
        *size = encoded.front.size;
        *bytes = buffer_release(&encoded.front);
        ok = *bytes || error_out_of_memory(err);
    }
    encoded_free(&encoded);
    return ok;
}
