#include "scene/explain/fleeting.h"

#include "core/wire.h"
#include "scene/explain/describe.h"
#include "scene/explain/programs.h"
#include "scene/particles/particles.h"
#include "scene/sim/light-points.h"
#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

static double get_opening(const DioParticles *self)
{
    return self->start - self->head_start;
}

/* When the last that its rate gives has died. */
static double get_closing(const DioParticles *self)
{
    return self->duration > 0 && self->period <= 0
               ? get_opening(self) + self->duration + self->lifetime
               : HUGE_VAL;
}

static char *describe_idleness(const DioParticles *self)
{
    const DioEmission *emission = &self->emission;
    const gboolean bursts = emission->burst < DIO_NEVER ||
                            dio_object_is_driven(self, dio_object_find_field(self, "burst"));

    if (!emission->emitting)
        return g_strdup(_("No particle is alive: Emitting is off."));
    if (emission->rate <= 0 && emission->spacing > 0)
        return g_strdup(_("No particle is alive: its Rate is 0, so it emits only as it moves."));
    if (emission->rate <= 0)
        return g_strdup(bursts
                            ? _("No particle is alive: its Rate is 0, so it emits only in bursts.")
                            : _("No particle is alive: its Rate is 0."));
    if (self->time <= get_opening(self) || self->time >= get_closing(self)) {
        const gboolean is_early = self->time <= get_opening(self);
        g_autofree char *time =
            dio_describe_number(is_early ? get_opening(self) : get_closing(self), DIO_UNIT_SECONDS);

        return g_strdup_printf(is_early ? _("No particle is alive yet: they start after %s. Move "
                                            "the time on, or give them a Head Start.")
                                        : _("No particle is alive any more: its Duration is over, "
                                            "and the last was gone by %s."),
                               time);
    }
    return g_strdup(
        self->duration > 0 && self->period > self->duration
            ? _("No particle is alive at this time. It emits for only a part of each repeat.")
            : _("No particle is alive at this time."));
}

static gboolean has_no_size(const DioParticles *self)
{
    gsize n_keys;
    const DioVec2 *keys = dio_bytes_elements(self->sizes, sizeof *keys, &n_keys);
    gboolean is_flat = n_keys > 0;

    for (gsize i = 0; i < n_keys; i++)
        is_flat = is_flat && keys[i].y == 0;
    return self->form != DIO_PARTICLE_POINT && (self->size == 0 || is_flat);
}

/* A light that does not reach the eye has no alpha. */
static gboolean any_shines(const DioSurface *surface)
{
    gsize n_points;
    const guint32 *points = dio_bytes_elements(surface->points, sizeof *points, &n_points);
    const float *colors = dio_bytes_elements(surface->colors, 1, NULL);

    for (gsize i = 0; i < n_points; i++)
        if (colors[4 * (gsize) points[i] + 3] > 0)
            return TRUE;
    return FALSE;
}

DioFinding dio_examine_fleeting(const DioSubject *subject)
{
    DioParticles *self = (DioParticles *) subject->visit->node;

    if (dio_object_is_a(self, &dio_light_points_type) && !any_shines(subject->part->surface))
        return (DioFinding){
            DIO_REASON_TRANSPARENT, dio_path_ref(subject->path),
            g_strdup(_("No light reaches the eye: each is off, between blinks, too far away, "
                       "behind the eye, or seen from outside its sector."))};
    if (!dio_object_is_a(self, &dio_particles_type))
        return (DioFinding){0};
    if (!subject->part->shows && dio_particles_count(self, &subject->visit->world) == 0)
        return (DioFinding){DIO_REASON_EMPTY, dio_path_ref(subject->path), describe_idleness(self)};
    if (has_no_size(self))
        return (DioFinding){DIO_REASON_ZERO_SCALE, dio_path_ref(subject->path),
                            g_strdup(_("The size of its particles is zero."))};
    return (DioFinding){0};
}

static void append_line(GString *text, const char *line)
{
    g_string_append_printf(text, "%s%s", text->len ? "\n" : "", line);
}

static gboolean fades(const DioParticles *self)
{
    gsize n_keys;
    const DioVec2 *keys = dio_bytes_elements(self->opacities, sizeof *keys, &n_keys);
    double least = 1;

    for (gsize i = 0; i < n_keys; i++)
        least = fmin(least, keys[i].y);
    return self->color.a * least < 1;
}

void dio_fleeting_append_notes(const DioExplanation *explanation, GString *text)
{
    const DioParticles *self = (const DioParticles *) dio_path_get_node(explanation->path);
    const DioState *state = &explanation->state;

    if (dio_object_is_a(self, &dio_light_points_type))
        append_line(text, _("Light points are unlit and blended, write no depth, and have a late "
                            "bin of their own, whatever is listed"));
    if (!dio_object_is_a(self, &dio_particles_type))
        return;

    const DioClaim *depth =
        dio_explanation_get_winner(explanation, dio_entry_of(&dio_depth_type, 0));
    if (!depth ||
        (depth->offer.holder != &self->node.object && !(depth->offer.flags & DIO_STATE_OVERRIDE)))
        append_line(text, _("Particles write no depth, unless they have a Depth of their own"));
    if (dio_state_get_program_powers(state) & DIO_PROGRAM_PAINTS)
        return;
    if (!dio_state_shows_vertex_colors(state))
        append_line(text, _("The material’s colour replaces the colours of the particles"));
    else if (fades(self) && !dio_state_is_on(state, DIO_MODE_BLEND))
        append_line(text, _("Blending is off, so the particles do not fade with their opacity"));
}
