/* Draws with gnuplot, from the shipped scripts and a folder's CSV files. */
#pragma once

#include <glib.h>

#define PLOT_FOLDER "plots"

/* Puts SVG and PNG files into the plot folder of `folder`.
 * Returns the SVG files' paths relative to `folder`, the overview first. */
GPtrArray *plots_draw(const char *folder, GError **error);
