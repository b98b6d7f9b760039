#include "objects.h"

#include "blocks.h"
#include "kinds.h"
#include "store.h"

#define OBJECT_BITS 18
#define OBJECT_SLOTS (1U << OBJECT_BITS)

typedef struct {
    Word handle;
    uint16_t kind, site; /* no site: an empty slot */
    uint32_t regions;
    uint64_t unit;
} Object;

static Object objects[OBJECT_SLOTS];
static uint32_t object_count;
static uint64_t live[PEAK_KINDS];

static Object *object_slot(PeakKind kind, Word handle)
{
    uint32_t at = slot_of(handle, OBJECT_BITS);
    while (objects[at].site && (objects[at].handle != handle || objects[at].kind != kind))
        at = (at + 1) % OBJECT_SLOTS;
    return &objects[at];
}

/* Moves up those behind it that would no longer be found. */
static void remove_object(Object *object)
{
    record->sites[object->site].live--;
    live[object->kind]--;
    object_count--;
    uint32_t hole = (uint32_t)(object - objects);
    for (uint32_t at = (hole + 1) % OBJECT_SLOTS; objects[at].site; at = (at + 1) % OBJECT_SLOTS) {
        if ((at - slot_of(objects[at].handle, OBJECT_BITS)) % OBJECT_SLOTS >=
            (at - hole) % OBJECT_SLOTS) {
            objects[hole] = objects[at];
            hole = at;
        }
    }
    objects[hole] = (Object){0};
}

static Word handle_at(PeakKind kind, const void *address)
{
    if (kind == PEAK_COMMUNICATORS)
        return (Word) * (const MPI_Comm *)address;
    if (kind == PEAK_WINDOWS)
        return (Word) * (const MPI_Win *)address;
    return (Word) * (const MPI_Datatype *)address;
}

void objects_forget(PeakKind kind, const void *handle)
{
    handle_age++;
    if (kind == PEAK_DATATYPES)
        type_forget(*(const MPI_Datatype *)handle);
    Object *object = object_slot(kind, handle_at(kind, handle));
    if (object->site)
        remove_object(object);
}

static void note_live(CallSite *site, PeakKind kind, uint64_t own, uint64_t all)
{
    store_peak(site, kind, own);
    store_peak(&record->sites[WHOLE_RANK], kind, all);
}

static void after_making(Visit *visit)
{
    PeakKind kind = visit->call->kind->object;
    if (!has(visit, 'n'))
        return;
    const void *made = (const void *)argument(visit, 'n');
    Word handle = handle_at(kind, made);
    if (kind == PEAK_COMMUNICATORS && handle == (Word)mpi.no_comm)
        return;
    /* One that is still listed was freed in a way that we do not see. */
    objects_forget(kind, made);
    if (object_count >= OBJECT_SLOTS / 4 * 3) {
        record->saturated = true;
        return;
    }
    object_count++;
    *object_slot(kind, handle) =
        (Object){handle, (uint16_t)kind, (uint16_t)(visit->site - record->sites),
                 .unit = has(visit, 'i') ? (uint64_t)count_argument(visit, 'i') : 0};
    note_live(visit->site, kind, ++visit->site->live, ++live[kind]);
}

static void note_size(Visit *visit)
{
    if (has(visit, 's'))
        store_peak(visit->site, PEAK_BYTES,
                   store_unwrapped(visit->site, PEAK_BYTES, (int64_t)argument(visit, 's')));
}

uint64_t objects_window_unit(MPI_Win window)
{
    return object_slot(PEAK_WINDOWS, (Word)window)->unit;
}

static Object *window_of(const Visit *visit)
{
    return object_slot(PEAK_WINDOWS, (Word)(MPI_Win)argument(visit, 'x'));
}

static void after_attach(Visit *visit)
{
    Object *window = window_of(visit);
    window->regions += window->site != 0;
    note_live(visit->site, PEAK_REGIONS, window->regions, window->regions);
}

static void after_detach(Visit *visit)
{
    Object *window = window_of(visit);
    window->regions -= window->regions > 0;
}

static void before_datatype(Visit *visit)
{
    for (const char *letter = "cCl"; *letter; letter++)
        if (has(visit, *letter))
            note_count(visit, count_argument(visit, *letter));
    if (has(visit, 'i'))
        note_displacement(visit->site, count_argument(visit, 'i'));
    if (has(visit, 'v') || has(visit, 'd'))
        note_arrays(visit, (Arrays){'v', 'd', 't', 'w'},
                    has(visit, 'l') ? count_argument(visit, 'l') : (int)argument(visit, 'L'));
}

static void after_datatype(Visit *visit)
{
    after_making(visit);
    if (!has(visit, 'n'))
        return;
    const TypeFacts *made = type_facts(*(const MPI_Datatype *)argument(visit, 'n'));
    store_peak(visit->site, PEAK_BYTES, made->size);
    store_peak(visit->site, PEAK_EXTENT, made->extent);
}

/* Requests are only counted: a library may hand out one handle for all that are complete. */
void objects_add_request(CallSite *site)
{
    record->requests++;
    note_live(site, PEAK_REQUESTS, record->requests, record->requests);
}

static uint64_t count_requests(const Visit *visit)
{
    const MPI_Request *requests = (const MPI_Request *)argument(visit, 'q');
    int length = !requests ? 0 : has(visit, 'L') ? (int)argument(visit, 'L') : 1;
    uint64_t count = 0;
    for (int i = 0; i < length; i++)
        count += requests[i] != mpi.no_request;
    return count;
}

static void before_completion(Visit *visit)
{
    visit->pending = count_requests(visit);
}

static void after_completion(Visit *visit)
{
    uint64_t completed = visit->pending - count_requests(visit);
    record->requests -= completed < record->requests ? completed : record->requests;
}

const Kind communicator_kind = {NULL, after_making, PEAK_COMMUNICATORS};
const Kind window_kind = {note_size, after_making, PEAK_WINDOWS};
const Kind datatype_kind = {before_datatype, after_datatype, PEAK_DATATYPES};
const Kind attach_kind = {note_size, .after = after_attach};
const Kind detach_kind = {.after = after_detach};
const Kind completion_kind = {before_completion, .after = after_completion};
