# One page of resources.gp, for the `lines` rows in Shown[]. The sixth panel's place has the legend.
lead = Shown[1]; fewest = 2.0**60; widest = 2; crowded = 0
do for [l=1:lines] {
    r = Shown[l]
    do for [p=First[r]:Last[r]] { fewest = smaller(fewest, X[p]); widest = larger(widest, X[p]); crowded = crowded || Crowded[p] }
    do for [c=CurveFirst[r]:CurveLast[r]] { widest = larger(widest, CurveX[c]) }
}
width = Width; height = Height; file = page_name(Probe[lead], OwnPages[eldest])
heading = page_mpis(0).": what ".Topic[lead]." costs"
subheading = "The most that any rank used. Set-up is MPI_Init and the first exchange.". \
    (crowded ? " Times on emulated or crowded nodes say nothing about a cluster." : "")
load "page.gp"

x = 912; y = 400; size = lines > 2 ? 11 : 13
do for [l=1:lines] {
    r = Shown[l]
    phrase = wrapped(mpi_prefix(r).Subject[r]." on ".Layout[r].setting_of(r).": ".Words[r], 640 / size, 4)
    y = y + line_count(phrase) * size * 0.6
    set label "" at screen across(x - 16), screen down(y) point pointtype line_shape(l) pointsize 1.2 linecolor rgb Colour[l]
    call "lines.gp" "font font(size)"
    y = y + 8 + line_count(phrase) * size * 0.6
}
phrase = "Band: the range of the fitted curve.\nDashed across: the limit in force.\nDashed upright: the first failure."
size = 13; y = y + 30
call "lines.gp" "font font(size) textcolor rgb Muted"

set multiplot
do for [k=1:5] {
    left = 100 + 420 * ((k - 1) % 3); top = 112 + 306 * ((k - 1) / 3)
    set lmargin at screen across(left); set rmargin at screen across(left + 315)
    set tmargin at screen down(top); set bmargin at screen down(top + 212)
    set label ResourceTitle[k] at screen across(left), screen down(top - 17) font bold(15)
    load "resources_panel.gp"
    unset label; unset arrow; unset object
}
unset multiplot
