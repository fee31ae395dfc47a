/* The manifest, and a tally, as bytes. */
#ifndef TENGEN_BOOK_FILE_MANIFEST_CODEC_H
#define TENGEN_BOOK_FILE_MANIFEST_CODEC_H

#include "base/buffer.h"
#include "base/reader.h"
#include "book/graph/book.h"

void tally_write(Buffer *out, Tally tally);
Tally tally_read(Reader *in);

void manifest_write(Buffer *out, const BookManifest *manifest);

/* Fills a zeroed manifest, or sets `in->failed`. Free it either way. */
void manifest_read(Reader *in, BookManifest *manifest);

#endif
