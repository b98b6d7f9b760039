/* Surveys the nodes of a launch without blocking. It also ends the ranks and removes the shared
 * memory that this launch has left there. Nodes that do not answer are asked again, and then in
 * ever smaller groups, since one dead node can keep a launcher from reaching the others. */
#pragma once

#include "launch/command_line.h"

typedef struct {
    Survey survey;
    json_t *bad_nodes; /* a host to what is wrong with it */

    const Orders *orders;
    gboolean hurried;
    GQueue groups; /* of hosts still to ask; the first is being asked */
    guint asked;
    gboolean anyone_answers;
    GHashTable *answered; /* short names, from the group that is being asked */
    guint answers;
    CommandLine line;
    Child *child;
    double end;
} Census;

/* A hurried one only cleans up, and asks once. The orders must outlast it. */
Census *census_start(const Orders *orders, gboolean hurried);
/* To be called after each children_wait(). Returns whether it still runs. */
gboolean census_advance(Census *census);
void census_hurry(Census *census);
void census_free(Census *census);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Census, census_free)

/* The name in lower case and without its domain, as far as a host list and uname agree on it. */
const char *short_host_name(const char *name);
/* Whether ranks on these hosts share the driver's node. With none, they do. */
gboolean holds_this_node(const GPtrArray *hosts);
