/* The cause of a failed point, from the rank's own account, the log and the circumstances. */
#include "explain/catalogue.h"
#include "explain/condition.h"
#include "explain/stream.h"
#include "explain/weigh.h"

#include <string.h>

typedef struct {
    const Circumstances *failure;
    const char *log;
    gsize length;
} Case;

static guint count_holding(const GPtrArray *conditions, const Case *facts)
{
    return conditions_holding(conditions, facts->failure, facts->log, facts->length);
}

/* No scheduler makes a rank see wrong data or fault, so the point has failed by itself. */
static gboolean failed_by_itself(const Circumstances *failure, const char *account)
{
    return g_strcmp0(failure->outcome, "wrong") == 0 || strstr(account, "got SIGSEGV") ||
           strstr(account, "got SIGBUS");
}

static void rule_out(Scan *scan, const Case *facts, const char *account)
{
    const GPtrArray *entries = scan->catalogue->entries;
    for (guint i = 0; i < entries->len; i++) {
        CauseEntry *entry = entries->pdata[i];
        if (count_holding(entry->guards, facts) < entry->guards->len ||
            ((entry->cause.setup || entry->cause.unsupported) &&
             failed_by_itself(facts->failure, account)))
            g_hash_table_add(scan->ruled_out, entry);
    }
}

/* From the last entry back, so that a site's own come first. */
static const Cause *known_by_circumstances(const Catalogue *catalogue, const Case *facts)
{
    for (guint i = catalogue->entries->len; i-- > 0;) {
        const CauseEntry *entry = catalogue->entries->pdata[i];
        if (count_holding(entry->conditions, facts) > 0)
            return &entry->cause;
    }
    return NULL;
}

const Cause *catalogue_diagnose(const Catalogue *catalogue, const Circumstances *failure,
                                const char *log, gsize length, char **evidence)
{
    const Case facts = {failure, log ? log : "", length};
    const char *account = failure->message ? failure->message : "";
    g_autoptr(Scan) scan = scan_new(catalogue);
    rule_out(scan, &facts, account);
    scan_buffer(scan, account, strlen(account));
    scan_forget_symptoms(scan); /* the caller has the account, and wants the log's own words */
    scan_buffer(scan, "\n", 1);
    scan_buffer(scan, facts.log, length);

    const Finding *finding = scan_first_cause(scan);
    const Quote *quote = finding ? &finding->quotes[0] : scan_symptom(scan);
    if (evidence)
        *evidence = quote ? g_strdup(quote->text) : NULL;
    if (finding && finding->first_message)
        return &finding->entry->cause;
    const Cause *silent = known_by_circumstances(catalogue, &facts);
    return silent || !finding ? silent : &finding->entry->cause;
}
