/* The report's first lines: whether the run finished, what it cost, and which nodes are sick. */
#pragma once

#include "output/document.h"
#include "report/material.h"

void status_add_to(Document *document, const Outputs *outputs);
