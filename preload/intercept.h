/* The way of every watched call: note its arguments, make it, and note what came of it. */
#pragma once

#include "call.h"

/* `words` lies in the wrapper's frame, and `from` is the wrapper's return address. */
int intercept(Entry *entry, const Word *words, Word from);
