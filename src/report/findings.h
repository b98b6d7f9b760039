/* A report's first screen: what breaks first, at what size, and what to do. */
#pragma once

#include "output/document.h"
#include "report/outputs.h"

void findings_add_to(Document *document, const Outputs *outputs);
