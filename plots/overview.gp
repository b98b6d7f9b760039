# Every threshold of one MPI: a bar as far as the series passed, and a mark where it failed.
RowsAPage = 40
verdict(r) = FirstFail[r] > 0 ? \
    Outcome[How[r]].(Status[r] eq "limit" ? "" : " (".Status[r].")")." at ".amount(FirstFail[r], Axis[r]) : \
    LastOk[r] > 0 ? "no limit up to ".amount(LastOk[r], Axis[r]) : Status[r]
with_unit(r) = verdict(r).(Axis[r] ne "bytes" && FirstFail[r] + LastOk[r] > 1 && Axis[r] ne "tag" ? " ".Axis[r] : "")

do for [page=1:smaller(PagesMost * 4, (Rows - 1) / RowsAPage + 1)] {
    first = (page - 1) * RowsAPage + 1; last = smaller(Rows, page * RowsAPage)
    height = 165 + 32 * (last - first + 1)
    reset
    eval terminal(1000, height)
    set output page_name("overview", page)
    set title "Thresholds of ".clipped(Mpi[1], 60)." (layouts are nodes × ranks a node)"
    set lmargin at screen 0.42; set rmargin at screen 0.76
    set tmargin at screen 1 - 75.0 / height; set bmargin at screen 90.0 / height
    set logscale x 2; set logscale x2 2
    set xrange [0.5:2.0**41]; set x2range [0.5:2.0**41]; set yrange [last + 0.6:first - 0.6]
    set xtics nomirror ("1 B" 1, "1 KiB" 2.0**10, "1 MiB" 2.0**20, "1 GiB" 2.0**30, "1 TiB" 2.0**40)
    set x2tics nomirror ("count: 1" 1, "10³" 1e3, "10⁶" 1e6, "10⁹" 1e9, "10¹²" 1e12)
    unset ytics; set grid xtics linecolor "#bbbbbb"
    set key at screen 0.5, screen 30.0 / height center horizontal Left reverse samplen 1
    do for [r=first:last] {
        caption = two_lines(name_of(r).setting_of(r), 58)
        set label caption at graph -0.02, first r right offset 0, (strstrt(caption, "\n") ? 0.4 : 0)
        set label with_unit(r) at graph 1.02, first r left
    }
    plot sample [r=first:last:1] '+' using (0.5):(r):(0.5):(LastOk[r] > 0 ? LastOk[r] : NaN):(r - 0.25):(r + 0.25) \
            with boxxyerror fillstyle solid noborder linecolor rgb (OutcomeColour[1]) title "passed", \
        for [o=2:6] [r=first:last:1] '+' using (How[r] == o ? smaller(FirstFail[r], 2.0**41) : NaN):(r) \
            with points pointtype OutcomeShape[o] pointsize 1.4 linewidth 2 \
            linecolor rgb (OutcomeColour[o]) title Outcome[o]
}
