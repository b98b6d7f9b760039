#include "site/schedulers.h"

#include "base/tool.h"

/* Turns [DAYS-][[HOURS:]MINUTES:]SECONDS on standard input into seconds. */
#define CLOCK_TO_SECONDS                                                     \
    " | awk -F '[-:]' '/^[0-9]/ { print $NF + (NF > 1 ? 60 * $(NF - 1) : 0)" \
    " + (NF > 2 ? 3600 * $(NF - 2) : 0) + (NF > 3 ? 86400 * $1 : 0) }'"

/* Flux comes first: it often runs inside another system's allocation. */
const Scheduler schedulers[] = {
    {
        .name = "Flux",
        .job_variable = "FLUX_URI",
        .hosts = "flux hostlist --expand --delimiter=' ' instance | tr ' ' '\\n'",
        .seconds_left = "flux job timeleft",
        .launcher = "flux",
        .client = "flux",
        .answers = "flux uptime",
        .directives = "#flux: --job-name=mpilimits\n#flux: --nodes={nodes}\n#flux: --exclusive\n"
                      "#flux: --time-limit={minutes}m\n#flux: --output=batch.log\n",
        .submit = "flux batch \"$@\" \"$script\"",
    },
    {
        .name = "Slurm",
        .job_variable = "SLURM_JOB_ID",
        .hosts = "cpus=$(echo \"$SLURM_JOB_CPUS_PER_NODE\" | tr , '\\n' | sort -n | "
                 "sed 's/(.*//; q'); hosts=$(scontrol show hostnames \"$SLURM_JOB_NODELIST\") && "
                 "for host in $hosts; do echo \"$host${cpus:+:$cpus}\"; done",
        .seconds_left = "squeue -h -j \"$SLURM_JOB_ID\" -o %L" CLOCK_TO_SECONDS,
        .alive = "squeue -h -j \"$SLURM_JOB_ID\" -o %T | grep -q RUNNING",
        .launcher = "srun",
        .client = "scontrol",
        .answers = "scontrol ping | grep -q 'is UP'",
        .directives = "#SBATCH --job-name=mpilimits\n#SBATCH --nodes={nodes}\n#SBATCH --exclusive\n"
                      "#SBATCH --time={minutes}\n#SBATCH --no-kill\n#SBATCH --output=batch.log\n"
                      "#SBATCH --open-mode=append\n",
        .submit = "sbatch \"$@\" \"$script\"",
    },
    {
        .name = "PBS",
        .job_variable = "PBS_NODEFILE",
        .hosts = "cat \"$PBS_NODEFILE\"",
        .seconds_left = "qstat -f \"$PBS_JOBID\" | awk -F '[ :]+' '"
                        "/Resource_List.walltime/ { limit = 3600 * $4 + 60 * $5 + $6 } "
                        "/resources_used.walltime/ { used = 3600 * $4 + 60 * $5 + $6 } "
                        "END { if (limit) print limit - used }'",
        .client = "qstat",
        .answers = "qstat -B",
        .directives = "#PBS -N mpilimits\n#PBS -l select={nodes}\n#PBS -l place=scatter:excl\n"
                      "#PBS -l walltime={clock}\n#PBS -j oe\n#PBS -o batch.log\n#PBS -V\n",
        .submit = "qsub \"$@\" \"$script\"",
    },
    {
        .name = "LSF",
        .job_variable = "LSB_MCPU_HOSTS",
        .hosts = "printf '%s:%s\\n' $LSB_MCPU_HOSTS",
        .seconds_left = "bjobs -noheader -o time_left \"$LSB_JOBID\" | "
                        "awk -F '[ :]+' '/^[0-9]/ { print 3600 * $1 + 60 * $2 }'",
        .client = "lsid",
        .answers = "lsid",
        .directives = "#BSUB -J mpilimits\n#BSUB -n {nodes}\n#BSUB -R \"span[ptile=1]\"\n#BSUB -x\n"
                      "#BSUB -W {minutes}\n#BSUB -o batch.log\n",
        .submit = "bsub \"$@\" <\"$script\"",
    },
    {0},
};

const Scheduler *scheduler_of_allocation(void)
{
    for (const Scheduler *scheduler = schedulers; scheduler->name; scheduler++) {
        const char *job = g_getenv(scheduler->job_variable);
        if (job && *job)
            return scheduler;
    }
    return NULL;
}

const Scheduler *scheduler_answering(void)
{
    for (const Scheduler *scheduler = schedulers; scheduler->name; scheduler++) {
        g_autofree char *answer =
            find_program(scheduler->client, NULL) ? shell_output(scheduler->answers, NULL) : NULL;
        if (answer)
            return scheduler;
    }
    return NULL;
}
