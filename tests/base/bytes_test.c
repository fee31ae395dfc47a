#include "base/array.h"
#include "base/frame.h"
#include "base/hash.h"
#include "base/random.h"
#include "base/reader.h"
#include "base/sealed.h"
#include "tests/support/support.h"

static const SealedKind NOTE = { .magic = "TESTNOTE", .name = "note", .version = 2, .max_size = 1000 };

Test(error, adds_context_and_may_quote_itself)
{
    Error err;
    cr_assert_not(error_set(&err, "bad move %d", 7));
    cr_assert_not(error_context(&err, "games.txt:%d", 3));
    cr_assert_not(error_set(&err, "<%s>", err.message));
    cr_assert_str_eq(err.message, "<games.txt:3: bad move 7>");
    cr_assert_not(error_set(NULL, "nobody listens"));
}

Test(array, grows_and_refuses_an_impossible_size)
{
    ARRAY(int) numbers = { 0 };
    for (int i = 0; i < 1000; i++)
        cr_assert(ARRAY_PUSH(&numbers, 3 * i));
    cr_assert_not(ARRAY_RESERVE(&numbers, SIZE_MAX / 2));
    cr_assert_eq(numbers.count, 1000);
    cr_assert_eq(numbers.items[999], 2997);
    ARRAY_FREE(&numbers);
}

Test(buffer, numbers_have_a_fixed_layout)
{
    Buffer buffer = { 0 };
    buffer_append_u16(&buffer, 0x0102);
    buffer_append_u32(&buffer, 0x03040506);
    buffer_append_varint(&buffer, 300);
    buffer_append_svarint(&buffer, -2);
    buffer_append_string(&buffer, "h8");
    cr_assert_str_eq(buffer_text(&buffer), "\x02\x01\x06\x05\x04\x03\xac\x02\x03\x02h8");
    buffer_free(&buffer);
}

Test(buffer, prints_text_of_every_length)
{
    for (int width = 250; width < 260; width++) {
        Buffer buffer = { 0 };
        buffer_printf(&buffer, "%*d", width, 7);
        cr_assert_eq(strlen(buffer_text(&buffer)), (size_t)width);
        cr_assert_eq(buffer_text(&buffer)[width - 1], '7');
        buffer_free(&buffer);
    }
}

Test(buffer, remembers_a_failure)
{
    Buffer buffer = { 0 };
    cr_assert_null(buffer_extend(&buffer, SIZE_MAX));
    buffer_append_text(&buffer, "lost");
    cr_assert_not(buffer_check(&buffer, NULL));
    cr_assert_null(buffer_release(&buffer));
}

Test(base_reader, reads_back_random_numbers)
{
    Random random = random_seeded(1);
    for (unsigned i = 0; i < 640; i++) {
        uint64_t value = i == 0 ? UINT64_MAX : random_next(&random) >> (i % 64);
        int64_t negative = -(int64_t)(value / 2) - 1;
        Buffer buffer = { 0 };
        buffer_append_varint(&buffer, value);
        buffer_append_svarint(&buffer, negative);
        buffer_append_f64(&buffer, (double)value / 3);
        Reader reader = reader_of(buffer.data, buffer.size);
        cr_assert(reader_varint(&reader) == value && reader_svarint(&reader) == negative &&
                  reader_f64(&reader) == (double)value / 3 && reader_finished(&reader));
        buffer_free(&buffer);
    }
}

Test(base_reader, refuses_what_cannot_be_there)
{
    Reader cut = reader_of("\x01\x02\x03", 3);
    cr_assert(reader_u32(&cut) == 0 && reader_u8(&cut) == 0 && cut.failed);
    Reader overlong = reader_of("\xff\xff\xff\xff\xff\xff\xff\xff\xff\x02", 10);
    cr_assert(reader_varint(&overlong) == 0 && overlong.failed);
    Reader crowded = reader_of("\x03xxxxx", 6);
    cr_assert(reader_count(&crowded, 2) == 0 && crowded.failed);
    Reader with_zero = reader_of("\x02x", 3);
    cr_assert_null(reader_string(&with_zero));
}

Test(hash, keeps_the_published_value_of_no_bytes)
{
    cr_assert_eq(hash_text("", 0), 0x2d06800538d394c2U);
    cr_assert_neq(hash_text("h8", 0), hash_text("h8", 1));
}

Test(frame, frames_follow_one_another_and_a_bomb_is_refused)
{
    static const char ZEROS[1 << 20];
    Error err;
    Buffer file = { 0 }, out = { 0 };
    assert_ok(frame_compress(&file, "first", 5, FRAME_LEVEL_FAST, &err), err);
    assert_ok(frame_compress(&file, ZEROS, sizeof ZEROS, FRAME_LEVEL_FAST, &err), err);

    size_t used;
    cr_assert_eq(frame_decompress(&out, file.data, file.size, 5, &used, &err), FRAME_OK);
    const uint8_t *second = file.data + used;
    cr_assert_eq(frame_decompress(&out, second, file.size - used, 1000, NULL, &err), FRAME_TOO_LARGE);
    cr_assert_str_eq(buffer_text(&out), "first");
    cr_assert_eq(frame_decompress(&out, second, file.size - used, sizeof ZEROS, NULL, &err), FRAME_OK);
    cr_assert_eq(out.size, 5 + sizeof ZEROS);
    buffer_free(&file);
    buffer_free(&out);
}

static const char NOTE_TEXT[] = "h8 i9 j10 h8 i9 j10 h8 i9 j10 h8 i9 j10";

static Buffer sealed_note(void)
{
    Error err;
    Buffer payload = { 0 }, file = { 0 };
    buffer_append_text(&payload, NOTE_TEXT);
    assert_ok(sealed_encode(&NOTE, &payload, &file, &err), err);
    buffer_free(&payload);
    return file;
}

/* The payload, or else the error. */
static const char *unseal(const SealedKind *kind, const void *data, size_t size)
{
    Error err;
    Buffer payload = { 0 };
    bool ok = sealed_decode(kind, "a.note", data, size, &payload, NULL, &err);
    const char *result = test_format("%s", ok ? buffer_text(&payload) : err.message);
    buffer_free(&payload);
    return result;
}

Test(sealed, names_every_cut_and_never_returns_damage)
{
    Buffer file = sealed_note();
    cr_assert_str_eq(unseal(&NOTE, file.data, file.size), NOTE_TEXT);
    for (size_t size = 1; size < file.size; size++)
        cr_assert_str_eq(unseal(&NOTE, file.data, size), "a.note: the data is cut short");
    for (size_t bit = 0; bit < 8 * file.size; bit++) {
        file.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        const char *result = unseal(&NOTE, file.data, file.size);
        cr_assert(strcmp(result, NOTE_TEXT) == 0 || (strstr(result, "a.note: ") && !strstr(result, "newer")));
        file.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    buffer_free(&file);
}

Test(sealed, tells_other_kinds_and_newer_versions)
{
    Buffer file = sealed_note();
    SealedKind older = NOTE, other = NOTE;
    older.version = 1;
    other.magic = "TESTBOOK";
    assert_contains(unseal(&older, file.data, file.size), "format version 2 and needs a newer Tengen");
    assert_contains(unseal(&other, file.data, file.size), "not a Tengen note");
    assert_contains(unseal(&NOTE, file.data, file.size + 1), "stray bytes");
    assert_contains(unseal(&NOTE, NULL, 0), "empty");
    buffer_free(&file);
}
