/* What `book info` prints. `root` is the book's empty board. */
#ifndef TENGEN_CLI_OUTPUT_BOOK_INFO_H
#define TENGEN_CLI_OUTPUT_BOOK_INFO_H

#include "book/file/reader.h"

void book_info_print(const BookReader *reader, const BookPosition *root);
bool book_info_print_json(const BookReader *reader, const BookPosition *root, Error *err);

#endif
