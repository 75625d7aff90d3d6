#include "edit/animation/scope.h"

#include "engines/clip.h"
#include "engines/engines.h"
#include "engines/events/events.h"
#include "scene/explain/leaf.h"

/* Objects that a search below the selection looks at. */
#define MAX_VISITS 20000

gboolean dio_field_takes_event(const DioField *self)
{
    return dio_field_is_trigger(self) ||
           (self->unit == DIO_UNIT_SECONDS && g_str_equal(self->name, "start"));
}

DioScope *dio_scope_new(guint limit)
{
    DioScope *self = g_new0(DioScope, 1);
    self->objects = g_ptr_array_new_with_free_func(dio_object_unref);
    self->members = g_hash_table_new(NULL, NULL);
    self->limit = limit;
    return self;
}

void dio_scope_free(DioScope *self)
{
    g_ptr_array_unref(self->objects);
    g_hash_table_unref(self->members);
    g_free(self);
}

static gboolean is_full(DioScope *self)
{
    self->truncated |= self->objects->len >= self->limit;
    return self->objects->len >= self->limit;
}

static int compare_wires(gconstpointer a, gconstpointer b)
{
    const DioPort *first = &(*(DioWire *const *) a)->target,
                  *second = &(*(DioWire *const *) b)->target;
    if (first->field != second->field)
        return first->field->offset < second->field->offset ? -1 : 1;
    return first->component - second->component;
}

void dio_scope_add(DioScope *self, gpointer object)
{
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    g_autoptr(GPtrArray) wires = g_ptr_array_new();

    g_ptr_array_add(stack, object);
    while (stack->len > 0) {
        DioObject *next = g_ptr_array_steal_index(stack, stack->len - 1);
        if (g_hash_table_contains(self->members, next))
            continue;
        if (is_full(self))
            return;
        g_hash_table_add(self->members, next);
        g_ptr_array_add(self->objects, dio_object_ref(next));

        /* In the order of the fields, not the order in which they were wired. */
        g_ptr_array_set_size(wires, 0);
        for (DioWire *wire = dio_object_get_wires_in(next); wire; wire = wire->next_in)
            g_ptr_array_add(wires, wire);
        g_ptr_array_sort(wires, compare_wires);
        for (guint i = wires->len; i-- > 0;)
            g_ptr_array_add(stack, ((DioWire *) wires->pdata[i])->source.object);
    }
}

void dio_scope_add_around(DioScope *self, gpointer object)
{
    g_autoptr(GPtrArray) driven = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    g_ptr_array_add(driven, object);
    for (guint i = 0; i < driven->len; i++) {
        dio_scope_add(self, driven->pdata[i]);
        for (DioWire *wire = dio_object_get_wires_out(driven->pdata[i]); wire;
             wire = wire->next_out) {
            if (driven->len > self->limit)
                break;
            if (g_hash_table_add(seen, wire->target.object))
                g_ptr_array_add(driven, wire->target.object);
        }
    }
}

static gboolean is_wired(gconstpointer object)
{
    return dio_object_get_wires_in(object) || dio_object_get_wires_out(object);
}

static void add_if_wired(DioScope *self, gpointer object)
{
    if (is_wired(object))
        dio_scope_add_around(self, object);
}

/* Depth first, as the tree lists them. */
static void search(DioScope *self, gpointer top, GHashTable *seen)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(DioLinkIter));

    for (DioObject *next = top; next || stack->len > 0;) {
        if (next && g_hash_table_add(seen, next)) {
            const DioLinkIter links = {next};
            self->truncated |= g_hash_table_size(seen) > MAX_VISITS;
            if (g_hash_table_size(seen) > MAX_VISITS || is_full(self))
                return;
            add_if_wired(self, next);
            g_array_append_val(stack, links);
        }

        next = NULL;
        if (stack->len > 0) {
            DioLinkIter *links = &g_array_index(stack, DioLinkIter, stack->len - 1);
            if (!dio_link_iter_next(links))
                g_array_set_size(stack, stack->len - 1);
            else if (dio_link_is_owning(links->link))
                next = links->link->target;
            else /* A skin's joints move the shape, wherever in the tree they are. */
                add_if_wired(self, links->link->target);
        }
    }
}

static gboolean has_wires(DioDocument *document)
{
    return dio_document_get_graph(document)->wiring_revision > 0;
}

void dio_scope_add_node(DioScope *self, DioNode *node)
{
    const DioLinks *children = dio_node_get_children(node);

    dio_scope_add(self, node);
    for (guint i = 0; i < MIN(children->length, DIO_SCOPE_GLANCE); i++) {
        DioObject *child = dio_links_target(children, i);
        if (child->type->flags & DIO_TYPE_COMPANION && child->graph == node->object.graph)
            dio_scope_add_around(self, child);
    }
}

