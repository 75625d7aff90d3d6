#include "scene/explain/absence.h"

#include "scene/explain/describe.h"
#include "scene/explain/fragments.h"
#include "scene/nodes/proxy.h"
#include "scene/walk/walk.h"

#include <glib/gi18n-lib.h>

#define NODE_BUDGET 20000
#define TRIANGLE_BUDGET 1000000

typedef struct {
    DioPath *path;
    GArray *reasons;
    guint n_above;          /* the reasons that hold whatever is in the node */
    guint kinds;            /* a bit for each kind among the reasons */
    gsize nodes, triangles; /* what is left of the budgets */
} Search;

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

static void blame_choice(Search *self, const DioVisit *parent, const DioVisit *visit, DioPath *path)
{
    const DioNodeClass *klass = dio_node_get_class(parent->node);
    const DioReasonKind kind = klass->shows_level ? DIO_REASON_LOD : DIO_REASON_SWITCH;

    if (!is_new(self, kind))
        return;

    g_autofree char *name = dio_describe_instance(path->parent);
    g_autofree char *child = dio_describe_instance(path);
    add_reason(self, kind, path->parent,
               klass->explain_choice
                   ? klass->explain_choice(parent->node, visit->index, parent->view, &parent->world,
                                           name, child)
                   : g_strdup_printf(_("“%s” does not show “%s”."), name, child));
}

/* @flattened is the outermost node with a scale of zero, or NULL. */
static void add_verdict(Search *self, DioPath *path, DioPath *flattened, DioVerdict verdict)
{
    if (flattened &&
        (verdict.kind == DIO_REASON_ZERO_SCALE || verdict.kind == DIO_REASON_TOO_SMALL))
        blame(self, DIO_REASON_ZERO_SCALE, flattened);
    else if (is_new(self, verdict.kind))
        add_reason(self, verdict.kind, path, g_strdup(verdict.message));
}

static void explain_emptiness(Search *self, DioPath *path)
{
    DioNode *node = dio_path_get_node(path);
    const char *file = dio_object_is_a(node, &dio_proxy_type) ? ((DioProxy *) node)->file : NULL;

    if (!file || !*file) {
        blame(self, DIO_REASON_EMPTY, path);
    } else if (is_new(self, DIO_REASON_MISSING_FILE)) {
        g_autofree char *proxy = dio_describe_instance(path);
        g_autofree char *name = g_filename_display_name(file);
        add_reason(
            self, DIO_REASON_MISSING_FILE, path,
            g_strdup_printf(_("The file of “%s” is missing or cannot be read: %s"), proxy, name));
    }
}

static gboolean leaf_is_drawn(Search *self, DioWalk *walk, const DioVisit *visit, DioPath *path)
{
    DioParts i;

    for (dio_walk_init_parts(walk, &i); dio_parts_next(&i);) {
        const DioVerdict verdict =
            dio_judge_part(&i.part, dio_walk_get_state(walk), visit->view, &self->triangles);
        if (!verdict.message)
            return TRUE;
        add_verdict(self, path, visit->tag, verdict);
    }
    if (i.count == 0)
        explain_emptiness(self, path);
    return FALSE;
}

/* Stops the walk at the first thing that is drawn. The tag is the outermost node with a scale of
 * zero. */
static gboolean examine(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    Search *self = data;
    DioPath *path = dio_walk_get_whole_path(walk);
    const gboolean is_below = path->depth > self->path->depth;

    if (visit->absence & DIO_ABSENCE_UNCHOSEN) {
        blame_choice(self, dio_walk_get_parent(walk), visit, path);
        if (is_below)
            return FALSE;
    }
    if (!is_below)
        self->n_above = self->reasons->len;
    if (!visit->tag && fabs(dio_mat4_determinant(&visit->world)) < 1e-30)
        dio_walk_set_tag(walk, path->parent);
    if (visit->absence & DIO_ABSENCE_MASKED)
        blame(self, DIO_REASON_MASK, path);
    if (visit->absence & DIO_ABSENCE_HIDDEN)
        blame(self, DIO_REASON_HIDDEN, path);
    if (visit->is_above)
        return TRUE;

    if (visit->node->bound.radius > 0 && isfinite(visit->bound.radius) &&
        !dio_view_may_see(visit->view, visit->bound)) {
        add_verdict(self, path, NULL,
                    (DioVerdict){DIO_REASON_OUTSIDE, _("It is outside the view.")});
        return FALSE;
    }
    if (visit->absence & ~DIO_ABSENCE_UNCHOSEN)
        return FALSE;
    if (self->nodes-- == 0 ||
        (dio_node_get_children(visit->node)->length == 0 && leaf_is_drawn(self, walk, visit, path)))
        dio_walk_stop(walk);
    return TRUE;
}

static void clear_reason(gpointer data)
{
    DioReason *reason = data;

    dio_path_unref(reason->path);
    g_free(reason->message);
}

GArray *dio_explain_absence(const DioScene *scene, DioPath *path, const DioView *view)
{
    static const DioVisitor visitor = {examine, .flags = DIO_VISIT_ABOVE | DIO_VISIT_ABSENT};
    Search search = {path, g_array_new(FALSE, FALSE, sizeof(DioReason)), .nodes = NODE_BUDGET,
                     .triangles = TRIANGLE_BUDGET};

    g_array_set_clear_func(search.reasons, clear_reason);
    if (!dio_stage_visit(&(DioStage){(DioScene *) scene, view}, path, &visitor, &search))
        g_array_set_size(search.reasons, search.n_above);
    return search.reasons;
}
