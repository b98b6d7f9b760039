/* How ranks are started: a table row for each launcher. */
#pragma once

#include "base/family.h"

typedef struct {
    const char *name, *program;
    const char *wrapper; /* a shipped script that takes the program and its words, or NULL */
    gboolean own;        /* comes with the MPI, beside its compiler wrapper */
    /* Words, with {ranks}, {nodes}, {ppn}, {hosts}, {hostfile} and {pmi}. */
    const char *always, *with_hosts, *with_pmi, *when_crowded, *when_emulated, *as_root;
    const char *host_line;   /* of its host file, with {host} and {ppn} */
    const char *variables;   /* defaults, as words KEY=VALUE */
    const char *forward;     /* the flag that hands a variable on, where that is not automatic */
    gboolean reads_settings; /* it starts the library itself, so it needs the ranks' variables */
    gboolean needs_pmi;
} LauncherRow;

typedef struct {
    const LauncherRow *row;
    const char *program;
    const char *template; /* the user's, in place of the row's words; or NULL */
    const char *pmi;      /* "" for the site's default */
} Launcher;

/* Sets the row, and the program or template if `choice` names one. NULL is the family's own. */
gboolean launcher_choose(Launcher *launcher, const char *choice, const Family *family,
                         GError **error);

/* Whether its words say which hosts to use. If not, two of its launches may land on one node. */
gboolean launcher_names_hosts(const Launcher *launcher);

typedef struct {
    guint64 nodes, ppn;
    const GPtrArray *hosts; /* at least `nodes` real ones; none to run here or on emulated nodes */
    gboolean emulated, crowded;
    const char *hostfile; /* the path that the words may name */
} Placement;

/* Appends the launcher and its words, up to where the program goes. */
void launcher_add_words(GPtrArray *argv, const Launcher *launcher, const Placement *placement,
                        const GPtrArray *extra, char **envp);
/* What `placement->hostfile` must hold. */
char *launcher_hostfile(const Launcher *launcher, const Placement *placement);
/* Takes `envp`, and returns it with the launcher's variables. */
GStrv launcher_environment(const Launcher *launcher, GStrv envp);
