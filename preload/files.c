/* File I/O. Views and file pointers are followed here, since asking ROMIO for a position can take
 * as long as the view has blocks. */
#include "blocks.h"
#include "kinds.h"
#include "store.h"

#define FILES_MAX 1024

typedef struct {
    MPI_File handle;
    uint64_t start, element;         /* of the view, in bytes */
    uint64_t tile_size, tile_extent; /* of its filetype */
    uint64_t position;               /* bytes into the view */
} File;

static File files[FILES_MAX];
static int file_count;

/* One that is not listed has the default view. */
static File *file_of(MPI_File handle)
{
    File *file = files;
    while (file < files + file_count && file->handle != handle)
        file++;
    if (file == files + FILES_MAX) {
        record->saturated = true;
        file--;
    }
    if (file == files + file_count)
        file_count++;
    else if (file->handle == handle)
        return file;
    *file = (File){handle, .element = 1, .tile_size = 1, .tile_extent = 1};
    return file;
}

static uint64_t offset_argument(Visit *visit, PeakKind kind)
{
    return store_unwrapped(visit->site, kind, (int64_t)argument(visit, 'o'));
}

static void before_io(Visit *visit)
{
    uint64_t bytes = note_block(visit, 'c', 't', 1);
    File *file = file_of((MPI_File)argument(visit, 'f'));
    visit->site->traits |= file->tile_extent != file->tile_size ? TRAIT_STRIDED : 0;
    if (visit->call->flags & SHARED_POINTER)
        return;
    uint64_t offset = file->position;
    if (has(visit, 'o'))
        offset = times(offset_argument(visit, PEAK_OFFSET), file->element);
    else
        file->position += bytes;
    store_peak(visit->site, PEAK_OFFSET, offset);
    /* To the end of the last tile that it reaches, if those have gaps. */
    uint64_t end = offset + bytes;
    if (file->tile_size && file->tile_extent != file->tile_size)
        end = times((end + file->tile_size - 1) / file->tile_size, file->tile_extent);
    store_peak(visit->site, PEAK_FILE_SIZE, bytes ? file->start + end : 0);
}

static uint64_t view_start(Visit *visit)
{
    return (MPI_Offset)argument(visit, 'o') == MPI_DISPLACEMENT_CURRENT
               ? 0
               : offset_argument(visit, PEAK_FILE_SIZE);
}

static void before_view(Visit *visit)
{
    store_peak(visit->site, PEAK_FILE_SIZE, view_start(visit));
}

static void after_view(Visit *visit)
{
    File *file = file_of((MPI_File)argument(visit, 'f'));
    TypeFacts tile = *type_facts((MPI_Datatype)argument(visit, 'T'));
    *file = (File){
        file->handle, view_start(visit), type_facts((MPI_Datatype)argument(visit, 't'))->size,
        tile.size,    tile.extent,       0};
}

/* The end of the file is not known here, so a seek from there leaves the position as it is. */
static void before_seek(Visit *visit)
{
    File *file = file_of((MPI_File)argument(visit, 'f'));
    int whence = (int)argument(visit, 'k');
    uint64_t moved = file->position + argument(visit, 'o') * file->element;
    if (whence == MPI_SEEK_SET)
        file->position = times(offset_argument(visit, PEAK_OFFSET), file->element);
    else if (whence == MPI_SEEK_CUR)
        file->position = moved <= INT64_MAX ? moved : 0;
    store_peak(visit->site, PEAK_OFFSET, file->position);
}

static void before_resize(Visit *visit)
{
    store_peak(visit->site, PEAK_FILE_SIZE, offset_argument(visit, PEAK_FILE_SIZE));
}

static void before_close(Visit *visit)
{
    const MPI_File *handle = (const MPI_File *)argument(visit, 'f');
    File *file = handle ? file_of(*handle) : NULL;
    if (file)
        *file = files[--file_count];
}

const Kind io_kind = {.before = before_io};
const Kind view_kind = {before_view, .after = after_view};
const Kind seek_kind = {.before = before_seek};
const Kind resize_kind = {.before = before_resize};
const Kind close_kind = {.before = before_close};
