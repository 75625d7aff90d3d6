#include "edit/state/stops.h"

#include "scene/particles/life.h"

static const DioStop level[] = {{0, {1, 1, 1}}, {1, {1, 1, 1}}};

static int compare_places(gconstpointer a, gconstpointer b)
{
    const DioStop *first = a, *second = b;

    return (first->place > second->place) - (first->place < second->place);
}

GArray *dio_stops_new(const DioValue *array)
{
    const gsize size = dio_kind_size(array->kind);
    GArray *self = g_array_new(FALSE, FALSE, sizeof(DioStop));
    gsize length;
    const guint8 *keys = dio_bytes_elements(array->array, size, &length);

    g_assert(array->kind == DIO_KIND_VEC2 || array->kind == DIO_KIND_VEC4);
    for (gsize i = 0; i < length; i++) {
        DioStop stop = level[0];
        memcpy(&stop, keys + i * size, size);
        g_array_append_val(self, stop);
    }
    if (length == 0)
        g_array_append_vals(self, level, G_N_ELEMENTS(level));
    /* The sort is stable, so two keys in one place stay a step of the same direction. */
    g_array_sort(self, compare_places);
    return self;
}

static gboolean is_level(const GArray *self)
{
    gboolean same = self->len == G_N_ELEMENTS(level);

    for (guint i = 0; same && i < self->len; i++) {
        const DioStop *stop = &dio_stops_at(self, i);
        same = stop->place == level[i].place && stop->values[0] == 1 && stop->values[1] == 1 &&
               stop->values[2] == 1;
    }
    return same;
}

void dio_stops_to_value(const GArray *self, DioKind kind, DioValue *out)
{
    const gsize size = dio_kind_size(kind);

    dio_value_init(out, kind, TRUE);
    if (is_level(self))
        return;

    guint8 *keys = g_malloc_n(self->len, size);
    for (guint i = 0; i < self->len; i++)
        memcpy(keys + i * size, &dio_stops_at(self, i), size);
    out->array = g_bytes_new_take(keys, self->len * size);
}

static guint count_until(const GArray *self, double place)
{
    guint count = 0;

    while (count < self->len && dio_stops_at(self, count).place <= place)
        count++;
    return count;
}

DioStop dio_stops_sample(const GArray *self, double place)
{
    g_auto(DioValue) keys = {0};

    dio_stops_to_value(self, DIO_KIND_VEC4, &keys);

    const DioColor color = dio_life_gradient_get(keys.array, place);
    return (DioStop){place, {color.r, color.g, color.b}};
}

DioRange dio_stops_get_span(const GArray *self, DioRange soft)
{
    DioRange span = soft.min < soft.max ? soft : (DioRange){0, 2};

    for (guint i = 0; i < self->len; i++) {
        const double value = dio_stops_at(self, i).values[0];
        if (value < span.min)
            span.min = floor(value);
        if (value > span.max)
            span.max = ceil(value);
    }
    return span;
}

guint dio_stops_find(const GArray *self, double place, double value, DioVec2 scale,
                     double *distance)
{
    guint nearest = 0;

    *distance = HUGE_VAL;
    for (guint i = 0; i < self->len; i++) {
        const DioStop *stop = &dio_stops_at(self, i);
        const double away = hypot((CLAMP(stop->place, 0, 1) - place) * scale.x,
                                  (stop->values[0] - value) * scale.y);
        if (away < *distance) {
            *distance = away;
            nearest = i;
        }
    }
    return nearest;
}

guint dio_stops_add(GArray *self, DioStop stop)
{
    stop.place = CLAMP(stop.place, 0, 1);

    const guint index = count_until(self, stop.place);
    g_array_insert_val(self, index, stop);
    return index;
}

guint dio_stops_add_beside(GArray *self, guint index)
{
    const double own = dio_stops_at(self, index).place;
    const double before = index > 0 ? dio_stops_at(self, index - 1).place : 0;
    const double other = index + 1 < self->len    ? dio_stops_at(self, index + 1).place
                         : 1 - own > own - before ? 1
                                                  : before;

    return dio_stops_add(self, dio_stops_sample(self, CLAMP((own + other) / 2, 0, 1)));
}

guint dio_stops_replace(GArray *self, guint index, DioStop stop)
{
    stop.place = CLAMP(stop.place, 0, 1);
    g_array_remove_index(self, index);
    while (index > 0 && dio_stops_at(self, index - 1).place > stop.place)
        index--;
    while (index < self->len && dio_stops_at(self, index).place < stop.place)
        index++;
    g_array_insert_val(self, index, stop);
    return index;
}

guint dio_stops_remove(GArray *self, guint index)
{
    g_array_remove_index(self, index);
    if (self->len == 0)
        g_array_append_vals(self, level, G_N_ELEMENTS(level));
    return MIN(index, self->len - 1);
}
