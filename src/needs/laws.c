#include "needs/laws.h"

#include <math.h>

#define EXACT 1e-11
/* Uneven shares and halos keep a product from fitting to the unit. */
#define NEARLY 0.01
/* Even a perfect fit may owe this much to shares that were rounded up. */
#define ROUNDING 0.002
#define MEMORY_NOISE 0.02
/* Memory that differs by less between the runs shows no law. */
#define MEMORY_RISE_MIN 0.15

typedef struct {
    const Sighting *sightings;
    guint count;
    const gboolean *varies;
    Shape shape;
} Data;

/* One try at finding laws. */
typedef struct {
    gboolean with_base, linear_only;
    double tolerance; /* beyond the slack; with EXACT there is no slack */
} Round;

/* The commonest first: of the whole, a rank's share, all shares but one, of each rank. */
static const Law rank_forms[] = {
    {.power = {0}},
    {.power = {-1}},
    {.ranks_form = TIMES_OTHERS_SHARE},
    {.power = {1}},
    {.power = {1}, .ranks_form = TIMES_OTHERS_SHARE},
    {.ranks_form = TIMES_LOG},
    {.power = {-2}},
    {.power = {-1}, .ranks_form = TIMES_OTHERS_SHARE},
    {.power = {-2. / 3}},
    {.power = {-1. / 2}},
    {.power = {-1. / 3}},
    {.power = {1. / 2}},
    {.power = {2}},
};
static const double size_powers[] = {0, 1, 2. / 3, 1. / 2, 1. / 3, 2, 3};
#define SHARE_RANK_FORMS 3
#define LINEAR_RANK_FORMS 6
#define LINEAR_SIZE_POWERS 2

static double product_at(const Law *law, Scale scale)
{
    double ranks = scale.of[BY_RANKS];
    double product = law->ranks_form == TIMES_OTHERS_SHARE ? (ranks - 1) / ranks
                     : law->ranks_form == TIMES_LOG        ? log2(ranks)
                                                           : 1;
    for (int d = 0; d < DIMENSIONS; d++)
        product *= pow(scale.of[d], law->power[d]);
    return product;
}

double law_at(const Law *law, Scale scale)
{
    return law->base + law->factor * product_at(law, scale);
}

double law_doubt(const Law *law, Scale scale)
{
    double beyond = fmax(0, product_at(law, scale) - law->most);
    return law->miss * law_at(law, scale) +
           (beyond > 0 ? law->slack * beyond / (law->most - law->least) : 0);
}

/* Fills in its misses. Returns the largest beyond the slack, as a share. */
static double compare(Law *law, const Data *data)
{
    double excess = 0;
    for (const Sighting *one = data->sightings; one < data->sightings + data->count; one++) {
        double miss = fabs(law_at(law, one->at) - one->amount);
        law->miss = fmax(law->miss, miss / one->amount);
        law->most = fmax(law->most, product_at(law, one->at));
        excess = fmax(excess, (miss - law->slack) / one->amount);
    }
    law->miss = law->miss > EXACT ? law->miss : 0;
    return excess;
}

/* Least squares. FALSE if it does not rise. */
static gboolean solve(Law *law, const Data *data, gboolean with_base)
{
    double mean_x = 0, mean_y = 0, spread = 0, joint = 0, most = 0;
    law->least = with_base ? INFINITY : 0;
    for (guint i = 0; i < data->count; i++) {
        double x = product_at(law, data->sightings[i].at), y = data->sightings[i].amount;
        mean_x += with_base ? x / data->count : 0;
        mean_y += with_base ? y / data->count : 0;
        law->least = fmin(law->least, x);
        most = fmax(most, x);
        law->slack = fmax(law->slack,
                          data->shape == SHAPE_MEMORY ? MEMORY_NOISE * y : fmax(1, ROUNDING * y));
    }
    for (guint i = 0; i < data->count; i++) {
        double x = product_at(law, data->sightings[i].at) - mean_x;
        spread += x * x;
        joint += x * (data->sightings[i].amount - mean_y);
    }
    if (most <= law->least * (1 + NEARLY) || joint <= 0)
        return FALSE;
    law->factor = joint / spread;
    law->base = mean_y - law->factor * mean_x;
    return TRUE;
}

static gboolean is_whole(double factor)
{
    return fabs(factor - round(factor)) <= EXACT * factor;
}

