! model.c in Fortran. -DF08 or -DMODULE picks the binding; without either it is mpif.h.
program model
#if defined(F08)
  use mpi_f08
#define HANDLE(kind) type(kind)
#else
#if defined(MODULE)
  use mpi
#endif
#define HANDLE(kind) integer
#endif
  implicit none
#if !defined(F08) && !defined(MODULE)
  include 'mpif.h'
#endif
  integer, parameter :: sample = 64
  character(64) :: faults, word
  integer(8) :: cells, steps
  integer :: rank, ranks, e
  logical :: fixed

  call MPI_Init(e)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, e)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks, e)
  call get_command_argument(1, faults)
  call get_command_argument(2, word)
  read (word, *) cells
  call get_command_argument(3, word)
  read (word, *) steps
  fixed = index(faults, 'fixed') > 0
  if (index(faults, 'read') > 0 .and. rank == 0) call read_input
  if (index(faults, 'leak') > 0) call step_through
  if (index(faults, 'gather') > 0) call gather_field
  if (rank == 0) print '(a)', 'model done'
  call MPI_Finalize(e)

contains

  subroutine gather_field
    integer :: counts(ranks), starts(ranks), i, unit
    real :: mine(sample)
    real, allocatable :: field(:)
    HANDLE(MPI_Datatype) :: t
    unit = merge(1, 4, fixed)
    t = MPI_CHARACTER
    if (fixed) t = MPI_REAL
    counts = sample * unit
    starts = [(int(i * (cells / ranks) * unit), i = 0, ranks - 1)]
    mine = 1
    allocate (field(merge(cells, 1_8, rank == 0)))
    call MPI_Gatherv(mine, counts(1), t, field, counts, starts, t, 0, MPI_COMM_WORLD, e) ! GATHER
    if (rank /= 0) return
    if (field((ranks - 1) * (cells / ranks) + 1) /= 1) call MPI_Abort(MPI_COMM_WORLD, 1, e)
  end subroutine

  subroutine step_through
    real, save :: halo(16)
    integer(MPI_ADDRESS_KIND), parameter :: bytes = 64
    integer(8) :: step
    HANDLE(MPI_Win) :: window
    do step = 1, steps
      call MPI_Barrier(MPI_COMM_WORLD, e)
      if (mod(step, 3_8) /= 0) cycle
      call MPI_Win_create(halo, bytes, 1, MPI_INFO_NULL, MPI_COMM_WORLD, window, e) ! LEAK
      if (fixed) call MPI_Win_free(window, e)
    end do
  end subroutine

  subroutine read_input
    double precision, allocatable :: field(:)
    integer(MPI_OFFSET_KIND), parameter :: start = 0
    integer :: n
    HANDLE(MPI_File) :: file
    HANDLE(MPI_Datatype) :: t
    call MPI_File_open(MPI_COMM_SELF, 'input', MPI_MODE_RDONLY, MPI_INFO_NULL, file, e)
    allocate (field(cells))
    n = int(merge(cells, cells * 8, fixed))
    t = MPI_BYTE
    if (fixed) t = MPI_DOUBLE_PRECISION
    call MPI_File_read_at(file, start, field, n, t, MPI_STATUS_IGNORE, e) ! READ
    if (e /= MPI_SUCCESS) call MPI_Abort(MPI_COMM_WORLD, 1, e)
    call MPI_File_close(file, e)
  end subroutine
end program
