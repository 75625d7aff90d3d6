#include "render/paint/submitter.h"

static void delete_buffer(gpointer name)
{
    glDeleteBuffers(1, &(GLuint){GPOINTER_TO_UINT(name)});
}

static void bind_store(DioInstanceStore *store)
{
    GLuint buffer = GPOINTER_TO_UINT(store->resident.data);
    gsize offset = 0;

    if (!buffer) {
        glGenBuffers(1, &buffer);
        store->resident = (DioResident){GUINT_TO_POINTER(buffer), delete_buffer};
    }
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    if (store->is_uploaded)
        return;
    store->is_uploaded = TRUE;
    glBufferData(GL_ARRAY_BUFFER, store->length * sizeof(DioInstance), NULL,
                 store->is_refilled ? GL_STREAM_DRAW : GL_STATIC_DRAW);
    for (guint i = 0; i < store->runs->len; i++) {
        const DioInstanceRun *run = &g_array_index(store->runs, DioInstanceRun, i);
        glBufferSubData(GL_ARRAY_BUFFER, offset, run->length * sizeof(DioInstance), run->instances);
        offset += run->length * sizeof(DioInstance);
    }
}

static void point_at_instances(DioInstanceStore *store, gsize first)
{
    bind_store(store);
    for (gsize row = 0; row < 3; row++)
        glVertexAttribPointer(
            DIO_ATTRIBUTE_ROW0 + row, 4, GL_FLOAT, GL_FALSE, sizeof(DioInstance),
            GSIZE_TO_POINTER(first * sizeof(DioInstance) + row * sizeof(float[4])));
}

/* Each matrix of the bound array then serves that many instances. */
static void set_copies(const DioProgram *program, guint n_copies)
{
    glUniform1i(program->repeats, (GLint) n_copies - 1);
    for (guint row = 0; row < 3; row++)
        glVertexAttribDivisor(DIO_ATTRIBUTE_ROW0 + row, n_copies);
}

/* Draws @n_indices from @first_index for each instance, in slices where the driver needs that. */
static void submit(DioSubmitter *self, const DioDraw *draw, GLenum mode, gsize first_index,
                   gsize n_indices, guint n_copies)
{
    const gsize together = MAX(MIN(self->policy->slice / n_indices, G_MAXINT) / n_copies, 1);

    for (gsize instance = 0; instance < draw->n_instances; instance += together) {
        const gsize n_instances = MIN(together, draw->n_instances - instance);

        point_at_instances(draw->store, draw->first_instance + instance);
        for (gsize index = 0; index < n_indices; index += self->policy->slice) {
            const gsize count = MIN(self->policy->slice, n_indices - index);

            glDrawElementsInstanced(mode, (GLsizei) count, GL_UNSIGNED_INT,
                                    GSIZE_TO_POINTER((first_index + index) * sizeof(guint32)),
                                    (GLsizei) (n_instances * n_copies));
            self->unflushed += count * n_instances * n_copies;
            if (self->unflushed >= self->policy->slice) {
                glFlush();
                self->unflushed = 0;
            }
        }
    }
}

void dio_submitter_draw(DioSubmitter *self, const DioDraw *draw, DioMeshForm form,
                        const DioProgram *program)
{
    const DioUserInputs *user = program->user;
    const guint n_copies = user ? draw->key.mesh->surface.n_repeats + 1 : 1;
    const DioFormBuffers *buffers = dio_draw_mesh_get_form(draw->key.mesh, form);
    int sources[DIO_N_UNITS];
    const guint taken = user ? dio_user_inputs_match(user, draw->key.state->shared,
                                                     &draw->key.mesh->surface, sources)
                             : 0;

    glBindVertexArray(buffers->array);
    for (guint i = 0; taken >> i; i++)
        if (taken >> i & 1)
            dio_form_point(buffers, DIO_ATTRIBUTE_UV0 + i,
                           sources[i] < 0 ? -1 : DIO_N_ATTRIBUTES + sources[i]);
    if (n_copies > 1)
        set_copies(program, n_copies);
    if (form == DIO_FORM_TRIANGLES && draw->n_triangles)
        submit(self, draw, buffers->mode, (gsize) draw->first_triangle * 3,
               (gsize) draw->n_triangles * 3, n_copies);
    else if (buffers->n_indices)
        submit(self, draw, buffers->mode, 0, buffers->n_indices, n_copies);
    if (n_copies > 1)
        set_copies(program, 1);
    for (guint i = 0; taken >> i; i++)
        if (taken >> i & 1)
            dio_form_point(buffers, DIO_ATTRIBUTE_UV0 + i, (int) (DIO_ATTRIBUTE_UV0 + i));
}
