#include "base/progress.h"

#include "base/buffer.h"

void progress_update(const Progress *progress, ProgressUpdate update)
{
    if (progress && progress->update)
        progress->update(progress->context, &update);
}

void progress_note(const Progress *progress, const char *format, ...)
{
    if (!progress || !progress->note)
        return;
    Buffer line = { 0 };
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    progress->note(progress->context, buffer_text(&line));
    buffer_free(&line);
}
