#include "predict/fit.h"

#include <math.h>

/* With fewer samples, some other form wins by chance too often. */
#define SAMPLES_TO_CHOOSE 4
#define CLEARLY_BETTER 0.25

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
    best.least = best.most = samples[0].x;
    for (guint i = 0; i < count; i++) {
        best.residual = MAX(best.residual, miss(&best, samples[i]));
        best.least = MIN(best.least, samples[i].x);
        best.most = MAX(best.most, samples[i].x);
    }
    return best;
}

/* The range lies between the steepest and the flattest curve within the residual of the data. */
Range fit_at(const Fit *fit, double x)
{
    double value = fit->intercept + fit->slope * fit->shape(x);
    double beyond = MAX(0, fit->shape(x) - fit->shape(fit->most)) /
                    (fit->shape(fit->most) - fit->shape(fit->least));
    double reach = fit->residual * (1 + 2 * beyond);
    double known = fit->intercept + fit->slope * fit->shape(MIN(x, fit->most)) - fit->residual;
    return (Range){value, MAX(0, MAX(value - reach, known)), value + reach};
}
