/* One driver at a time in a run's folder. File locks do not hold across nodes on every file system,
 * so the claim is a file that names its owner, who keeps touching it. */
#pragma once

#include <glib.h>

#define CLAIM_NAME ".claim"

typedef struct Claim Claim;

/* Takes a dead owner's over: at once on this machine, and after some seconds without a sign of life
 * from another. */
Claim *claim_take(const char *folder, GError **error);
/* False once it has been taken over, as from a suspended owner on another node. */
gboolean claim_holds(Claim *claim);
void claim_release(Claim *claim);
