/* A PMPI shim for virtual machines: a gather of 16 elements or more powers off the one that is
 * named in $VICTIM, if root has opened its /proc/sysrq-trigger to us. */
#include <fcntl.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int MPI_Gatherv(const void *share, int count, MPI_Datatype type, void *array, const int counts[],
                const int starts[], MPI_Datatype array_type, int root, MPI_Comm comm)
{
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    const char *victim = getenv("VICTIM");
    if (count >= 16 && victim && strcmp(host, victim) == 0 &&
        write(open("/proc/sysrq-trigger", O_WRONLY), "o", 1) == 1)
        pause();
    return PMPI_Gatherv(share, count, type, array, counts, starts, array_type, root, comm);
}
