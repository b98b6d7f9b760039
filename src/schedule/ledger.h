/* Puts what a launch has shown into the journal. */
#pragma once

#include "schedule/state.h"

/* The passes that the ranks have reported since the last call. */
void ledger_take_passes(Schedule *schedule, Job *job);
/* A launch that is over, with all that its verdict means for the series. */
void ledger_close_launch(Schedule *schedule, Job *job, const Verdict *verdict);
