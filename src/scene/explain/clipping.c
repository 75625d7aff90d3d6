#include "scene/explain/clipping.h"

#include "scene/crop/crop.h"
#include "scene/crop/cut.h"
#include "scene/explain/describe.h"

#include <glib/gi18n-lib.h>

/* What some planes do to a part. */
typedef struct {
    const DioVec4 *planes;
    guint n_planes;
    guint cut_some, cut_all; /* a bit for each plane, taken by itself */
    gboolean leave_any;
} Trial;

static void try_corners(Trial *self, const DioVec3 *corners, guint n_corners)
{
    for (guint p = 0; p < self->n_planes; p++) {
        for (guint i = 0; i < n_corners; i++) {
            if (dio_plane_measure(self->planes[p], corners[i]) < 0)
                self->cut_some |= 1u << p;
            else
                self->cut_all &= ~(1u << p);
        }
    }
    self->leave_any =
        self->leave_any || dio_planes_leave_any(self->planes, self->n_planes, corners, n_corners);
}

/* FALSE if the budget runs out before there is an answer. */
static gboolean try_list(Trial *self, const DioSubject *subject, GBytes *list, guint n_corners)
{
    const DioSurface *surface = subject->part->surface;
    const float *positions = dio_bytes_elements(surface->positions, 1, NULL);
    gsize length;
    const guint32 *indices = dio_bytes_elements(list, sizeof *indices, &length);
    DioMat4 placed;
    const DioMat4 *world = dio_surface_place(surface, subject->part->matrix, &placed);

    for (gsize i = 0; i + n_corners <= length && !(self->leave_any && self->cut_some);
         i += n_corners) {
        DioVec3 corners[3];

        if (*subject->budget == 0)
            return FALSE;
        --*subject->budget;
        for (guint k = 0; k < n_corners; k++)
            corners[k] = dio_mat4_transform_point(
                world, dio_vec3_from_floats(positions + 3 * (gsize) indices[i + k]));
        try_corners(self, corners, n_corners);
    }
    return TRUE;
}

static gboolean is_clear_of(const DioVec4 *planes, guint n_planes, DioBound bound)
{
    for (guint p = 0; p < n_planes; p++)
        if (dio_plane_measure(planes[p], bound.center) < bound.radius)
            return FALSE;
    return TRUE;
}

/* The planes have unit normals. `cut_some` is 0 in the result if nothing is known to be cut. */
static Trial try_planes(const DioSubject *subject, const DioVec4 *planes, guint n_planes)
{
    const DioSurface *surface = subject->part->surface;
    Trial trial = {planes, n_planes, .cut_all = (1u << n_planes) - 1};
    DioVec3 corners[4];

    if (is_clear_of(planes, n_planes, subject->visit->bound))
        return trial;
    if (subject->part->plate) {
        dio_part_get_corners(subject->part, corners);
        try_corners(&trial, corners, 4);
    } else if (!try_list(&trial, subject, surface->triangles, 3) ||
               !try_list(&trial, subject, surface->lines, 2) ||
               !try_list(&trial, subject, surface->points, 1)) {
        trial.cut_some = 0;
    }
    return trial;
}

/* Returns one reference to the path of what places the plane, and in *@name what to call that. */
static DioPath *find_placer(const DioSubject *subject, const DioObject *cause, char **name)
{
    g_autofree char *holder = NULL;

    if (!cause) {
        /* Translators: in "It is cut away by the section plane." */
        *name = g_strdup(_("the section plane"));
        return dio_path_ref(subject->path);
    }
    if (cause->type == &dio_clip_plane_type) {
        const DioAttributeClass *klass = dio_attribute_type_get_class(cause->type);
        DioPath *path = dio_subject_find_setter(
            subject, dio_entry_of_name(cause->type, klass->get_name(cause)), &holder);

        /* Translators: in "It is cut away by clip plane 0 of “Wing”." */
        *name = g_strdup_printf(_("clip plane %u of “%s”"), klass->get_number(cause), holder);
        return path;
    }

    g_autoptr(GPtrArray) found = NULL;
    DioPath *path = subject->path;
    while (path && path->link->target != cause)
        path = path->parent;
    if (!path) {
        found = dio_path_find_all(subject->stage->scene, cause, 1);
        path = found->len > 0 ? found->pdata[0] : NULL;
    }
    holder = path ? dio_describe_instance(path) : dio_describe_identity(cause);
    /* Translators: in "It is cut away by a plane of “Cutter”." */
    *name = g_strdup_printf(_("a plane of “%s”"), holder);
    return dio_path_ref(path ? path : subject->path);
}

/* Whether culling takes the faces that a cut would lay open. The section plane switches culling
 * off, and an effect may draw those faces itself. */
static gboolean hides_inside(const DioSubject *subject)
{
    const DioCullFace *cull = dio_state_get(subject->state, &dio_cull_face_type);

    return !subject->is_sectioned && subject->part->role == DIO_ROLE_SURFACE &&
           dio_surface_count_triangles(subject->part->surface) > 0 &&
           dio_state_is_on(subject->state, DIO_MODE_CULL_FACE) &&
           (!cull || cull->face == DIO_FACE_BACK) && !dio_path_find_coating(subject->path);
}