void dio_scope_add_selection(DioScope *self, DioDocument *document)
{
    DioSelection *selection = dio_document_get_selection(document);
    const GPtrArray *paths = dio_selection_get_paths(selection);
    DioObject *inspected = dio_selection_get_inspected(selection);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < paths->len && has_wires(document) &&
                      g_hash_table_size(seen) <= MAX_VISITS && !is_full(self);
         i++) {
        const DioPath *path = paths->pdata[i];
        if (!dio_document_owns(document, dio_path_get_node(path)))
            continue;
        if (path->parent && dio_node_get_only_child(dio_path_get_node(path->parent)))
            add_if_wired(self, dio_path_get_node(path->parent));
        search(self, dio_path_get_node(path), seen);
    }
    if (inspected && dio_document_owns(document, inspected) &&
        !g_hash_table_contains(self->members, inspected) &&
        (dio_object_is_engine(inspected) || is_wired(inspected)))
        dio_scope_add_around(self, inspected);
}

void dio_scope_add_scene(DioScope *self, DioDocument *document, guint limit)
{
    DioGraph *graph = dio_document_get_graph(document);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    if (!has_wires(document))
        return;

    const guint own_limit = self->limit;
    self->limit = MIN(limit, own_limit);
    search(self, dio_document_get_scene(document), seen);

    /* The tree gives a useful order, and the table what the tree did not reach. */
    self->truncated = FALSE;
    DioIdIter iter = {&graph->objects};
    for (DioObject *object; !is_full(self) && (object = dio_id_iter_next(&iter));)
        if (dio_object_get_wires_in(object))
            dio_scope_add(self, object);
    self->limit = own_limit;
}

static gboolean waits_for_clip(const DioObject *object)
{
    const DioClip *clip = object->type == &dio_keyframes_type
                              ? dio_keyframes_get_clip((const DioKeyframes *) object)
                              : NULL;
    return clip && !clip->active;
}

/* Finding the engines visits every object, so the document keeps them. */
typedef struct {
    GHashTable *all;
    GPtrArray *spare; /* by id, borrowed; NULL until it is next needed */
} Engines;

static void free_engines(gpointer data)
{
    Engines *engines = data;
    g_hash_table_unref(engines->all);
    g_clear_pointer(&engines->spare, g_ptr_array_unref);
    g_free(engines);
}

static void on_changed(DioDocument *document, const DioChangeSet *set, Engines *engines)
{
    for (guint i = 0; i < set->length; i++) {
        const DioChange *change = &set->changes[i];
        const gboolean is_engine =
            change->kind != DIO_CHANGE_SET && dio_object_is_engine(change->object);

        if (is_engine || change->kind == DIO_CHANGE_WIRE || change->object->type == &dio_clip_type)
            g_clear_pointer(&engines->spare, g_ptr_array_unref);
        if (is_engine && change->kind == DIO_CHANGE_CREATE)
            g_hash_table_add(engines->all, dio_object_ref(change->object));
        else if (is_engine && change->kind == DIO_CHANGE_REMOVE)
            g_hash_table_remove(engines->all, change->object);
    }
}

static Engines *get_engines(DioDocument *document)
{
    Engines *engines = g_object_get_data(G_OBJECT(document), "dio-engines");

    if (engines)
        return engines;
    engines = g_new0(Engines, 1);
    engines->all = g_hash_table_new_full(NULL, NULL, dio_object_unref, NULL);
    DioIdIter iter = {&dio_document_get_graph(document)->objects};
    for (DioObject *object; (object = dio_id_iter_next(&iter));)
        if (dio_object_is_engine(object))
            g_hash_table_add(engines->all, dio_object_ref(object));

    g_object_set_data_full(G_OBJECT(document), "dio-engines", engines, free_engines);
    g_signal_connect(document, "changed", G_CALLBACK(on_changed), engines);
    return engines;
}

void dio_scope_add_spare_engines(DioScope *self, DioDocument *document)
{
    Engines *engines = get_engines(document);
    GHashTableIter iter;
    gpointer engine;

    if (!engines->spare) {
        engines->spare = g_ptr_array_new();
        g_hash_table_iter_init(&iter, engines->all);
        while (g_hash_table_iter_next(&iter, &engine, NULL))
            if (!dio_object_get_wires_out(engine) && !waits_for_clip(engine))
                g_ptr_array_add(engines->spare, engine);
        g_ptr_array_sort(engines->spare, dio_object_compare_ids);
    }
    for (guint i = 0; i < engines->spare->len; i++)
        if (dio_document_owns(document, engines->spare->pdata[i]))
            dio_scope_add(self, engines->spare->pdata[i]);
}

GPtrArray *dio_document_list_tracks(DioDocument *document, gboolean all, gboolean *truncated)
{
    g_autoptr(DioScope) scope = dio_scope_new(DIO_SCOPE_LIMIT);
    GPtrArray *tracks = g_ptr_array_new_with_free_func(dio_object_unref);

    if (all || !dio_selection_get_primary(dio_document_get_selection(document)))
        dio_scope_add_scene(scope, document, all ? DIO_SCOPE_LIMIT : DIO_SCOPE_GLANCE);
    dio_scope_add_selection(scope, document);

    for (guint i = 0; i < scope->objects->len; i++) {
        DioObject *object = scope->objects->pdata[i];
        if (object->type == &dio_keyframes_type && !waits_for_clip(object))
            g_ptr_array_add(tracks, dio_object_ref(object));
    }
    if (truncated)
        *truncated = scope->truncated;
    return tracks;
}
