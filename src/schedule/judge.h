/* Decides what the end of a launch means: which point failed and how, or that none did. */
#pragma once

#include "launch/supervise.h"

/* Sets launch->ending and message, and records the failed point if there is one. It may lower the
 * series' ceiling, mark it unsupported, or end the session. */
void judge_launch(Session *session, Journal *journal, Series *series, const Attempt *attempt,
                  const Observation *seen, Launch *launch);
