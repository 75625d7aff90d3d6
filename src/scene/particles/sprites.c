#include "scene/particles/sprites.h"

#include "scene/particles/flock.h"
#include "scene/particles/life.h"
#include "scene/particles/turns.h"

#include <cglm/cglm.h>

/* Where a batch's particles go among the vertices. */
typedef struct {
    guint first;
    vec4 min, max; /* around them */
} Share;

typedef struct {
    const DioParticles *particles;
    const DioSpan *span;
    const GPtrArray *batches;
    Share *shares;
    DioVec3 origin;
    DioVec3 eye;  /* from the origin */
    DioVec3 back; /* out of the screen */
    vec4 axes[3]; /* from those that `across` and `up` are in, to the particles' space */
    guint n_corners;
    float *positions, *colors, *uvs;
} Job;

/* A particle's half size and colour. */
typedef struct {
    vec4 color;
    float reach;
} Look;

static Look get_look(const DioParticles *self, double age)
{
    const double part = CLAMP(age / self->lifetime, 0, 1);
    const DioColor color = dio_life_gradient_get(self->colors, part);

    return (Look){{(float) (self->color.r * color.r), (float) (self->color.g * color.g),
                   (float) (self->color.b * color.b),
                   (float) (self->color.a * dio_life_curve_get(self->opacities, part))},
                  (float) (self->size * dio_life_curve_get(self->sizes, part) / 2)};
}

/* Of one that was born as the batch's step began. */
static double get_age(const Job *job, const DioBatch *batch)
{
    return job->span->time - (double) batch->step * job->span->step;
}

/* Those born no later than this in the batch's step are past their life. */
static float get_deadline(const Job *job, const DioBatch *batch)
{
    return (float) (get_age(job, batch) - job->particles->lifetime);
}

static guint count_living(const Job *job, const DioBatch *batch)
{
    const float deadline = get_deadline(job, batch);
    guint count = batch->count;

    for (guint i = 0; deadline >= 0 && i < batch->count; i++)
        count -= batch->particles[i].born <= deadline;
    return count;
}

guint dio_sprites_count(const DioCradle *cradle, const GPtrArray *batches)
{
    const Job job = {cradle->particles, dio_history_get_span(cradle->history)};
    guint count = 0;

    for (guint i = 0; i < batches->len; i++)
        count += count_living(&job, batches->pdata[i]);
    return count;
}

static inline void turn_about(float *a, float *b, float turns)
{
    const float sine = dio_turn_sine(turns), cosine = dio_turn_cosine(turns), old = *a;

    *a = old * cosine - *b * sine;
    *b = old * sine + *b * cosine;
}

/* Turns the square's two @sides about X, then Y, then Z, into the particles' space. */
static inline void turn_sides(Job *job, vec3 sides[2], const float angle[3], vec4 out[2])
{
    for (guint i = 0; i < 2; i++) {
        float x = sides[i][0], y = sides[i][1], z = sides[i][2];

        if (G_UNLIKELY(angle[0] != 0 || angle[1] != 0)) {
            turn_about(&y, &z, angle[0]);
            turn_about(&z, &x, angle[1]);
        }
        turn_about(&x, &y, angle[2]);
        glm_vec4_scale(job->axes[0], x, out[i]);
        glm_vec4_muladds(job->axes[1], y, out[i]);
        glm_vec4_muladds(job->axes[2], z, out[i]);
    }
}

static void put_tile(const DioParticles *self, double age, float *out)
{
    const int n_tiles = self->columns * self->rows;
    const int last = self->last_tile < 0 ? n_tiles - 1 : self->last_tile;
    const int count = ABS(last - self->first_tile) + 1;
    const int passed = MIN((int) (CLAMP(age / self->lifetime, 0, 1) * count), count - 1);
    const int tile = self->first_tile + (last < self->first_tile ? -passed : passed);
    const int column = tile % self->columns, row = tile / self->columns;

    for (gsize corner = 0; corner < 4; corner++) {
        out[2 * corner] = (float) (column + (corner == 1 || corner == 2)) / (float) self->columns;
        out[2 * corner + 1] = 1 - (float) (row + (corner < 2)) / (float) self->rows;
    }
}

static inline void put_corner(float *out, vec4 middle, vec4 offset, float times)
{
    vec4 corner;

    glm_vec4_copy(middle, corner);
    glm_vec4_muladds(offset, times, corner);
    memcpy(out, corner, sizeof(vec3));
}

/* Brings it to the repeat of the emitter's box that is around the eye. */
static void wrap(const Job *job, vec4 place)
{
    const double *extent = &job->particles->emission.extent.x, *eye = &job->eye.x;

    for (guint i = 0; i < 3; i++)
        if (extent[i] > 0)
            place[i] -= (float) (rint((place[i] - eye[i]) / extent[i]) * extent[i]);
}

