#include "session/signals.h"

#include <signal.h>

static volatile sig_atomic_t ending, suspension;

static void on_signal(int number)
{
    *(number == SIGTSTP ? &suspension : &ending) = number;
}

void signals_catch(void)
{
    /* Under nohup a hang-up stays ignored. */
    if (signal(SIGHUP, on_signal) == SIG_IGN)
        signal(SIGHUP, SIG_IGN);
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
    signal(SIGTSTP, on_signal);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

int signals_ending(void)
{
    return ending;
}

gboolean signals_want_suspension(void)
{
    return suspension != 0;
}

void signals_suspend(void)
{
    suspension = 0;
    raise(SIGSTOP);
}

void signals_release_suspension(void)
{
    signal(SIGTSTP, SIG_DFL);
    if (suspension)
        signals_suspend();
}
