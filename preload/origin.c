#include "origin.h"

#include "library.h"
#include "store.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <unwind.h>

#define PATH_BITS 16
#define FRAMES_MAX 96
/* Of Path.next: it is not known yet, or not always the same. */
#define NEXT_UNKNOWN 0
#define NEXT_VARIES (-1)

typedef enum { OWNER_MPI, OWNER_BINDING, OWNER_PYTHON, OWNER_LIBRARY, OWNER_PROGRAM } Owner;

typedef struct {
    Word from;
    int count;
    Word addresses[FRAMES_MAX];
    const Word *tops[FRAMES_MAX]; /* the stack pointer of each frame at its call */
} Stack;

static Path paths[1 << PATH_BITS];
static uint32_t path_count;
/* A part of this thread's stack that unwinding has seen, and that is thus safe to read. */
static __thread struct {
    const Word *low, *high;
} seen __attribute__((tls_model("initial-exec")));

/* Its slot, which is empty if the path is new. */
static Path *path_slot(const void *inner, Word address)
{
    uint32_t at = slot_of((Word)inner * 31 + address, PATH_BITS);
    while (paths[at].inner && (paths[at].inner != inner || paths[at].address != address))
        at = (at + 1) % (1 << PATH_BITS);
    return &paths[at];
}

static bool claim(Path *path, const void *inner, Word address)
{
    if (path_count >= (1 << PATH_BITS) / 4 * 3) {
        record->saturated = true;
        return false;
    }
    path_count++;
    *path = (Path){inner, .address = address};
    return true;
}

static const struct link_map *object_at(Word address, Dl_info *info)
{
    struct link_map *map = NULL;
    return dladdr1((void *)(address - 1), info, (void **)&map, RTLD_DL_LINKMAP) ? map : NULL;
}

static Owner owner_of(Word address)
{
    static const struct {
        const char *part;
        Owner owner;
    } signs[] = {
        {"/libmpifort", OWNER_BINDING},   {"/libmpichfort", OWNER_BINDING},
        {"/libmpi_mpifh", OWNER_BINDING}, {"/libmpi_usempi", OWNER_BINDING},
        {"/libmpicxx", OWNER_BINDING},    {"/libmpichcxx", OWNER_BINDING},
        {"/libmpi_cxx", OWNER_BINDING},   {"/mca_", OWNER_MPI},
        {"/libmca_", OWNER_MPI},          {"/mpi4py/", OWNER_PYTHON},
        {"/h5py/", OWNER_PYTHON},
    };
    static const char *mpi_path;
    mpi_path = mpi_path ? mpi_path : library_path();
    Dl_info info;
    const struct link_map *map = object_at(address, &info);
    if (!map)
        return OWNER_LIBRARY;
    if (!*map->l_name)
        return OWNER_PROGRAM;
    if (strcmp(map->l_name, mpi_path) == 0)
        return OWNER_MPI;
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        if (strstr(signs[i].owner == OWNER_PYTHON ? map->l_name : strrchr(map->l_name, '/') ?: "",
                   signs[i].part))
            return signs[i].owner;
    return OWNER_LIBRARY;
}

/* Of the call instruction, which lies just before the return address. */
static Place place_of(Word address)
{
    Dl_info info;
    const struct link_map *map = address ? object_at(address, &info) : NULL;
    char path[PATH_MAX];
    if (!map || !realpath(*map->l_name ? map->l_name : "/proc/self/exe", path))
        return (Place){0};
    return (Place){store_text(path), 0, (uint32_t)(address - 1 - map->l_addr),
                   info.dli_sname != NULL};
}

static void end_at(Path *path, Entry *entry, Word caller)
{
    path->ends = true;
    path->site = store_site(entry->call, place_of(path->outside),
                            place_of(caller == path->outside ? 0 : caller));
}

static void classify(Path *path, Entry *entry, Word outside)
{
    Owner owner = owner_of(path->address);
    path->outside = outside || owner < OWNER_LIBRARY ? outside : path->address;
    if (owner == OWNER_PROGRAM)
        end_at(path, entry, path->address);
    path->in_python = owner == OWNER_PYTHON;
    path->ends |= path->in_python || (owner == OWNER_MPI && !outside);
}

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *data)
{
    Stack *stack = data;
    Word address = _Unwind_GetIP(context);
    if (address && (stack->count > 0 || address == stack->from)) {
        stack->addresses[stack->count] = address;
        stack->tops[stack->count++] = (const Word *)_Unwind_GetCFA(context);
    }
    return stack->count < FRAMES_MAX ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* The return address into frame i is kept in the frame that it has called. */
static int32_t locate(const Stack *stack, int i, const Word *words)
{
    for (const Word *at = stack->tops[i]; at-- > stack->tops[i - 1] && at - words < INT32_MAX;)
        if (*at == stack->addresses[i])
            return (int32_t)(at - words);
    return NEXT_VARIES;
}

static void note_seen(const Word *low, const Word *high)
{
    bool joins = low <= seen.high && seen.low <= high;
    seen.low = joins && seen.low < low ? seen.low : low;
    seen.high = joins && seen.high > high ? seen.high : high;
}

static Path *unwind(Entry *entry, const Word *words, Word from)
{
    static Path placeless;
    Stack stack = {from, .addresses = {from}};
    _Unwind_Backtrace(add_frame, &stack);
    if (stack.count > 0)
        note_seen(words, stack.tops[stack.count - 1]);
    Path *inner = NULL;
    for (int i = 0;; i++) {
        const void *key = inner ? (void *)inner : entry;
        Path *path = path_slot(key, stack.addresses[i]);
        if (!path->inner && !claim(path, key, stack.addresses[i])) {
            placeless = (Path){.outside = inner ? inner->outside : from};
            end_at(&placeless, entry, 0);
            return &placeless;
        }
        if (!path->ends && path->next == NEXT_UNKNOWN)
            classify(path, entry, inner ? inner->outside : 0);
        if (!path->ends && i + 1 >= stack.count)
            end_at(path, entry, 0);
        if (path->ends)
            return path;
        int32_t next = locate(&stack, i + 1, words);
        path->next = path->next == NEXT_UNKNOWN || path->next == next ? next : NEXT_VARIES;
        inner = path;
    }
}

static __attribute__((noinline)) Path *find_anew(Entry *entry, const Word *words, Word from)
{
    int saved = errno;
    Path *path = unwind(entry, words, from);
    errno = saved;
    return path;
}

Path *origin_find(Entry *entry, const Word *words, Word from)
{
    Path *path = path_slot(entry, from);
    while (!path->ends && path->next > 0 && words >= seen.low && words + path->next < seen.high)
        path = path_slot(path, words[path->next]);
    return path->ends ? path : find_anew(entry, words, from);
}

CallSite *origin_python_site(Entry *entry, Path *path, const PythonLine *line)
{
    Word key = line->number;
    for (const char *at = line->file; *at; at++)
        key = key * 1000003 + (Word)*at;
    Path *end = path_slot(path, key);
    if (end->inner)
        return end->site;
    Place source = {store_text(line->file), .line = line->number};
    CallSite *site = path->outside ? store_site(entry->call, place_of(path->outside), source)
                                   : store_site(entry->call, source, (Place){0});
    if (claim(end, path, key))
        end->site = site;
    return site;
}
