/* The kinds of call that calls.def names. */
#pragma once

#include "call.h"

extern const Kind message_kind, one_way_kind, collective_kind, rma_kind;  /* transfers.c */
extern const Kind io_kind, view_kind, seek_kind, close_kind, resize_kind; /* files.c */
extern const Kind communicator_kind, window_kind, datatype_kind, attach_kind, detach_kind,
    completion_kind;                                      /* objects.c */
extern const Kind init_kind, finalize_kind, waiting_kind; /* intercept.c */
