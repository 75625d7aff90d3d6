/* Finds the sets of defines under which a scene uses a program. */
#include "scene/scene.h"
#include "scene/shader/job.h"
#include "scene/shader/shader.h"

/* Past these, the other sets are translated when they are drawn. */
#define MAX_JOBS 64
#define MAX_VISITS 1000000

typedef struct {
    gconstpointer program;
    const DioShaderDraft *draft;
    GHashTable *above; /* the objects that lead to it */
    GHashTable *seen;  /* digests of a state, and of an object in a state */
    GPtrArray *jobs;
} Search;

static gboolean imports(const DioUserProgram *program, const DioShaderDraft *draft)
{
    for (guint i = 0; i < program->shaders.length; i++) {
        const DioShader *shader = dio_links_target(&program->shaders, i);
        if (dio_object_is_a(shader, &dio_shader_type) &&
            dio_shader_text_imports(
                draft && draft->shader == shader ? draft->text : dio_shader_get_text(shader, NULL)))
            return TRUE;
    }
    return FALSE;
}

static void mark_above(GHashTable *above, const DioObject *object)
{
    if (!g_hash_table_add(above, (gpointer) object))
        return;
    for (const DioLink *link = object->users; link; link = link->next_user)
        if (dio_link_is_owning(link))
            mark_above(above, link->owner);
}

static guint64 mix(guint64 digest, guint64 value)
{
    digest = (digest ^ value) * 0x9E3779B97F4A7C15u;
    return digest ^ digest >> 29;
}

/* Of all in @state that decides a program's sources. */
static guint64 digest_state(const DioState *state)
{
    guint64 digest = 1;

    for (guint i = 0; i < state->n_settings; i++) {
        const DioSetting *setting = &state->settings[i];
        if (dio_object_is_a(setting->attribute, &dio_define_type) ||
            dio_object_is_a(setting->attribute, &dio_program_type))
            digest = mix(mix(digest, (guintptr) setting->attribute), setting->flags);
    }
    return digest;
}

static gboolean is_new(Search *self, guint64 digest)
{
    return g_hash_table_add(self->seen, GSIZE_TO_POINTER(digest));
}

static void add_job(Search *self, const DioState *state)
{
    DioShaderJob *job = dio_shader_job_new(self->program, state, self->draft);

    if (g_ptr_array_find_with_equal_func(self->jobs, job, (GEqualFunc) dio_shader_job_equal, NULL))
        dio_shader_job_free(job);
    else
        g_ptr_array_add(self->jobs, job);
}

static void visit(Search *self, DioObject *object, const DioState *outer)
{
    if (self->jobs->len >= MAX_JOBS || g_hash_table_size(self->seen) >= MAX_VISITS ||
        (dio_state_get(outer, &dio_program_type) != self->program &&
         !g_hash_table_contains(self->above, object)) ||
        !is_new(self, mix(digest_state(outer), (guintptr) object)))
        return;

    g_auto(DioState) state;
    dio_state_init_copy(&state, outer);
    dio_state_enter(&state, object, NULL);
    if (!dio_object_is_a(object, &dio_node_type)) {
        if (dio_state_get(&state, &dio_program_type) == self->program &&
            is_new(self, digest_state(&state)))
            add_job(self, &state);
        return;
    }

    const DioLinks *lists[] = {dio_node_get_children(DIO_NODE(object)),
                               dio_node_get_geometry(DIO_NODE(object))};
    for (gsize list = 0; list < G_N_ELEMENTS(lists); list++)
        for (guint i = 0; i < lists[list]->length; i++)
            visit(self, dio_links_target(lists[list], i), &state);
}

GPtrArray *dio_program_list_jobs(gconstpointer program, const DioShaderDraft *draft)
{
    const DioScene *scene = dio_object_get_scene(program);
    g_autoptr(GHashTable) above = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Search self = {program, draft, above, seen,
                   g_ptr_array_new_with_free_func((GDestroyNotify) dio_shader_job_free)};

    if (scene && dio_scene_get_root(scene) && dio_scene_get_context(scene) &&
        imports(program, draft)) {
        g_auto(DioState) state;
        dio_state_init(&state, dio_scene_get_context(scene), NULL);
        mark_above(above, program);
        visit(&self, DIO_OBJECT(dio_scene_get_root(scene)), &state);
    }
    if (self.jobs->len == 0)
        add_job(&self, NULL);
    return self.jobs;
}
