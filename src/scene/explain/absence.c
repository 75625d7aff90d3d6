#include "scene/explain/absence.h"

#include "scene/explain/describe.h"
#include "scene/explain/explanation.h"
#include "scene/explain/fragments.h"
#include "scene/explain/leaf.h"
#include "scene/explain/lod-gaps.h"
#include "scene/nodes/proxy.h"
#include "scene/nodes/sequence.h"
#include "scene/nodes/switch.h"
#include "scene/text/text.h"

#include <glib/gi18n-lib.h>

#define NODE_BUDGET 20000
#define TRIANGLE_BUDGET 1000000

typedef struct {
    const DioView *view;
    GArray *reasons;
    guint kinds;            /* a bit for each kind among the reasons */
    gsize nodes, triangles; /* what is left of the budgets */
} Search;

typedef struct {
    DioPath *path;
    DioState state;
    DioMat4 world;
    DioPath *flattened; /* the outermost node with a scale of zero, or NULL */
} Place;

static gboolean is_new(const Search *self, DioReasonKind kind)
{
    return !(self->kinds & 1u << kind);
}

/* Takes @message. */
static void add_reason(Search *self, DioReasonKind kind, DioPath *path, char *message)
{
    const DioReason reason = {kind, dio_path_ref(path), message};

    g_array_append_val(self->reasons, reason);
    self->kinds |= 1u << kind;
}

/* For the reasons that name only the node at @path. */
static void blame(Search *self, DioReasonKind kind, DioPath *path)
{
    if (!is_new(self, kind))
        return;

    g_autofree char *name = dio_describe_instance(path);
    add_reason(self, kind, path,
               g_strdup_printf(kind == DIO_REASON_MASK     ? _("The node mask of “%s” is 0.")
                               : kind == DIO_REASON_HIDDEN ? _("“%s” is hidden in the editor.")
                               : kind == DIO_REASON_ZERO_SCALE ? _("“%s” has zero scale.")
                                                               : _("“%s” has nothing to draw."),
                               name));
}

static char *describe_lod(const Search *self, const Place *place, guint index, const char *parent,
                          const char *child)
{
    const DioLod *lod = (const DioLod *) dio_path_get_node(place->path);
    const DioVec2 range = dio_lod_get_range(lod, index);
    g_autofree char *from = dio_lod_describe(lod, range.x, &place->world);
    g_autofree char *to = dio_lod_describe(lod, range.y, &place->world);
    g_autofree char *now = dio_lod_describe(
        lod, round(dio_lod_measure(lod, self->view, &place->world) * 100) / 100, &place->world);

    return g_strdup_printf(
        lod->measure == DIO_LOD_PIXEL_SIZE
            ? _("The LOD range of “%s” in “%s” is %s to %s, and its size on screen is %s.")
            : _("The LOD range of “%s” in “%s” is %s to %s, and the distance is %s."),
        child, parent, from, to, now);
}

static gboolean shows_child(Search *self, const Place *place, guint index)
{
    DioNode *node = dio_path_get_node(place->path);

    if (dio_node_shows(node, index, self->view, &place->world))
        return TRUE;

    const DioReasonKind kind =
        dio_object_is_a(node, &dio_lod_type) ? DIO_REASON_LOD : DIO_REASON_SWITCH;
    if (!is_new(self, kind))
        return FALSE;

    g_autoptr(DioPath) path =
        dio_path_new_child(place->path, dio_links_at(dio_node_get_children(node), index));
    g_autofree char *parent = dio_describe_instance(place->path);
    g_autofree char *child = dio_describe_instance(path);
    add_reason(self, kind, place->path,
               kind == DIO_REASON_LOD
                   ? describe_lod(self, place, index, parent, child)
                   : g_strdup_printf(dio_object_is_a(node, &dio_switch_type)
                                         ? _("The switch “%s” has “%s” off.")
                                     : dio_object_is_a(node, &dio_sequence_type)
                                         ? _("The sequence “%s” is not showing “%s” at this time.")
                                         : _("“%s” does not show “%s”."),
                                     parent, child));
    return FALSE;
}

/* FALSE if the node prunes what is below it. */
static gboolean enter(Search *self, Place *place)
{
    const DioNode *node = dio_path_get_node(place->path);
    const gboolean hidden = (node->object.flags & DIO_OBJECT_HIDDEN) != 0;

    dio_state_enter(&place->state, node, NULL);
    if (node->mask == 0)
        blame(self, DIO_REASON_MASK, place->path);
    if (hidden)
        blame(self, DIO_REASON_HIDDEN, place->path);
    return node->mask != 0 && !hidden;
}

static void descend(const Search *self, Place *place, guint index, DioPath *child)
{
    dio_node_place(dio_path_get_node(place->path), index, self->view, &place->world);
    if (!place->flattened && fabs(dio_mat4_determinant(&place->world)) < 1e-30)
        place->flattened = place->path;
    place->path = child;
}

static void add_verdict(Search *self, const Place *place, DioVerdict verdict)
{
    if (place->flattened &&
        (verdict.kind == DIO_REASON_ZERO_SCALE || verdict.kind == DIO_REASON_TOO_SMALL))
        blame(self, DIO_REASON_ZERO_SCALE, place->flattened);
    else if (is_new(self, verdict.kind))
        add_reason(self, verdict.kind, place->path, g_strdup(verdict.message));
}

