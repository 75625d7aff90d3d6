#include "edit/state/named-slots.h"

#include "edit/state/state-edit.h"
#include "scene/nodes/clip-node.h"
#include "scene/nodes/tex-gen-node.h"
#include "scene/shader/shader.h"
#include "scene/state/attributes.h"

#define N_GENERATED (DIO_UNIT_MODE_GEN_Q - DIO_UNIT_MODE_GEN_S + 1)

static gboolean is_taken(const DioObject *object, DioEntry slot, guint numbers)
{
    for (; object; object = object->n_users > 0 ? object->users->owner : NULL)
        if (dio_state_set_has_entry(dio_object_get_state_set(object), slot) ||
            dio_clip_node_get_numbers(object) & numbers)
            return TRUE;
    return FALSE;
}

static DioEntry get_plane_slot(guint number)
{
    return dio_entry_of_name(&dio_clip_plane_type, (const char[]){(char) ('0' + number), '\0'});
}

DioEntry dio_holder_find_free_slot(gconstpointer holder, const DioType *type)
{
    if (!dio_attribute_type_is_named(type))
        return dio_entry_of(type, 0);
    if (type == &dio_clip_plane_type) {
        guint number = 0;
        while (number + 1 < DIO_N_CLIP_PLANES &&
               is_taken(holder, get_plane_slot(number), 1u << number))
            number++;
        return get_plane_slot(number);
    }
    for (guint number = 1;; number++) {
        g_autofree char *name =
            g_strdup_printf("%s%u", type == &dio_define_type ? "OPTION" : "value", number);
        if (!is_taken(holder, dio_entry_of_name(type, name), 0))
            return dio_entry_of_name(type, name);
    }
}

DioObject *dio_attribute_new_for_slot(const DioType *type, DioEntry slot)
{
    DioObject *self = dio_object_new(type);
    const char *name = dio_entry_get_name(slot);

    if (name && type == &dio_clip_plane_type)
        ((DioClipPlane *) self)->number = g_ascii_digit_value(*name);
    else
        self->name = g_strdup(name);
    return self;
}

DioObject *dio_clip_plane_new_placed(const DioGraph *graph)
{
    g_autoptr(GPtrArray) nodes = dio_graph_list(graph, &dio_clip_node_type);
    DioClipPlane *self = dio_object_new(&dio_clip_plane_type);
    guint taken = 0;

    for (guint i = 0; i < nodes->len; i++)
        taken |= dio_clip_node_get_numbers(nodes->pdata[i]);
    while (self->number + 1 < DIO_N_CLIP_PLANES && taken & 1u << self->number)
        self->number++;
    return &self->object;
}

DioMode dio_object_get_chosen_mode(gconstpointer object)
{
    DioMode first = DIO_N_MODES;

    if (DIO_OBJECT(object)->type == &dio_clip_plane_type)
        dio_attribute_get_modes(object, 0, &first);
    else if (DIO_OBJECT(object)->type == &dio_tex_gen_node_type)
        first = dio_mode_of_unit(DIO_UNIT_MODE_GEN_S, ((const DioTexGenNode *) object)->unit);
    return first;
}

/* A number that is dragged past another plane's must neither take that one's mode nor unset it. */
static gboolean follow_plane(DioDocument *self, DioStateSet *set, DioMode from, DioMode to,
                             GError **error)
{
    DioValue modes = {.kind = DIO_KIND_TABLE};

    memcpy(modes.table, set->modes, DIO_TABLE_SIZE);
    if (modes.table[to] == DIO_MODE_UNSET)
        modes.table[to] = modes.table[from];
    if (!dio_state_set_find(set, get_plane_slot(from - DIO_MODE_CLIP_PLANE0)))
        modes.table[from] = DIO_MODE_UNSET;
    return dio_edit_set_named(self, set, "modes", &modes, error);
}

gboolean dio_edit_follow_chosen_mode(DioDocument *self, gpointer object, DioMode before,
                                     GError **error)
{
    const DioMode now = dio_object_get_chosen_mode(object);

    if (now == before)
        return TRUE;
    if (DIO_OBJECT(object)->type == &dio_tex_gen_node_type) {
        DioStateSet *set = dio_object_get_state_set(object);
        return !set || dio_edit_move_modes(self, set, before, now, N_GENERATED, error);
    }
    for (const DioLink *link = DIO_OBJECT(object)->users; link; link = link->next_user)
        if (link->owner->type == &dio_state_set_type &&
            !follow_plane(self, (DioStateSet *) link->owner, before, now, error))
            return FALSE;
    return TRUE;
}
