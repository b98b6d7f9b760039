#include "support/job.h"

Job job;
Position current_position;
Phase current_phase = PHASE_LAUNCH;
