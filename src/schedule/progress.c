#include "schedule/progress.h"

#include "base/text.h"
#include "base/units.h"
#include "journal/thresholds.h"
#include "launch/child.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define REDRAW_SECONDS 0.2
#define SILENT_LOG_SECONDS 30

Progress progress_start(const Run *run, guint total, double deadline)
{
    return (Progress){.run = run,
                      .total = total,
                      .start = monotonic_seconds(),
                      .shown = monotonic_seconds(),
                      .deadline = deadline,
                      .terminal = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb")};
}

void progress_clear(const Progress *progress)
{
    if (progress->terminal)
        fputs("\r\033[K", stderr);
}

static const char *time_left(const Progress *progress, double now)
{
    if (progress->done == 0 && !progress->deadline)
        return "estimating";
    double left = G_MAXDOUBLE;
    if (progress->done)
        left = (now - progress->start) / progress->done * (progress->total - progress->done);
    if (progress->deadline)
        left = MIN(left, progress->deadline - now);
    return intern_printf("about %s left", format_seconds(MAX(1, (int)left)).text);
}

void progress_show(Progress *progress, const Series *series, guint64 x, guint running)
{
    double now = monotonic_seconds();
    if (now - progress->shown < (progress->terminal ? REDRAW_SECONDS : SILENT_LOG_SECONDS))
        return;
    progress->shown = now;
    g_autofree char *text = g_strdup_printf(
        "[%u/%u, %s%s] %s: %s", MIN(progress->done + 1, progress->total), progress->total,
        time_left(progress, now), running > 1 ? intern_printf(", %u at once", running) : "",
        x ? series_amount(series, x) : "starting", series_name(progress->run, series));
    if (!progress->terminal) {
        fprintf(stderr, "%s\n", text);
        return;
    }
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    g_autofree char *line = printable_line(text, -1, (size.ws_col > 20 ? size.ws_col : 80) - 4);
    fprintf(stderr, "\r\033[K%s", line);
}

void progress_say(Progress *progress, const char *text)
{
    progress_clear(progress);
    fprintf(stderr, "mpilimits: %s\n", text);
}

void progress_report(Progress *progress, const Series *series)
{
    progress->done++;
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Threshold));
    series_thresholds(series, rows);
    for (guint i = 0; i < rows->len && !progress->terminal; i++) {
        const Threshold *row = THRESHOLD_AT(rows, i);
        progress->shown = monotonic_seconds();
        fprintf(stderr, "[%u/%u] %s: %s (%s)\n", progress->done, progress->total,
                series_name(progress->run, series), threshold_verdict(row),
                format_seconds(row->seconds).text);
    }
}
