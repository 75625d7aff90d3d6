#include "scene/particles/life.h"

/* Each key is a place and @count values. @out stays as it is without keys. */
static void sample(GBytes *keys, guint count, double place, double *out)
{
    gsize length;
    const double *key = dio_bytes_elements(keys, (count + 1) * sizeof(double), &length);
    const double *before = NULL, *after = NULL;

    for (gsize i = 0; i < length; i++, key += count + 1) {
        if (*key <= place && (!before || *key >= *before))
            before = key;
        if (*key > place && (!after || *key < *after))
            after = key;
    }

    const double part = before && after ? (place - *before) / (*after - *before) : 0;
    before = before ? before : after;
    after = after ? after : before;
    for (guint i = 1; before && i <= count; i++)
        out[i - 1] = before[i] + (after[i] - before[i]) * part;
}

double dio_life_curve_get(GBytes *keys, double place)
{
    double value = 1;

    sample(keys, 1, place, &value);
    return value;
}

DioColor dio_life_gradient_get(GBytes *keys, double place)
{
    double rgb[] = {1, 1, 1};

    sample(keys, 3, place, rgb);
    return (DioColor){rgb[0], rgb[1], rgb[2], 1};
}
