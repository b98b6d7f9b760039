/* How srun and an MPI find each other. */
#pragma once

#include "session/checks.h"

/* Only a trial shows which PMI joins srun and an MPI; the site's default comes first. Where none
 * works and the user has not asked for srun, the MPI's own launcher takes over, and the reasons
 * are returned. */
const char *choose_pmi(Session *session, Library *library, Evidence *evidence);
/* The same for each MPI, with the reasons on standard error. */
void choose_pmis(Session *session);
