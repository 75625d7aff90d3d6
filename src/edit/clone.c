#include "edit/clone.h"
#include "edit/journal.h"
#include "engines/sync/sync.h"

static void drop_copy(gpointer copy)
{
    if (copy)
        dio_object_unref(copy);
}

void dio_clone_init(DioClone *self)
{
    *self = (DioClone){g_ptr_array_new(), g_hash_table_new_full(NULL, NULL, NULL, drop_copy)};
}

void dio_clone_clear(DioClone *self)
{
    g_clear_pointer(&self->originals, g_ptr_array_unref);
    g_clear_pointer(&self->copies, g_hash_table_unref);
}

void dio_clone_add(DioClone *self, gpointer object)
{
    if (g_hash_table_insert(self->copies, object, NULL))
        g_ptr_array_add(self->originals, object);
}

void dio_clone_add_used(DioClone *self, gboolean engines)
{
    for (guint done = 0; done < self->originals->len; done++) {
        const DioObject *object = self->originals->pdata[done];
        for (DioLinkIter i = {object}; dio_link_iter_next(&i);)
            if (dio_link_is_owning(i.link))
                dio_clone_add(self, i.link->target);
        for (const DioWire *wire = dio_object_get_wires_in(object); engines && wire;
             wire = wire->next_in)
            if (wire->source.object->type->info->lazy)
                dio_clone_add(self, wire->source.object);
        for (const DioLink *link = object->users; engines && link; link = link->next_user)
            if (dio_link_is_dormant_wire(link))
                dio_clone_add(self, link->owner);
    }
}

static guint count_uses(const DioObject *object)
{
    guint count = object->n_users;
    for (const DioWire *wire = dio_object_get_wires_out(object); object->type->info->lazy && wire;
         wire = wire->next_out)
        count++;
    for (DioLinkIter i = {object}; object->type->info->lazy && dio_link_iter_next(&i);)
        count += dio_link_is_dormant_wire(i.link);
    return count;
}

/* Chooses @object when the last of its uses turns out to be by something chosen. */
static void count_down(DioClone *self, GHashTable *remaining, DioObject *object)
{
    gpointer known;
    const guint before = g_hash_table_lookup_extended(remaining, object, NULL, &known)
                             ? GPOINTER_TO_UINT(known)
                             : count_uses(object);
    if (before == 1)
        dio_clone_add(self, object);
    else
        g_hash_table_insert(remaining, object, GUINT_TO_POINTER(before - 1));
}

void dio_clone_add_exclusive(DioClone *self)
{
    g_autoptr(GHashTable) remaining = g_hash_table_new(NULL, NULL);
    for (guint done = 0; done < self->originals->len; done++) {
        const DioObject *object = self->originals->pdata[done];
        for (DioLinkIter i = {object}; dio_link_iter_next(&i);)
            if (dio_link_is_owning(i.link))
                count_down(self, remaining, i.link->target);
        for (const DioWire *wire = dio_object_get_wires_in(object); wire; wire = wire->next_in)
            if (wire->source.object->type->info->lazy)
                count_down(self, remaining, wire->source.object);
        for (const DioLink *link = object->users; link; link = link->next_user)
            if (dio_link_is_dormant_wire(link))
                count_down(self, remaining, link->owner);
    }
}

/* The chosen objects and then the engines that they drive, in an array that the caller owns. */
static GPtrArray *list_downstream(const DioClone *self)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *objects = g_ptr_array_copy(self->originals, NULL, NULL);

    for (guint i = 0; i < objects->len; i++) {
        for (DioWire *wire = dio_object_get_wires_out(objects->pdata[i]); wire;
             wire = wire->next_out) {
            DioObject *target = wire->target.object;
            if (target->type->info->lazy && !g_hash_table_contains(self->copies, target) &&
                g_hash_table_add(seen, target))
                g_ptr_array_add(objects, target);
        }
    }
    return objects;
}

static gboolean is_sender(const DioObject *object)
{
    return object->type == &dio_sync_type && ((const DioSync *) object)->mode != DIO_SYNC_RECEIVE &&
           !dio_object_get_wires_out(object);
}

static gboolean is_fed_by(const DioObject *object, const DioClone *clone)
{
    for (const DioWire *wire = dio_object_get_wires_in(object); wire; wire = wire->next_in)
        if (g_hash_table_contains(clone->copies, wire->source.object))
            return TRUE;
    return FALSE;
}

