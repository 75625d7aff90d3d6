/* The text of a tileset. */
#include "config.h"
#include "core/number.h"
#include "formats/stream/usage.h"
#include "formats/tileset/write/tile.h"

/* Boxes are widened to a grid of about this share of the tileset's smallest. */
#define STEPS 4096
#define MAX_STEP (1.0 / 1024)

static void put_numbers(GString *out, const double *numbers, guint count)
{
    for (guint i = 0; i < count; i++)
        dio_append_double(g_string_append_c(out, i > 0 ? ',' : '['), numbers[i] + 0.0);
    g_string_append_c(out, ']');
}

/* The step is a power of two that grows with the box, so that sums are exact, and a box that holds
 * another still does. */
static void put_box(GString *out, const DioAabb *box)
{
    const double size = dio_vec3_distance(box->min, box->max);
    const double step = fmin(exp2(floor(log2(fmax(size, 1e-6) / STEPS))), MAX_STEP);
    const double min[] = {box->min.x, box->min.y, box->min.z};
    const double max[] = {box->max.x, box->max.y, box->max.z};
    double numbers[12] = {0};

    for (gsize c = 0; c < 3; c++) {
        const double from = (floor(min[c] / step) - 1) * step,
                     to = (ceil(max[c] / step) + 1) * step;

        numbers[c] = (from + to) / 2;
        numbers[3 + 4 * c] = (to - from) / 2;
    }
    put_numbers(g_string_append(out, "\"boundingVolume\":{\"box\":"), numbers, 12);
    g_string_append_c(out, '}');
}

static void put_error(GString *out, double error)
{
    dio_append_float(g_string_append(out, "\"geometricError\":"), (float) fmin(error, G_MAXFLOAT));
}

/* Without its braces. */
static void put_tile(GString *out, const DioOutTile *tile, const char *prefix)
{
    put_box(out, &tile->box);
    put_error(g_string_append_c(out, ','), tile->error);
    if (tile->uri) {
        /* From the outermost tileset, the way up from a folder is the way down to it undone. */
        const char *store_end =
            *prefix && g_str_has_prefix(tile->uri, "../") ? strchr(prefix, '/') : NULL;

        g_string_append_printf(out, ",\"content\":{\"uri\":\"%.*s%s\"}",
                               (int) (store_end ? (gsize) (store_end - prefix) : strlen(prefix)),
                               prefix, tile->uri + (store_end ? strlen("..") : 0));
    }
    for (guint i = 0; tile->children && i < tile->children->len; i++) {
        put_tile(g_string_append(out, i > 0 ? ",\n{" : ",\"children\":[\n{"),
                 tile->children->pdata[i], prefix);
        g_string_append(out, i + 1 < tile->children->len ? "}" : "}]");
    }
}

GBytes *dio_out_tile_to_json(const DioOutTile *root, const char *prefix, const DioTileFrame *frame)
{
    GString *out = g_string_new("{\"asset\":{\"version\":\"1.1\",\"generator\":\"" DIO_GENERATOR
                                " " DIO_VERSION DIO_FROM_TILES "\"},\n");
    const double size = dio_vec3_distance(root->box.min, root->box.max);

    /* That is the error of showing nothing. A viewer never opens a tileset where it is 0. */
    put_error(out, frame ? fmax(root->error, fmax(size, 1e-3)) : root->error);
    g_string_append(out, ",\n\"root\":{\"refine\":\"REPLACE\",");
    if (frame && frame->place) {
        put_numbers(g_string_append(out, "\"transform\":"), frame->to_earth.m, 16);
        g_string_append(out, ",\n");
    }
    put_tile(out, root, prefix);
    return g_string_free_to_bytes(g_string_append(out, "}}\n"));
}
