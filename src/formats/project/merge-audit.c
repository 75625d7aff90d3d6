/* Changes to different fields, or different objects, that still cannot both hold. */
#include "core/wire.h"
#include "engines/clip.h"
#include "formats/project/merge-private.h"
#include "scene/rig/skin.h"
#include "scene/state/attribute.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioScene *result;
    DioScene *const *sides;
    GPtrArray *objects; /* of the result */
    DioProblems *conflicts;
} Audit;

#define REPORT(self, ...) dio_problems_add((self)->conflicts, NULL, 0, NULL, __VA_ARGS__)

static void check_moves(const Audit *self, DioObject *node)
{
    gboolean was_single = node->n_users > 1 && dio_object_is_a(node, &dio_node_type);

    for (DioMergeSide side = 0; was_single && side < DIO_N_MERGE_SIDES; side++) {
        const DioObject *there = dio_side_find(self->sides[side], node);
        was_single = there && there->n_users == 1;
    }
    if (was_single)
        REPORT(self, _("%s: each side has moved it to another parent; it is now in both"),
               dio_object_get_handle(node));
}

/* What only one link of its owner can have: an attribute's slot or a joint's number; or else -1. */
static int get_seat(const DioLink *link)
{
    if (dio_object_is_a(link->use, &dio_attribute_use_type))
        return dio_attribute_link_get_slot(link);
    return dio_object_is_a(link->use, &dio_joint_use_type)
               ? ((const DioJointUse *) link->use)->number
               : -1;
}

/* The link of @owner, which may be NULL, that has the seat and the target of @like. */
static const DioLink *find_seated(const DioObject *owner, const DioLink *like)
{
    for (DioLinkIter i = {owner}; owner && dio_link_iter_next(&i);)
        if (get_seat(i.link) == get_seat(like) && g_str_equal(i.link->target->id, like->target->id))
            return i.link;
    return NULL;
}

static void check_seats(const Audit *self, DioObject *object)
{
    if (object->type != &dio_state_set_type && object->type != &dio_skin_type)
        return;

    const DioField *field = dio_object_find_field(object, object->type->use_field);
    const DioLinks *links = dio_object_get_links(object, field);
    const DioObject *ours = dio_side_find_like(self->sides[DIO_MERGE_OURS], object),
                    *theirs = dio_side_find_like(self->sides[DIO_MERGE_THEIRS], object);
    g_autoptr(GHashTable) seats = g_hash_table_new(NULL, NULL);

    for (guint i = 0; ours && theirs && i < links->length; i++) {
        DioLink *link = dio_links_at(links, i);
        DioLink *rival = g_hash_table_lookup(seats, GINT_TO_POINTER(get_seat(link)));

        g_hash_table_insert(seats, GINT_TO_POINTER(get_seat(link)), link);
        if (get_seat(link) < 0 || !rival || (find_seated(ours, link) && find_seated(ours, rival)) ||
            (find_seated(theirs, link) && find_seated(theirs, rival)))
            continue;

        DioLink *kept = find_seated(ours, link) ? link : rival, *lost = kept == link ? rival : link;
        REPORT(self, _("%s.%s: ours has put %s where theirs has put %s"),
               dio_object_get_handle(object), field->name, dio_object_get_handle(kept->target),
               dio_object_get_handle(lost->target));
        g_hash_table_insert(seats, GINT_TO_POINTER(get_seat(kept)), kept);
        dio_object_splice(object, field, dio_link_get_index(lost), 1, NULL, 0);
        i--;
    }
}

/* The child that the whole number in @field picks, or NULL. */
static const char *get_picked(DioObject *node, const DioField *field)
{
    DioValue value;

    dio_object_peek_authored(node, field, &value);
    const DioObject *child = dio_links_target(dio_node_get_children(DIO_NODE(node)), value.integer);
    return child ? child->id : NULL;
}

static void check_picks(const Audit *self, DioObject *object)
{
    static const char *const picks[][2] = {
        {"Switch", "only"}, {"Sequence", "first"}, {"Sequence", "last"}};

    for (gsize i = 0; i < G_N_ELEMENTS(picks); i++) {
        if (!g_str_equal(object->type->name, picks[i][0]))
            continue;
        const DioField *field = dio_object_find_field(object, picks[i][1]);
        DioObject *base = dio_side_find_like(self->sides[DIO_MERGE_BASE], object);

        for (DioMergeSide side = DIO_MERGE_OURS; base && side < DIO_N_MERGE_SIDES; side++) {
            DioObject *own = dio_side_find_like(self->sides[side], object);
            const char *picked = own ? get_picked(own, field) : NULL;
            if (picked && g_strcmp0(picked, get_picked(base, field)) != 0 &&
                g_strcmp0(picked, get_picked(object, field)) != 0)
                REPORT(self, _("%s.%s: it no longer picks %s, as one side has it do"),
                       dio_object_get_handle(object), field->name, picked);
        }
    }
}

/* Whether @own has given @port a value, or a wire to its whole field, that @base has not. */
static gboolean has_changed(DioObject *own, DioObject *base, DioPort port)
{
    DioValue now, before;

    if (dio_wire_find((DioPort){own, port.field, DIO_WHOLE}))
        return !dio_wire_find((DioPort){base, port.field, DIO_WHOLE});
    dio_object_peek_authored(own, port.field, &now);
    dio_object_peek_authored(base, port.field, &before);
    if (port.component == DIO_WHOLE || now.kind != before.kind ||
        (guint) port.component >= dio_kind_components(now.kind))
        return !dio_value_equal(&now, &before);
    return dio_value_get_component(&now, port.component) !=
           dio_value_get_component(&before, port.component);
}