void dio_clone_add_senders(DioClone *self, gboolean deep)
{
    g_autoptr(GPtrArray) objects = list_downstream(self);
    const guint n_chosen = self->originals->len;
    g_auto(DioClone) trial;

    /* One behind an engine that stays shared would only send the original's value again. */
    dio_clone_init(&trial);
    for (guint i = 0; objects->len > n_chosen && i < objects->len; i++)
        if (i < n_chosen || is_sender(objects->pdata[i]))
            dio_clone_add(&trial, objects->pdata[i]);
    if (deep)
        dio_clone_add_exclusive(&trial);
    for (guint i = n_chosen; i < objects->len; i++)
        if (is_sender(objects->pdata[i]) && is_fed_by(objects->pdata[i], &trial))
            dio_clone_add(self, objects->pdata[i]);
    if (deep && self->originals->len > n_chosen)
        dio_clone_add_exclusive(self);
}

void dio_clone_add_followed(DioClone *self)
{
    for (guint done = 0, count = self->originals->len; done < count; done++) {
        const DioObject *object = self->originals->pdata[done];
        for (DioLinkIter i = {object}; dio_link_iter_next(&i);)
            if (!dio_link_is_dormant_wire(i.link))
                dio_clone_add(self, i.link->target);
        for (const DioWire *wire = dio_object_get_wires_in(object); wire; wire = wire->next_in)
            if (wire->source.object->id)
                dio_clone_add(self, wire->source.object);
    }
}

void dio_clone_substitute(DioClone *self, gpointer original, gpointer existing)
{
    g_hash_table_insert(self->copies, original, dio_object_ref(existing));
}

gpointer dio_clone_get(const DioClone *self, gconstpointer original)
{
    return g_hash_table_lookup(self->copies, original);
}

/* What stands for @original among the copies in @graph, or NULL. */
static DioObject *translate(const DioClone *self, DioObject *original, const DioGraph *graph)
{
    DioObject *copy = dio_clone_get(self, original);
    return copy ? copy : original->graph == graph ? original : NULL;
}

static void make_copies(DioClone *self, const DioGraph *graph)
{
    for (guint i = 0; i < self->originals->len; i++)
        g_hash_table_insert(self->copies, self->originals->pdata[i],
                            dio_object_copy_values(self->originals->pdata[i]));
    for (guint done = 0; done < self->originals->len; done++) {
        DioObject *copy = dio_clone_get(self, self->originals->pdata[done]);
        for (DioLinkIter i = {self->originals->pdata[done]}; dio_link_iter_next(&i);) {
            DioObject *target = translate(self, i.link->target, graph);
            g_autoptr(DioLink) link =
                target ? dio_link_new_like(copy, dio_link_get_field(i.link), target, i.link) : NULL;
            if (link)
                dio_object_splice(copy, dio_link_get_field(link),
                                  dio_object_get_links(copy, dio_link_get_field(link))->length, 0,
                                  &link, 1);
        }
    }
}

static void copy_wires(DioClone *self, const DioGraph *graph, DioDocument *document)
{
    for (guint i = 0; i < self->originals->len; i++) {
        for (const DioWire *wire = dio_object_get_wires_in(self->originals->pdata[i]); wire;
             wire = wire->next_in) {
            DioPort source = wire->source, target = wire->target;
            source.object = translate(self, source.object, graph);
            target.object = dio_clone_get(self, target.object);
            if (source.object && document)
                dio_journal_wire(document, source, target);
            else if (source.object)
                dio_wire_connect(source, target);
        }
    }
}

void dio_clone_into_document(DioClone *self, DioDocument *document)
{
    make_copies(self, dio_document_get_graph(document));
    for (guint i = 0; i < self->originals->len; i++)
        dio_journal_toggle(document, dio_clone_get(self, self->originals->pdata[i]));
    copy_wires(self, dio_document_get_graph(document), document);
}

void dio_clone_into_scene(DioClone *self, DioScene *scene)
{
    make_copies(self, dio_scene_get_graph(scene));
    for (guint i = 0; i < self->originals->len; i++) {
        const DioObject *original = self->originals->pdata[i];
        DioObject *copy = dio_clone_get(self, original);
        copy->id = g_strdup(original->id);
        dio_graph_add(dio_scene_get_graph(scene), copy, DIO_ID_SERIAL);
    }
    copy_wires(self, dio_scene_get_graph(scene), NULL);
}
