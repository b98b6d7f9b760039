/* The parameters of connect. */
#ifndef CONNECT_PARAMS_H
#define CONNECT_PARAMS_H

#include "common/spec.h"

typedef enum { GROW_NODES, GROW_PPN } Grow;
typedef enum { PATTERN_ALL, PATTERN_PAIRWISE } Pattern;

typedef struct {
    Grow grow;
    Pattern pattern;
} ConnectParams;

static inline const ConnectParams *connect_params(const Config *config)
{
    return config_own(config);
}

#endif
