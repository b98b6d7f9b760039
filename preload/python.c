#include "python.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

typedef struct Object Object;

// clang-format off
/* Public functions of Python 3.9 and later. */
#define FUNCTIONS(FUNCTION)                                               \
    FUNCTION(int, Py_IsInitialized, void)                                 \
    FUNCTION(void *, PyGILState_GetThisThreadState, void)                 \
    FUNCTION(int, PyGILState_Ensure, void)                                \
    FUNCTION(void, PyGILState_Release, int)                               \
    FUNCTION(void, PyErr_Fetch, Object **, Object **, Object **)          \
    FUNCTION(void, PyErr_Restore, Object *, Object *, Object *)           \
    FUNCTION(Object *, PyThreadState_GetFrame, void *)                    \
    FUNCTION(Object *, PyFrame_GetBack, Object *)                         \
    FUNCTION(Object *, PyFrame_GetCode, Object *)                         \
    FUNCTION(int, PyFrame_GetLineNumber, Object *)                        \
    FUNCTION(Object *, PyObject_GetAttrString, Object *, const char *)    \
    FUNCTION(const char *, PyUnicode_AsUTF8, Object *)                    \
    FUNCTION(void, Py_DecRef, Object *)
// clang-format on

#define DECLARE(result, name, ...) static result (*name)(__VA_ARGS__); // NOLINT
FUNCTIONS(DECLARE)
static bool bound;

static void bind(void)
{
    bound = true;
#define BIND(result, name, ...) bound = bound && ((name) = dlsym(RTLD_DEFAULT, #name));
    FUNCTIONS(BIND)
}

static void read_frame(Object *frame, PythonLine *line)
{
    Object *code = PyFrame_GetCode(frame), *name = PyObject_GetAttrString(code, "co_filename");
    const char *text = name ? PyUnicode_AsUTF8(name) : NULL;
    if (text && strncmp(text, "<frozen", strlen("<frozen")) != 0) {
        size_t length = strlen(text), room = sizeof line->file - 1;
        snprintf(line->file, sizeof line->file, "%s", text + (length > room ? length - room : 0));
        line->number = (uint32_t)PyFrame_GetLineNumber(frame);
    }
    Py_DecRef(name);
    Py_DecRef(code);
}

static bool is_installed(const char *file)
{
    return !*file || strstr(file, "/lib/python") || strstr(file, "/lib64/python") ||
           strncmp(file, "h5py/", strlen("h5py/")) == 0 || strstr(file, "mpi4py/");
}

void python_line(PythonLine *line)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, bind);
    line->file[0] = '\0';
    line->number = 0;
    void *thread = bound && Py_IsInitialized() ? PyGILState_GetThisThreadState() : NULL;
    if (!thread)
        return;
    int held = PyGILState_Ensure();
    Object *type, *value, *traceback, *frame;
    PyErr_Fetch(&type, &value, &traceback);
    for (frame = PyThreadState_GetFrame(thread); frame && is_installed(line->file);) {
        read_frame(frame, line);
        Object *back = PyFrame_GetBack(frame);
        Py_DecRef(frame);
        frame = back;
    }
    Py_DecRef(frame);
    PyErr_Restore(type, value, traceback);
    PyGILState_Release(held);
}
