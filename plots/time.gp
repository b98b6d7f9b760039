# PROBE: the time of one call against the axis, for the series of `family` where that means
# something: all data moves, on real nodes, with a core for each rank.
timed(p) = Result[p] == 1 && Time[p] > 0 && Telling[p]
wanted(r) = !Sparse[r] && Axis[r] ne "tag" && 3 <= sum [p_=First[r]:Last[r]] timed(p_)
page_lines = LinesMost
call "pages.gp" "time_page.gp"
