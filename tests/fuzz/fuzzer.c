/* libFuzzer's entry: $PARSER names one of tests/unit/parsers.c. */
#include "../unit/parsers.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    for (const Parser *parser = parsers; parser->name; parser++)
        if (g_strcmp0(parser->name, g_getenv("PARSER")) == 0)
            parser_try(parser, (const char *)bytes, length);
    return 0;
}
