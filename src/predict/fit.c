#include "predict/fit.h"

#include <math.h>

/* With fewer samples, some other form wins by chance too often. */
#define SAMPLES_TO_CHOOSE 4
#define CLEARLY_BETTER 0.25
/* A step is at least this much steeper than the rest. */
#define STEP_RATIO 1.5

static double linear(double x)
{
    return x;
}

static double square(double x)
{
    return x * x;
}

static double sorting(double x)
{
    return x * log1p(x);
}

static const Fit forms[] = {
    {"linear", .shape = linear},    {"n log n", .shape = sorting},   {"quadratic", .shape = square},
    {"square root", .shape = sqrt}, {"logarithmic", .shape = log1p},
};

/* Least squares over all samples but one; `skipped` may be `count`. */
static Fit solve(Fit fit, const Sample *samples, guint count, guint skipped)
{
    double n = 0, mean_x = 0, mean_y = 0, spread = 0, joint = 0;
    for (guint i = 0; i < count; i++) {
        if (i == skipped)
            continue;
        double x = fit.shape(samples[i].x), distance = x - mean_x;
        n++;
        mean_x += distance / n;
        mean_y += (samples[i].y - mean_y) / n;
        spread += distance * (x - mean_x);
        joint += distance * (samples[i].y - mean_y);
    }
    /* More peers never need less. */
    fit.slope = MAX(0, joint / spread);
    fit.intercept = mean_y - fit.slope * mean_x;
    return fit;
}

static double miss(const Fit *fit, Sample sample)
{
    return fabs(fit->intercept + fit->slope * fit->shape(sample.x) - sample.y);
}

static double held_out_error(Fit form, const Sample *samples, guint count)
{
    double total = 0;
    for (guint i = 0; i < count; i++) {
        Fit fit = solve(form, samples, count, i);
        total += miss(&fit, samples[i]);
    }
    return total;
}

/* The range lies between the steepest and the flattest curve within the residual of the data. */
static Fit with_residual(Fit fit, double residual)
{
    double reach = 2 * residual / (fit.shape(fit.most) - fit.shape(fit.least));
    fit.residual = residual;
    fit.flattest = MAX(0, fit.slope - reach);
    fit.steepest = fit.slope + reach;
    return fit;
}

Fit fit_samples(const Sample *samples, guint count)
{
    Fit best = forms[0];
    double to_beat = CLEARLY_BETTER * held_out_error(best, samples, count);
    for (size_t i = 1; count >= SAMPLES_TO_CHOOSE && i < G_N_ELEMENTS(forms); i++) {
        double error = held_out_error(forms[i], samples, count);
        if (error < to_beat - 1e-9 * fabs(samples[0].y)) {
            best = forms[i];
            to_beat = error;
        }
    }
    best = solve(best, samples, count, count);
    best.least = samples[0].x;
    best.most = samples[count - 1].x;
    for (guint i = 0; i < count; i++)
        best.residual = MAX(best.residual, miss(&best, samples[i]));
    return with_residual(best, best.residual);
}

static Sample stretch(const Fit *fit, Sample from, Sample to)
{
    return (Sample){fit->shape(to.x) - fit->shape(from.x), to.y - from.y};
}

Fit fit_noisy_samples(const Sample *samples, guint count, double noise)
{
    Fit fit = fit_samples(samples, count);
    Sample last = samples[count - 1], all = stretch(&fit, samples[0], last), jump = {1, 0};
    noise *= last.y;
    for (guint i = 1; i < count; i++) {
        Sample next = stretch(&fit, samples[i - 1], samples[i]);
        if (next.y - next.x * all.y / all.x > jump.y - jump.x * all.y / all.x || i == 1)
            jump = next;
    }
    Sample rest = {all.x - jump.x, all.y - jump.y};
    double slope = rest.y > noise ? rest.y / rest.x : 0;
    if (jump.y - slope * jump.x <= 2 * noise || jump.y / jump.x <= STEP_RATIO * rest.y / rest.x)
        return with_residual(fit, MAX(fit.residual, noise));

    /* More steps may come, so the range goes on as steeply as this one. */
    fit.form = "stepped";
    fit.slope = slope;
    fit.intercept = last.y - slope * fit.shape(last.x);
    fit = with_residual(fit, noise);
    fit.steepest = MAX(fit.steepest, jump.y / jump.x);
    fit.step = jump.y;
    return fit;
}

Range fit_at(const Fit *fit, double x)
{
    double within = fit->intercept + fit->slope * fit->shape(MIN(x, fit->most));
    double beyond = MAX(0, fit->shape(x) - fit->shape(fit->most));
    double before_step = x < fit->most ? fit->step : 0;
    return (Range){within + fit->slope * beyond,
                   MAX(0, within - fit->residual - before_step + fit->flattest * beyond),
                   within + fit->residual + fit->steepest * beyond};
}
