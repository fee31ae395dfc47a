#include "book/study/delivery.h"

#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "book/file/file.h"
#include "book/file/reader.h"
#include "book/tools/proofs.h"

static bool holds_all_of(const BookManifest *ours, const BookManifest *theirs, uint64_t own_run,
                         bool with_proofs)
{
    for (size_t i = 0; i < theirs->source_count; i++) {
        const BookSource *source = &theirs->sources[i];
        const BookSource *held = book_manifest_source(ours, source->id);
        bool counts = source->id != own_run && (with_proofs || strcmp(source->kind, PROOF_SOURCE_KIND) != 0);
        if (counts && (!held || book_source_size(held) < book_source_size(source)))
            return false;
    }
    return true;
}

/* One that does not open is the study's own, damaged: a book of others is refused before the study begins. */
static bool may_replace(const BookManifest *ours, uint64_t own_run, const char *path, bool with_proofs)
{
    BookReader *present = book_reader_open(path, NULL);
    bool may = !present || holds_all_of(ours, book_reader_manifest(present), own_run, with_proofs);
    book_reader_close(present);
    return may;
}

/* The study's own proofs are in its stored state, which is not read yet. So proofs count only at the end. */
bool study_book_may_replace(const BookManifest *ours, uint64_t own_run, const char *path, Error *err)
{
    return may_replace(ours, own_run, path, false) ||
           error_set(err,
                     "%s holds work that this study lacks, and replacing it would lose that; rename it first",
                     path);
}

bool study_book_replace(Book *book, uint64_t own_run, const char *path, Error *err)
{
    if (may_replace(book_manifest(book), own_run, path, true))
        return book_save(book, path, err);
    Path beside;
    return path_format(&beside, err, "%s.%016" PRIx64, path, own_run) && book_save(book, beside.text, err) &&
           error_set(err, "%s was changed while this study ran, and is left as it is; the study's book is %s",
                     path, beside.text);
}

bool study_book_keep_proofs(Book *book, const char *path, Error *err)
{
    BookReader *present = book_reader_open(path, NULL);
    const BookManifest *theirs = present ? book_reader_manifest(present) : NULL;
    bool lacks = false;
    for (size_t i = 0; theirs && i < theirs->source_count; i++)
        lacks |= strcmp(theirs->sources[i].kind, PROOF_SOURCE_KIND) == 0 &&
                 !book_manifest_source(book_manifest(book), theirs->sources[i].id);
    bool ok = !lacks || book_add_shipped_proofs(book, theirs, err);
    book_reader_close(present);
    return ok;
}
