#include "scene/explain/absence.h"

#include "scene/explain/clipping.h"
#include "scene/explain/cover.h"
#include "scene/explain/describe.h"
#include "scene/explain/fleeting.h"
#include "scene/explain/fragments.h"
#include "scene/explain/programs.h"
#include "scene/explain/stencilling.h"
#include "scene/explain/whereabouts.h"
#include "scene/nodes/proxy.h"
#include "scene/state/textures.h"
#include "scene/walk/offscreen.h"

#include <glib/gi18n-lib.h>

#define NODE_BUDGET 20000
#define TRIANGLE_BUDGET 1000000
/* What is left of them for remarks, once something is known to be drawn. */
#define REMARK_NODES 200
#define REMARK_TRIANGLES 100000

typedef struct {
    const DioStage *stage;
    DioPath *path;
    GArray *reasons, *remarks;
    gboolean is_drawn;
    guint n_above;          /* the reasons that hold whatever is in the node */
    guint kinds, remarked;  /* a bit for each kind among the reasons, and the remarks */
    gsize nodes, triangles; /* what is left of the budgets */
    DioCutter cutter;
    DioStencilSurvey stencils;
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
    add_reason(
        self, kind, path->parent,
        kind == DIO_REASON_LOD && self->stage->force_lod
            ? g_strdup_printf(_("The view forces a level of “%s” other than “%s”."), name, child)
        : klass->explain_choice ? klass->explain_choice(parent->node, visit->index, parent->view,
                                                        &parent->world, name, child)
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
        add_reason(self, DIO_REASON_MISSING_FILE, path,
                   g_strdup_printf(node->traits & DIO_TRAIT_PENDING
                                       ? _("The file of “%s” is paged, and is not loaded yet: %s")
                                       : _("The file of “%s” is missing or cannot be read: %s"),
                                   proxy, name));
    }
}

/* Takes @finding. Returns whether it means that the part leaves no mark. */
static gboolean add_finding(Search *self, DioFinding finding)
{
    const gboolean is_absent = finding.reason != NULL;

    if (finding.reason && is_new(self, finding.kind))
        add_reason(self, finding.kind, finding.cause, g_steal_pointer(&finding.reason));
    if (finding.remark && !(self->remarked & 1u << finding.kind)) {
        const DioReason remark = {finding.kind, dio_path_ref(finding.cause),
                                  g_steal_pointer(&finding.remark), TRUE};
        g_array_append_val(self->remarks, remark);
        self->remarked |= 1u << finding.kind;
    }
    dio_finding_clear(&finding);
    return is_absent;
}

static gboolean is_cut_away(Search *self, const DioSubject *subject)
{
    DioCuts cuts;

    if (dio_state_get_program_powers(subject->state) & DIO_PROGRAM_MOVES)
        return FALSE;
    dio_cutter_find(&self->cutter, subject->walk, subject->visit, subject->part, subject->state,
                    &cuts);
    return add_finding(self, dio_examine_crops(subject)) ||
           add_finding(self, dio_examine_planes(subject, &cuts)) ||
           add_finding(self, dio_examine_scissor(subject, &cuts));
}

static gboolean part_is_drawn(Search *self, const DioSubject *subject)
{
    if (add_finding(self, dio_examine_fleeting(subject)))
        return FALSE;

    const DioVerdict verdict = dio_judge_part(subject);

    if ((!verdict.message || verdict.kind == DIO_REASON_TOO_SMALL) &&
        add_finding(self, dio_examine_screen_scale(subject)))
        return FALSE;
    if (verdict.message) {
        add_verdict(self, subject->path, subject->visit->tag, verdict);
        return FALSE;
    }
    if (is_cut_away(self, subject) ||
        add_finding(self, dio_examine_stencil(subject, &self->stencils)))
        return FALSE;
    if (!(self->remarked & 1u << DIO_REASON_PROGRAM))
        add_finding(self, dio_examine_program(subject));
    if (!(self->remarked & 1u << DIO_REASON_SAMPLER))
        add_finding(self, dio_examine_samplers(subject));
    if (!(self->remarked & 1u << DIO_REASON_MOVED))
        add_finding(self, dio_examine_moving(subject));
    if (!(self->remarked & 1u << DIO_REASON_CUT_OUT))
        add_finding(self, dio_examine_discarding(subject));
    return TRUE;
}

static gboolean is_sectioned(Search *self, const DioSubject *subject)
{
    DioCuts cuts;

    if (!dio_stage_has_section(self->stage))
        return FALSE;
    dio_cutter_find(&self->cutter, subject->walk, subject->visit, subject->part, subject->state,
                    &cuts);
    for (guint i = 0; i < cuts.count; i++)
        if (!cuts.causes[i])
            return TRUE;
    return FALSE;
}

