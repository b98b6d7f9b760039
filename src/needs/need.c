#include "needs/need.h"

#include "base/pairs.h"

Range range_exactly(double value)
{
    return (Range){value, value, value};
}

Range range_times(Range range, double factor)
{
    return (Range){range.value * factor, range.low * factor, range.high * factor};
}

Range range_plus(Range a, Range b)
{
    return (Range){a.value + b.value, a.low + b.low, a.high + b.high};
}

const char *quantity_unit(const char *quantity)
{
    static const char *const in_bytes[] = {"bytes",     "extent", "offset",
                                           "file_size", "memory", NULL};
    return g_strv_contains(in_bytes, quantity) ? "bytes" : "count";
}

gboolean need_adds_up(const Need *need)
{
    const char *op = pair_text(need->form, "op");
    return op && g_str_equal(need->quantity, "bytes") &&
           (strstr(op, "gather") || strstr(op, "scatter") || strstr(op, "alltoall"));
}
