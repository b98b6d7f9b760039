# For each probe, time against the axis: a panel for each series, a line for each MPI and setting.
PanelsAPage = 6
array PanelFirst[Rows]; array PanelLast[Rows]; array Drawn[Rows]; array Chosen[Rows]
Panels = 0
do for [r=1:Rows] {
    if (Panels > 0 && (Ends[r] || Id[r] eq Id[PanelFirst[larger(1, Panels)]])) {
        PanelLast[Panels] = r
    } else {
        Panels = Panels + 1; PanelFirst[Panels] = r; PanelLast[Panels] = r; Drawn[Panels] = 0
    }
}
timed(p) = Result[p] == 1 && Time[p] > 0
has_points(n) = sum [r=PanelFirst[n]:PanelLast[n]] (First[r] > 0)
caveats(r) = (Sparse[r] ? "; sparse, so little data moves" : "").(Crowded[r] ? "; more ranks than cores" : "")

do for [lead=1:Panels] {
    count = 0
    if (!Drawn[lead]) {
        do for [n=lead:Panels] {
            if (Probe[PanelFirst[n]] eq Probe[PanelFirst[lead]]) {
                Drawn[n] = 1
                if (has_points(n)) { count = count + 1; Chosen[count] = n }
            }
        }
    }
    do for [page=1:smaller(PagesMost, (count + PanelsAPage - 1) / PanelsAPage)] {
        shown = smaller(PanelsAPage, count - (page - 1) * PanelsAPage)
        across = shown > 1 && Mpis <= 4 ? 2 : 1; down = (shown + across - 1) / across
        reset
        eval terminal(1000, down * (across == 1 ? 400 : 340))
        set output page_name(Probe[PanelFirst[lead]], page)
        set multiplot layout down, across
        do for [slot=1:shown] {
            n = Chosen[(page - 1) * PanelsAPage + slot]
            load "time_panel.gp"
        }
        unset multiplot
    }
}
