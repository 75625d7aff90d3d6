#include "scene/explain/stencilling.h"

#include "scene/explain/describe.h"
#include "scene/explain/leaf.h"
#include "scene/explain/turn.h"
#include "scene/walk/cuts.h"

#include <glib/gi18n-lib.h>

#define N_VALUES (G_MAXUINT8 + 1)
#define SURVEY_NODES 20000
#define MAX_WRITERS 64

typedef struct {
    const DioStencil *stencil;
    DioTurn turn;
    DioPath *path; /* owned: of the first node that is drawn so */
    gboolean is_text;
} Writer;

/* When a writer is drawn, for the part that tests what it writes; from the most help to none. */
typedef enum {
    IN_TIME,   /* as far as can be told */
    UNORDERED, /* in the same bin, which sorts as it sees fit */
    TOO_LATE,
} Timing;

static const DioStencil *get_stencil(const DioState *state)
{
    return dio_state_is_on(state, DIO_MODE_STENCIL_TEST) ? dio_state_get(state, &dio_stencil_type)
                                                         : NULL;
}

static const DioStencilSide *get_back(const DioStencil *self)
{
    return self->separate_back ? &self->back : &self->front;
}

static guint get_reference(const DioStencilSide *side)
{
    return CLAMP(side->reference, 0, G_MAXUINT8);
}

static gboolean side_passes(const DioStencilSide *side, guint value)
{
    const guint own = get_reference(side) & side->mask, there = value & side->mask;

    /* OpenGL numbers its comparisons so that each of the three outcomes is one bit. */
    return (side->function & (own < there    ? DIO_COMPARE_LESS
                              : own == there ? DIO_COMPARE_EQUAL
                                             : DIO_COMPARE_GREATER)) != 0;
}

static gboolean passes(const DioStencil *self, guint value)
{
    return side_passes(&self->front, value) || side_passes(get_back(self), value);
}

static guint operate(const DioStencilSide *side, DioStencilOperation operation, guint value)
{
    const guint results[] = {
        [DIO_STENCIL_KEEP] = value,
        [DIO_STENCIL_ZERO] = 0,
        [DIO_STENCIL_REPLACE] = get_reference(side),
        [DIO_STENCIL_INCREMENT] = MIN(value + 1, G_MAXUINT8),
        [DIO_STENCIL_DECREMENT] = MAX(value, 1) - 1,
        [DIO_STENCIL_INVERT] = ~value,
        [DIO_STENCIL_INCREMENT_WRAP] = value + 1,
        [DIO_STENCIL_DECREMENT_WRAP] = value - 1,
    };

    return ((results[operation] & side->write_mask) | (value & ~side->write_mask)) % N_VALUES;
}

static gboolean side_writes(const DioStencilSide *side)
{
    return side->write_mask % N_VALUES != 0 &&
           (side->on_fail != DIO_STENCIL_KEEP || side->on_depth_fail != DIO_STENCIL_KEEP ||
            side->on_pass != DIO_STENCIL_KEEP);
}

/* @part is NULL for a coat. */
static void add_writer(DioStencilSurvey *self, DioWalk *walk, const DioVisit *visit,
                       const DioState *state, const DioPart *part)
{
    Writer writer = {get_stencil(state), .is_text = part && part->role != DIO_ROLE_SURFACE};

    if (!writer.stencil ||
        !(side_writes(&writer.stencil->front) || side_writes(get_back(writer.stencil))))
        return;
    writer.turn = dio_turn_find(walk, visit, state);
    writer.turn.is_coated |= !part;
    for (guint i = 0; i < self->writers->len; i++) {
        const Writer *known = &g_array_index(self->writers, Writer, i);
        if (known->stencil == writer.stencil && known->turn.is_coated == writer.turn.is_coated &&
            known->is_text == writer.is_text &&
            dio_turn_shares_camera(&known->turn, &writer.turn) &&
            dio_bin_path_compare(&known->turn.bin, &writer.turn.bin) == 0)
            return;
    }
    writer.path = dio_path_ref(dio_walk_get_whole_path(walk));
    g_array_append_val(self->writers, writer);
    if (self->writers->len == MAX_WRITERS)
        dio_walk_stop(walk);
}