static void fill(guint index, gpointer data)
{
    Job job = *(const Job *) data;
    const DioParticles *self = job.particles;
    const DioBatch *batch = job.batches->pdata[index];
    const double age = get_age(&job, batch);
    const float deadline = get_deadline(&job, batch);
    const float seconds = (float) (job.span->time - (double) batch->at * job.span->step);
    /* Within one step the curves are taken as straight. */
    const double latest = fmin(age, job.span->step);
    const float earliest = fmaxf(deadline, 0);
    const float pace = latest > earliest ? 1 / ((float) latest - earliest) : 0;
    Look old = get_look(self, age - earliest), young = get_look(self, age - latest);
    DioVec3 offset = dio_vec3_sub(batch->origin, job.origin);
    vec3 sides[] = {{(float) self->across.x, (float) self->across.y, (float) self->across.z},
                    {(float) self->up.x, (float) self->up.y, (float) self->up.z}};
    vec4 shift = {(float) offset.x, (float) offset.y, (float) offset.z}, still[2];
    vec4 min = {FLT_MAX, FLT_MAX, FLT_MAX}, max = {-FLT_MAX, -FLT_MAX, -FLT_MAX};
    gsize at = (gsize) job.shares[index].first * job.n_corners;

    turn_sides(&job, sides, (const float[3]){0}, still);
    glm_vec4_sub(young.color, old.color, young.color);
    for (const DioParticle *p = batch->particles, *end = p + batch->count; p < end; p++) {
        if (p->born <= deadline)
            continue;

        const float flight = dio_batch_get_flight(batch, p, seconds);
        const float youth = (p->born - earliest) * pace;
        const float reach = old.reach + (young.reach - old.reach) * youth;
        const float angle[] = {p->angle[0] + p->spin[0] * flight, p->angle[1] + p->spin[1] * flight,
                               p->angle[2] + p->spin[2] * flight};
        vec4 place, velocity, color, out[2];
        float *corners = &job.positions[3 * at];

        memcpy(place, p->position, sizeof place);
        memcpy(velocity, p->velocity, sizeof velocity);
        glm_vec4_add(place, shift, place);
        glm_vec4_muladds(velocity, flight, place);
        if (G_UNLIKELY(self->space == DIO_PARTICLES_AROUND_EYE))
            wrap(&job, place);
        glm_vec4_minv(min, place, min);
        glm_vec4_maxv(max, place, max);
        glm_vec4_copy(old.color, color);
        glm_vec4_muladds(young.color, youth, color);
        for (guint i = 0; i < job.n_corners; i++)
            memcpy(&job.colors[4 * (at + i)], color, sizeof color);

        if (job.n_corners == 4) {
            vec4 *turned = still, rising, falling;

            if (angle[2] != 0 || angle[0] != 0 || angle[1] != 0)
                turn_sides(&job, sides, angle, turned = out);
            glm_vec4_add(turned[0], turned[1], rising);
            glm_vec4_sub(turned[0], turned[1], falling);
            put_corner(corners, place, rising, -reach);
            put_corner(corners + 3, place, falling, reach);
            put_corner(corners + 6, place, rising, reach);
            put_corner(corners + 9, place, falling, -reach);
            if (job.uvs)
                put_tile(self, age - p->born, &job.uvs[2 * at]);
        } else {
            memcpy(corners, place, sizeof(vec3));
            glm_vec4_normalize(velocity);
            if (self->form == DIO_PARTICLE_STREAK)
                put_corner(corners + 3, place, velocity, reach);
            /* A ribbon's texture repeats for each second of births, and so stays on them. */
            if (self->form == DIO_PARTICLE_RIBBON)
                memcpy(corners + 3,
                       (vec2){reach, (float) (fmod(job.span->time, 1) - age) + p->born},
                       sizeof(vec2));
        }
        at += job.n_corners;
    }
    glm_vec4_copy(min, job.shares[index].min);
    glm_vec4_copy(max, job.shares[index].max);
}

static void face(Job *job, const DioView *view, const DioMat4 *world, const DioMat4 *own)
{
    const DioParticles *self = job->particles;
    const gboolean is_card = self->form == DIO_PARTICLE_CARD;
    DioMat4 inverse = dio_mat4_identity;

    dio_mat4_invert(world, &inverse);
    job->eye = dio_mat4_transform_point(&inverse, dio_view_get_eye(view));
    job->origin = self->space == DIO_PARTICLES_AROUND_EYE
                      ? job->eye
                      : ((const DioBatch *) job->batches->pdata[job->batches->len - 1])->origin;
    job->eye = dio_vec3_sub(job->eye, job->origin);
    for (guint i = 0; i < 3; i++) {
        const DioVec3 seen = dio_vec3_scale(
            dio_mat4_transform_vector(&inverse, dio_mat4_column(&view->eye_to_world, i)),
            self->scaled ? dio_mat4_max_scale(own) : 1);
        const DioVec3 axis = is_card ? dio_mat4_column(&dio_mat4_identity, i) : seen;

        glm_vec4_copy((vec4){(float) axis.x, (float) axis.y, (float) axis.z}, job->axes[i]);
        if (i == 2)
            job->back = seen;
    }
}

