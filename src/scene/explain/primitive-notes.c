#include "scene/explain/primitive-notes.h"

#include "scene/explain/subject.h"
#include "scene/look/look.h"
#include "scene/shader/job.h"
#include "scene/state/physical-material.h"

#include <glib/gi18n-lib.h>

/* Whether anything is drawn as points, or else as lines. @program may be NULL. */
static gboolean draws(const DioExplanation *self, const DioTranslation *program, gboolean points)
{
    const DioSurface *surface = dio_geometry_get_surface(self->geometry);
    const DioPolygonMode *mode = dio_state_get(&self->state, &dio_polygon_mode_type);
    const int fill = points ? DIO_FILL_POINT : DIO_FILL_LINE;
    GBytes *own = points ? surface->points : surface->lines;

    /* Polygon modes do not apply to what a geometry shader makes. */
    if (program && program->stages[DIO_GLSL_GEOMETRY].text)
        return program->output == (points ? DIO_GLSL_POINTS : DIO_GLSL_LINES);
    return (own && g_bytes_get_size(own) > 0) ||
           (dio_surface_count_triangles(surface) > 0 && mode &&
            (mode->front == fill || mode->back == fill));
}

/* A shader may use gl_Point for anything. */
static gboolean reads_point(const DioTranslation *program)
{
    for (guint i = 0; program && i < DIO_N_GLSL_STAGES; i++)
        if (program->stages[i].text &&
            g_regex_match_simple("\\bdio_Point\\b", program->stages[i].text, 0, 0))
            return TRUE;
    return FALSE;
}

static char *describe_bare_sprite(const DioState *state, int unit)
{
    DioLook look;

    dio_look_init(&look, state, DIO_ROLE_SURFACE);
    return look.pipeline.features.units[unit].target
               ? NULL
               : g_strdup_printf(_("No effect: unit %d draws no texture"), unit);
}

char *dio_primitive_describe_trouble(const DioExplanation *explanation, DioEntry slot)
{
    const DioState *state = &explanation->state;
    const DioType *type = dio_entry_get_type(slot);
    const gboolean is_sprite = type == &dio_point_sprite_type;
    const gboolean points = is_sprite || type == &dio_point_type;

    if (!points && type != &dio_line_width_type && type != &dio_line_stipple_type)
        return NULL;
    /* An effect draws it again, as lines. */
    if (!explanation->geometry || (!points && dio_path_find_coating(explanation->path)))
        return NULL;

    g_autoptr(DioTranslation) program = dio_state_translate_program(state);
    /* An earlier form of one that has failed may still be drawing. */
    if ((program && dio_translation_has_failed(program)) ||
        (type == &dio_point_type && reads_point(program)))
        return NULL;
    if (!draws(explanation, program, points))
        return g_strdup(points ? _("No effect: nothing here is drawn as points")
                               : _("No effect: nothing here is drawn as lines"));
    if (!is_sprite || (program && !dio_translation_is_empty(program)) ||
        dio_state_get_physical_material(state))
        return NULL;
    return describe_bare_sprite(state, dio_entry_get_unit(slot));
}
