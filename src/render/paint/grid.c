#include "render/paint/grid.h"

#include "render/paint/shader.h"

/* In finest cells: shaders/grid.frag has four levels. */
#define COARSEST_CELL 1000
/* The grid is gone at so many times the eye's height. */
#define FADE_HEIGHTS 50

static const float axis_colors[3][4] = {
    {0.91f, 0.28f, 0.32f, 0.85f}, {0.42f, 0.74f, 0.2f, 0.85f}, {0.24f, 0.52f, 0.93f, 0.85f}};

struct DioGrid {
    GLuint program;
};

/* The grid's own space: which world axes it uses, and its origin and unit in metres. */
typedef struct {
    guint axes[3];
    DioVec3 origin;
    double unit;
} Basis;

DioGrid *dio_grid_new(GError **error)
{
    const DioGrid grid = {dio_shader_link_screen("grid.frag", error)};

    return grid.program ? g_memdup2(&grid, sizeof grid) : NULL;
}

void dio_grid_free(DioGrid *self)
{
    glDeleteProgram(self->program);
    g_free(self);
}

static DioVec3 permute(const Basis *basis, DioVec3 world)
{
    const double values[] = {world.x, world.y, world.z};
    return dio_vec3(values[basis->axes[0]], values[basis->axes[1]], values[basis->axes[2]]);
}

static Basis choose_basis(const DioView *view, double scale)
{
    const DioVec3 back = dio_mat4_column(&view->eye_to_world, 2);
    Basis basis = {.axes = {0, 1, 2}};

    if (view->orthographic && fabs(back.x) > 0.9999)
        basis = (Basis){.axes = {1, 2, 0}};
    else if (view->orthographic && fabs(back.y) > 0.9999)
        basis = (Basis){.axes = {0, 2, 1}};

    /* The finest cells are too small to show, where the plane is nearest. */
    DioVec3 near = permute(&basis, dio_view_get_eye(view));
    const double pixel = (view->top - view->bottom) / view->height * scale *
                         (view->orthographic ? 1 : MAX(fabs(near.z), 1e-6));
    basis.unit = pow(10, ceil(log10(pixel * 4)));

    const DioVec3 sight = permute(&basis, back);
    if (view->orthographic && sight.z != 0)
        near = dio_vec3_sub(near, dio_vec3_scale(sight, near.z / sight.z));
    const double period = basis.unit * COARSEST_CELL;
    basis.origin = dio_vec3(round(near.x / period) * period, round(near.y / period) * period, 0);
    return basis;
}

static void set_columns(GLint location, const DioVec3 columns[3])
{
    float values[9];

    for (gsize i = 0; i < 3; i++) {
        values[i * 3] = (float) columns[i].x;
        values[i * 3 + 1] = (float) columns[i].y;
        values[i * 3 + 2] = (float) columns[i].z;
    }
    glUniformMatrix3fv(location, 1, GL_FALSE, values);
}

/* Each ray's direction has one metre of depth, so that its length at the plane is the depth. */
static void set_rays(GLuint program, const Basis *basis, const DioView *view)
{
    const DioVec3 eye = dio_vec3_sub(permute(basis, dio_view_get_eye(view)), basis->origin);
    DioVec3 window[3] = {
        {(view->right - view->left) / 2, 0, 0},
        {0, (view->top - view->bottom) / 2, 0},
        {(view->right + view->left) / 2, (view->top + view->bottom) / 2, 0},
    };
    DioVec3 fixed[3] = {{0}};
    DioVec3 *starts = view->orthographic ? window : fixed;
    DioVec3 *directions = view->orthographic ? fixed : window;

    directions[2].z = -1;
    for (guint i = 0; i < 3; i++) {
        starts[i] = permute(basis, dio_mat4_transform_vector(&view->eye_to_world, starts[i]));
        starts[i] =
            dio_vec3_scale(i == 2 ? dio_vec3_add(starts[i], eye) : starts[i], 1 / basis->unit);
        directions[i] = dio_vec3_scale(
            permute(basis, dio_mat4_transform_vector(&view->eye_to_world, directions[i])),
            1 / basis->unit);
    }
    set_columns(glGetUniformLocation(program, "u_starts"), starts);
    set_columns(glGetUniformLocation(program, "u_directions"), directions);
    glUniform3f(glGetUniformLocation(program, "u_fade"), (float) (eye.x / basis->unit),
                (float) (eye.y / basis->unit),
                view->orthographic ? G_MAXFLOAT
                                   : (float) (fabs(eye.z) * FADE_HEIGHTS / basis->unit));
}

void dio_grid_draw(DioGrid *self, DioGlState *state, const DioView *view, const DioMat4 *projection,
                   DioColor background, double scale)
{
    const Basis basis = choose_basis(view, scale);
    const GLuint program = self->program;
    const double *m = projection->m;
    const float ink = 0.3 * background.r + 0.6 * background.g + 0.1 * background.b < 0.5 ? 1 : 0;

    glUseProgram(program);
    set_rays(program, &basis, view);
    glUniform4f(glGetUniformLocation(program, "u_depth"), (float) -m[10], (float) m[14],
                (float) -m[11], (float) m[15]);
    glUniform4fv(glGetUniformLocation(program, "u_axis_colors[0]"), 1, axis_colors[basis.axes[0]]);
    glUniform4fv(glGetUniformLocation(program, "u_axis_colors[1]"), 1, axis_colors[basis.axes[1]]);
    glUniform4f(glGetUniformLocation(program, "u_color"), ink, ink, ink, 0.24f);
    glUniform2f(glGetUniformLocation(program, "u_axes"), (float) (-basis.origin.x / basis.unit),
                (float) (-basis.origin.y / basis.unit));
    glUniform1f(glGetUniformLocation(program, "u_width"), (float) scale);
    dio_gl_state_apply_overlay(state, TRUE);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
