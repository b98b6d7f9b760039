/* A launch runs below a warden: this program again, in a session of its own. It outlives a killed
 * driver, and whatever happens it ends every process of the launch on this node and removes the
 * launch's scratch folder, shared memory and marker.
 *
 *   mpilimits warden TOKEN SCRATCH MARKER GRACE_SECONDS COMMAND...
 *
 * A byte on its standard input asks the ranks where they are; the end of that input stops them. */
#pragma once

#define WARDEN_COMMAND "warden"

/* Its exit status, unless it is the launcher's. */
#define WARDEN_EXIT_UNKILLABLE 123
#define WARDEN_EXIT_OOM_KILL 122 /* of any process on this node, while the launch ran */
