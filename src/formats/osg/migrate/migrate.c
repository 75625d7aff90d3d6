#include "formats/osg/migrate/migrate.h"

#include "formats/files.h"
#include "formats/json-text.h"
#include "formats/osg/dotosg/dotosg.h"
#include "formats/osg/dotosg/plan.h"
#include "formats/osg/map/export.h"
#include "formats/osg/migrate/keys.h"
#include "formats/osg/migrate/revive.h"
#include "formats/osg/osgt/osgt.h"
#include "scene/opaque.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>
#include <json.h>
#include <stdlib.h>

/* The `foreign-class` of two more kinds of helper that version 1 had. */
#define OLD_ARRAY "(array)"
#define OLD_IMAGE "(image)"

typedef struct {
    DioOsgImport import;
    GHashTable *entries; /* by object */
    GPtrArray *helpers;  /* owned; those that have been taken into records */
} Migration;

typedef struct {
    DioOsgOldText old;
    GPtrArray *targets; /* owned: its foreign objects; NULL if they cannot be trusted */
    gboolean is_read;
} Entry;

static void entry_free(gpointer data)
{
    Entry *self = data;

    for (guint i = 0; i < self->old.frame.n_notes; i++)
        dio_osg_value_clear(&self->old.frame.notes[i].value);
    g_clear_pointer(&self->old.frame.record, dio_osg_record_unref);
    g_clear_pointer(&self->targets, g_ptr_array_unref);
    g_free(self);
}

/* NULL if it has none. The caller frees it. */
static char *get_old_text(gconstpointer object)
{
    GTree *kept = dio_object_get_kept(object);
    const char *json = kept ? g_tree_lookup(kept, DIO_OSG_OLD_KEY) : NULL;
    g_autoptr(json_object) text = json ? json_tokener_parse(json) : NULL;

    return json_object_is_type(text, json_type_string) ? g_strdup(json_object_get_string(text))
                                                       : NULL;
}

/* Version 1 left out "osg::", and had whatever other name a .osg file used. */
static const DioOsgClass *find_class(const char *name)
{
    g_autofree char *whole = g_strconcat(strstr(name, "::") ? "" : "osg::", name, NULL);
    const DioOsgClass *klass = dio_osg_class_find(whole);

    return klass ? klass : dio_dot_find_class(name);
}

static DioOsgRecord *make_record(DioObject *object, const char *variant)
{
    const char *name = dio_object_get_foreign_class(object);
    const DioOsgClass *klass = find_class(name ? name : variant);
    const DioOsgMapping *mapping = NULL;

    /* A variant could also be the class of a callback. */
    if (klass && (name || (klass->role == DIO_OSG_ROLE_NODE)))
        return dio_osg_record_new(klass);
    if (dio_object_is_opaque(object))
        mapping = dio_osg_mapping_for_opaque(object);
    else
        mapping = dio_osg_mapping_for_object(&(DioOsgExport){0}, object);

    const char *base = dio_object_is_a(object, &dio_geometry_type) ? "osg::Geometry"
                       : dio_object_is_a(object, &dio_node_type)   ? "osg::Group"
                                                                   : "osg::Object";
    DioOsgRecord *record =
        dio_osg_record_new(mapping ? dio_osg_mapping_get_class(mapping) : dio_osg_class_find(base));
    if (name)
        dio_osg_record_set(record, "Class", dio_osg_text(name, -1));
    return record;
}

static DioOsgRecord *make_image(const DioTexture *texture)
{
    DioOsgRecord *image = dio_osg_record_new_named("osg::Image");
    gsize size;
    const char *bytes = dio_bytes_elements(texture->data, 1, &size);

    dio_osg_record_set(image, "FileName", dio_osg_text(texture->file, -1));
    dio_osg_record_set_word(image, "WriteHint", size ? "STORE_INLINE" : "EXTERNAL_FILE");
    if (size == 0)
        return image;
    dio_osg_record_set(image, "FileName",
                       dio_osg_text(*bytes == 'D' ? "picture.dds" : "picture.png", -1));
    dio_osg_record_set_word(image, "Storage", "INLINE_FILE");
    dio_osg_record_set(image, "File", dio_osg_packed(DIO_OSG_UINT8, g_bytes_ref(texture->data)));
    return image;
}