DioFinding dio_examine_planes(const DioSubject *subject, const DioCuts *cuts)
{
    const Trial trial = try_planes(subject, cuts->planes, cuts->count);
    g_autofree char *name = NULL;

    if (!trial.cut_some)
        return (DioFinding){0};

    const gboolean is_alone = !trial.leave_any && trial.cut_all;
    const int index = g_bit_nth_lsf(is_alone ? trial.cut_all : trial.cut_some, -1);
    DioFinding finding = {DIO_REASON_CLIPPED, find_placer(subject, cuts->causes[index], &name)};

    if (!trial.leave_any)
        finding.reason = g_strdup_printf(is_alone ? _("It is cut away by %s.")
                                                  : _("It is cut away by %s, with other planes."),
                                         name);
    finding.remark =
        g_strdup_printf(hides_inside(subject) ? _("It is partly cut away by %s. Its back faces are "
                                                  "culled, so its inside is not seen.")
                                              : _("It is partly cut away by %s."),
                        name);
    return finding;
}

/* Names the Crop above @path that @link stands for. @side is what that does. */
static DioFinding blame_crop(DioPath *path, const DioCropping *link, DioRegionSide side)
{
    DioPath *crop = path->parent;

    while (crop && !(dio_node_is_crop(dio_path_get_node(crop)) &&
                     ((DioCrop *) dio_path_get_node(crop))->region == link->region))
        crop = crop->parent;
    crop = crop ? crop : path;

    g_autofree char *name = dio_describe_instance(crop);
    return (DioFinding){
        DIO_REASON_CLIPPED, dio_path_ref(crop),
        side == DIO_REGION_CUT ? g_strdup_printf(_("It is cropped away by “%s”."), name) : NULL,
        g_strdup_printf(_("It is partly cropped away by “%s”."), name)};
}

static DioCropping take_alone(const DioCropping *link)
{
    return (DioCropping){NULL, link->region, link->from_world};
}

DioFinding dio_explain_cropping(const DioVisit *visit, DioPath *path)
{
    for (const DioCropping *link = visit->cropping; link; link = link->outer) {
        const DioCropping alone = take_alone(link);

        if (dio_cropping_classify_node(&alone, visit->node, &visit->world) == DIO_REGION_CUT)
            return blame_crop(path, link, DIO_REGION_CUT);
    }
    return (DioFinding){0};
}

/* Past the budget, what lies across is taken to be partly kept. */
static DioRegionSide try_cropping(const DioSubject *subject, const DioCropping *cropping)
{
    const DioPart *part = subject->part;
    const DioAabb box = part->plate ? *part->plate : dio_surface_get_box(part->surface);
    const DioRegionSide side = dio_cropping_classify_box(cropping, &box, part->matrix);
    g_autoptr(DioCutSurface) left = NULL;

    if (side != DIO_REGION_ACROSS || part->plate || *subject->budget < part->surface->n_vertices)
        return side;
    *subject->budget -= part->surface->n_vertices;
    return dio_cropping_cut(cropping, part->surface, part->matrix, &left);
}

DioFinding dio_examine_crops(const DioSubject *subject)
{
    const DioCropping *all = subject->visit->cropping, *cause = all;
    const DioRegionSide side = all ? try_cropping(subject, all) : DIO_REGION_KEPT;

    if (side == DIO_REGION_KEPT)
        return (DioFinding){0};
    /* The outermost of those that it takes to do as much. */
    while (cause->outer && try_cropping(subject, cause->outer) == side)
        cause = cause->outer;
    return blame_crop(subject->path, cause, side);
}

DioFinding dio_examine_scissor(const DioSubject *subject, const DioCuts *cuts)
{
    const DioView *view = subject->visit->view;
    const DioVec3 right = dio_mat4_column(&view->eye_to_world, 0);
    const DioVec3 up = dio_mat4_column(&view->eye_to_world, 1);
    const DioVec3 sides[] = {dio_vec3_scale(up, -1), dio_vec3_scale(right, -1), up, right};
    DioVec4 planes[G_N_ELEMENTS(sides)];
    g_autofree char *name = NULL;

    if (!cuts->scissor)
        return (DioFinding){0};

    /* A side beyond the view takes nothing that would be seen. */
    const gboolean cuts_view[] = {cuts->low.x > view->inset_left, cuts->low.y > view->inset_top,
                                  cuts->high.x < view->inset_left + view->width,
                                  cuts->high.y < view->inset_top + view->height};
    guint n_planes = 0;
    for (guint p = 0; p < G_N_ELEMENTS(sides); p++) {
        const DioVec2 corner = p < 2 ? cuts->low : cuts->high;
        const DioRay ray = dio_view_get_ray(view, corner.x, corner.y);
        const DioVec3 n = dio_vec3_normalize(dio_vec3_cross(sides[p], ray.direction));
        if (cuts_view[p])
            planes[n_planes++] = (DioVec4){n.x, n.y, n.z, -dio_vec3_dot(n, ray.origin)};
    }

    const gboolean is_shut = cuts->low.x >= cuts->high.x || cuts->low.y >= cuts->high.y;
    const Trial trial = is_shut ? (Trial){0} : try_planes(subject, planes, n_planes);
    if (!is_shut && !trial.cut_some)
        return (DioFinding){0};

    DioFinding finding = {
        DIO_REASON_SCISSORED,
        dio_subject_find_setter(subject, dio_entry_of(&dio_scissor_type, 0), &name)};
    if (!trial.leave_any)
        finding.reason = g_strdup_printf(_("It is outside the Scissor of “%s”."), name);
    finding.remark = g_strdup_printf(_("It is partly outside the Scissor of “%s”."), name);
    return finding;
}
