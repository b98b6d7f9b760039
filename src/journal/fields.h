/* The journal's names for the members of Series, Launch and Trial. One table serves writing and
 * reading; members that are zero or empty are left out of a record. */
#pragma once

#include "journal/run.h"

typedef enum { FIELD_COUNT, FIELD_REAL, FIELD_FLAG, FIELD_TEXT, FIELD_ENUM, FIELD_EDGES } FieldType;

typedef struct {
    const char *name;
    FieldType type;
    size_t offset;
    const char *const *words;
} Field;

extern const Field series_fields[], launch_fields[], trial_fields[];

void fields_write(json_t *record, const Field *fields, const void *object);
/* Sets every member in the table. Returns the name of a field with an impossible value, or NULL. */
const char *fields_read(const json_t *record, const Field *fields, void *object);
/* Sets one number from its text; other names are ignored. */
void field_parse_number(const Field *fields, void *object, const char *name, const char *text);

/* Text as a JSON string, whatever its bytes. */
json_t *json_text(const char *text);
