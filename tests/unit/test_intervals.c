/* How `compare` takes series that went on past a failure. */
#include "compare/limits.h"
#include "made_rows.h"

#include <string.h>

/* A side has a letter for each value from 1 on: it passes (.), crashes (x), hangs (h) or gives
 * wrong data (w) every time; or it has crashed in the only try (1). */
typedef struct {
    const char *name, *old, *new;
    ChangeKind kind;
} Case;

static const Case cases[] = {
    {"same", "..x..w..", "..x..w..", CHANGE_SAME},
    {"hole-reaches-the-top", "..x.....", "..xxxxxx", CHANGE_NEW},
    {"hole-widens", "..x.....", "..xx....", CHANGE_NEW},
    {"holes-join", "..x..x..", "..xxxx..", CHANGE_NEW},
    {"second-hole", "..x.....", "..x..x..", CHANGE_NEW},
    {"wrong-after-the-hole", "..x.....", "..xwwwww", CHANGE_NEW},
    {"hole-narrows", "..xxx...", "..x.....", CHANGE_SAME},
    {"widens-unconfirmed", "..x.....", "..x1", CHANGE_MISSING},
    {"new-passes-but-stops", "..x.....", "...", CHANGE_MISSING},
    {"new-stops-at-the-hole", "..x.....", "..x", CHANGE_MISSING},
    {"wrong-in-a-later-row", "..x", "..x...ww", CHANGE_WORSE},
    {"wrong-within-the-row", "..xxxxxx", "..xxxwww", CHANGE_WORSE},
    {"later-hole-hangs", "..x..x..", "..x..h..", CHANGE_WORSE},
    {"first-hole-fixed", "..x..w..", ".....w..", CHANGE_RAISED},
    {"wrong-beyond-olds-range", "..", "..x...ww", CHANGE_MISSING},
};

static Rows add_side(MadeRows *made, const char *picture)
{
    Series *series = made_rows_add(made, "mpi", "series", (MadeRow){.status = STATUS_NONE});
    series->space = (Space){
        GROWTH_SIZE, .from = 1,         .step = 1, .to = strlen(picture), .top = strlen(picture),
        .rounds = 1, .keep_going = TRUE};
    GArray *trials = g_array_set_size(series->found.trials, 0);
    for (const char *at = picture; *at; at++) {
        for (int i = 0; i < (*at == '1' ? 1 : 9); i++) {
            Trial trial = {(guint64)(at - picture) + 1,
                           trials->len + 1,
                           *at == '.'   ? OUTCOME_OK
                           : *at == 'w' ? OUTCOME_WRONG
                           : *at == 'h' ? OUTCOME_HANG
                                        : OUTCOME_CRASH,
                           PHASE_OPERATION,
                           i ? ROLE_CONFIRM : ROLE_CLIMB,
                           .repeats = *at == '.' ? CONFIRM_REPEATS : 0,
                           .message = "",
                           .cause = "unknown",
                           .blame = "unknown"};
            g_array_append_val(trials, trial);
        }
    }
    series_thresholds(series, g_array_set_size(made->thresholds, 0));
    return (Rows){THRESHOLD_AT(made->thresholds, 0), made->thresholds->len};
}

static void test_case(gconstpointer data)
{
    const Case *one = data;
    g_auto(MadeRows) a = made_rows_new(), b = made_rows_new();
    Rows old = add_side(&a, one->old), new = add_side(&b, one->new);
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Change));
    compare_limits((Change){old.first->series, .old = old.first, .new = new.first}, old, new,
                   changes);
    const Change *change = &g_array_index(changes, Change, 0);
    g_test_message("%s", change->text);
    g_assert_cmpstr(change_names[change->kind], ==, change_names[one->kind]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add_data_func(intern_printf("/intervals/%s", cases[i].name), &cases[i], test_case);
    return g_test_run();
}
