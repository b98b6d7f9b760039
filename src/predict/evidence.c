#include "predict/evidence.h"

#include "needs/gauge.h"
#include "predict/rlimits.h"

double row_ranks(const Threshold *row)
{
    return (double)series_ranks_at(row->series, 1);
}

double evidence_capacity(const Evidence *evidence, const Threshold *row, guint64 x)
{
    double share = row_ranks(row) / (double)target_ranks(evidence->prediction->target);
    return (double)x * (need_adds_up(evidence->need) ? MIN(1, share) : 1);
}

double row_distance(const Target *target, const Threshold *row)
{
    return MAX((double)target_ranks(target) / row_ranks(row),
               MAX((double)target->nodes / (double)row->series->nodes,
                   (double)target->ppn / (double)row->series->ppn));
}

const Trial *library_failure(const Prediction *prediction, const Threshold *row)
{
    const Trial *failure = row->finding.failure;
    return failure && !g_str_equal(failure->cause, CAUSE_INT_OVERFLOW) &&
                   failure_holds_for_job(prediction, row)
               ? failure
               : NULL;
}

static gboolean is_certain(const Evidence *evidence, const Threshold *row, Likeness likeness)
{
    const Target *target = evidence->prediction->target;
    const Finding *finding = &row->finding;
    Range amount = evidence->need->amount;
    return likeness == LIKENESS_SAME && amount.low >= (double)finding->first_fail &&
           (!finding->next_ok || amount.high <= (double)finding->last_fail) &&
           finding->status != STATUS_FLAKY && !finding->failure->provisional &&
           (double)target_ranks(target) >= row_ranks(row) &&
           (target->nodes > 1 || row->series->nodes == 1) &&
           !memory_excuse(evidence->prediction, row);
}

static void weigh_failure(Evidence *evidence, const Threshold *row, Likeness likeness)
{
    const Finding *finding = &row->finding;
    double high = evidence->need->amount.high,
           safe = evidence_capacity(evidence, row, finding->last_ok);
    if (!finding->confirmed) {
        evidence->doubt = high > safe ? row : evidence->doubt;
        return;
    }
    /* It has failed at once, at more than the job needs. */
    if (!finding->last_ok && high < evidence_capacity(evidence, row, finding->first_fail))
        return;
    Verdict verdict = is_certain(evidence, row, likeness) ? VERDICT_FAILS
                      : high > RISK_SHARE * safe          ? VERDICT_AT_RISK
                                                          : VERDICT_FITS;
    const Threshold *worst = evidence->limit;
    if (!worst || verdict < evidence->by_limit ||
        (verdict == evidence->by_limit &&
         safe < evidence_capacity(evidence, worst, worst->finding.last_ok))) {
        evidence->limit = row;
        evidence->by_limit = verdict;
    }
}

static void weigh_pass(Evidence *evidence, const Threshold *row, Likeness likeness)
{
    const Target *target = evidence->prediction->target;
    const Series *series = row->series;
    guint64 last_ok = row->finding.last_ok;
    if (!last_ok || series_is_lighter(series, evidence->need) ||
        !pass_holds_for_job(evidence->prediction, series))
        return;
    gboolean covers = evidence->need->amount.high <= evidence_capacity(evidence, row, last_ok);
    if (likeness == LIKENESS_VARIANT) {
        evidence->other_way |= covers && !evidence->need->call_site;
        return;
    }
    if (!evidence->furthest || last_ok > evidence->furthest->finding.last_ok)
        evidence->furthest = row;
    if (!covers)
        return;
    evidence->within |= series->ppn > 1;
    evidence->across |= series->nodes > 1;
    if (!evidence->pass || row_distance(target, row) < row_distance(target, evidence->pass))
        evidence->pass = row;
}

/* Only failures carry over from a plainer form, and only where the job's own was not tried. */
static void weigh_plainer_forms(Evidence *evidence)
{
    const Prediction *prediction = evidence->prediction;
    for (guint i = 0; i < prediction->rows->len; i++) {
        const Threshold *row = prediction->rows->pdata[i];
        if (series_likeness(row->series, evidence->need) == LIKENESS_PLAINER &&
            row->series->nodes && row->series->ppn && library_failure(prediction, row) &&
            row->finding.confirmed)
            weigh_failure(evidence, row, LIKENESS_PLAINER);
    }
    evidence->plainer = evidence->limit != NULL;
}

Evidence evidence_collect(const Prediction *prediction, const Need *need)
{
    Evidence evidence = {prediction, .need = need};
    gboolean supported = FALSE;
    for (guint i = 0; i < prediction->rows->len; i++) {
        const Threshold *row = prediction->rows->pdata[i];
        Likeness likeness = series_likeness(row->series, need);
        if (likeness == LIKENESS_NONE || likeness == LIKENESS_PLAINER || !row->series->nodes ||
            !row->series->ppn)
            continue;
        weigh_pass(&evidence, row, likeness);
        if (likeness == LIKENESS_VARIANT)
            continue;
        supported |= row->finding.last_ok > 0;
        /* A series that was never launched was refused for its layout, and not by the MPI. */
        if (row->finding.status == STATUS_UNSUPPORTED && row->launches > 0)
            evidence.refusal = row;
        if (library_failure(prediction, row))
            weigh_failure(&evidence, row, likeness);
    }
    evidence.refusal = supported ? NULL : evidence.refusal;
    if (!evidence.limit && !evidence.pass)
        weigh_plainer_forms(&evidence);
    return evidence;
}
