# Sets a logarithmic x axis from `least` to `most`, in IEC units where `unit` is "bytes".
set logscale x 2
set xrange [least / 1.5:most * 1.5]
doublings = log(most / least) / log(2)
stride = doublings > 28 ? 10 : doublings > 12 ? 5 : doublings > 5 ? 2 : 1
set xtics nomirror ()
unset mxtics
do for [power=0:50:stride] {
    set xtics add (amount(2.0**power, unit) 2.0**power)
}
set grid xtics ytics linecolor "#bbbbbb"
