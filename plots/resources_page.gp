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

y = 420
do for [l=1:lines] {
    r = Shown[l]
    phrase = wrapped(mpi_prefix(r).Subject[r]." on ".Layout[r].setting_of(r).": ".Words[r], lines > 2 ? 58 : 48, lines > 2 ? 3 : 5)
    set label phrase at screen across(900), screen down(y) offset 1.2, 0 font font(lines > 2 ? 11 : 13) \
        point pointtype line_shape(l) pointsize 1.2 linecolor rgb Colour[l]
    y = y + 8 + line_count(phrase) * (lines > 2 ? 14 : 17)
}
set label "Band: the range of the fitted curve.\nDashed across: the limit in force.\nDashed upright: the first failure." \
    at screen across(890), screen down(y + 10) font font(13) textcolor rgb Muted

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
