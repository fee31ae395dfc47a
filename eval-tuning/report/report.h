/* The chart and the tables of a tuning run. */
#ifndef TENGEN_EVAL_TUNING_REPORT_REPORT_H
#define TENGEN_EVAL_TUNING_REPORT_REPORT_H

#include "base/progress.h"
#include "eval-tuning/report/generation.h"
#include "eval-tuning/spsa/tuner.h"

/* Writes report.gp and what gnuplot draws from it, report.svg; and, for the parts that are not empty,
 * generations.csv, loss.csv and spsa.csv. If gnuplot is missing or fails, `progress` is told why. */
bool tuning_report_write(const char *folder, const Generations *generations, const Spsa *spsa,
                         const Progress *progress, Error *err);

#endif
