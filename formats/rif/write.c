#include "engine/notation/moves.h"
#include "formats/rif/rif.h"

void rif_write(Buffer *out, const SourceLine *line)
{
    static const char *const RESULTS[] = { "", " bresult=\"1\"", " bresult=\"0\"", " bresult=\"0.5\"" };
    buffer_printf(out,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<database><games>\n<game "
                  "id=\"1\"%s><move>%s</move></game>\n</games></database>\n",
                  RESULTS[line->outcome], moves_text_spaced(line->moves->cells, line->moves->count).text);
}
