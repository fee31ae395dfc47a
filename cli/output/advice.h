/* Prints advice, for a player or as JSON. */
#ifndef TENGEN_CLI_OUTPUT_ADVICE_H
#define TENGEN_CLI_OUTPUT_ADVICE_H

#include "book/study/consultation.h"

bool advice_print(const Consultation *consultation, bool json, Error *err);

#endif
