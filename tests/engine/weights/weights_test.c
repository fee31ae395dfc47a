#include <stdlib.h>

#include "engine/eval/flat.h"
#include "engine/eval/score.h"
#include "engine/weights/weights_text.h"
#include "tests/support/weights.h"

static void assert_refused(const char *path, const char *reason)
{
    Error err;
    cr_assert_null(weights_open(path, GAME_RENJU, &err));
    assert_contains(err.message, path);
    assert_contains(err.message, reason);
}

static void assert_reads_as(const char *path, const Weights *expected)
{
    Weights *read = test_weights(path, expected->game);
    cr_assert_eq(weights_id(read), weights_id(expected));
    cr_assert_str_eq(read->origin, expected->origin);
    weights_destroy(read);
}

static const char *text_of(const Weights *weights)
{
    Buffer text = { 0 };
    weights_text_write(weights, &text);
    const char *kept = test_read(test_write("whole.txt", buffer_text(&text)));
    buffer_free(&text);
    return kept;
}

static const char *edited(const char *text, const char *old, const char *new)
{
    const char *at = strstr(text, old);
    cr_assert(at, "no '%s'", old);
    return test_write("edited.txt", test_format("%.*s%s%s", (int)(at - text), text, new, at + strlen(old)));
}

Test(weights, both_forms_keep_everything)
{
    Error err;
    for (NetworkSize size = NETWORK_SMALL; size < NETWORK_SIZES; size++) {
        Weights *weights = test_random_weights(size, 1, 1);
        search_params_set(&weights->params, &SEARCH_PARAM_SPECS[1], SEARCH_PARAM_SPECS[1].max);
        weights_add_origin(weights, "made by a test; \"quoted\", // and not a comment");
        assert_ok(weights_save(weights, test_path("w"), &err), err);
        assert_reads_as(test_path("w"), weights);
        assert_reads_as(test_write("w.txt", text_of(weights)), weights);
        weights_destroy(weights);
    }
}

Test(weights, text_of_format_1_names_no_size)
{
    Weights *weights = test_weights("tests/fixtures/weights-1.weights", GAME_RENJU);
    const char *text = test_read(edited(text_of(weights), "size small\n", ""));
    assert_reads_as(edited(text, "weights 2", "weights 1"), weights);
    weights_destroy(weights);
}

Test(weights, the_id_follows_play_and_not_the_origin)
{
    Weights *weights = test_weights("zero", GAME_RENJU);
    uint64_t id = weights_id(weights);
    weights_add_origin(weights, "a note");
    cr_assert_eq(weights_id(weights), id);
    network_head(weights->network, WHITE)[HEAD_VALUE_BIAS][0]++;
    cr_assert_neq(weights_id(weights), id);
    network_head(weights->network, WHITE)[HEAD_VALUE_BIAS][0]--;
    search_params_set(&weights->params, &SEARCH_PARAM_SPECS[0], SEARCH_PARAM_SPECS[0].max);
    cr_assert_neq(weights_id(weights), id);
    weights_destroy(weights);
}

Test(weights, a_released_file_keeps_its_id_until_a_newer_parameter_is_set)
{
    Weights *weights = test_weights("tests/fixtures/weights-2.weights", GAME_RENJU);
    cr_assert_eq(weights_id(weights), 0x6e56b21b501579f7);
    const ParamSpec *newest = &SEARCH_PARAM_SPECS[SEARCH_PARAM_COUNT - 1];
    search_params_set(&weights->params, newest, newest->initial + 1);
    cr_assert_neq(weights_id(weights), 0x6e56b21b501579f7);
    weights_destroy(weights);
}

Test(weights, a_full_origin_keeps_its_first_and_latest_lines)
{
    Weights *weights = test_weights("zero", GAME_RENJU);
    for (int line = 0; line < 1000; line++)
        weights_add_origin(weights, "line %d", line);
    cr_assert(strncmp(weights->origin, "line 0\nline 5", 13) == 0);
    assert_contains(weights->origin, "line 998\nline 999\n");
    weights_destroy(weights);
}

Test(weights, bad_files_are_refused_by_name)
{
    Error err;
    Weights *weights = test_weights("default", GAME_FREESTYLE);
    assert_ok(weights_save(weights, test_path("free"), &err), err);
    assert_refused(test_path("free"), "for freestyle, not renju");

    const Buffer *file = test_read_bytes(test_path("free"));
    assert_refused(test_write_bytes("cut", file->data, file->size - 9), "cut");
    file->data[file->size / 2] ^= 4;
    assert_refused(test_write_bytes("flipped", file->data, file->size), "damaged");
    file->data[8] = 3;
    file->data[12] = (uint8_t)~3U;
    assert_refused(test_write_bytes("newer", file->data, file->size), "version 3");
    assert_refused(test_write("other", "h8 i9\n"), "not a weights file");

    weights->game = GAME_RENJU;
    cr_assert(weights_resize(weights, NETWORK_SMALL, NULL));
    weights->network->numbers[5] = PATTERN_WEIGHT_MAX + 1;
    assert_ok(weights_save(weights, test_path("large"), &err), err);
    assert_refused(test_path("large"), "beyond 8191");
    weights_destroy(weights);
}

Test(weights, an_edit_to_the_text_changes_that_weight)
{
    Weights *weights = test_weights("zero", GAME_RENJU);
    const char *text = text_of(weights);
    weights->network->numbers[LANE_VALUE + WHITE] = -7;
    assert_reads_as(edited(text, "pattern ....*....   0 0 ", "PATTERN,....*....;0\t-7,"), weights);
    weights_destroy(weights);
}

Test(weights, a_mistake_in_the_text_is_named_with_its_line)
{
    Weights *weights = test_weights("zero", GAME_RENJU);
    const char *text = text_of(weights);
    const char *bare = "pattern ....*....   0 ";
    assert_refused(edited(text, "game renju", "game go"), ":2: the game is 'go'");
    assert_refused(edited(text, "weights 2", "weights 3"), "version 3");
    assert_refused(edited(text, "size small", "size huge"), ":3: the size is 'huge'");
    assert_refused(edited(text, "black_recent 1", "size large\n"), "must come before");
    assert_refused(edited(text, bare, "pattern ....*.... "), "31 numbers, not 32");
    assert_refused(edited(text, bare, "pattern ....*.... 0 0 "), "more than the line should hold");
    assert_refused(edited(text, bare, "pattern ....*.... 9000 "), "number 1");
    assert_refused(edited(text, bare, "pattern ..*.. 0 "), "'..*..' is not a pattern");
    assert_refused(edited(text, bare, "// "), "pattern ....*.... is missing");
    assert_refused(edited(text, "black_recent 1", "black_recent 0"), "given before");
    const char *twice =
        test_format("param %s %d\nparam ", SEARCH_PARAM_SPECS[0].name, SEARCH_PARAM_SPECS[0].min);
    assert_refused(edited(text, "param ", twice), "given before");
    assert_refused(edited(text, "param ", "param x"), "no search parameter");
    weights_destroy(weights);
}

/* The score ties the file's numbers to the numbering of the patterns and the layout of the heads. */
Test(weights, a_file_of_format_1_still_means_the_same)
{
    Weights *weights = test_weights("tests/fixtures/weights-1.weights", GAME_RENJU);
    Board *board = test_board(GAME_RENJU, "h8 i9 j10 i8 g7 i7 i6 k9 j9");
    cr_assert_eq(test_opinion(weights->network, KERNELS_PORTABLE, board).score, 327);
    free(board);
    weights_destroy(weights);
}
