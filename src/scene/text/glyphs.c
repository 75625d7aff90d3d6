#include "scene/text/glyphs.h"

#include "core/maths.h"

#include <pango/pangocairo.h>

/* How far, in ems, quadratic curves may stray from a cubic one. */
#define TOLERANCE 3e-4
#define MAX_HALVINGS 4

typedef struct {
    PangoFont *font; /* owned, so that its address stays its own */
    PangoGlyph index;
    DioGlyph glyph;
} Entry;

static GMutex lock;
static PangoContext *context;
static cairo_t *scratch;
static GHashTable *entries;
static GArray *curves;

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* Fontconfig keeps offsets in place of pointers, which LeakSanitizer cannot follow. */
const char *__lsan_default_suppressions(void)
{
    return "leak:libfontconfig\n";
}
#endif

static guint hash_entry(gconstpointer key)
{
    const Entry *entry = key;
    return g_direct_hash(entry->font) * 31 + entry->index;
}

static gboolean entries_equal(gconstpointer a, gconstpointer b)
{
    const Entry *x = a, *y = b;
    return x->font == y->font && x->index == y->index;
}

static void set_up(void)
{
    g_autoptr(PangoFontMap) fonts = pango_cairo_font_map_new();
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);

    /* Hinting would fit the shapes to pixels that they are never drawn at. */
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    context = pango_font_map_create_context(fonts);
    pango_cairo_context_set_font_options(context, options);
    pango_context_set_round_glyph_positions(context, FALSE);
    scratch = cairo_create(surface);
    entries = g_hash_table_new(hash_entry, entries_equal);
    curves = g_array_new(FALSE, TRUE, sizeof(DioGlyphCurve));
    cairo_surface_destroy(surface);
    cairo_font_options_destroy(options);
}

PangoContext *dio_glyphs_lock(void)
{
    g_mutex_lock(&lock);
    if (!context)
        set_up();
    return context;
}

void dio_glyphs_unlock(void)
{
    g_mutex_unlock(&lock);
}

static DioVec2 between(DioVec2 a, DioVec2 b, double t)
{
    return (DioVec2){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

/* Where along a quadratic curve one coordinate turns back; 0 if it does not. */
static double find_turn(double start, double control, double end)
{
    const double bend = start - 2 * control + end, t = bend != 0 ? (start - control) / bend : 0;
    return t > 1e-3 && t < 1 - 1e-3 ? t : 0;
}

static float clamp_between(double value, double a, double b)
{
    return (float) CLAMP(value, MIN(a, b), MAX(a, b));
}

static void add_quadratic(DioVec2 start, DioVec2 control, DioVec2 end)
{
    const double turn =
        MAX(find_turn(start.x, control.x, end.x), find_turn(start.y, control.y, end.y));

    if (turn > 0) {
        const DioVec2 before = between(start, control, turn), after = between(control, end, turn);
        const DioVec2 middle = between(before, after, turn);
        add_quadratic(start, before, middle);
        add_quadratic(middle, after, end);
    } else if (start.x != end.x || start.y != end.y) {
        const DioGlyphCurve curve = {
            {(float) start.x, (float) start.y},
            {clamp_between(control.x, start.x, end.x), clamp_between(control.y, start.y, end.y)},
            {(float) end.x, (float) end.y},
        };
        g_array_append_val(curves, curve);
    }
}

static void add_cubic(DioVec2 start, DioVec2 a, DioVec2 b, DioVec2 end, guint halvings)
{
    /* The control point that each end implies. They meet if the curve is in truth quadratic. */
    const DioVec2 first = between(start, a, 1.5), second = between(end, b, 1.5);

    if (halvings == MAX_HALVINGS ||
        hypot(first.x - second.x, first.y - second.y) / 10 < TOLERANCE) {
        add_quadratic(start, between(first, second, 0.5), end);
        return;
    }
    const DioVec2 head = between(start, a, 0.5), inner = between(a, b, 0.5);
    const DioVec2 tail = between(b, end, 0.5);
    const DioVec2 before = between(head, inner, 0.5), after = between(inner, tail, 0.5);
    const DioVec2 middle = between(before, after, 0.5);
    add_cubic(start, head, before, middle, halvings + 1);
    add_cubic(middle, after, tail, end, halvings + 1);
}

static DioVec2 get_point(const cairo_path_data_t *data)
{
    return (DioVec2){data->point.x / DIO_GLYPH_EM, -data->point.y / DIO_GLYPH_EM};
}

static void add_line(DioVec2 start, DioVec2 end)
{
    add_quadratic(start, between(start, end, 0.5), end);
}

static void add_path(const cairo_path_t *path)
{
    DioVec2 first = {0}, last = {0};

    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        const cairo_path_data_t *data = &path->data[i];
        const cairo_path_data_type_t type = data->header.type;
        const DioVec2 end =
            type == CAIRO_PATH_CLOSE_PATH ? first : get_point(&data[data->header.length - 1]);

        if (type == CAIRO_PATH_CURVE_TO)
            add_cubic(last, get_point(&data[1]), get_point(&data[2]), end, 0);
        else
            add_line(last, type == CAIRO_PATH_MOVE_TO ? first : end);
        if (type == CAIRO_PATH_MOVE_TO)
            first = end;
        last = end;
    }
    add_line(last, first);
}

static DioGlyph trace(PangoFont *font, PangoGlyph index)
{
    PangoGlyphInfo info = {.glyph = index};
    int cluster = 0;
    PangoGlyphString string = {.num_glyphs = 1, .glyphs = &info, .log_clusters = &cluster};
    DioGlyph glyph = {curves->len, 0, {G_MAXFLOAT, G_MAXFLOAT}, {-G_MAXFLOAT, -G_MAXFLOAT}};
    PangoRectangle logical;

    /* The box that stands for a missing character takes its width from here. */
    pango_font_get_glyph_extents(font, index, NULL, &logical);
    info.geometry.width = logical.width;
    cairo_new_path(scratch);
    pango_cairo_glyph_string_path(scratch, font, &string);
    cairo_path_t *path = cairo_copy_path(scratch);
    add_path(path);
    cairo_path_destroy(path);

    glyph.n_curves = curves->len - glyph.first_curve;
    for (guint i = glyph.first_curve; i < curves->len; i++) {
        for (guint axis = 0; axis < 2; axis++) {
            const float value = g_array_index(curves, DioGlyphCurve, i).start[axis];
            glyph.min[axis] = MIN(glyph.min[axis], value);
            glyph.max[axis] = MAX(glyph.max[axis], value);
        }
    }
    return glyph;
}

DioGlyph dio_glyphs_get(PangoFont *font, PangoGlyph glyph)
{
    const Entry key = {font, glyph};
    Entry *entry = g_hash_table_lookup(entries, &key);

    if (!entry) {
        entry = g_new(Entry, 1);
        *entry = (Entry){g_object_ref(font), glyph, trace(font, glyph)};
        g_hash_table_add(entries, entry);
    }
    return entry->glyph;
}

guint dio_glyphs_count_curves(void)
{
    dio_glyphs_lock();
    const guint count = curves->len;
    dio_glyphs_unlock();
    return count;
}

GArray *dio_glyphs_copy_curves(void)
{
    dio_glyphs_lock();
    GArray *copy = g_array_copy(curves);
    dio_glyphs_unlock();
    return copy;
}
