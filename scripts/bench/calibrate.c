/* For calibration.sh. LADDER is a table by lib/search_ladder.sh; each search in it is held against the
 * first one of that position that has 30 times its nodes.
 *
 *     calibrate fit LADDER       prints the constants of book/model/error_model.c that fit it best
 *     calibrate check LADDER     prints how well the present ones hold, as blocks that gnuplot reads */
#include <glib.h>
#include <math.h>
#include <stdio.h>

#include "base/array.h"
#include "base/text.h"
#include "book/model/error_model.h"

enum { DEEPER = 30, MAX_BYTES = 1 << 26, VALUE_BINS = 100, DECIDED_BINS = 10, FIT_PASSES = 12 };

typedef struct {
    const char *moves;
    BookSearch search, deeper;
    double truth; /* the deeper search's value */
} Case;

typedef ARRAY(Case) Cases;

static bool read_cases(const char *path, Buffer *text, Cases *cases, Error *err)
{
    if (!text_read(path, MAX_BYTES, text, err))
        return false;
    Lines lines = lines_of(text);
    for (char *line; (line = lines_next(&lines));) {
        char *rest = line + strcspn(line, "\t");
        Case next = { .moves = line, .search.nodes = g_ascii_strtoull(rest, &rest, 10) };
        next.search.score = (int)g_ascii_strtoll(rest, &rest, 10);
        if (*rest || !next.search.nodes)
            return error_set(err, "%s:%d: expected moves, nodes and a score", path, lines.number);
        line[strcspn(line, "\t")] = '\0';
        for (Case *earlier = cases->items; earlier < cases->items + cases->count; earlier++)
            if (!earlier->deeper.nodes && DEEPER * earlier->search.nodes <= next.search.nodes &&
                strcmp(earlier->moves, line) == 0)
                earlier->deeper = next.search;
        ARRAY_ADD(cases, next);
    }
    size_t count = 0;
    for (size_t i = 0; i < cases->count; i++)
        if (cases->items[i].deeper.nodes)
            cases->items[count++] = cases->items[i];
    cases->count = count;
    return count > 0 || error_set(err, "%s has no search with a deeper one", path);
}

static void set_truths(const ErrorModel *model, Cases *cases)
{
    for (Case *at = cases->items; at < cases->items + cases->count; at++)
        at->truth = error_model_weigh(model, at->deeper).value;
}

static Estimate estimate_of(const ErrorModel *model, const Case *at)
{
    return error_model_estimate(model, error_model_weigh(model, at->search), at->search.nodes);
}

typedef double Loss(const ErrorModel *model, const Case *at);

static double squared_error(const ErrorModel *model, const Case *at)
{
    double miss = at->truth - estimate_of(model, at).value;
    return miss * miss;
}

/* Least where the stated errors are the root-mean-square ones. */
static double misstated_error(const ErrorModel *model, const Case *at)
{
    double error = estimate_of(model, at).error;
    double excess = squared_error(model, at) - error * error;
    return excess * excess;
}

static double surprise(const ErrorModel *model, const Case *at)
{
    Estimate estimate = estimate_of(model, at);
    double bin = fmin(floor(at->truth * VALUE_BINS), VALUE_BINS - 1);
    return -log(error_model_chance_below(model, estimate, (bin + 1) / VALUE_BINS) -
                error_model_chance_below(model, estimate, bin / VALUE_BINS));
}

static double total_loss(const ErrorModel *model, const Cases *cases, Loss *loss)
{
    double total = 0;
    for (size_t i = 0; i < cases->count; i++)
        total += loss(model, &cases->items[i]);
    return total;
}

/* Moves each of the model's `numbers` in turn, in ever smaller steps. The list ends with NULL. */
static void minimise(ErrorModel *model, double *const *numbers, const Cases *cases, Loss *loss)
{
    double least = total_loss(model, cases, loss);
    for (double step = 0.25; step > 0.0005;) {
        double before = least;
        for (double *const *number = numbers; *number; number++) {
            for (int sign = -1; sign <= 1; sign += 2) {
                **number += sign * step;
                double now = total_loss(model, cases, loss);
                if (now < least)
                    least = now;
                else
                    **number -= sign * step;
            }
        }
        step /= least < before * (1 - 1e-8) ? 1 : 2;
    }
}

static void fit(Cases *cases)
{
    ErrorModel model = ERROR_MODEL;
    /* The truths are stretched too, but must stand still while the stretch is fitted. */
    for (int pass = 0; pass < FIT_PASSES; pass++) {
        set_truths(&model, cases);
        minimise(&model, (double *[]){ &model.stretch_power, NULL }, cases, squared_error);
    }
    minimise(&model, (double *[]){ &model.weight, &model.weight_power, &model.lead_power, NULL }, cases,
             misstated_error);
    minimise(&model, (double *[]){ &model.spread, &model.spread_growth, &model.drift, &model.skew, NULL },
             cases, surprise);
    printf("stretch_power %.3f, weight %.2f, weight_power %.3f, lead_power %.2f, spread %.2f, spread_growth "
           "%.2f, drift %.2f, skew %.2f\n",
           model.stretch_power, model.weight, model.weight_power, model.lead_power, model.spread,
           model.spread_growth, model.drift, model.skew);
}