static void check_wires(const Audit *self, DioObject *object)
{
    DioObject *base = dio_object_get_wires_in(object)
                          ? dio_side_find_like(self->sides[DIO_MERGE_BASE], object)
                          : NULL;

    for (const DioWire *wire = dio_object_get_wires_in(object); base && wire;
         wire = wire->next_in) {
        const DioPort port = wire->target;

        for (DioMergeSide side = DIO_MERGE_OURS; side < DIO_N_MERGE_SIDES; side++) {
            DioObject *own = dio_side_find_like(self->sides[side], object);
            if (!own || dio_wire_find((DioPort){own, port.field, port.component}) ||
                !has_changed(own, base, port))
                continue;
            g_autofree char *name = dio_port_describe(port);
            REPORT(self, _("%s: one side has changed it, and the other now drives it"), name);
        }
    }
}

/* Counts the tracks of the resting @clip, which may be NULL, that wait for a port which another
 * does. The connections show that for an active one. */
static guint count_rivals(const DioClip *clip)
{
    g_autoptr(GPtrArray) tracks = clip ? dio_clip_get_tracks(clip) : g_ptr_array_new();
    g_autoptr(GHashTable) ports = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint count = 0;

    for (guint k = 0; k < tracks->len; k++)
        for (DioLinkIter i = {tracks->pdata[k]}; dio_link_iter_next(&i);)
            if (dio_object_is_a(i.link->use, &dio_clip_target_type))
                count += !g_hash_table_add(
                    ports, g_strconcat(i.link->target->id, ".",
                                       ((const DioClipTarget *) i.link->use)->field, NULL));
    return count;
}

static void check_clip(const Audit *self, DioObject *object)
{
    const guint count = object->type == &dio_clip_type ? count_rivals((DioClip *) object) : 0;

    if (count > 0 &&
        count > count_rivals(dio_side_find_like(self->sides[DIO_MERGE_OURS], object)) &&
        count > count_rivals(dio_side_find_like(self->sides[DIO_MERGE_THEIRS], object)))
        REPORT(self, _("%s: each side has keyed the same field in this clip"),
               dio_object_get_handle(object));
}

/* Files are not read here, so an object that names one is not checked. */
static void check_soundness(const Audit *self, DioObject *object)
{
    if (!object->type->check || object->type->info->has_files)
        return;

    g_autoptr(DioProblems) found = dio_problems_new();
    dio_object_check(object, found);
    for (DioMergeSide side = DIO_MERGE_OURS;
         dio_problems_count(found) > 0 && side < DIO_N_MERGE_SIDES; side++) {
        g_autoptr(DioProblems) old = dio_problems_new();
        DioObject *own = dio_side_find_like(self->sides[side], object);

        if (own)
            dio_object_check(own, old);
        if (dio_problems_count(old) >= dio_problems_count(found))
            return;
    }
    for (guint i = 0; i < dio_problems_count(found); i++)
        REPORT(self, "%s", dio_problems_get(found, i)->message);
}

/* The caller owns the set of what the root and the context of @scene use. */
static GHashTable *collect_used(DioScene *scene)
{
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    GHashTable *used = g_hash_table_new(NULL, NULL);

    dio_object_collect(scene, objects, used);
    return used;
}

static void check_edits_show(const Audit *self, GHashTable *const edited[DIO_N_MERGE_SIDES])
{
    g_autoptr(GHashTable) used = collect_used(self->result);

    for (DioMergeSide side = DIO_MERGE_OURS; side < DIO_N_MERGE_SIDES; side++) {
        g_autoptr(GHashTable) used_there = NULL;

        for (guint i = 0; i < self->objects->len; i++) {
            const DioObject *object = self->objects->pdata[i];

            /* That the other side has deleted it is reported already. */
            if (!g_hash_table_contains(edited[side], object->id) ||
                g_hash_table_contains(used, object) ||
                !dio_side_find(self->sides[dio_merge_side_get_other(side)], object))
                continue;
            if (!used_there)
                used_there = collect_used(self->sides[side]);
            if (g_hash_table_contains(used_there, dio_side_find(self->sides[side], object)))
                REPORT(self, _("%s: one side has changed it, and the other no longer uses it"),
                       dio_object_get_handle(object));
        }
    }
}

void dio_merge_audit(DioScene *result, DioScene *const sides[DIO_N_MERGE_SIDES],
                     GHashTable *const edited[DIO_N_MERGE_SIDES], DioProblems *conflicts)
{
    static void (*const checks[])(const Audit *self, DioObject *object) = {
        check_moves, check_seats, check_picks, check_wires, check_clip, check_soundness};
    g_autoptr(GPtrArray) objects = dio_graph_list(dio_scene_get_graph(result), &dio_object_type);
    const Audit self = {result, sides, objects, conflicts};

    for (guint i = 0; i < objects->len; i++)
        for (gsize k = 0; k < G_N_ELEMENTS(checks); k++)
            checks[k](&self, objects->pdata[i]);
    check_edits_show(&self, edited);
}
