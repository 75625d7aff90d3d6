#include "scene/text/layout.h"

#include "core/text.h"
#include "scene/text/glyphs.h"

#include <string.h>

#define UNITS_PER_EM ((double) DIO_GLYPH_EM * PANGO_SCALE)
/* Around each glyph, in ems, so that its smoothed edge is not cut off. */
#define MARGIN 0.08f

typedef struct {
    DioGlyph glyph;
    DioVec2 origin;
} Placed;

static PangoFontDescription *parse_font(const char *name)
{
    PangoFontDescription *font = pango_font_description_from_string(name);
    const char *family = pango_font_description_get_family(font);
    g_autofree char *roman = g_strconcat(family ? family : "", " Roman", NULL);

    /* Pango takes the last word of “Times New Roman” for a style. */
    if (!family)
        pango_font_description_set_family_static(font, "Sans");
    else if (g_ascii_strncasecmp(name, roman, strlen(roman)) == 0)
        pango_font_description_set_family(font, roman);
    return font;
}

static PangoLayout *shape(const DioText *text, PangoContext *context)
{
    g_autoptr(PangoFontDescription) font = parse_font(text->font ? dio_text_show(text->font) : "");
    g_autofree char *shown = dio_text_take_shown(g_strdup(text->text ? text->text : ""));
    PangoLayout *layout = pango_layout_new(context);

    pango_font_description_set_absolute_size(font, UNITS_PER_EM);
    pango_layout_set_font_description(layout, font);
    if (text->wrap_width > 0 && dio_text_get_size(text) > 0) {
        const double width = text->wrap_width / dio_text_get_size(text) * UNITS_PER_EM;
        pango_layout_set_width(layout, (int) CLAMP(width, 1, G_MAXINT / 2));
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    }
    pango_layout_set_text(layout, shown, -1);
    return layout;
}

/* Sets @line from x = 0 on @baseline, and returns its width. Pango's own positions are integers,
 * which a long text would overflow. */
static double place_line(const PangoLayoutLine *line, double baseline, GArray *placed)
{
    double x = 0;

    for (const GSList *item = line->runs; item; item = item->next) {
        const PangoGlyphItem *run = item->data;
        for (int i = 0; i < run->glyphs->num_glyphs; i++) {
            const PangoGlyphInfo *info = &run->glyphs->glyphs[i];
            if (info->glyph != PANGO_GLYPH_EMPTY && run->item->analysis.font) {
                const Placed glyph = {dio_glyphs_get(run->item->analysis.font, info->glyph),
                                      {x + info->geometry.x_offset / UNITS_PER_EM,
                                       baseline - info->geometry.y_offset / UNITS_PER_EM}};
                if (glyph.glyph.n_curves)
                    g_array_append_val(placed, glyph);
            }
            x += info->geometry.width / UNITS_PER_EM;
        }
    }
    return x;
}

/* With the first baseline at y = 0. Returns the box around the lines. */
static DioAabb place_lines(const DioText *text, PangoLayout *layout, GArray *placed)
{
    DioAabb box = DIO_AABB_EMPTY;
    double baseline = 0, descent = 0;

    for (const GSList *item = pango_layout_get_lines_readonly(layout); item; item = item->next) {
        const guint first = placed->len;
        PangoRectangle extent;

        pango_layout_line_get_extents(item->data, NULL, &extent);
        const double ascent = PANGO_ASCENT(extent) / UNITS_PER_EM;
        if (!dio_aabb_is_empty(&box))
            baseline -= (descent + ascent) * text->line_spacing;
        descent = PANGO_DESCENT(extent) / UNITS_PER_EM;

        const double width = place_line(item->data, baseline, placed);
        const double left = text->align == DIO_TEXT_LEFT    ? 0
                            : text->align == DIO_TEXT_RIGHT ? -width
                                                            : -width / 2;
        for (guint i = first; i < placed->len; i++)
            g_array_index(placed, Placed, i).origin.x += left;
        dio_aabb_add_point(&box, dio_vec3(left, baseline + ascent, 0));
        dio_aabb_add_point(&box, dio_vec3(left + width, baseline - descent, 0));
    }
    return box;
}

