# Starts the file `file`, of `width` by `height` pixels, with `heading` and `subheading`.
reset
eval terminal(width, height)
set output file
unset key
size = strlen(heading) * 15 < width - 40 ? 23 : 17
set label clipped(heading, (width - 40) / 11) at screen across(20), screen down(28) font bold(size)
set label clipped(subheading, (width - 40) * 2 / 15) at screen across(20), screen down(58) font font(14) textcolor rgb Muted