static DioOsgRecord *make_array(Migration *self, const char *text)
{
    DioOsgReading *reading = &self->import.reading;
    const char *elements = strstr(text, "\nElements");

    if (!elements)
        return NULL;
    elements += strlen("\nElements");
    if (!g_str_has_prefix(text, "osgt"))
        return dio_osg_osg_read_array(reading, elements).record;

    g_autofree char *property = g_strconcat("Elements TRUE ArrayID 1", elements, NULL);
    g_autoptr(DioOsgRecord) holder = dio_osg_begin(reading, dio_osg_class_find("osg::Uniform"), 1);
    dio_osg_osgt_read_properties(reading, property, holder, NULL, NULL);
    dio_osg_end(reading);
    return dio_osg_record_steal(holder, "Elements").record;
}

static Entry *get_entry(Migration *self, DioObject *object);

static DioOsgValue resolve(const char *word, gsize length, gpointer data)
{
    Entry *entry = data;
    Migration *self = (Migration *) entry->old.import;
    g_autofree char *text = g_strndup(word, length);
    char *colon;

    if (length > 2 && text[1] == '^') {
        const guint32 nearer = (guint32) strtoul(text + 2, &colon, 10);
        const DioOsgClass *klass = *colon ? find_class(colon + 1) : NULL;

        return (DioOsgValue){DIO_OSG_OUTER, .length = nearer,
                             .outer = g_intern_string(klass ? klass->name : colon + !!*colon)};
    }

    const gulong index = length > 1 ? strtoul(text + 1, NULL, 10) : G_MAXULONG;
    if (!entry->targets || index >= entry->targets->len) {
        dio_osg_report(
            &self->import.reading, 0, "%s: %s", entry->old.frame.object->id,
            _("an object that it refers to was deleted, so its references are left out"));
        return dio_osg_nothing;
    }

    DioObject *target = entry->targets->pdata[index];
    if (g_str_equal(dio_osg_peek_string(target, "foreign-class"), DIO_OSG_FILE) &&
        dio_object_find_field(target, "file")) {
        g_ptr_array_add(self->helpers, dio_object_ref(target));
        return dio_osg_text(dio_osg_peek_string(target, "file"), -1);
    }

    DioOsgRecord *record = get_entry(self, target)->old.frame.record;
    return dio_osg_object(record ? dio_osg_record_ref(record) : NULL);
}

static void take_targets(Entry *entry, guint count)
{
    DioObject *object = entry->old.frame.object;
    const DioLinks *links =
        dio_object_get_links(object, dio_object_find_field(object, "foreign-objects"));

    if (links->length != count)
        return;
    entry->targets = g_ptr_array_new_with_free_func(dio_object_unref);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(entry->targets, dio_object_ref(dio_links_target(links, i)));
}

static void read_text(Migration *self, Entry *entry, const char *text)
{
    DioOsgReading *reading = &self->import.reading;
    DioOsgOldText *old = &entry->old;
    const char *line_end = strchr(text, '\n');
    g_autofree char *line = g_strndup(text, line_end - text);
    g_auto(GStrv) words = g_strsplit(line, " ", 3);

    old->syntax = g_str_equal(words[0], "osg") ? &dio_osg_osg_syntax : &dio_osg_osgt_syntax;
    old->variant = g_intern_string(words[2] ? words[2] : "");
    take_targets(entry, (guint) strtoul(words[1], NULL, 10));

    g_autoptr(DioOsgRecord) model = make_record(old->frame.object, old->variant);
    const DioOsgSyntax *outer_syntax = reading->syntax;
    DioOsgRecord *record = old->frame.record = dio_osg_begin(reading, model->klass, 0);

    reading->syntax = old->syntax;
    dio_osg_record_set(record, "Class", dio_osg_record_steal(model, "Class"));
    g_autofree char *rest = dio_osg_take_old_keys(old, line_end + 1);
    if (old->syntax == &dio_osg_osg_syntax)
        dio_osg_osg_read_properties(reading, rest, record, resolve, entry);
    else
        dio_osg_osgt_read_properties(reading, rest, record, resolve, entry);
    dio_osg_end(reading);
    reading->syntax = outer_syntax;
    entry->is_read = TRUE;
}

static gboolean has_head(const char *text)
{
    return text && (g_str_has_prefix(text, "osg ") || g_str_has_prefix(text, "osgt ")) &&
           strchr(text, '\n');
}

