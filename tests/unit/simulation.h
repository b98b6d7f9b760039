/* The search against a simulated library. */
#pragma once

#include "search/search.h"

#define ONE_OFFS_MAX 3

typedef struct {
    guint64 from, below; /* it fails in [from, below) */
    Outcome outcome;
    double chance;       /* of a failure there; 0 means always */
    guint every;         /* or: only each so-manieth call of a launch fails there */
    gboolean only_slow;  /* misses short deadlines there, but passes */
    gboolean miscounts;  /* passes there, with a wrong count */
    guint leaks_after;   /* also fails once a launch has made so many calls */
    guint64 fails_later; /* also fails from this value on, except as a launch's first point */
    /* Also fails once at each of these points of the whole search, counted from 1; or at the next,
     * since a second failure at one value would be no one-off. */
    guint one_offs[ONE_OFFS_MAX];
    GRand *random;
} Fault;

typedef struct {
    Space space;
    GArray *trials;
    guint launches, patient_hangs, points;
    guint64 struck[ONE_OFFS_MAX]; /* the values of the one-offs so far */
    Decision decision;
} Simulation;

Simulation sizes(guint64 step, guint64 to);
void simulate_launch(Simulation *simulation, const Fault *fault, const Attempt *attempt);
/* Until the search has nothing left to try. Returns its first finding. */
const Finding *simulate(Simulation *simulation, const Fault *fault);
void simulation_clear(Simulation *simulation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Simulation, simulation_clear)

/* Below 2^bits, evenly spread over the orders of magnitude. */
guint64 draw(GRand *random, int bits);
void assert_limit(const Finding *finding, guint64 from, guint64 step);

/* Adds a test that calls `check` with one seeded generator, so many times. */
void add_property(const char *path, void (*check)(GRand *), int cases);
