#include "posix.h"
#include "types.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const IoParams *params;

static struct {
    bool reads, has_opened;
    Geometry geometry;
    Image image;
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

static bool prefix_is(const char *prefix)
{
    return strcmp(params->prefix, prefix) == 0;
}

/* Once a launch, and before any rank opens the file through MPI. */
static void check_file_system(void)
{
    if (prefix_is("ufs") && !state.reads && job.config.nodes > 1 && file_is_on_nfs())
        give_up(KIND_UNSUPPORTED,
                "prefix=ufs turns off the locks that writes from several nodes need on NFS");
    if (prefix_is("nfs") && (uint64_t)job.rank % job.config.ppn == 0)
        file_require_locks();
    harness_barrier();
}

static void setup(Point *point, bool reads)
{
    /* A relative name, since a colon anywhere in a path would be taken for a prefix. */
    if (chdir(job.scratch) != 0)
        give_up(KIND_MISLAUNCHED, "rank %d cannot enter %s: %s", job.rank, job.scratch,
                strerror(errno));
    params = io_params(&job.config);
    /* Prefixes are ROMIO's. Open MPI chooses its I/O component at the first MPI_File_open. */
    if (!prefix_is("none"))
        setenv("OMPI_MCA_io", "^ompio", 0);
    state.reads = reads;
    state.geometry = io_geometry(&job.config, point->x);
    state.image = (Image){&state.geometry, (uint64_t)job.ranks, point->seed, reads};
    state.etype = element_type(config_element(&job.config), true);
    state.filetype = file_type(&state.geometry, state.etype);
    describe_memory();
    file_prepare(&state.image);
    if (!state.has_opened)
        check_file_system();
    state.image.with_data = true;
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
    bool prefixed = !prefix_is("none");
    char name[128];
    snprintf(name, sizeof name, "%s%s%s", prefixed ? params->prefix : "", prefixed ? ":" : "",
             file_name());
    MPI_Info info = hints();
    int mode = state.reads ? MPI_MODE_RDONLY : MPI_MODE_RDWR;
    int code = MPI_File_open(MPI_COMM_WORLD, name, mode, info, &state.file);
    if (code != MPI_SUCCESS && !state.has_opened && prefixed)
        give_up(KIND_UNSUPPORTED,
                "this MPI does not open file names that start with %s:", params->prefix);
    check_call(code, "MPI_File_open");
    state.has_opened = true;
    MPI_Offset start = (MPI_Offset)(state.geometry.rank_spacing * (uint64_t)job.rank);
    CHECK(MPI_File_set_view(state.file, start, state.etype,
                            params->view == VIEW_CONTIGUOUS ? state.etype : state.filetype,
                            "native", info));
    CHECK(MPI_Info_free(&info));
}

/* A stretch of the buffer: data from byte `index` of the call on, then a gap. */
typedef struct {
    char *data;
    uint64_t index, bytes, gap;
} Block;

static Block memory_block(uint64_t number)
{
    const Geometry *g = &state.geometry;
    uint64_t index = number * g->memory_block, start = memory_position(g, index);
    bool last = number + 1 == g->memory_blocks;
    return (Block){state.buffer.data + start, index, last ? g->total - index : g->memory_block,
                   last ? MARGIN_BYTES
                        : memory_position(g, index + g->memory_block) - start - g->memory_block};
}

static uint64_t own_seed(void)
{
    return image_seed(&state.image, (uint64_t)job.rank);
}

static void prepare(Point *point)
{
    (void)point;
    /* New data for each write shows a stale file at half the cost of spoiling it. */
    if (!state.reads)
        state.image.seed = seed_with(state.image.seed, 0);
    spoil_gap(state.buffer.data, memory_position(&state.geometry, 0));
    for (uint64_t i = 0; i < state.geometry.memory_blocks; i++) {
        Block block = memory_block(i);
        if (state.reads)
            spoil(block.data, block.bytes);
        else
            pattern_fill(block.data, block.bytes, own_seed(), block.index);
        spoil_gap(block.data + block.bytes, block.gap);
    }
    open_file();
}

static void check_transfer(int code, const char *call)
{
    if (code != MPI_SUCCESS && !state.reads)
        file_require_room();
    check_call(code, call);
}

#define BY_DIRECTION(read_name, write_name, ...)                                  \
    (state.reads ? check_transfer(read_name(state.file, __VA_ARGS__), #read_name) \
                 : check_transfer(write_name(state.file, __VA_ARGS__), #write_name))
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
        check_transfer(MPI_Wait(&request, &state.status), "MPI_Wait");
    }
}

static void verify_block(uint64_t number)
{
    const Geometry *g = &state.geometry;
    Block block = memory_block(number);
    uint64_t right = pattern_mismatch(block.data, block.bytes, own_seed(), block.index);
    if (right < block.bytes) {
        if (state.reads)
            file_require_byte(&state.image, g->rank_spacing * (uint64_t)job.rank +
                                                file_position(g, g->offset + block.index + right));
        char what[64];
        snprintf(what, sizeof what, "block %ju in %s", (uintmax_t)number,
                 state.reads ? "memory" : "the send buffer");
        expect_pattern(block.data, block.bytes, own_seed(), block.index, what);
    }
    expect_gap(block.data + block.bytes, block.gap, "a gap in memory");
}

static void verify(Point *point)
{
    (void)point;
    check_count(&state.status, state.type, state.count, state.geometry.total);
    check_transfer(MPI_File_close(&state.file), "MPI_File_close");
    for (uint64_t i = 0; i < state.geometry.memory_blocks; i++)
        verify_block(i);
    expect_gap(state.buffer.data, memory_position(&state.geometry, 0), "a gap in memory");
    if (!state.reads) {
        harness_barrier(); /* all ranks have closed the file */
        file_verify(&state.image);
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
