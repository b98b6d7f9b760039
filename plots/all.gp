# Draws all plots of a run from its two CSV files, into plots/:
#
#   cd RUN && GNUPLOT_LIB=/path/to/these/scripts gnuplot -e 'format="png"' all.gp
#
# Text from the files is only ever held in variables, so gnuplot never evaluates it.
if (!exists("format")) { format = "svg" }
if (!exists("folder")) { folder = "plots" }
load "style.gp"
load "data.gp"
if (Mpis > 1) { load "matrix.gp" } else { load "overview.gp" }
load "time.gp"
load "map.gp"