static DioVerdict judge_text(const DioText *text, const Place *place)
{
    if (!text->text || !*text->text)
        return (DioVerdict){DIO_REASON_EMPTY, _("Its text is empty.")};
    if (text->color.a <= 0)
        return (DioVerdict){DIO_REASON_TRANSPARENT, _("Its colour is wholly transparent.")};
    if (dio_text_get_size(text) <= 0 ||
        (text->placement == DIO_TEXT_WORLD && dio_mat4_max_scale(&place->world) == 0))
        return (DioVerdict){DIO_REASON_ZERO_SCALE, _("Its size is zero.")};
    return (DioVerdict){0};
}

static void explain_emptiness(Search *self, const Place *place)
{
    DioNode *node = dio_path_get_node(place->path);
    const char *file = dio_object_is_a(node, &dio_proxy_type) ? ((DioProxy *) node)->file : NULL;

    if (!file || !*file) {
        blame(self, DIO_REASON_EMPTY, place->path);
    } else if (is_new(self, DIO_REASON_MISSING_FILE)) {
        g_autofree char *proxy = dio_describe_instance(place->path);
        g_autofree char *name = g_filename_display_name(file);
        add_reason(
            self, DIO_REASON_MISSING_FILE, place->path,
            g_strdup_printf(_("The file of “%s” is missing or cannot be read: %s"), proxy, name));
    }
}

static gboolean leaf_is_drawn(Search *self, const Place *place)
{
    DioNode *node = dio_path_get_node(place->path);
    const DioLinks *geometry = dio_node_get_geometry(node);

    if (dio_object_is_a(node, &dio_text_type)) {
        const DioVerdict verdict = judge_text((const DioText *) node, place);
        if (verdict.message)
            add_verdict(self, place, verdict);
        return !verdict.message;
    }
    if (geometry->length == 0)
        explain_emptiness(self, place);
    for (guint i = 0; i < geometry->length; i++) {
        g_auto(DioState) state = {0};
        dio_state_init_copy(&state, &place->state);
        dio_state_enter(&state, dio_links_target(geometry, i), NULL);

        const DioVerdict verdict = dio_judge_geometry(dio_links_target(geometry, i), &state,
                                                      &place->world, self->view, &self->triangles);
        if (!verdict.message)
            return TRUE;
        add_verdict(self, place, verdict);
    }
    return FALSE;
}

static gboolean is_outside(const Search *self, const Place *place)
{
    const DioNode *node = dio_path_get_node(place->path);

    return node->bound.radius > 0 && !(node->traits & DIO_TRAIT_UNBOUNDED) &&
           !dio_view_may_see(self->view, dio_bound_transform(node->bound, &place->world));
}

static gboolean is_drawn(Search *self, Place *place)
{
    if (self->nodes == 0)
        return TRUE;
    self->nodes--;

    const gboolean open = enter(self, place);
    if (is_outside(self, place)) {
        add_verdict(self, place, (DioVerdict){DIO_REASON_OUTSIDE, _("It is outside the view.")});
        return FALSE;
    }
    if (!open)
        return FALSE;

    const DioLinks *children = dio_node_get_children(dio_path_get_node(place->path));
    if (children->length == 0)
        return leaf_is_drawn(self, place);

    /* On the heap, since this recurses as deep as the scene. */
    g_autofree Place *inner = g_new(Place, 1);
    for (guint i = 0; i < children->length; i++) {
        if (!shows_child(self, place, i))
            continue;

        g_autoptr(DioPath) child = dio_path_new_child(place->path, dio_links_at(children, i));
        *inner = *place;
        dio_state_init_copy(&inner->state, &place->state);
        descend(self, inner, i, child);
        const gboolean drawn = is_drawn(self, inner);
        dio_state_clear(&inner->state);
        if (drawn)
            return TRUE;
    }
    return FALSE;
}

static void clear_reason(gpointer data)
{
    DioReason *reason = data;

    dio_path_unref(reason->path);
    g_free(reason->message);
}

/* Finding a link's place takes time, and matters only where children are treated apart. */
static guint find_index(const DioPath *child)
{
    const DioNodeClass *klass = dio_node_get_class(dio_path_get_node(child->parent));
    return klass->shows || child->link->use ? dio_link_get_index(child->link) : 0;
}

GArray *dio_explain_absence(const DioScene *scene, DioPath *path, const DioView *view)
{
    Search search = {view, g_array_new(FALSE, FALSE, sizeof(DioReason)), 0, NODE_BUDGET,
                     TRIANGLE_BUDGET};
    g_autoptr(GPtrArray) steps = dio_path_list_steps(path);
    Place place = {steps->pdata[0], .world = dio_mat4_identity};

    g_array_set_clear_func(search.reasons, clear_reason);
    dio_state_init(&place.state, dio_scene_get_context(scene), NULL);
    for (guint i = 1; i < steps->len; i++) {
        const guint index = find_index(steps->pdata[i]);
        enter(&search, &place);
        shows_child(&search, &place, index);
        descend(&search, &place, index, steps->pdata[i]);
    }

    const guint n_above = search.reasons->len;
    if (is_drawn(&search, &place))
        g_array_set_size(search.reasons, n_above);
    dio_state_clear(&place.state);
    return search.reasons;
}