static double get_anchor_height(const DioText *text, const DioAabb *lines)
{
    const double heights[] = {
        [DIO_TEXT_BASELINE] = 0,
        [DIO_TEXT_TOP] = lines->max.y,
        [DIO_TEXT_MIDDLE] = dio_aabb_center(lines).y,
        [DIO_TEXT_BOTTOM] = lines->min.y,
    };
    return heights[text->anchor];
}

static void build_surface(DioTextLayout *self, const GArray *placed, double lift)
{
    static const guint32 quad[] = {0, 1, 3, 0, 3, 2};
    const gsize n_vertices = (gsize) placed->len * 4, n_indices = (gsize) placed->len * 6;
    float(*positions)[3] = g_malloc0_n(n_vertices, sizeof *positions);
    float(*ranges)[2] = g_malloc_n(n_vertices, sizeof *ranges);
    float(*points)[2] = g_malloc_n(n_vertices, sizeof *points);
    guint32 *indices = g_new(guint32, n_indices);

    self->surface.box = DIO_AABB_EMPTY;
    for (gsize i = 0; i < n_vertices; i++) {
        const Placed *own = &g_array_index(placed, Placed, i / 4);
        const DioGlyph *glyph = &own->glyph;

        points[i][0] = i & 1 ? glyph->max[0] + MARGIN : glyph->min[0] - MARGIN;
        points[i][1] = i & 2 ? glyph->max[1] + MARGIN : glyph->min[1] - MARGIN;
        ranges[i][0] = (float) glyph->first_curve;
        ranges[i][1] = (float) glyph->n_curves;
        positions[i][0] = (float) (own->origin.x + points[i][0]);
        positions[i][1] = (float) (own->origin.y + points[i][1] + lift);
        dio_aabb_add_point(&self->surface.box, dio_vec3_from_floats(positions[i]));
    }
    for (gsize i = 0; i < n_indices; i++)
        indices[i] = i / 6 * 4 + quad[i % 6];

    self->uv_sets[0] = g_bytes_new_take(ranges, n_vertices * sizeof *ranges);
    self->uv_sets[1] = g_bytes_new_take(points, n_vertices * sizeof *points);
    self->surface.uv_sets = self->uv_sets;
    self->surface.n_uv_sets = G_N_ELEMENTS(self->uv_sets);
    self->surface.n_vertices = n_vertices;
    self->surface.positions = g_bytes_new_take(positions, n_vertices * sizeof *positions);
    self->surface.triangles = g_bytes_new_take(indices, n_indices * sizeof *indices);
}

DioTextLayout *dio_text_layout_new(const DioText *text)
{
    DioTextLayout *self = g_new0(DioTextLayout, 1);
    g_autoptr(GArray) placed = g_array_new(FALSE, FALSE, sizeof(Placed));

    PangoLayout *layout = shape(text, dio_glyphs_lock());
    self->lines = place_lines(text, layout, placed);
    g_object_unref(layout);
    dio_glyphs_unlock();

    const double lift = -get_anchor_height(text, &self->lines);
    const Placed backing = {{.min = {(float) self->lines.min.x, (float) self->lines.min.y},
                             .max = {(float) self->lines.max.x, (float) self->lines.max.y}}};
    if (placed->len)
        g_array_append_val(placed, backing);
    self->lines.min.y += lift;
    self->lines.max.y += lift;
    build_surface(self, placed, lift);
    return self;
}

void dio_text_layout_free(DioTextLayout *self)
{
    g_bytes_unref(self->uv_sets[0]);
    g_bytes_unref(self->uv_sets[1]);
    g_bytes_unref(self->surface.positions);
    g_bytes_unref(self->surface.triangles);
    g_free(self);
}