/* Reading may chain one object's record into another's, so all are read before any is kept. */
static Entry *get_entry(Migration *self, DioObject *object)
{
    Entry *entry = g_hash_table_lookup(self->entries, object);
    if (entry)
        return entry;

    const char *name = dio_osg_peek_string(object, "foreign-class");
    g_autofree char *text = get_old_text(object);
    DioOsgFrame *frame;

    entry = g_new0(Entry, 1);
    entry->old = (DioOsgOldText){&self->import, {.object = object}, .resolve = resolve};
    frame = &entry->old.frame;
    g_hash_table_insert(self->entries, object, entry);

    if (g_str_equal(name, OLD_IMAGE) && object->type == &dio_texture_type) {
        frame->record = make_image((DioTexture *) object);
    } else if (g_str_equal(name, OLD_ARRAY) && has_head(text)) {
        frame->record = make_array(self, text);
    } else {
        if (has_head(text))
            read_text(self, entry, text);
        else
            frame->record = make_record(object, "");
        frame->record->object = dio_object_ref(object);
        return entry;
    }
    g_ptr_array_add(self->helpers, dio_object_ref(object));
    return entry;
}

static void name_class(Entry *entry)
{
    DioOsgFrame *frame = &entry->old.frame;
    const char *name = frame->record->klass->name;

    if (dio_osg_record_find(frame->record, "Class"))
        dio_osg_note(frame, "syntax", dio_osg_text(entry->old.syntax->extension, -1));
    else if (dio_object_get_foreign_class(frame->object))
        dio_object_set_named(
            frame->object, "foreign-class",
            &DIO_VALUE_STRING(name + (g_str_has_prefix(name, "osg::") ? strlen("osg::") : 0)));
    else if (find_class(entry->old.variant) == frame->record->klass &&
             !g_str_equal(name, "osg::PagedLOD"))
        dio_osg_note(frame, "class", dio_osg_text(name, -1));
}

static void keep_entry(Migration *self, Entry *entry)
{
    DioOsgFrame *frame = &entry->old.frame;
    const DioField *objects = dio_object_find_field(frame->object, "foreign-objects");

    self->import.reading.syntax = entry->old.syntax;
    dio_object_splice(frame->object, objects, 0,
                      dio_object_get_links(frame->object, objects)->length, NULL, 0);
    dio_object_keep(frame->object, DIO_OSG_OLD_KEY, NULL);
    name_class(entry);
    dio_osg_finish_old(&entry->old);
    dio_osg_keep(&self->import, frame->object, frame->record, frame->notes, frame->n_notes);
}

void dio_osg_migrate(DioScene *scene, const char *name, DioProblems *problems)
{
    DioGraph *graph = dio_scene_get_graph(scene);
    g_autoptr(GPtrArray) objects = dio_graph_list(graph, &dio_object_type);
    g_autoptr(GPtrArray) helpers = g_ptr_array_new_with_free_func(dio_object_unref);
    /* The text is in the objects; the source is only where the names in it lead from. */
    g_autoptr(GBytes) nothing = g_bytes_new(NULL, 0);
    g_autoptr(DioSource) source = dio_source_new(name, nothing, &dio_disk_resolver);
    Migration self = {.entries = g_hash_table_new_full(NULL, NULL, NULL, entry_free), helpers};

    dio_osg_import_start(&self.import, scene, problems);
    self.import.reading.path = name;
    self.import.reading.source = source;
    self.import.reading.syntax = &dio_osg_osg_syntax;
    self.import.reading.complete = NULL;
    for (guint i = 0; i < objects->len; i++) {
        g_autofree char *text = get_old_text(objects->pdata[i]);

        if (has_head(text))
            get_entry(&self, objects->pdata[i]);
    }

    const GError *error = self.import.reading.error;
    if (error)
        dio_problems_add(problems, NULL, 0, NULL, "%s", error->message);
    for (guint i = 0; i < objects->len && !error; i++) {
        Entry *entry = g_hash_table_lookup(self.entries, objects->pdata[i]);

        if (entry && entry->is_read)
            keep_entry(&self, entry);
    }
    for (guint i = 0; i < objects->len && !error; i++) {
        Entry *entry = g_hash_table_lookup(self.entries, objects->pdata[i]);

        if (entry && entry->is_read)
            dio_osg_note_old_callback(&entry->old);
    }
    for (guint i = 0; i < helpers->len && !error; i++) {
        DioObject *helper = helpers->pdata[i];

        if (helper->graph && helper->n_users == 0)
            dio_graph_remove(graph, helper);
    }
    g_hash_table_unref(self.entries);
    if (!error)
        dio_osg_revive(&self.import);
    dio_osg_import_end(&self.import);
}
