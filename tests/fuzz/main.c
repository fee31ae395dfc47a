/* libFuzzer's entry points. One program holds every target: --target=NAME chooses, and --list names them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/frame.h"
#include "base/text.h"
#include "tests/fuzz/targets.h"

typedef struct {
    const char *name;
    void (*run)(const Buffer *input); /* or NULL to read a source */
    SourceFormat format;
} Target;

static const Target TARGETS[] = {
    { "source", .format = SOURCE_AUTO },
    { "list", .format = SOURCE_MOVES },
    { "sgf", .format = SOURCE_SGF },
    { "psq", .format = SOURCE_PSQ },
    { "rif", .format = SOURCE_RIF },
    { "binpack", .format = SOURCE_BINPACK },
    { "lib", .format = SOURCE_RENLIB },
    { "db", .format = SOURCE_YIXIN_DB },
    { "games", .run = fuzz_games },
    { "run", .run = fuzz_run },
    { "plan", .run = fuzz_plan },
    { "book", .run = fuzz_book },
    { "weights", .run = fuzz_weights },
    { "fit", .run = fuzz_fit },
    { "proof", .run = fuzz_proof },
    { "moves", .run = fuzz_moves },
    { "settings", .run = fuzz_settings },
    { "protocol", .run = fuzz_protocol },
    { "printout", .run = fuzz_printout },
    { "state", .run = fuzz_state },
    { "certificate", .run = fuzz_certificate },
    { "slurm", .run = fuzz_slurm },
    { "weights-text", .run = fuzz_weights },
};

static const Target *chosen;

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    for (size_t t = 0; t < COUNT_OF(TARGETS); t++) {
        for (int i = 1; i < *argc; i++) {
            const char *word = (*argv)[i];
            if (strcmp(word, "--list") == 0)
                puts(TARGETS[t].name);
            if (text_starts_with(word, "--target=") && strcmp(strchr(word, '=') + 1, TARGETS[t].name) == 0)
                chosen = &TARGETS[t];
        }
    }
    if (chosen)
        return 0;
    if (*argc == 2 && strcmp((*argv)[1], "--list") == 0)
        exit(0);
    (void)fputs("give --target=NAME; --list names them\n", stderr);
    exit(2);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* With no room to spare, so that reading past the end is caught. */
    Buffer input = { .data = calloc(size + 1, 1), .size = size, .capacity = size + 1 };
    if (!input.data)
        abort();
    memcpy(input.data, data, size);
    if (chosen->run)
        chosen->run(&input);
    else
        fuzz_source(&input, chosen->format);
    free(input.data);
    return 0;
}

/* Mutating a frame's bytes cannot change the length of what it holds, so half the time a frame that ends
 * the input is unpacked, mutated and packed again. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    enum { GROWTH = 64, MAX_UNPACKED = 1 << 22 };
    const uint8_t *frame = seed % 2 ? memmem(data, size, "\x28\xB5\x2F\xFD", 4) : NULL;
    size_t start = frame ? (size_t)(frame - data) : 0;
    size_t used = 0;
    Buffer plain = { 0 };
    Buffer packed = { 0 };
    bool repacked = frame &&
                    frame_decompress(&plain, frame, size - start, MAX_UNPACKED, &used, NULL) == FRAME_OK &&
                    start + used == size && buffer_extend(&plain, GROWTH) &&
                    frame_compress(&packed, plain.data,
                                   LLVMFuzzerMutate(plain.data, plain.size - GROWTH, plain.size), 1, NULL) &&
                    start + packed.size <= max_size;
    if (repacked)
        memcpy(data + start, packed.data, packed.size);
    size = repacked ? start + packed.size : LLVMFuzzerMutate(data, size, max_size);
    buffer_free(&plain);
    buffer_free(&packed);
    return size;
}
