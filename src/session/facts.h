/* What a reader needs to trust and repeat a run, as JSON objects for the journal. */
#pragma once

#include "session/session.h"

json_t *session_facts(const Session *session, const Machine *machine);
json_t *library_facts(const Library *library);
json_t *setting_facts(const Setting *setting);
