# Caption[] for each of the page's `lines` lines, down to `legend_bottom`. Sets `legend_top`.
longest = 1
do for [l=1:lines] { longest = larger(longest, strlen(Caption[l])) }
size = longest > 74 && lines > 3 ? 11 : 14
columns = larger(lines > 3 ? 2 : 1, smaller(lines, floor(1230 / (60 + longest * size * 0.54))))
legend_top = legend_bottom - 21 * ((lines - 1) / columns)
do for [l=1:lines] {
    x = 30 + 1230 / columns * ((l - 1) % columns); y = legend_top + 21 * ((l - 1) / columns)
    set arrow from screen across(x), screen down(y) to screen across(x + 30), screen down(y) nohead \
        linewidth 3 linecolor rgb Colour[l]
    if (legend_shapes) {
        set label "" at screen across(x + 15), screen down(y) point pointtype line_shape(l) linecolor rgb Colour[l]
    }
    set label clipped(Caption[l], floor((1230 / columns - 44) / (size * 0.52))) at screen across(x + 38), screen down(y) font font(size)
}