static gboolean survey_node(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    const DioNodeClass *klass = dio_node_get_class(visit->node);
    DioStateSet *const *coats = NULL;
    const guint n_coats = klass->get_coats ? klass->get_coats(visit->node, &coats) : 0;
    DioParts i;

    for (guint k = 0; k < n_coats; k++) {
        g_auto(DioState) state = {0};

        dio_state_init_copy(&state, dio_walk_get_state(walk));
        dio_state_enter(&state, coats[k], NULL);
        add_writer(data, walk, visit, &state, NULL);
    }
    for (dio_parts_init(&i, visit->node, visit->view, &visit->world); dio_parts_next(&i);) {
        g_auto(DioState) state = {0};

        dio_state_init_for_part(&state, walk, &i.part);
        if (i.part.shows)
            add_writer(data, walk, visit, &state, &i.part);
    }
    return TRUE;
}

static void clear_writer(gpointer data)
{
    dio_path_unref(((Writer *) data)->path);
}

static void survey_stage(DioStencilSurvey *self, const DioStage *stage)
{
    DioStage brief = *stage;

    brief.limit = SURVEY_NODES;
    self->writers = g_array_new(FALSE, FALSE, sizeof(Writer));
    g_array_set_clear_func(self->writers, clear_writer);
    self->is_whole = dio_stage_walk(&brief, NULL, survey_node, self);
}

void dio_stencil_survey_clear(DioStencilSurvey *self)
{
    g_clear_pointer(&self->writers, g_array_unref);
}

/* The values that can come to be in the buffer, in the order in which they are found. */
typedef struct {
    guint count;
    guint8 values[N_VALUES];
    gboolean is_found[N_VALUES];
} Values;

/* Adds what @side makes of @value. Returns whether that lets @wanting pass. */
static gboolean spread(Values *self, const DioStencilSide *side, guint value,
                       const DioStencil *wanting)
{
    const gboolean drawn = side_passes(side, value);
    const guint results[] = {operate(side, drawn ? side->on_pass : side->on_fail, value),
                             operate(side, drawn ? side->on_depth_fail : side->on_fail, value)};

    for (guint i = 0; i < G_N_ELEMENTS(results); i++) {
        if (passes(wanting, results[i]))
            return TRUE;
        if (!self->is_found[results[i]])
            self->values[self->count++] = (guint8) results[i];
        self->is_found[results[i]] = TRUE;
    }
    return FALSE;
}

/* Whether a walk meets @a after @b. */
static gboolean comes_later(DioPath *a, DioPath *b)
{
    g_autoptr(GPtrArray) left = dio_path_list_steps(a);
    g_autoptr(GPtrArray) right = dio_path_list_steps(b);

    for (guint depth = 1; depth < MIN(left->len, right->len); depth++) {
        const DioPath *one = left->pdata[depth], *other = right->pdata[depth];
        if (one->link == other->link)
            continue;

        const DioLinks *children = dio_node_get_children(dio_path_get_node(one->parent));
        for (guint i = 0; i < children->length; i++)
            if (dio_links_at(children, i) == one->link || dio_links_at(children, i) == other->link)
                return dio_links_at(children, i) == other->link;
        break;
    }
    return FALSE;
}

