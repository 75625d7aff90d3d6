#include "edit/course/places.h"

#include "edit/animation/keying.h"
#include "scene/crop/crop.h"
#include "scene/pick/pick.h"

#include <glib/gi18n-lib.h>

/* Logical pixels around the first point in which a click closes a path. */
#define CLOSING_REACH 10
#define MAX_IGNORED 64

static DioValue peek_array(gpointer object, const DioField *field)
{
    DioValue value;

    dio_object_peek(object, field, &value);
    return value;
}

int dio_node_count_places(DioNode *self)
{
    const DioField *field = dio_node_find_places(self);

    if (!field)
        return 0;

    const DioValue points = peek_array(self, field);
    return (int) dio_value_get_length(&points);
}

/* An array that ends before @index stays as it is, unless it @grows. @added may be NULL. */
static gboolean splice(DioDocument *self, gpointer object, const DioField *field, guint index,
                       guint n_removed, const DioVec3 *added, gboolean grows, GError **error)
{
    g_autoptr(GArray) array = g_array_new(FALSE, TRUE, sizeof(DioVec3));
    gsize length;
    gconstpointer old = dio_bytes_elements(peek_array(object, field).array, sizeof *added, &length);

    if (index >= length && !grows)
        return TRUE;
    g_array_append_vals(array, old, (guint) length);
    g_array_set_size(array, MAX(array->len, index + n_removed));
    g_array_remove_range(array, index, n_removed);
    g_array_insert_vals(array, index, added, added ? 1 : 0);

    g_auto(DioValue) value = DIO_VALUE_ARRAY(VEC3, dio_bytes_take_array(g_steal_pointer(&array)));
    return dio_edit_set_shown(self, object, field, &value, error);
}

gboolean dio_edit_set_element(DioDocument *self, gpointer object, const DioField *field, int index,
                              DioVec3 element, GError **error)
{
    g_autofree char *label = g_strdup_printf(_("Set %s"), _(field->label));

    dio_document_begin(self, label);
    return dio_document_end(self,
                            splice(self, object, field, (guint) index, 1, &element, TRUE, error));
}

gboolean dio_edit_insert_place(DioDocument *self, DioNode *node, int index, DioVec3 place,
                               GError **error)
{
    /* By edit/each.h it would take after its neighbour, but a new point's tangent is automatic. */
    const DioField *tangents = dio_object_find_field(node, "each-tangent");

    dio_document_begin(self, _("Add Point"));
    return dio_document_end(self, splice(self, node, dio_node_find_places(node), (guint) index, 0,
                                         &place, TRUE, error) &&
                                      (!tangents || splice(self, node, tangents, (guint) index, 1,
                                                           &(DioVec3){0}, FALSE, error)));
}

gboolean dio_edit_delete_place(DioDocument *self, DioNode *node, int index, GError **error)
{
    dio_document_begin(self, _("Delete Point"));
    return dio_document_end(
        self, splice(self, node, dio_node_find_places(node), (guint) index, 1, NULL, FALSE, error));
}

double dio_view_get_snap_step(const DioView *view, DioVec3 place)
{
    DioGizmo gizmo = {DIO_TOOL_MOVE, .view = *view};

    dio_mat4_from_translation(place, &gizmo.frame);
    return dio_vec3_length(dio_gizmo_get_nudge(&gizmo, dio_vec3(1, 0, 0), FALSE).amount);
}

/* @step is a power of ten: dividing gives 0.3 where multiplying would not. */
static double round_to(double value, double step)
{
    if (!(step > 0))
        return value;
    return (step < 1 ? round(value / step) / round(1 / step) : round(value / step) * step) + 0.0;
}

/* A set of paths, which the caller owns. A point would climb onto what it carries. */
static GHashTable *list_ignored(const DioScene *scene, DioPath *path)
{
    GHashTable *ignored =
        g_hash_table_new_full(dio_path_hash, dio_path_equal, (GDestroyNotify) dio_path_unref, NULL);

    g_hash_table_add(ignored, dio_path_ref(path));
    for (const DioLink *link = path->link->target->users; link; link = link->next_user) {
        g_autoptr(GPtrArray) movers = g_ptr_array_new();

        if (!(dio_link_get_field(link)->flags & DIO_FIELD_WEAK))
            continue;
        g_ptr_array_add(movers, link->owner);
        for (const DioWire *wire = dio_object_get_wires_out(link->owner); wire;
             wire = wire->next_out)
            g_ptr_array_add(movers, wire->target.object);
        for (guint i = 0; i < movers->len; i++) {
            if (!dio_object_is_a(movers->pdata[i], &dio_node_type))
                continue;

            g_autoptr(GPtrArray) uses = dio_path_find_all(scene, movers->pdata[i], MAX_IGNORED);
            for (guint k = 0; k < uses->len; k++)
                g_hash_table_add(ignored, dio_path_ref(uses->pdata[k]));
        }
    }
    return ignored;
}

static DioVec3 along(DioRay ray, double distance)
{
    return dio_vec3_add(ray.origin, dio_vec3_scale(ray.direction, distance));
}

/* Unsnapped, it only spares needless digits. */
static DioVec3 tidy(const DioView *view, DioVec3 place, gboolean snaps)
{
    const double step = dio_view_get_snap_step(view, place), across = snaps ? step : step / 100;

    return dio_vec3(round_to(place.x, across), round_to(place.y, across),
                    round_to(place.z, step / 100));
}

