/* A failure that comes back, but not every time. */
#pragma once

#include "search/steps.h"

gboolean is_flaky(const Search *search);
/* Towards the highest value that always passes and the lowest that ever fails. */
gboolean narrow_carefully(Search *search, Finding *finding);
