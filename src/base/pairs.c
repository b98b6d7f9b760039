#include "base/pairs.h"

#include "base/text.h"

#include <string.h>

static const char *value_start(const char *list, const char *key)
{
    size_t length = strlen(key);
    for (const char *at = list; *at; at += strcspn(at, " "), at += strspn(at, " "))
        if (strncmp(at, key, length) == 0 && at[length] == '=')
            return at + length + 1;
    return NULL;
}

const char *pair_text(const char *list, const char *key)
{
    const char *value = value_start(list, key);
    return value ? intern_printf("%.*s", (int)strcspn(value, " "), value) : NULL;
}

guint64 pair_number(const char *list, const char *key, guint64 fallback)
{
    const char *value = value_start(list, key);
    return value && *value != ' ' ? g_ascii_strtoull(value, NULL, 10) : fallback;
}