static DioAabb measure(const Job *job)
{
    const DioParticles *self = job->particles;
    gsize n_keys;
    const DioVec2 *keys = dio_bytes_elements(self->sizes, sizeof *keys, &n_keys);
    double most = n_keys == 0, stretch = 1;
    DioAabb box = DIO_AABB_EMPTY;

    for (gsize i = 0; i < n_keys; i++)
        most = fmax(most, fabs(keys[i].y));
    for (guint i = 0; job->n_corners == 4 && i < 3; i++)
        stretch = fmax(i > 0 ? stretch : 0, dio_vec3_length(dio_vec3_from_floats(job->axes[i])));
    if (job->n_corners == 4)
        stretch *= dio_vec3_length(self->across) + dio_vec3_length(self->up);

    const double reach = self->size * most * stretch / 2;
    for (guint i = 0; i < job->batches->len; i++) {
        const Share *share = &job->shares[i];

        if (share->min[0] > share->max[0])
            continue;
        dio_aabb_add_point(
            &box, dio_vec3_sub(dio_vec3_from_floats(share->min), dio_vec3(reach, reach, reach)));
        dio_aabb_add_point(
            &box, dio_vec3_add(dio_vec3_from_floats(share->max), dio_vec3(reach, reach, reach)));
    }
    /* Forces may fling particles beyond what floats hold. */
    return isfinite(dio_vec3_distance(box.min, box.max)) ? box : DIO_AABB_EMPTY;
}

static void clear_surface(DioSprites *self)
{
    DioSurface *surface = &self->surface;
    GBytes *const arrays[] = {surface->positions, surface->colors, surface->triangles,
                              surface->lines,     surface->points, self->uvs};

    for (guint i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_bytes_unref(arrays[i]);
    g_free(surface->accelerator);
    *surface = (DioSurface){.box = DIO_AABB_EMPTY};
    self->uvs = NULL;
}

void dio_sprites_clear(DioSprites *self)
{
    clear_surface(self);
    dio_spares_clear(&self->spare_positions);
    dio_spares_clear(&self->spare_colors);
    dio_spares_clear(&self->spare_uvs);
    g_clear_pointer(&self->square_uvs, g_bytes_unref);
    g_clear_pointer(&self->square_triangles, g_bytes_unref);
}

void dio_sprites_make(DioSprites *self, const DioCradle *cradle, const GPtrArray *batches,
                      const DioView *view, const DioMat4 *world, const DioMat4 *own)
{
    static const guint corners[] = {[DIO_PARTICLE_SPRITE] = 4,
                                    [DIO_PARTICLE_CARD] = 4,
                                    [DIO_PARTICLE_POINT] = 1,
                                    [DIO_PARTICLE_STREAK] = 2,
                                    [DIO_PARTICLE_RIBBON] = 2};
    const DioParticles *particles = cradle->particles;
    const gboolean is_ribbon = particles->form == DIO_PARTICLE_RIBBON;
    g_autofree Share *shares = g_new(Share, batches->len);
    Job job = {particles, dio_history_get_span(cradle->history), batches, shares,
               .n_corners = corners[particles->form]};
    DioSurface *surface = &self->surface;
    guint count = 0;

    clear_surface(self);
    for (guint i = 0; i < batches->len; i++) {
        shares[i].first = count;
        count += count_living(&job, batches->pdata[i]);
    }
    if (count <= (guint) is_ribbon)
        return;

    face(&job, view, world, own);
    surface->n_vertices = count * job.n_corners;
    job.positions = dio_spares_take(&self->spare_positions, surface->n_vertices * sizeof(vec3),
                                    &surface->positions);
    job.colors =
        dio_spares_take(&self->spare_colors, surface->n_vertices * sizeof(vec4), &surface->colors);
    if (is_ribbon || (job.n_corners == 4 &&
                      (particles->columns * particles->rows > 1 || particles->last_tile > 0)))
        job.uvs = dio_spares_take(&self->spare_uvs, surface->n_vertices * sizeof(vec2), &self->uvs);
    dio_batches_for_each(batches->len, count, fill, &job);

    dio_sprites_join(self, particles,
                     &(DioSpriteVertices){count, job.n_corners, job.positions, job.uvs, job.eye,
                                          job.back, view->orthographic});
    surface->n_uv_sets = 1;
    surface->uv_sets = &self->uvs;
    surface->origin = job.origin;
    surface->box = measure(&job);
}
