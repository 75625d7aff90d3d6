#include "scene/explain/whereabouts.h"

#include "scene/explain/describe.h"
#include "scene/nodes/auto-transform.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

/* Logical pixels along the diagonal of its box. A ball of radius 1 has 3.5 of them. */
#define SPECK 4.5
/* Of one texture, that are looked at. */
#define MAX_USERS 64

/* The first few nodes outside @camera that have a texture which shows it. The caller owns the
 * array. */
static GPtrArray *list_screens(const DioScene *scene, const DioPath *camera)
{
    GPtrArray *screens = g_ptr_array_new_with_free_func((GDestroyNotify) dio_path_unref);

    for (const DioLink *link = camera->link->target->users; link && screens->len < 2;
         link = link->next_user) {
        if (!dio_object_is_a(link->owner, &dio_texture_type))
            continue;

        g_autoptr(GPtrArray) users = dio_path_find_all(scene, link->owner, MAX_USERS);
        for (guint i = 0; i < users->len; i++)
            if (!dio_path_starts_with(users->pdata[i], camera))
                g_ptr_array_add(screens, dio_path_ref(users->pdata[i]));
    }
    return screens;
}

DioFinding dio_explain_offscreen(const DioScene *scene, DioPath *camera)
{
    g_autoptr(GPtrArray) screens = list_screens(scene, camera);
    g_autofree char *name = dio_describe_instance(camera);

    if (screens->len == 0)
        return (DioFinding){
            DIO_REASON_OTHER_CAMERA, dio_path_ref(camera),
            g_strdup_printf(_("It is drawn only by the camera “%s”, whose picture nothing shows."),
                            name)};

    g_autofree char *screen = dio_describe_instance(screens->pdata[0]);
    return (DioFinding){
        DIO_REASON_OTHER_CAMERA, dio_path_ref(camera),
        g_strdup_printf(
            screens->len == 1
                ? _("It is drawn only by the camera “%s”, on a texture of “%s”.")
                : _("It is drawn only by the camera “%s”, on a texture of “%s” and others."),
            name, screen)};
}

/* With limits, a unit may be any number of pixels. */
static gboolean makes_units_pixels(const DioNode *node)
{
    const DioAutoTransform *self = (const DioAutoTransform *) node;

    return dio_object_is_a(node, &dio_auto_transform_type) && self->screen_scale &&
           self->min_scale == 0 && self->max_scale == 0;
}

DioFinding dio_examine_screen_scale(const DioSubject *subject)
{
    const DioSurface *surface = subject->part->surface;
    const DioView *view = subject->visit->view;
    DioPath *scaler = subject->path;
    DioMat4 placed;

    while (scaler && !makes_units_pixels(dio_path_get_node(scaler)))
        scaler = scaler->parent;
    /* Points and screen text have a size of their own. */
    if (!scaler || subject->part->role == DIO_ROLE_SCREEN_TEXT ||
        (!subject->part->plate && surface->points && g_bytes_get_size(surface->points) > 0))
        return (DioFinding){0};

    const DioBound bound =
        subject->part->plate
            ? dio_bound_transform(dio_aabb_to_bound(subject->part->plate), subject->part->matrix)
            : dio_bound_transform(dio_aabb_to_bound(&surface->box),
                                  dio_surface_place(surface, subject->part->matrix, &placed));
    if (2 * bound.radius >= SPECK * view->scale * dio_view_get_pixel_size(view, bound.center))
        return (DioFinding){0};

    g_autofree char *name = dio_describe_instance(scaler);
    return (DioFinding){
        DIO_REASON_TOO_SMALL, dio_path_ref(scaler),
        g_strdup_printf(_("It is too small to see: “%s” has Scale to Screen on, which makes a "
                          "metre about one pixel."),
                        name)};
}
