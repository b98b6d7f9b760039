# call "lines.gp" "OPTIONS": the lines of `phrase` in `size`, centred on the height y, from x.
# Terminals differ in how they would space the lines of one label.
do for [nth=1:line_count(phrase)] {
    eval 'set label nth_line(phrase, nth) at screen across(x), screen down(y + 1.17 * size * (nth - (line_count(phrase) + 1) / 2.0)) front '.ARG1
}
