#include "formats/gltf/write/writer.h"

#include "formats/export/motion/motion.h"

static DioGltfPart get_part(const DioMover *mover)
{
    return mover->move == DIO_MOVE_WEIGHTS   ? DIO_PART_WEIGHTS
           : mover->move == DIO_MOVE_SHOWING ? DIO_PART_SCALE
                                             : (DioGltfPart) (mover->move % 3);
}

static guint add_values(DioGltfWriter *self, const DioMover *mover, const DioTrack *track)
{
    static const DioGltfData kinds[] = {DIO_DATA_VECTORS, DIO_DATA_QUATERNIONS, DIO_DATA_VECTORS,
                                        DIO_DATA_SCALARS};
    const DioGltfPart part = get_part(mover);
    const guint width = part == DIO_PART_WEIGHTS ? 1 : track->width;
    float *floats = g_new(float, track->values->len);
    g_autoptr(GBytes) bytes = g_bytes_new_take(floats, track->values->len * sizeof(float));

    for (guint i = 0; i < track->values->len; i += width) {
        double numbers[4] = {0};
        memcpy(numbers, &g_array_index(track->values, double, i), width * sizeof(double));
        if (part != DIO_PART_WEIGHTS)
            dio_gltf_turn_part(dio_bake_get_node(self->bake, mover->node), part, numbers);
        for (guint c = 0; c < width; c++)
            floats[i + c] =
                isnan(numbers[c]) ? 0 : (float) CLAMP(numbers[c], -G_MAXFLOAT, G_MAXFLOAT);
    }
    return dio_gltf_add_accessor(self, kinds[part], bytes, track->values->len / width);
}

static void put_sampler(DioGltfWriter *self, GString *out, const DioMover *mover,
                        const DioTrack *track)
{
    static const char *const interpolations[] = {"STEP", "LINEAR", "CUBICSPLINE"};
    g_autoptr(GBytes) times = g_bytes_new(track->times->data, track->times->len * sizeof(float));

    dio_gltf_put(out, NULL, "{");
    dio_gltf_put_index(out, "input",
                       dio_gltf_add_accessor(self, DIO_DATA_TIMES, times, track->times->len));
    dio_gltf_put_index(out, "output", add_values(self, mover, track));
    dio_gltf_put_text(out, "interpolation", interpolations[track->interpolation]);
    g_string_append_c(out, '}');
}

static void write_animation(gpointer data, const char *name, const DioTrack *const *tracks)
{
    DioGltfWriter *self = data;
    GString *out = dio_gltf_begin(self, DIO_GLTF_ANIMATIONS);
    g_autoptr(GString) samplers = g_string_new("[");
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);

    dio_gltf_put_text(out, "name", name ? name : "Animation");
    dio_gltf_note_clip(self, name);
    dio_gltf_put(out, "channels", "[");
    for (guint i = 0; i < self->bake->movers->len; i++) {
        const DioMover *mover = &g_array_index(self->bake->movers, DioMover, i);
        gpointer number = GUINT_TO_POINTER(g_hash_table_size(numbers));

        if (!tracks[i])
            continue;
        if (g_hash_table_contains(numbers, tracks[i])) {
            number = g_hash_table_lookup(numbers, tracks[i]);
        } else {
            g_hash_table_insert(numbers, (gpointer) tracks[i], number);
            put_sampler(self, samplers, mover, tracks[i]);
        }
        dio_gltf_put_index(dio_gltf_put(out, NULL, "{"), "sampler", GPOINTER_TO_UINT(number));
        dio_gltf_put_index(dio_gltf_put(out, "target", "{"), "node", self->numbers[mover->node]);
        dio_gltf_put_text(out, "path", dio_gltf_part_names[get_part(mover)]);
        g_string_append(out, "}}");
    }
    g_string_append_c(out, ']');
    g_string_append(dio_gltf_put(out, "samplers", samplers->str), "]}");
}

gboolean dio_gltf_write_animations(DioGltfWriter *self, GError **error)
{
    return dio_bake_for_each_clip(self->bake, write_animation, self, error);
}
