#include "base/units.h"

#include "base/error.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define DECIMAL "((?:\\d+(?:\\.\\d*)?|\\.\\d+)(?:e[+-]?\\d+)?)"

/* The groups of a whole, caseless match, padded with "" to four; NULL without a match. */
static GStrv match_groups(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        return NULL;
    GStrv groups = g_new0(char *, 5);
    for (int i = 0; i < 4; i++) {
        groups[i] = g_match_info_fetch(match, i + 1);
        if (!groups[i])
            groups[i] = g_strdup("");
    }
    return groups;
}

static double number(const char *text)
{
    return g_ascii_strtod(text, NULL);
}

gboolean parse_quantity(const char *text, guint64 *value, GError **error)
{
    g_autoptr(GString) bare = g_string_new(text);
    g_string_replace(bare, "_", "", 0);
    g_string_replace(bare, " ", "", 0);
    g_auto(GStrv) power = match_groups("^(\\d+)(?:\\^|\\*\\*)(\\d+)([+-]\\d+)?$", bare->str);
    g_auto(GStrv) scaled =
        match_groups("^\\+?" DECIMAL "(?:([kmgtp])i?)?(?:b|bytes?)?$", bare->str);
    double amount = -1;
    if (power) {
        amount = pow(number(power[0]), number(power[1])) + number(power[2]);
    } else if (scaled && *scaled[1]) {
        const char *suffixes = "kmgtp";
        long rank = strchr(suffixes, g_ascii_tolower(*scaled[1])) - suffixes + 1;
        amount = floor(ldexp(number(scaled[0]), 10 * (int)rank));
    } else if (scaled) {
        amount = number(scaled[0]);
    }
    if (!(amount >= 0) || amount != floor(amount))
        return bad_input(error, "'%s' is not a whole number or size, such as 4096, 64KiB or 2^31",
                         text);
    if (amount > (double)QUANTITY_MAX)
        return bad_input(error, "'%s' is too large: the most is 2^50 (1 PiB)", text);
    *value = (guint64)amount;
    return TRUE;
}

gboolean parse_positive(const char *text, guint64 most, guint64 *value, GError **error)
{
    return parse_quantity(text, value, error) &&
           ((*value >= 1 && *value <= most) ||
            bad_input(error, "%s is not from 1 to %s", text, format_count(most).text));
}

static double sum_time_parts(const char *text)
{
    if (!*text)
        return 0;
    g_auto(GStrv) part = match_groups(
        "^\\s*" DECIMAL "\\s*(ms|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|"
        "d(?:ays?)?|$)\\s*(.*)$",
        text);
    if (!part)
        return NAN;
    char unit = g_ascii_tolower(*part[1]);
    double scale = unit == 'd' ? 86400 : unit == 'h' ? 3600 : unit == 'm' ? 60 : 1;
    if (g_ascii_strcasecmp(part[1], "ms") == 0)
        scale = 1e-3;
    return number(part[0]) * scale + sum_time_parts(part[2]);
}

gboolean parse_duration(const char *text, double *seconds, GError **error)
{
    g_auto(GStrv) clock = match_groups("^(\\d+):(\\d\\d):(\\d\\d)$", text);
    if (clock)
        *seconds = 3600 * number(clock[0]) + 60 * number(clock[1]) + number(clock[2]);
    else
        *seconds = strlen(text) < 64 ? sum_time_parts(text) : NAN;
    if (!(*seconds > 0 && *seconds <= 365 * 86400.0))
        return bad_input(error, "'%s' is not a time from 1ms to a year, such as 15s, 10m or 2h",
                         text);
    return TRUE;
}

gboolean parse_fraction(const char *text, double *fraction, GError **error)
{
    g_auto(GStrv) parts = match_groups("^(?:exact|" DECIMAL "\\s*(%?))$", text);
    if (parts)
        *fraction = number(parts[0]) / (*parts[1] ? 100 : 1);
    /* A bare 5 could be 5% or 500%. */
    if (!parts || *fraction > 100 || (!*parts[1] && *fraction >= 1))
        return bad_input(error, "'%s' is not a percentage, such as 5%%", text);
    return TRUE;
}

gboolean parse_boolean(const char *text, gboolean *value, GError **error)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1", NULL};
    int index = name_index(words, text);
    if (index < 0)
        return bad_input(error, "'%s' is neither yes nor no", text);
    *value = index % 2;
    return TRUE;
}

Formatted format_count(guint64 count)
{
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" G_GUINT64_FORMAT, count);
    Formatted result = {{0}};
    for (int from = 0, to = 0; from < length; from++) {
        if (from > 0 && (length - from) % 3 == 0)
            result.text[to++] = ',';
        result.text[to++] = digits[from];
    }
    return result;
}

static Formatted with_unit(double amount, const char *unit)
{
    Formatted result;
    snprintf(result.text, sizeof result.text, amount >= 99.95 ? "%.0f %s" : "%.3g %s", amount,
             unit);
    return result;
}

Formatted format_bytes(guint64 bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    double amount = (double)bytes;
    int rank = 0;
    for (; amount >= 1023.5; rank++)
        amount /= 1024;
    return with_unit(amount, units[rank]);
}

Formatted format_seconds(double seconds)
{
    if (seconds >= 5400)
        return with_unit(round(seconds / 360) / 10, "h");
    if (seconds >= 120)
        return with_unit(round(seconds / 6) / 10, "min");
    if (seconds >= 1 || seconds == 0)
        return with_unit(round(seconds * 10) / 10, "s");
    return seconds >= 1e-3 ? with_unit(seconds * 1e3, "ms") : with_unit(seconds * 1e6, "us");
}

Formatted format_amount(double amount, const char *unit)
{
    if (g_str_equal(unit, "seconds"))
        return format_seconds(amount);
    guint64 whole = (guint64)CLAMP(round(amount), 0, 1e19);
    return g_str_equal(unit, "bytes") ? format_bytes(whole) : format_count(whole);
}
