/* What the shims that damage data share. The variables:
 *   DAMAGE       result  the last byte that a call delivers is wrong
 *                source  the last byte of its send buffer changes
 *                beyond  it writes a byte DAMAGE_AT (0) bytes after its result
 *                or a word that only one shim knows
 *   DAMAGE_FROM  the first size, count or tag that is struck */
#include <mpi.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static long variable(const char *name)
{
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : 0;
}

static bool strikes(const char *damage, long x)
{
    const char *chosen = getenv("DAMAGE");
    return chosen && strcmp(chosen, damage) == 0 && x >= variable("DAMAGE_FROM");
}

/* After a call of size x. A buffer that this rank does not use has 0 bytes. */
static inline int damage(int code, long x, const void *source, long sent, void *result,
                         long received)
{
    if (strikes("source", x) && sent && source != MPI_IN_PLACE)
        ((char *)source)[sent - 1] ^= 4;
    if (strikes("result", x) && received && result != MPI_IN_PLACE)
        ((char *)result)[received - 1] ^= 4;
    if (strikes("beyond", x) && received && result != MPI_IN_PLACE)
        ((char *)result)[received + variable("DAMAGE_AT")] ^= 4;
    return code;
}
