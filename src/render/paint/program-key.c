#include "render/paint/program-key.h"

#define FRAGMENT_STAGE (1u << DIO_GLSL_FRAGMENT)

static DioGlslTraits get_traits(const DioFeatures *features)
{
    return features->user.stages ? features->user.translation->traits : 0;
}

gboolean dio_pass_runs_geometry(const DioPass *pass, const DioPipeline *pipeline)
{
    /* Those two views need edges and normals, which only the mesh has. */
    const gboolean shows_mesh =
        pass->canvas.kind == DIO_ONTO_PICTURE &&
        (pass->shading == DIO_SHADING_WIREFRAME || pass->shading == DIO_SHADING_NORMALS);

    return dio_user_features_run(&pipeline->features.user, DIO_GLSL_GEOMETRY) && !shows_mesh;
}

/* Leaves only the role, and with @keeps_blending that too. A user's stages stay where they decide
 * the shape, with all that they may read. */
static void make_plain(DioFeatures *features, gboolean keeps_blending)
{
    const DioFeatures before = *features;

    memset(features, 0, sizeof *features);
    features->role = before.role;
    features->dots = before.dots;
    features->blended = keeps_blending && before.blended;
    if (!(get_traits(&before) &
          (DIO_GLSL_MOVES_VERTICES | DIO_GLSL_WRITES_CLIP_VERTEX | DIO_GLSL_WRITES_CLIP_DISTANCE)))
        return;
    features->user = before.user;
    features->user.stages &= ~FRAGMENT_STAGE;
    features->user.coordinates = 0;
    features->tracking = before.tracking;
    features->n_values = before.n_values;
    features->n_units = before.n_units;
}

/* Only what decides alpha is kept, and only where alpha matters. */
static void reduce_to_depth(DioFeatures *features)
{
    const DioFeatures before = *features;
    guint count = 0;

    if (!dio_features_have(features, DIO_SNIPPET_CUTS_OUT) && !features->blended &&
        !(get_traits(features) & DIO_GLSL_CUTS_OUT)) {
        make_plain(features, FALSE);
        return;
    }
    features->lit = FALSE;
    memset(features->snippets, 0, sizeof features->snippets);
    for (guint i = 0; i < DIO_MAX_SNIPPETS && before.snippets[i].snippet; i++)
        if (before.snippets[i].snippet->flags & DIO_SNIPPET_CUTS_OUT)
            features->snippets[count++] = before.snippets[i];
}

/* What a pass that is not the plain picture changes of a surface. */
static void apply_shading(const DioPass *pass, DioProgramKey *key)
{
    DioFeatures *features = &key->features;
    DioProgramVariant *variant = &key->variant;
    const gboolean is_surface = features->role == DIO_ROLE_SURFACE;
    const guint8 physical = features->physical;

    if (pass->canvas.kind == DIO_ONTO_SHADOW_MAP) {
        reduce_to_depth(features);
        variant->tinted = FALSE;
        variant->has_colors &= features->tracking != DIO_TRACK_OFF;
        variant->show = DIO_SHOW_DEPTH;
    } else if (pass->canvas.kind == DIO_ONTO_MASK) {
        make_plain(features, FALSE);
        variant->show = DIO_SHOW_MASK;
        variant->tinted = FALSE;
        if (!features->user.stages && !features->dots)
            variant->has_normals = variant->has_colors = FALSE;
    } else if (is_surface && pass->shading == DIO_SHADING_WIREFRAME) {
        make_plain(features, TRUE);
        features->physical = physical;
    } else if (is_surface && pass->shading == DIO_SHADING_NORMALS) {
        make_plain(features, TRUE);
        features->normals = DIO_NORMALS_UNIT;
        variant->show = DIO_SHOW_NORMALS;
    } else if (is_surface && pass->shading == DIO_SHADING_BACK_FACES) {
        variant->show = DIO_SHOW_BACK_FACES;
    }
}

/* The planes come as uniforms, and a TexGenNode's mode is known only in the pass. */
static void apply_planes(const DioPass *pass, DioFeatures *features)
{
    features->clipping = (DioClipping){0};
    for (guint i = 0; i < features->n_units; i++) {
        DioUnitFeatures *unit = &features->units[i];
        if (unit->gen_planes == DIO_GEN_OF_NODE && pass->planes.generators[i])
            unit->gen_mode = pass->planes.generators[i]->mode;
        unit->gen_planes = 0;
    }
}

void dio_program_key_init(DioProgramKey *self, const DioFrame *frame, const DioPass *pass,
                          const DioPipeline *pipeline, const DioProgramVariant *variant)
{
    DioFeatures *features = &self->features;
    DioProgramVariant *own = &self->variant;

    memset(self, 0, sizeof *self);
    memcpy(features, &pipeline->features, sizeof *features);
    *own = *variant;
    if (dio_user_features_run(&features->user, DIO_GLSL_GEOMETRY) &&
        !dio_pass_runs_geometry(pass, pipeline))
        features->user = (DioUserFeatures){0};
    if (features->user.stages || own->fill != DIO_FILL_POINT)
        features->dots = DIO_DOTS_NONE;
    apply_planes(pass, features);
    apply_shading(pass, self);
    /* Lines have no faces to take normals from. */
    if (features->per_pixel && !own->has_normals && own->fill != DIO_FILL_SOLID)
        features->lit = FALSE;
    if (features->lit) {
        own->shadowed &= own->has_normals || own->fill == DIO_FILL_SOLID;
        features->per_pixel |= own->shadowed;
        own->tone = features->physical ? frame->context->tone_mapping : 0;
    } else {
        own->n_directional = own->n_local = own->shadowed = 0;
    }
}