static void examine_leaf(Search *self, DioWalk *walk, const DioVisit *visit, DioPath *path)
{
    DioParts i;

    for (dio_walk_init_parts(walk, &i); dio_parts_next(&i);) {
        g_auto(DioState) state = {0};

        dio_state_init_for_part(&state, walk, &i.part);

        DioSubject subject = {self->stage, walk, visit, path, &i.part, &state, &self->triangles};
        subject.is_sectioned = is_sectioned(self, &subject);
        if (part_is_drawn(self, &subject)) {
            self->is_drawn = TRUE;
            self->nodes = MIN(self->nodes, REMARK_NODES);
            self->triangles = MIN(self->triangles, REMARK_TRIANGLES);
        }
    }
    if (i.count == 0)
        explain_emptiness(self, path);
}

/* The tag is the outermost node with a scale of zero. */
static gboolean examine(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    Search *self = data;
    DioPath *path = dio_walk_get_whole_path(walk);
    const gboolean is_below = path->depth > self->path->depth;

    /* What is above an isolated node has no say. */
    const guint top = self->stage->isolate ? self->stage->isolate->depth : 0;
    if (path->depth < top)
        return TRUE;
    if (visit->absence & DIO_ABSENCE_UNCHOSEN && path->depth > top) {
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
    if (visit->absence & DIO_ABSENCE_CROPPED)
        add_finding(self, dio_explain_cropping(visit, path));
    if (dio_node_is_offscreen(visit->node)) {
        add_finding(self, dio_explain_offscreen(self->stage->scene, path));
        self->n_above = is_below ? self->n_above : self->reasons->len;
        /* Without a texture it has no picture to be missing from. */
        if (is_below || !dio_camera_find_texture(&visit->node->object))
            return FALSE;
    }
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
    if (self->nodes-- == 0)
        dio_walk_stop(walk);
    else if (dio_node_get_children(visit->node)->length == 0)
        examine_leaf(self, walk, visit, path);
    return TRUE;
}

static void clear_reason(gpointer data)
{
    DioReason *reason = data;

    dio_path_unref(reason->path);
    g_free(reason->message);
}

static GArray *new_reasons(void)
{
    GArray *reasons = g_array_new(FALSE, FALSE, sizeof(DioReason));

    g_array_set_clear_func(reasons, clear_reason);
    return reasons;
}

static void search_stage(Search *self)
{
    static const DioVisitor visitor = {examine, .flags = DIO_VISIT_ABOVE | DIO_VISIT_ABSENT,
                                       .sift = dio_sift_by_view};
    DioPath *isolate = self->stage->isolate;

    if (isolate && !dio_path_starts_with(self->path, isolate) &&
        !dio_path_starts_with(isolate, self->path)) {
        g_autofree char *name = dio_describe_instance(isolate);
        add_reason(self, DIO_REASON_HIDDEN, isolate,
                   g_strdup_printf(_("Only “%s” is shown: it is isolated."), name));
        return;
    }
    if (dio_stage_visit(self->stage, self->path, &visitor, self) && !self->is_drawn) {
        /* A Scatter may have no copy to look at. */
        if (self->reasons->len == 0)
            add_verdict(self, self->path, NULL,
                        (DioVerdict){DIO_REASON_OUTSIDE, _("Nothing of it is in the view.")});
        return;
    }

    g_array_set_size(self->reasons, self->n_above);
    if (self->n_above > 0)
        return;
    self->kinds = 0;
    add_finding(self, dio_examine_cover(self->stage, self->path));

    gsize n_remarks;
    g_autofree DioReason *remarks = g_array_steal(self->remarks, &n_remarks);
    g_array_append_vals(self->reasons, remarks, n_remarks);
}

GArray *dio_explain_presence(const DioStage *stage, DioPath *path)
{
    g_autoptr(GArray) remarks = new_reasons();
    Search search = {stage,
                     path,
                     new_reasons(),
                     remarks,
                     .nodes = NODE_BUDGET,
                     .triangles = TRIANGLE_BUDGET,
                     .cutter = {stage}};

    search_stage(&search);
    dio_cutter_clear(&search.cutter);
    dio_stencil_survey_clear(&search.stencils);
    return search.reasons;
}

gboolean dio_reasons_mean_absence(const GArray *reasons)
{
    return reasons->len > 0 && !g_array_index(reasons, DioReason, 0).is_remark;
}

gboolean dio_reasons_leave_doubt(const GArray *reasons)
{
    for (guint i = 0; i < reasons->len; i++) {
        const DioReasonKind kind = g_array_index(reasons, DioReason, i).kind;
        if (kind == DIO_REASON_STENCIL || kind == DIO_REASON_PROGRAM || kind == DIO_REASON_MOVED ||
            kind == DIO_REASON_CUT_OUT)
            return TRUE;
    }
    return FALSE;
}
