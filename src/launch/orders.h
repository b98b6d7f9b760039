/* All that one launch needs to know. Strings are interned. */
#pragma once

#include "judge/deadline.h"
#include "site/library.h"
#include "site/site.h"

/* What the launches of a session share. */
typedef struct {
    const Request *request;
    const Site *site;
    const char *work;    /* the folder for programs and records */
    const char *scratch; /* the folder for data files */
    const char *token;   /* starts the name of all that they leave on a node */
} Workplace;

typedef struct {
    Workplace place;
    const Library *library;
    guint64 id;
    GPtrArray *hosts;    /* its real nodes, in order; none on a lone machine */
    const char *witness; /* another node, to tell dead nodes from a dead launcher; or NULL */
    const char *cpus;    /* "0,1": its share of a lone machine; or NULL */

    /* A survey has none of these. */
    const Series *series;
    Attempt attempt;
    const char *const *setting; /* the probe's set= and unset= words */
    guint64 samples;
    gboolean marked; /* leaves a marker while it runs; see marker.h */
    Pace pace;
} Orders;
