# The panel of resources_page.gp for resource k.
lowest = 2.0**60; highest = 0; limits = 0
array Drawn[LinesMost]
do for [l=1:lines] {
    r = Shown[l]; limit = 0; previous = 0; latest = 0
    do for [p=First[r]:Last[r]] {
        if (used(k, p) > 0) {
            lowest = smaller(lowest, used(k, p)); highest = larger(highest, used(k, p))
            set label "" at X[p], used(k, p) front point pointtype line_shape(l) pointsize 1.1 linecolor rgb Colour[l]
            if (!latest || X[p] > X[larger(1, latest)]) { latest = p }
        }
    }
    if (latest && lines == 1) {
        set label amount(used(k, latest), ResourceUnit[k]) at X[latest], used(k, latest) center offset 0, 0.8 font bold(13) textcolor rgb Colour[l] front
    }
    do for [c=CurveFirst[r]:CurveLast[r]] {
        if (Quantity[c] eq Resource[k] && highest > 0) {
            limit = Limit[c]; highest = larger(highest, larger(limit, ValueHigh[c]))
            if (Value[c] > 0 && previous) {
                floor_of(n) = larger(ValueLow[n], lowest / 1.5)
                set object polygon from CurveX[previous], floor_of(previous) to CurveX[c], floor_of(c) to CurveX[c], ValueHigh[c] \
                    to CurveX[previous], ValueHigh[previous] to CurveX[previous], floor_of(previous) \
                    fillcolor rgb hex(Colour[l]) fillstyle transparent solid 0.2 noborder back
                set arrow from CurveX[previous], Value[previous] to CurveX[c], Value[c] nohead linewidth 1.5 linecolor rgb Colour[l]
            }
            previous = Value[c] > 0 ? c : 0
        }
    }
    if (limit > 0 && 0 == sum [n=1:limits] (Drawn[n] == limit)) {
        limits = limits + 1; Drawn[limits] = limit; lowest = smaller(lowest, limit)
        set arrow from graph 0, first limit to graph 1, first limit nohead dashtype (16, 10) linewidth 2 linecolor rgb Alarm
        set label "limit: ".amount(limit, ResourceUnit[k]) at graph 0.02, first limit offset 0, 0.6 font bold(13) textcolor rgb Alarm front
    }
    if (FirstFail[r] > 0 && highest > 0) {
        set arrow from FirstFail[r], graph 0 to FirstFail[r], graph 1 nohead dashtype (16, 10) linewidth 2 linecolor rgb Colour[l]
    }
    if (FirstFail[r] > 0 && highest > 0 && k == 1) {
        set label OutcomeWords[How[r]]." at ".grouped(FirstFail[r]) at FirstFail[r], graph 0.08 * l - 0.02 right offset -0.5, 0 \
            font bold(12) textcolor rgb Colour[l] front
    }
}
least = fewest / 1.3; most = widest * 1.3; unit = "count"; ticks = 6
call "axis.gp" "x"
set xtics font ",13"; set label Label[lead] at graph 0.5, screen down(top + 256) center font font(13)
if (highest > 0) {
    unit = ResourceUnit[k]; least = lowest / 1.5; most = larger(4.1 * least, highest * 1.3 * (1.0 * highest / lowest)**0.12)
    if (unit eq "seconds") { least = 10.0**floor(log10(lowest)); most = 10.0**ceil(log10(highest * 1.2)) }
    call "axis.gp" "y"
    set ytics font ",13"
} else {
    unset ytics; unset grid; set yrange [1:2]
    set label (k > 3 ? "None was in use.\nOnly RDMA networks need it." : "No launch passed.") at graph 0.5, graph 0.55 center font font(13) textcolor rgb Muted
}
plot NaN
