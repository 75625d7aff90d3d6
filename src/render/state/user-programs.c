#include "render/state/user-programs.h"

#include "render/hash.h"
#include "scene/shader/job.h"
#include "scene/shader/shader.h"

/* The driver may yet refuse the latest. */
#define N_KEPT 2

/* One program under one set of Define objects. */
typedef struct {
    guint64 key;
    guint64 stamp;                /* of the sources and values that were last translated */
    GPtrArray *objects;           /* that the key is of; held, so that no other has their address */
    DioTranslation *kept[N_KEPT]; /* those without errors, the latest first */
} Entry;

struct DioUserPrograms {
    GHashTable *entries;
};

static void entry_free(gpointer data)
{
    Entry *entry = data;

    g_ptr_array_unref(entry->objects);
    for (guint i = 0; i < N_KEPT; i++)
        g_clear_pointer(&entry->kept[i], dio_translation_unref);
    g_free(entry);
}

DioUserPrograms *dio_user_programs_new(void)
{
    DioUserPrograms *self = g_new(DioUserPrograms, 1);

    self->entries = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, entry_free);
    return self;
}

void dio_user_programs_free(DioUserPrograms *self)
{
    g_hash_table_unref(self->entries);
    g_free(self);
}

static gboolean decides_sources(const DioObject *attribute)
{
    return attribute->type == &dio_define_type || attribute->type == &dio_program_type;
}

static Entry *add_entry(DioUserPrograms *self, guint64 key, const DioState *state)
{
    Entry *entry = g_new0(Entry, 1);

    entry->key = key;
    entry->objects = g_ptr_array_new_with_free_func(dio_object_unref);
    for (guint i = 0; i < state->n_settings; i++)
        if (decides_sources(state->settings[i].attribute))
            g_ptr_array_add(entry->objects,
                            dio_object_ref((gpointer) state->settings[i].attribute));
    g_hash_table_insert(self->entries, &entry->key, entry);
    return entry;
}

/* Takes @translation. */
static void keep(Entry *entry, DioTranslation *translation)
{
    if (dio_translation_has_failed(translation) || translation == entry->kept[0]) {
        dio_translation_unref(translation);
        return;
    }
    if (entry->kept[0] && !dio_translation_has_failed(entry->kept[0])) {
        g_clear_pointer(&entry->kept[1], dio_translation_unref);
        entry->kept[1] = g_steal_pointer(&entry->kept[0]);
    }
    g_clear_pointer(&entry->kept[0], dio_translation_unref);
    entry->kept[0] = translation;
}

DioTranslation *dio_user_programs_choose(DioUserPrograms *self, const DioState *state)
{
    const DioUserProgram *program = dio_state_get(state, &dio_program_type);
    guint64 key = 0;

    if (!program)
        return NULL;

    guint64 stamp = dio_hash_mix(1, program->object.revision);
    for (guint i = 0; i < program->shaders.length; i++)
        stamp = dio_hash_mix(stamp, DIO_OBJECT(dio_links_target(&program->shaders, i))->revision);
    for (guint i = 0; i < state->n_settings; i++) {
        const DioObject *attribute = state->settings[i].attribute;
        if (decides_sources(attribute))
            key = dio_hash_mix(key, (guintptr) attribute);
        if (attribute->type == &dio_define_type)
            stamp = dio_hash_mix(stamp, attribute->revision);
    }

    Entry *entry = g_hash_table_lookup(self->entries, &key);
    if (!entry)
        entry = add_entry(self, key, state);
    if (entry->stamp != stamp)
        keep(entry, dio_program_translate(program, state));
    entry->stamp = stamp;

    for (guint i = 0; i < N_KEPT; i++)
        if (entry->kept[i] && !dio_translation_has_failed(entry->kept[i]))
            return dio_translation_is_empty(entry->kept[i]) ? NULL : entry->kept[i];
    return NULL;
}
