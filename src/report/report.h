/* report.html and report.md. */
#pragma once

#include "output/document.h"
#include "report/material.h"

/* `figures` are the plots' paths in the folder, or NULL. */
Document report_of(const Outputs *outputs, const GPtrArray *figures);