typedef struct {
    int count, covered;
    double squared_error, stated_variance;
} Coverage;

static void cover(Coverage *coverage, const Case *at)
{
    Estimate estimate = estimate_of(&ERROR_MODEL, at);
    ValueRange range = error_model_range(&ERROR_MODEL, estimate);
    coverage->count++;
    coverage->covered += range.low <= at->truth && at->truth <= range.high;
    coverage->squared_error += squared_error(&ERROR_MODEL, at);
    coverage->stated_variance += estimate.error * estimate.error;
}

static bool is_decided(double value)
{
    return value <= DECIDED_MARGIN || value >= 1 - DECIDED_MARGIN;
}

/* The least node count above `nodes`, or UINT64_MAX. */
static uint64_t next_band(const Cases *cases, uint64_t nodes)
{
    uint64_t next = UINT64_MAX;
    for (const Case *at = cases->items; at < cases->items + cases->count; at++)
        next = at->search.nodes > nodes ? MIN(next, at->search.nodes) : next;
    return next;
}

static void print_bands(const Cases *cases)
{
    puts("# nodes\tpositions\tcovered\topen_positions\tcovered\terror\tstated_error");
    for (uint64_t nodes = 0; (nodes = next_band(cases, nodes)) != UINT64_MAX;) {
        Coverage all = { 0 };
        Coverage open = { 0 };
        for (const Case *at = cases->items; at < cases->items + cases->count; at++) {
            if (at->search.nodes != nodes)
                continue;
            cover(&all, at);
            if (!is_decided(estimate_of(&ERROR_MODEL, at).value))
                cover(&open, at);
        }
        printf("%.0f\t%d\t%.3f\t%d\t%.3f\t%.3f\t%.3f\n", (double)nodes, all.count,
               (double)all.covered / all.count, open.count, (double)open.covered / open.count,
               sqrt(open.squared_error / open.count), sqrt(open.stated_variance / open.count));
    }
}

static void print_decided(const Cases *cases)
{
    struct {
        int count, decided;
        double chance;
    } bins[DECIDED_BINS] = { 0 };
    for (const Case *at = cases->items; at < cases->items + cases->count; at++) {
        double chance = error_model_chance_decided(&ERROR_MODEL, estimate_of(&ERROR_MODEL, at));
        int bin = MIN((int)(chance * DECIDED_BINS), DECIDED_BINS - 1);
        bins[bin].count++;
        bins[bin].decided += is_decided(at->truth);
        bins[bin].chance += chance;
    }
    puts("\n\n# stated_chance\tdecided\tsearches");
    for (int i = 0; i < DECIDED_BINS; i++)
        if (bins[i].count)
            printf("%.3f\t%.3f\t%d\n", bins[i].chance / bins[i].count,
                   (double)bins[i].decided / bins[i].count, bins[i].count);
}

static bool are_siblings(const Case *a, const Case *b)
{
    size_t parent = strlen(a->moves);
    while (parent > 0 && g_ascii_isdigit(a->moves[--parent]))
        continue;
    return a->search.nodes == b->search.nodes && strncmp(a->moves, b->moves, parent) == 0 &&
           strlen(b->moves) <= parent + strlen("h10") && g_ascii_isalpha(b->moves[parent]);
}

static void print_sibling_correlation(const Cases *cases)
{
    double products = 0;
    double squares = 0;
    int pairs = 0;
    for (const Case *a = cases->items; a < cases->items + cases->count; a++) {
        for (const Case *b = cases->items; b < a; b++) {
            if (!are_siblings(a, b))
                continue;
            double first = a->truth - estimate_of(&ERROR_MODEL, a).value;
            double second = b->truth - estimate_of(&ERROR_MODEL, b).value;
            products += first * second;
            squares += (first * first + second * second) / 2;
            pairs++;
        }
    }
    printf("\n\n# sibling_pairs\tcorrelation_of_errors\n%d\t%.3f\n", pairs, products / squares);
}

static void check(Cases *cases)
{
    set_truths(&ERROR_MODEL, cases);
    print_bands(cases);
    print_decided(cases);
    print_sibling_correlation(cases);
}

int main(int count, char **arguments)
{
    if (count != 3 || (strcmp(arguments[1], "fit") != 0 && strcmp(arguments[1], "check") != 0)) {
        (void)fputs("usage: calibrate fit|check LADDER\n", stderr);
        return 2;
    }
    Buffer text = { 0 };
    Cases cases = { 0 };
    Error err;
    bool ok = read_cases(arguments[2], &text, &cases, &err);
    if (ok)
        (strcmp(arguments[1], "fit") == 0 ? fit : check)(&cases);
    else
        (void)fprintf(stderr, "calibrate: %s\n", err.message);
    ARRAY_FREE(&cases);
    buffer_free(&text);
    return !ok;
}
