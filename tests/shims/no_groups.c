/* For Slurm's daemons in the test cluster. Its user namespace has one user and one group, so there
 * are no groups to set, and the kernel's refusal would stop them. */
#include <grp.h>

int setgroups(size_t count, const gid_t *groups)
{
    (void)count;
    (void)groups;
    return 0;
}
