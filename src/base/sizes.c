#include "base/sizes.h"

#include "base/error.h"
#include "base/units.h"

static gboolean ends_in(const char *text, const char *letters)
{
    return *text && strchr(letters, g_ascii_toupper(text[strlen(text) - 1]));
}

gboolean parse_size(const char *text, guint64 *size, gboolean *in_bytes, GError **error)
{
    g_auto(GStrv) sides = g_regex_split_simple("[xX*]|\xc3\x97", text, G_REGEX_RAW, 0);
    gboolean fits = *sides != NULL;
    *size = 1;
    for (char **side = sides; *side; side++) {
        guint64 length;
        if (!parse_positive(g_strstrip(*side), QUANTITY_MAX, &length, error))
            return FALSE;
        gboolean bytes = ends_in(*side, "BS");
        if (in_bytes && (sides[1] ? bytes : ends_in(*side, "KMGTPI")))
            return bad_input(error,
                             "'%s' could be cells or bytes; write cells as 3300x3300x50 or 5e8, "
                             "and bytes as 3GiB",
                             text);
        if (in_bytes)
            *in_bytes = bytes;
        fits = fits && g_uint64_checked_mul(size, *size, length);
    }
    return (fits && *size <= QUANTITY_MAX) ||
           bad_input(error, "'%s' is not a size of up to 2^50, such as 3300x3300x50", text);
}
