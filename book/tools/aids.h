/* Lends the prover and books to those who play plans. */
#ifndef TENGEN_BOOK_TOOLS_AIDS_H
#define TENGEN_BOOK_TOOLS_AIDS_H

#include "selfplay/play/worker.h"

extern const JobAids BOOK_AIDS;

#endif
