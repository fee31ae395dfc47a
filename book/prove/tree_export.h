/* A certificate as a tree for RenLib or an SGF viewer: its listed defences, each with the answer. */
#ifndef TENGEN_BOOK_PROVE_TREE_EXPORT_H
#define TENGEN_BOOK_PROVE_TREE_EXPORT_H

#include "book/prove/certificate.h"
#include "formats/common/node.h"

typedef struct {
    uint64_t nodes;
    bool is_whole;
} TreeExportReport;

/* The certificate has one claim. Its deepest lemmas are left out until the tree has at most `max_nodes`, if
 * it can. */
bool certificate_export(const Certificate *certificate, const TreeWriter *writer, uint64_t max_nodes,
                        Buffer *out, TreeExportReport *report, Error *err);

#endif
