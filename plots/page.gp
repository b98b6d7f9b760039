# Starts the file `file`, of `width` by `height` pixels, with `heading` and `subheading`.
reset
eval terminal(width, height)
set output file
unset key
size = larger(17, smaller(23, floor((width - 40) / (0.64 * strlen(heading)))))
set label clipped(heading, (width - 40) / 11) at screen across(20), screen down(28) font bold(size)
set label clipped(subheading, (width - 40) * 2 / 15) at screen across(20), screen down(58) font font(14) textcolor rgb Muted