static Timing find_timing(const Writer *writer, const DioSubject *subject, const DioTurn *turn)
{
    const int order = dio_turn_compare(&writer->turn, turn);

    if (order != 0)
        return order < 0 ? IN_TIME : TOO_LATE;
    /* Text and effects choose bins of their own, and a stencil cannot go before itself. */
    if (!dio_turn_shares_camera(&writer->turn, turn) || writer->turn.is_coated || turn->is_coated ||
        writer->is_text || subject->part->role != DIO_ROLE_SURFACE ||
        writer->stencil == get_stencil(subject->state))
        return IN_TIME;
    if (writer->turn.bin.order != DIO_BIN_TRAVERSAL_ORDER ||
        turn->bin.order != DIO_BIN_TRAVERSAL_ORDER)
        return UNORDERED;
    return comes_later(writer->path, subject->path) ? TOO_LATE : IN_TIME;
}

/* A writer that can leave a value which @subject passes, among those no later than @latest. */
static const Writer *find_writer(const DioStencilSurvey *self, const DioSubject *subject,
                                 const DioTurn *turn, Timing latest)
{
    const DioStencil *wanting = get_stencil(subject->state);
    Values values = {1, .is_found = {TRUE}};
    g_autofree gboolean *is_heard = g_new0(gboolean, self->writers->len);

    for (guint i = 0; i < self->writers->len; i++)
        is_heard[i] =
            find_timing(&g_array_index(self->writers, Writer, i), subject, turn) <= latest;
    for (guint v = 0; v < values.count; v++) {
        for (guint i = 0; i < self->writers->len; i++) {
            const Writer *writer = &g_array_index(self->writers, Writer, i);
            if (is_heard[i] &&
                (spread(&values, &writer->stencil->front, values.values[v], wanting) ||
                 spread(&values, get_back(writer->stencil), values.values[v], wanting)))
                return writer;
        }
    }
    return NULL;
}

static DioFinding blame_own(const DioSubject *subject, gboolean can_pass)
{
    g_autofree char *name = NULL;
    DioPath *setter = dio_subject_find_setter(subject, dio_entry_of(&dio_stencil_type, 0), &name);

    return (DioFinding){
        DIO_REASON_STENCIL, setter,
        g_strdup_printf(can_pass ? _("The stencil test of “%s” needs a value that nothing writes.")
                                 : _("The stencil test of “%s” can never pass."),
                        name)};
}

DioFinding dio_examine_stencil(const DioSubject *subject, DioStencilSurvey *survey)
{
    const DioStencil *stencil = get_stencil(subject->state);
    guint least = 0;

    if (!stencil || dio_path_find_coating(subject->path))
        return (DioFinding){0};
    while (least < N_VALUES && !passes(stencil, least))
        least++;
    if (least == 0)
        return (DioFinding){0};
    if (least == N_VALUES)
        return blame_own(subject, FALSE);

    if (!survey->writers)
        survey_stage(survey, subject->stage);
    if (!survey->is_whole)
        return (DioFinding){0};

    const DioTurn turn = dio_turn_find(subject->walk, subject->visit, subject->state);
    Timing timing = IN_TIME;
    const Writer *writer;
    while (!(writer = find_writer(survey, subject, &turn, timing)) && timing < TOO_LATE)
        timing++;
    if (!writer)
        return blame_own(subject, TRUE);

    g_autofree char *own = dio_describe_instance(subject->path);
    g_autofree char *name = dio_describe_instance(writer->path);
    DioFinding finding = {DIO_REASON_STENCIL, dio_path_ref(writer->path)};
    if (timing == UNORDERED && find_timing(writer, subject, &turn) == UNORDERED)
        finding.remark = g_strdup_printf(
            _("“%s” shows only if “%s” marks the stencil first, and the bin that they share does "
              "not promise that. Give “%s” an earlier Render Bin."),
            own, name, name);
    else if (timing != TOO_LATE)
        finding.remark = g_strdup_printf(
            _("“%s” is drawn only where the stencil is marked, as “%s” marks it."), own, name);
    else
        finding.reason = g_strdup_printf(
            _("Its stencil test needs a value that “%s” writes too late: that is drawn after it."),
            name);
    return finding;
}
