/* Curves over a particle's life into OpenSceneGraph's ranges, each of which runs straight from
 * birth to death. The opacity is the product of two. */
#include "formats/osg/particles/private.h"
#include "scene/particles/life.h"

#include <glib/gi18n-lib.h>

#define N_SAMPLES 33
#define N_SLOPES 64
/* A fit is listed from this mean error on, as a part of the curve's highest value. */
#define SLIGHT 0.1

typedef double Samples[N_SAMPLES];

/* A range, and how far that is from what it stands for. */
typedef struct {
    DioVec2 range;
    double error;
} Fit;

static double get_part(guint sample)
{
    return sample / (N_SAMPLES - 1.0);
}

static void sample_curve(GBytes *curve, double by, Samples out)
{
    for (guint i = 0; i < N_SAMPLES; i++)
        out[i] = by * dio_life_curve_get(curve, get_part(i));
}

static void sample_channel(const DioParticles *particles, guint channel, Samples out)
{
    const DioColor by = particles->color;

    for (guint i = 0; i < N_SAMPLES; i++) {
        const DioColor color = dio_life_gradient_get(particles->colors, get_part(i));
        out[i] = (double[]){by.r * color.r, by.g * color.g, by.b * color.b}[channel];
    }
}

static double mix(DioVec2 range, guint sample)
{
    return range.x + (range.y - range.x) * get_part(sample);
}

/* Least squares: the range that, times @factor, comes nearest. @weights may be NULL. */
static Fit fit_range(const Samples values, const Samples weights, DioVec2 factor)
{
    double aa = 0, ab = 0, bb = 0, av = 0, bv = 0, total = 0, highest = 1e-9;

    for (guint i = 0; i < N_SAMPLES; i++) {
        const double weight = weights ? weights[i] : 1;
        const double a = (1 - get_part(i)) * mix(factor, i), b = get_part(i) * mix(factor, i);

        aa += weight * a * a;
        ab += weight * a * b;
        bb += weight * b * b;
        av += weight * a * values[i];
        bv += weight * b * values[i];
        total += weight;
        highest = fmax(highest, fabs(values[i]));
    }

    const double determinant = aa * bb - ab * ab;
    Fit fit = {{(av * bb - bv * ab) / determinant, (bv * aa - av * ab) / determinant}};

    /* A size below 0 would show again. */
    if (weights && fit.range.x < 0)
        fit.range = (DioVec2){0, fmax(bv / bb, 0)};
    else if (weights && fit.range.y < 0)
        fit.range = (DioVec2){fmax(av / aa, 0), 0};
    fit.range = (DioVec2){dio_osg_widen((float) (fabs(fit.range.x) < 1e-9 ? 0 : fit.range.x)),
                          dio_osg_widen((float) (fabs(fit.range.y) < 1e-9 ? 0 : fit.range.y))};
    for (guint i = 0; i < N_SAMPLES; i++)
        fit.error += (weights ? weights[i] : 1) *
                     fabs(fmax(mix(fit.range, i) * mix(factor, i), 0) - values[i]);
    fit.error /= total * highest;
    return fit;
}

/* Tries each colour's alpha that starts or ends at 1, and a constant one first. */
static Fit fit_opacity(const Samples values, DioVec2 *factor)
{
    Fit best = fit_range(values, NULL, *factor = (DioVec2){1, 1});

    for (guint i = 0; i < 2 * N_SLOPES; i++) {
        const double low = (double) (i % N_SLOPES) / N_SLOPES;
        const DioVec2 other = i < N_SLOPES ? (DioVec2){1, low} : (DioVec2){low, 1};
        const Fit fit = fit_range(values, NULL, other);

        if (fit.error < best.error - 1e-5) {
            best = fit;
            *factor = other;
        }
    }
    return best;
}

static void judge(DioOsgExport *export, const DioParticles *particles, const char *name,
                  double error)
{
    if (error > SLIGHT)
        dio_osg_export_lose(export, particles, _("“%s” becomes a simpler curve"),
                            _(dio_object_find_field(particles, name)->label));
}

void dio_osg_fit_curves(DioOsgExport *export, const DioParticles *particles, DioOsgValue *template)
{
    const DioVec2 plain = {1, 1};
    Samples values, weights;
    double colors[8], worst = 0;
    DioVec2 factor;

    sample_curve(particles->opacities, particles->color.a, values);
    const Fit alphas = fit_opacity(values, &factor);
    colors[3] = factor.x;
    colors[7] = factor.y;

    /* What hardly shows hardly counts. */
    for (guint i = 0; i < N_SAMPLES; i++)
        weights[i] = CLAMP(values[i], 0.02, 1);
    sample_curve(particles->sizes, particles->size / 2, values);
    const Fit sizes = fit_range(values, weights, plain);

    for (guint i = 0; i < 3; i++) {
        sample_channel(particles, i, values);

        const Fit fit = fit_range(values, weights, plain);
        colors[i] = fit.range.x;
        colors[4 + i] = fit.range.y;
        worst = fmax(worst, fit.error * fmin(fmax(fit.range.x, fit.range.y), 1));
    }
    dio_osg_value_set_item(template, DIO_TEMPLATE_SIZES,
                           dio_osg_range(sizes.range.x, sizes.range.y));
    dio_osg_value_set_item(template, DIO_TEMPLATE_ALPHAS,
                           dio_osg_range(alphas.range.x, alphas.range.y));
    dio_osg_value_set_item(template, DIO_TEMPLATE_COLORS, dio_osg_numbers(colors, 8));
    judge(export, particles, "sizes", sizes.error);
    judge(export, particles, "opacities", alphas.error);
    judge(export, particles, "colors", worst);
}
