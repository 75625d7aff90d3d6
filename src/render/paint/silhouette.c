#include "render/paint/silhouette.h"

#include "render/paint/shader.h"

/* Around the box, for wide lines and points, in logical pixels. */
#define MARGIN 40

struct DioSilhouette {
    GLuint program;
};

DioSilhouette *dio_silhouette_new(GError **error)
{
    const DioSilhouette outline = {dio_shader_link_screen("outline.frag", error)};

    return outline.program ? g_memdup2(&outline, sizeof outline) : NULL;
}

void dio_silhouette_free(DioSilhouette *self)
{
    glDeleteProgram(self->program);
    g_free(self);
}

/* Most selections are small, and a software renderer pays for every pixel. */
static void limit_to_box(const DioView *view, const DioAabb *box, double margin)
{
    DioAabb pixels = DIO_AABB_EMPTY;

    if (!isfinite(box->max.x) || (!view->orthographic && box->max.z >= 0))
        return;
    for (guint i = 0; i < 4; i++) {
        const DioVec3 corner = i & 1 ? box->max : box->min;
        const double depth = view->orthographic ? 1 : i & 2 ? -box->max.z : -box->min.z;
        const double x = (corner.x / depth - view->left) / (view->right - view->left);
        const double y = (corner.y / depth - view->bottom) / (view->top - view->bottom);
        dio_aabb_add_point(
            &pixels, dio_vec3(CLAMP(x, 0, 1) * view->width, CLAMP(y, 0, 1) * view->height, 0));
    }
    glEnable(GL_SCISSOR_TEST);
    glScissor((GLint) (pixels.min.x - margin), (GLint) (pixels.min.y - margin),
              (GLsizei) (pixels.max.x - pixels.min.x + 2 * margin),
              (GLsizei) (pixels.max.y - pixels.min.y + 2 * margin));
}

void dio_silhouette_draw(DioSilhouette *self, DioGlState *state, const DioTarget *mask,
                         const DioView *view, const DioAabb *box, double scale)
{
    /* Between texels, where the filter averages four. */
    const double step = round(scale) + 0.5;

    glUseProgram(self->program);
    glUniform2f(glGetUniformLocation(self->program, "u_step"), (float) (step / view->width),
                (float) (step / view->height));
    glBindTexture(GL_TEXTURE_2D, mask->colors[0]);
    dio_gl_state_apply_overlay(state, FALSE);
    limit_to_box(view, box, MARGIN * scale);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_SCISSOR_TEST);
}
