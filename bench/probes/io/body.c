#include "posix.h"
#include "types.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const IoParams *params;

static struct {
    bool reads;
    Geometry geometry;
    uint64_t seed;
    Buffer buffer;
    MPI_Datatype etype, filetype;
    void *start; /* the call's three arguments */
    int count;
    MPI_Datatype type;
    MPI_File file;
    MPI_Status status;
} state = {.buffer.guard = 2 * GIB}; /* for a displacement that a library cuts to an int */

static void describe_memory(void)
{
    const Geometry *g = &state.geometry;
    state.buffer.sparse = g->displacement > 0 || params->grow == GROW_DISPLACEMENT;
    state.start = buffer_get(&state.buffer, memory_position(g, g->total - 1) + 1);
    uint64_t elements = g->total / g->element;
    state.count = 1;
    if (params->memory == MEMORY_ABSOLUTE) {
        MPI_Aint address;
        CHECK(MPI_Get_address(state.start, &address));
        state.type = memory_type(g, state.etype, address);
        state.start = MPI_BOTTOM;
    } else if (params->memory == MEMORY_SCATTERED || g->displacement > 0) {
        state.type = memory_type(g, state.etype, 0);
    } else if (elements > INT_MAX) {
        state.type = run_type(elements, state.etype);
    } else {
        state.type = state.etype;
        state.count = as_int(elements);
    }
}

static void setup(Point *point, bool reads)
{
    /* A relative name, since a colon anywhere in a path would be taken for a prefix. */
    if (chdir(job.scratch) != 0)
        give_up(KIND_MISLAUNCHED, "rank %d cannot enter %s: %s", job.rank, job.scratch,
                strerror(errno));
    params = io_params(&job.config);
    state.reads = reads;
    state.geometry = io_geometry(&job.config, point->x);
    state.seed = block_seed(point, job.rank, 0);
    state.etype = element_type(config_element(&job.config), true);
    state.filetype = file_type(&state.geometry, state.etype);
    describe_memory();
    file_prepare(&state.geometry, state.seed, reads);
    harness_barrier();
}

static void setup_read(Point *point)
{
    setup(point, true);
}

static void setup_write(Point *point)
{
    setup(point, false);
}

static MPI_Info hints(void)
{
    MPI_Info info;
    CHECK(MPI_Info_create(&info));
    for (const char *const *pair = job.params; *pair; pair++) {
        char key[MPI_MAX_INFO_KEY + 1];
        if (strncmp(*pair, "hint.", 5) != 0)
            continue;
        snprintf(key, sizeof key, "%.*s", (int)strcspn(*pair + 5, "="), *pair + 5);
        if (MPI_Info_set(info, key, strchr(*pair, '=') + 1) != MPI_SUCCESS)
            give_up(KIND_UNSUPPORTED, "this MPI refuses the hint %s", *pair);
    }
    return info;
}

static void open_file(void)
{
    const char *prefix = params->prefix;
    bool prefixed = strcmp(prefix, "none") != 0;
    char name[128] = DATA_FILE;
    if (prefixed)
        snprintf(name, sizeof name, "%s:%s", prefix, DATA_FILE);
    MPI_Info info = hints();
    int mode = state.reads ? MPI_MODE_RDONLY : MPI_MODE_RDWR;
    int code = MPI_File_open(MPI_COMM_WORLD, name, mode, info, &state.file);
    static bool has_opened;
    if (code != MPI_SUCCESS && !has_opened && prefixed)
        give_up(KIND_UNSUPPORTED, "this MPI does not open file names that start with %s:", prefix);
    check_call(code, "MPI_File_open");
    has_opened = true;
    MPI_Offset start = (MPI_Offset)(state.geometry.rank_spacing * (uint64_t)job.rank);
    CHECK(MPI_File_set_view(state.file, start, state.etype,
                            params->view == VIEW_CONTIGUOUS ? state.etype : state.filetype,
                            "native", info));
    CHECK(MPI_Info_free(&info));
}

/* A stretch of the buffer: data from byte `index` of the call on, then checked bytes of a gap. */
typedef struct {
    char *data;
    uint64_t index, bytes, gap;
} Block;

static Block memory_block(uint64_t number)
{
    const Geometry *g = &state.geometry;
    uint64_t index = number * g->memory_block;
    bool last = number + 1 == g->memory_blocks;
    return (Block){state.buffer.data + memory_position(g, index), index,
                   last ? g->total - index : g->memory_block,
                   last ? MARGIN_BYTES : g->memory_stride - g->memory_block};
}

static void prepare(Point *point)
{
    (void)point;
    /* New data for each write shows a stale file at half the cost of spoiling it. */
    if (!state.reads)
        state.seed = seed_with(state.seed, 0);
    for (uint64_t i = 0; i < state.geometry.memory_blocks; i++) {
        Block block = memory_block(i);
        if (state.reads)
            spoil(block.data, block.bytes + block.gap);
        else
            pattern_fill(block.data, block.bytes, state.seed, block.index);
    }
    open_file();
}

#define BY_DIRECTION(read_name, write_name, ...)                              \
    (state.reads ? check_call(read_name(state.file, __VA_ARGS__), #read_name) \
                 : check_call(write_name(state.file, __VA_ARGS__), #write_name))
#define BY_ACCESS(read_name, write_name, read_at_name, write_at_name, result)                      \
    (params->access == ACCESS_POINTER                                                              \
         ? BY_DIRECTION(read_name, write_name, state.start, state.count, state.type, result)       \
         : BY_DIRECTION(read_at_name, write_at_name, offset, state.start, state.count, state.type, \
                        result))

static void call(Point *point)
{
    (void)point;
    MPI_Offset offset = (MPI_Offset)(state.geometry.offset / state.geometry.element);
    if (params->access == ACCESS_POINTER)
        CHECK(MPI_File_seek(state.file, offset, MPI_SEEK_SET));
    if (params->mode == MODE_INDEPENDENT) {
        BY_ACCESS(MPI_File_read, MPI_File_write, MPI_File_read_at, MPI_File_write_at,
                  &state.status);
    } else if (params->mode == MODE_COLLECTIVE) {
        BY_ACCESS(MPI_File_read_all, MPI_File_write_all, MPI_File_read_at_all,
                  MPI_File_write_at_all, &state.status);
    } else {
        MPI_Request request;
        BY_ACCESS(MPI_File_iread, MPI_File_iwrite, MPI_File_iread_at, MPI_File_iwrite_at, &request);
        CHECK(MPI_Wait(&request, &state.status));
    }
}

static void verify(Point *point)
{
    (void)point;
    expect_count(&state.status, state.type, state.count, state.geometry.total);
    CHECK(MPI_File_close(&state.file));
    for (uint64_t i = 0; state.reads && i < state.geometry.memory_blocks; i++) {
        Block block = memory_block(i);
        char what[48];
        snprintf(what, sizeof what, "block %ju in memory", (uintmax_t)i);
        expect_pattern(block.data, block.bytes, state.seed, block.index, what);
        expect_spoiled(block.data + block.bytes, block.gap, "a gap in memory");
    }
    if (!state.reads) {
        harness_barrier(); /* another rank may be the one that writes this rank's blocks */
        file_verify(&state.geometry, state.seed);
        harness_barrier();
    }
}

static void teardown(Point *point)
{
    (void)point;
    CHECK(MPI_Type_free(&state.filetype));
    if (state.type != state.etype)
        CHECK(MPI_Type_free(&state.type));
}

const Body io_read_body = {setup_read, prepare, call, verify, teardown, .does_io = true};
const Body io_write_body = {setup_write, prepare, call, verify, teardown, .does_io = true};
