/* The parameters of rma-windows. */
#ifndef RMA_WINDOWS_PARAMS_H
#define RMA_WINDOWS_PARAMS_H

#include "common/spec.h"

typedef enum { PAD_YES, PAD_NO } Pad;

typedef struct {
    Pad pad;
} WindowsParams;

static inline const WindowsParams *windows_params(const Config *config)
{
    return config_own(config);
}

#endif
