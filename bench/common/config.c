#include "common/config.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const void *config_own(const Config *config)
{
    return config->own;
}

uint64_t config_ranks(const Config *config)
{
    return config->nodes * config->ppn;
}

const char *param_default(const Param *param)
{
    return param->kind == PARAM_CHOICE ? param->choices[0] : param->fallback;
}

const Param *param_named(const Param *params, const char *word)
{
    size_t length = strcspn(word, ".=");
    for (const Param *param = params; param->name; param++)
        if (strlen(param->name) == length && strncmp(param->name, word, length) == 0 &&
            (word[length] == '.') == (param->kind == PARAM_FAMILY))
            return param;
    return NULL;
}

static int index_of(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    return -1;
}

static bool store(Config *config, const Param *param, const char *text)
{
    char *field = (char *)config + param->offset, *end;
    if (param->kind == PARAM_CHOICE) {
        int index = index_of(param->choices, text);
        if (index < 0)
            return false;
        memcpy(field, &index, sizeof index);
    } else if (param->kind == PARAM_NUMBER) {
        uint64_t number = strtoull(text, &end, 10);
        if (!isdigit((unsigned char)*text) || *end || number < param->least || number > param->most)
            return false;
        memcpy(field, &number, sizeof number);
    } else if (param->kind == PARAM_WORD) {
        if (strlen(text) >= param->bytes)
            return false;
        memcpy(field, text, strlen(text) + 1);
    }
    return true;
}

const char *config_parse(Config *config, const Param *params, const char *const *words)
{
    for (const Param *param = params; param->name; param++) {
        if (param_default(param))
            store(config, param, param_default(param));
        else if (param->kind == PARAM_NUMBER)
            memcpy((char *)config + param->offset, &(uint64_t){PARAM_UNSET}, sizeof(uint64_t));
    }
    for (; *words; words++) {
        const Param *param = param_named(params, *words);
        const char *equals = strchr(*words, '=');
        if (!param || !equals || !store(config, param, equals + 1))
            return *words;
    }
    return NULL;
}

const char *const datatype_names[] = {"char",    "byte",   "int",    "float", "double",
                                      "complex", "vector", "struct", NULL};

const Element all_elements[] = {
    {DATATYPE_CHAR, 1, 1, 0},     {DATATYPE_BYTE, 1, 1, 0},      {DATATYPE_INT, 4, 4, 0},
    {DATATYPE_FLOAT, 4, 4, 0},    {DATATYPE_DOUBLE, 8, 8, 0},    {DATATYPE_COMPLEX, 16, 16, 0},
    {DATATYPE_VECTOR, 16, 24, 8}, {DATATYPE_STRUCT, 12, 16, 12},
};

const Element *element_named(const char *name)
{
    int index = index_of(datatype_names, name);
    return index < 0 ? NULL : &all_elements[index];
}

const Element *config_element(const Config *config)
{
    return &all_elements[config->datatype];
}
