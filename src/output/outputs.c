#include "output/outputs.h"

#include "base/files.h"
#include "output/csv.h"

const char *const output_names[] = {"points.csv",  "thresholds.csv", "plots",
                                    "report.html", "report.md",      NULL};

gboolean outputs_write(const Run *run, const GArray *thresholds, const Catalogue *catalogue,
                       const char *folder, const OutputOptions *options, GError **error)
{
    g_autofree char *points = points_csv(run), *limits = thresholds_csv(thresholds);
    (void)catalogue, (void)options;
    return write_file(folder, "thresholds.csv", limits, error) &&
           write_file(folder, "points.csv", points, error);
}