/* Of two that fit alike, log2(ranks) is likelier than ranks / 2. */
static int compare_misses(gconstpointer left, gconstpointer right)
{
    const Law *a = left, *b = right;
    return a->miss != b->miss ? (a->miss > b->miss ? 1 : -1)
                              : is_whole(b->factor) - is_whole(a->factor);
}

static Laws try_round(const Data *data, Round round)
{
    size_t forms = round.linear_only ? LINEAR_RANK_FORMS : G_N_ELEMENTS(rank_forms);
    size_t powers = round.linear_only ? LINEAR_SIZE_POWERS : G_N_ELEMENTS(size_powers);
    g_autoptr(GArray) fitting = g_array_new(FALSE, FALSE, sizeof(Law));
    for (int steps = 0; steps <= data->varies[BY_STEPS]; steps++) {
        for (size_t r = 0; r < (data->varies[BY_RANKS] ? forms : 1); r++) {
            for (size_t s = 0; s < (data->varies[BY_SIZE] ? powers : 1); s++) {
                Law law = rank_forms[r];
                law.power[BY_SIZE] = size_powers[s];
                law.power[BY_STEPS] = steps;
                /* A rank does not hold the problem once for every rank. */
                if (data->shape == SHAPE_MEMORY && s > 0 && r >= SHARE_RANK_FORMS)
                    continue;
                if (solve(&law, data, round.with_base) && compare(&law, data) <= round.tolerance &&
                    (round.tolerance > EXACT || law.miss == 0))
                    g_array_append_val(fitting, law);
            }
        }
    }
    g_array_sort(fitting, compare_misses);
    Laws laws = {.exact = round.tolerance <= EXACT && data->shape != SHAPE_MEMORY};
    const Law *sorted = (const Law *)fitting->data;
    for (; laws.count < MIN(fitting->len, LAWS_MAX) && sorted[laws.count].miss <= 3 * sorted->miss;
         laws.count++)
        laws.each[laws.count] = sorted[laws.count];
    return laws;
}

/* Any powers at all, by least squares on logarithms. Where dimensions vary together, a slight pull
 * towards zero shares the growth among them. */
static Laws power_law(const Data *data)
{
    double mean[DIMENSIONS + 1] = {0}, m[DIMENSIONS][DIMENSIONS + 1] = {{0}};
    for (int pass = 0; pass < 2; pass++) {
        for (const Sighting *one = data->sightings; one < data->sightings + data->count; one++) {
            double row[] = {log(one->at.of[0]), log(one->at.of[1]), log(one->at.of[2]),
                            log(one->amount)};
            for (int c = 0; c <= DIMENSIONS; c++) {
                mean[c] += pass == 0 ? row[c] / data->count : 0;
                for (int r = 0; pass == 1 && r < DIMENSIONS; r++)
                    m[r][c] += (row[r] - mean[r]) * (row[c] - mean[c]);
            }
        }
    }
    for (int d = 0; d < DIMENSIONS; d++)
        m[d][d] += 1e-4;
    for (int pivot = 0; pivot < DIMENSIONS; pivot++) {
        for (int r = 0; r < DIMENSIONS; r++) {
            double share = r == pivot ? 0 : m[r][pivot] / m[pivot][pivot];
            for (int c = 0; c <= DIMENSIONS; c++)
                m[r][c] -= share * m[pivot][c];
        }
    }
    Law law = {.factor = exp(mean[DIMENSIONS]), .slack = 1};
    for (int d = 0; d < DIMENSIONS; d++) {
        law.power[d] = data->varies[d] ? CLAMP(m[d][DIMENSIONS] / m[d][d], -3, 3) : 0;
        law.factor /= exp(law.power[d] * mean[d]);
    }
    compare(&law, data);
    return (Laws){{law}, .count = 1};
}

Laws laws_fit(const Sighting *sightings, guint count, const gboolean varies[DIMENSIONS],
              Shape shape)
{
    const Data data = {sightings, count, varies, shape};
    Law level = {.base = sightings[0].amount};
    double spread = compare(&level, &data);
    if (spread <= (shape == SHAPE_MEMORY ? MEMORY_RISE_MIN : 0))
        return (Laws){{level}, 1, spread == 0};

    /* A base takes a third run to check, unless the shape says that there is one. */
    gboolean product = shape == SHAPE_PRODUCT;
    const Round rounds[] = {
        {!product, !product, EXACT},
        {count > 2, FALSE, EXACT},
        {!product, !product, NEARLY},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rounds); i++) {
        Laws laws = i == 1 && !product ? (Laws){0} : try_round(&data, rounds[i]);
        if (laws.count)
            return laws;
    }
    return power_law(&data);
}