/* The height of the ground. A Crop's own surfaces end at its edge, so its corners keep their level.
 */
static double find_ground(const DioStage *stage, DioPath *path)
{
    const DioCrop *crop = (const DioCrop *) dio_path_get_node(path);
    DioMat4 world;
    gsize count;

    if (!dio_node_is_crop(&crop->group.node) || !dio_stage_get_places_world(stage, path, &world))
        return 0;

    const DioVec3 *corners = dio_bytes_elements(crop->corners, sizeof *corners, &count);
    return dio_mat4_transform_point(&world, count > 0 ? corners[count - 1] : crop->center).z;
}

gboolean dio_stage_find_footing(const DioStage *stage, DioPath *path, DioVec2 pixel, gboolean snaps,
                                DioVec3 *out)
{
    g_autoptr(GHashTable) ignored = list_ignored(stage->scene, path);
    const DioRay ray = dio_view_get_ray(stage->view, pixel.x, pixel.y);
    const double hit = dio_pick_surface(stage, ray, NULL, ignored);
    const double ground = (find_ground(stage, path) - ray.origin.z) / ray.direction.z;

    if (!isfinite(hit) &&
        (fabs(ray.direction.z) < 0.01 || (ground <= 0 && !stage->view->orthographic)))
        return FALSE;
    *out = tidy(stage->view, along(ray, isfinite(hit) ? hit : ground), snaps);
    if (snaps && isfinite(hit)) {
        /* A slope is at another height there. */
        const double reach = 2 * dio_view_get_snap_step(stage->view, *out);
        const DioRay plumb = {{out->x, out->y, out->z + reach}, {0, 0, -1}};
        const double depth = dio_pick_surface(stage, plumb, NULL, ignored);

        if (depth < 2 * reach)
            *out = tidy(stage->view, along(plumb, depth), TRUE);
    }
    return TRUE;
}

gboolean dio_node_awaits_places(DioNode *self)
{
    const DioField *field = dio_node_find_places(self);

    if (!field || field->only || field->flags & DIO_FIELD_ADVANCED)
        return FALSE;
    /* What follows a Path has its points from there. */
    for (DioLinkIter i = {&self->object}; dio_link_iter_next(&i);)
        if (dio_link_get_field(i.link)->flags & DIO_FIELD_WEAK)
            return FALSE;
    return dio_node_count_places(self) == 0;
}

gboolean dio_node_can_close(DioNode *self)
{
    const DioField *field = dio_object_find_field(self, "closed");

    return field && field->kind == DIO_KIND_BOOL && dio_node_count_places(self) >= 3;
}

DioDrawingAim dio_drawing_aim(const DioDrawing *self, const DioStage *stage, DioVec2 pixel,
                              gboolean snaps)
{
    DioNode *node = dio_path_get_node(self->path);
    gsize count;
    const DioVec3 *points = dio_bytes_elements(peek_array(node, dio_node_find_places(node)).array,
                                               sizeof *points, &count);
    DioMat4 world = dio_mat4_identity;
    DioDrawingAim aim = {0};
    DioVec2 at;

    dio_stage_get_places_world(stage, self->path, &world);
    aim.from =
        dio_mat4_transform_point(&world, count ? points[self->at_start ? 0 : count - 1] : aim.from);
    if (dio_node_can_close(node)) {
        aim.place = aim.foot =
            dio_mat4_transform_point(&world, points[self->at_start ? count - 1 : 0]);
        aim.closes =
            dio_view_project(stage->view, aim.place, &at) &&
            hypot(at.x - pixel.x, at.y - pixel.y) <= dio_stage_pixels(stage, CLOSING_REACH);
        if (aim.closes)
            return aim;
    }
    if (dio_stage_find_footing(stage, self->path, pixel, snaps, &aim.foot)) {
        aim.place = dio_vec3_add(aim.foot, dio_vec3(0, 0, self->height));
    } else {
        /* In the sky, it is as far from the eye as the last point. */
        const DioRay ray = dio_view_get_ray(stage->view, pixel.x, pixel.y);
        const DioVec3 back = dio_mat4_column(&stage->view->eye_to_world, 2);
        const double depth = dio_vec3_dot(dio_vec3_sub(aim.from, ray.origin), back) /
                             dio_vec3_dot(ray.direction, back);

        aim.place = aim.foot =
            tidy(stage->view, along(ray, stage->view->orthographic ? depth : fabs(depth)), snaps);
    }
    if (count == 0)
        aim.from = aim.place;
    else if (self->is_level)
        aim.place.z = aim.from.z;
    return aim;
}

gboolean dio_drawing_click(const DioDrawing *self, DioDocument *document, const DioStage *stage,
                           const DioDrawingAim *aim, GError **error)
{
    DioNode *node = dio_path_get_node(self->path);
    DioMat4 back;

    if (aim->closes) {
        dio_document_begin(document, _("Close Path"));
        return dio_document_end(
            document,
            dio_edit_set_named(document, node, "closed", &DIO_VALUE(BOOL, .boolean = TRUE), error));
    }
    if (!dio_stage_get_places_world(stage, self->path, &back) || !dio_mat4_invert(&back, &back))
        return dio_fail(error, DIO_ERROR_REFUSED, _("“%s” is in a space with a scale of zero"),
                        dio_object_get_label(node));
    return dio_edit_insert_place(document, node, self->at_start ? 0 : dio_node_count_places(node),
                                 dio_mat4_transform_point(&back, aim->place), error);
}
