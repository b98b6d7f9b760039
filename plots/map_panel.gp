# The panel of map.gp for the group of row `lead`. Where the layout itself grows, the size is that
# of all messages together.
grows = grows_layout(lead)
size_of(p) = grows ? larger(1, Total[p]) : X[p]
array Member[Rows]
members = 0; least = 2.0**60; most = 1; highest = 2
set ytics nomirror ()
do for [r=lead:Rows] {
    if (Group[r] == lead && First[r] > 0) {
        members = members + 1; Member[members] = r
        do for [p=First[r]:Last[r]] {
            least = smaller(least, size_of(p)); most = larger(most, size_of(p))
            if (grows) { highest = larger(highest, X[p]) }
        }
        if (!grows) { set ytics add (Layout[r] members) }
    }
}
most = larger(most, 2 * least)
unit = grows ? "bytes" : Axis[lead]
load "axis.gp"
if (grows) {
    set logscale y 2; set yrange [0.8:highest * 1.3]; set ytics 1, 2
    set xlabel "bytes in all messages"; set ylabel Label[lead].", ".Layout[lead]
} else {
    unset logscale y; set yrange [0.4:members + 0.6]
    set xlabel Label[lead]; set ylabel "nodes × ranks a node"
}
set title two_lines(Title[lead].(Mpis > 1 ? ", ".Mpi[lead] : "").setting_of(lead), across == 1 ? 110 : 54)
unset key
if (slot == 1) { set key at screen 0.5, screen 0.6 * strip center horizontal Left reverse samplen 1 }

plot sample [p=1:1:1] '+' using (least):(NaN) notitle, \
    for [o=1:6] for [m=1:members] [p=First[Member[m]]:Last[Member[m]]:1] '+' \
        using (size_of(p)):(Result[p] == o ? (grows ? X[p] : m) : NaN) with points \
        pointtype OutcomeShape[o] pointsize (o == 1 ? 0.8 : 1.3) linecolor rgb (OutcomeColour[o]) \
        title (m == 1 ? Outcome[o] : "")
