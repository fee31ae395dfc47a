/* A network in real numbers, laid out like engine/eval/network.h but with plain [row][column] matrices.
 * It also holds a gradient. Values are log-odds; policy logits count doublings. */
#ifndef TENGEN_EVAL_TUNING_FIT_MODEL_H
#define TENGEN_EVAL_TUNING_FIT_MODEL_H

#include "engine/eval/network.h"

typedef struct {
    NetworkLayout layout;
    float *numbers;
    float *sections[SECTION_COUNT];
    float *transposed[SECTION_COUNT]; /* each matrix as [column][row], once model_transpose() has run */
} Model;

/* Zeros, aligned for any vector. Like GLib's other allocations, it ends the program when out of memory. */
float *floats_create(size_t count);
void floats_destroy(float *floats);

Model model_create(NetworkSize size);
void model_destroy(Model *model);

/* Rows of the pattern sections together, and their length. */
int model_pattern_rows(const Model *model);
int model_lanes(const Model *model);

/* The sizes must agree. The first also transposes. */
void model_from_network(Model *model, const Network *network);
void model_to_network(const Model *model, Network *network);

/* Each moves its numbers to the nearest that the engine's integers can hold. The second also transposes. */
void model_round_pattern(Model *model, int row);
void model_round_rest(Model *model);

#endif
