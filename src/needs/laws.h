/* The simple laws that fit a need's peaks in a handful of watched runs. */
#pragma once

#include <glib.h>

typedef enum { BY_RANKS, BY_SIZE, BY_STEPS, DIMENSIONS } Dimension;

/* At least 1 in each. */
typedef struct {
    double of[DIMENSIONS];
} Scale;

typedef struct {
    Scale at;
    double amount;
} Sighting;

/* base + factor * ranks^power[0] * size^power[1] * steps^power[2] * a function of the ranks */
typedef struct {
    double base, factor, power[DIMENSIONS];
    enum { TIMES_ONE, TIMES_OTHERS_SHARE, TIMES_LOG } ranks_form;
    double miss;        /* the largest, as a share of its sighting */
    double slack;       /* how far rounding or noise may have moved a sighting */
    double least, most; /* of the product, among the sightings; least is 0 without a base */
} Law;

#define LAWS_MAX 12

typedef struct {
    Law each[LAWS_MAX]; /* the likeliest first; at least one */
    guint count;
    gboolean exact; /* they give every sighting to the unit */
} Laws;

typedef enum {
    SHAPE_PRODUCT, /* a count or a size, which is most likely a product of the job's measures */
    SHAPE_STOCK,   /* live objects: a few from the start, and more with one measure */
    SHAPE_MEMORY,  /* the same, with noise */
} Shape;

/* Only the dimensions that vary enter them. */
Laws laws_fit(const Sighting *sightings, guint count, const gboolean varies[DIMENSIONS],
              Shape shape);
double law_at(const Law *law, Scale scale);
/* How far off that may be, if the law is the right one. */
double law_doubt(const Law *law, Scale scale);
