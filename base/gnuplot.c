#include "base/gnuplot.h"

#include "base/process.h"
#include "base/text.h"

bool gnuplot_is_installed(void)
{
    ProcessResult result;
    bool installed =
        process_run((const char *const[]){ "gnuplot", "--version", NULL }, NULL, &result, NULL) &&
        result.status == 0;
    process_result_free(&result);
    return installed;
}

bool gnuplot_run(const Buffer *script, Buffer *image, Error *err)
{
    /* The user's own start-up file must not change our charts. */
    static const char *const COMMAND[] = { "gnuplot", "--default-settings", NULL };
    if (!buffer_check(script, err))
        return false;

    ProcessResult result;
    bool ok = process_run(COMMAND, buffer_text(script), &result, err);
    if (ok && (result.status != 0 || result.output.size == 0))
        ok = error_set(err, "gnuplot drew nothing (status %d): %s", result.status,
                       text_trim((char *)result.errors.data));
    if (ok)
        buffer_append(image, result.output.data, result.output.size);
    process_result_free(&result);
    return ok && buffer_check(image, err);
}
