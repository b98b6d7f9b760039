#include "intercept.h"

#include "kinds.h"
#include "library.h"
#include "objects.h"
#include "origin.h"
#include "python.h"
#include "store.h"

#include <errno.h>
#include <pthread.h>

#define CALLS_A_MEMORY_SAMPLE 65536

static bool watching;
/* Below MPI_THREAD_MULTIPLE the program itself keeps its calls apart. It is never held while a
 * call waits. */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
/* The frame of the thread's call in progress. Unlike a count of levels, it is put right by the
 * next call from as high up, if an error handler has jumped out of this one. */
static __thread const Word *outermost __attribute__((tls_model("initial-exec")));

static void lock(void)
{
    if (record->threaded)
        pthread_mutex_lock(&mutex);
}

static void unlock(void)
{
    if (record->threaded)
        pthread_mutex_unlock(&mutex);
}

static int pass_on(Function *real, const Word *w)
{
    return real(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10], w[11], w[12]);
}

static void start(void)
{
    int saved = errno;
    if (!record && store_open()) {
        watching = library_bind();
        record->library = store_text(library_path());
        record->state = watching ? RANK_STARTING : RANK_FOREIGN;
    }
    errno = saved;
}

static void after_init(Visit *visit)
{
    (void)visit;
    char version[MPI_MAX_LIBRARY_VERSION_STRING] = "";
    int level = MPI_THREAD_MULTIPLE, length;
    mpi.Get_library_version(version, &length);
    mpi.Query_thread(&level);
    mpi.Comm_rank(mpi.world, &record->rank);
    mpi.Comm_size(mpi.world, &record->ranks);
    record->version = store_text(version);
    record->state = RANK_RUNNING;
    /* As the caller will unlock. */
    record->threaded = level == MPI_THREAD_MULTIPLE;
    lock();
}

static void before_finalize(Visit *visit)
{
    (void)visit;
    record->state = RANK_FINALIZING;
    store_sample_memory();
}

static void after_finalize(Visit *visit)
{
    (void)visit;
    record->state = RANK_FINALIZED;
    watching = false;
}

const Kind init_kind = {.after = after_init};
const Kind finalize_kind = {.before = before_finalize, .after = after_finalize};
const Kind waiting_kind = {0};

/* The interpreter's lock is never asked for under ours. */
static CallSite *python_site(Entry *entry, Path *path)
{
    int saved = errno;
    PythonLine line;
    unlock();
    python_line(&line);
    lock();
    CallSite *site = origin_python_site(entry, path, &line);
    errno = saved;
    return site;
}

/* Returns NULL for a call that the MPI library makes itself. */
static CallSite *enter(Entry *entry, Visit *visit, Word from)
{
    lock();
    Path *path = origin_find(entry, visit->words, from);
    CallSite *site = visit->site = path->in_python ? python_site(entry, path) : path->site;
    if (site) {
        site->calls++;
        site->inside++;
        record->last_site = (uint32_t)(site - record->sites);
        if (++record->calls % CALLS_A_MEMORY_SAMPLE == 0)
            store_sample_memory();
        if (visit->call->kind->before)
            visit->call->kind->before(visit);
    }
    unlock();
    return site;
}

static void leave(Visit *visit, int status)
{
    lock();
    visit->site->inside--;
    if (status == MPI_SUCCESS && visit->call->flags & REQUEST)
        objects_add_request(visit->site);
    if (status == MPI_SUCCESS && visit->call->kind->after)
        visit->call->kind->after(visit);
    unlock();
}

int intercept(Entry *entry, const Word *words, Word from)
{
    Function *real = __atomic_load_n(&entry->real, __ATOMIC_RELAXED);
    if (!real) {
        int saved = errno;
        real = library_need(entry->symbol);
        errno = saved;
        __atomic_store_n(&entry->real, real, __ATOMIC_RELAXED);
    }
    const Call *call = entry->call;
    if (call->kind == &init_kind)
        start();
    if (!watching)
        return pass_on(real, words);

    /* Also from within another call: libraries free their objects in attribute callbacks. */
    if (call->signature[0] == 'z' && words[0]) {
        lock();
        objects_forget(call->kind->object, (const void *)words[0]);
        unlock();
    }
    if (words < outermost)
        return pass_on(real, words);
    outermost = words;
    Visit visit = {call, .words = words};
    bool noted = enter(entry, &visit, from);
    int status = pass_on(real, words);
    if (noted)
        leave(&visit, status);
    outermost = NULL;
    return status;
}
