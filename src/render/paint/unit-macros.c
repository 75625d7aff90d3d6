#include "render/paint/unit-macros.h"

/* Whether the fixed pipeline draws with the texture of unit @i. */
static gboolean is_applied(const DioFeatures *features, guint i)
{
    return features->units[i].target && !(features->user.bare_units >> i & 1);
}

/* The GLSL for one argument of a combiner. */
static void append_argument(GString *out, const DioFeatures *features, guint unit,
                            const DioCombinerFeatures *combiner, guint index)
{
    const guint source = combiner->sources[index], operand = combiner->operands[index];
    const guint other = source == DIO_SOURCE_TEXTURE ? unit : source - DIO_SOURCE_TEXTURE0;

    if (operand == DIO_OPERAND_ONE_MINUS_COLOR || operand == DIO_OPERAND_ONE_MINUS_ALPHA)
        g_string_append(out, "1.0 - ");
    if (source == DIO_SOURCE_CONSTANT)
        g_string_append_printf(out, "units[%u].color", unit);
    else if (source == DIO_SOURCE_PRIMARY || source == DIO_SOURCE_PREVIOUS)
        g_string_append(out, source == DIO_SOURCE_PRIMARY ? "primary" : "color");
    else if (other < DIO_N_UNITS && is_applied(features, other))
        g_string_append_printf(out, "texel%u", other);
    else
        g_string_append(out, "vec4(0.0)");
    if (operand >= DIO_OPERAND_ALPHA)
        g_string_append(out, ".aaaa");
}

static void append_combiner(GString *out, const DioFeatures *features, guint unit,
                            const DioCombinerFeatures *combiner)
{
    g_string_append_printf(out, ", combine(%d", combiner->function);
    for (guint i = 0; i < 3; i++)
        append_argument(g_string_append(out, ", "), features, unit, combiner, i);
    g_string_append_c(out, ')');
}

static void append_environment(GString *out, const DioFeatures *features, guint i)
{
    const DioUnitFeatures *unit = &features->units[i];

    if (unit->env != DIO_ENV_COMBINE) {
        g_string_append_printf(
            out, " color = apply_texel(%d, bool(%d), units[%u].color, color, texel%u);", unit->env,
            unit->has_alpha, i, i);
        return;
    }
    g_string_append_printf(out, " color = join_combined(%d, units[%u].scale", unit->rgb.function,
                           i);
    append_combiner(out, features, i, &unit->rgb);
    append_combiner(out, features, i, &unit->alpha);
    g_string_append(out, ");");
}

static void append_coordinates(GString *out, const DioProgramKey *key, guint i)
{
    const DioUnitFeatures *unit = &key->features.units[i];

    if (unit->sprite && key->variant.fill == DIO_FILL_POINT)
        g_string_append_printf(out, "get_sprite_uv(bool(%d))",
                               unit->sprite == DIO_SPRITE_FROM_BOTTOM);
    else
        g_string_append_printf(out, "v_uv%u", i);
}

static void append_fetch(GString *out, const DioProgramKey *key, guint i)
{
    const DioUnitFeatures *unit = &key->features.units[i];

    g_string_append_printf(out, " vec4 texel%u = fetch(u_texture%u, ", i, i);
    append_coordinates(out, key, i);
    if (unit->target == DIO_TARGET_RECTANGLE)
        g_string_append_printf(out, " / vec4(textureSize(u_texture%u, 0), 1, 1)", i);
    g_string_append_printf(out, ", %u, ivec2(%d, %d), bool(%d));", i, unit->borders[0],
                           unit->borders[1], unit->has_alpha);
    if (unit->decodes)
        g_string_append_printf(out, " texel%u.rgb = to_linear(texel%u.rgb);", i, i);
}

void dio_define_units(GString *out, const DioProgramKey *key)
{
    const DioFeatures *features = &key->features;
    g_autoptr(GString) inputs = g_string_new("#define UNIT_INPUTS");
    g_autoptr(GString) varyings = g_string_new("#define UNIT_VARYINGS");
    g_autoptr(GString) samplers = g_string_new("#define UNIT_SAMPLERS");
    g_autoptr(GString) place = g_string_new("#define PLACE_UNITS");
    g_autoptr(GString) sample = g_string_new("#define SAMPLE_UNITS");
    g_autoptr(GString) apply = g_string_new("#define APPLY_UNITS");
    g_autoptr(GString) pass = g_string_new("#define PASS_UNITS");
    g_autoptr(GString) read = g_string_new("#define READ_UNITS");
    guint declared = 0;

    for (guint i = 0; i < features->n_units; i++) {
        const DioUnitFeatures *unit = &features->units[i];
        if (!is_applied(features, i) && !(features->user.coordinates >> i & 1))
            continue;
        if (!(declared >> unit->uv_set & 1))
            g_string_append_printf(inputs, " layout(location = %d) in vec4 a_uv%d;",
                                   DIO_ATTRIBUTE_UV0 + unit->uv_set, unit->uv_set);
        declared |= 1u << unit->uv_set;
        g_string_append_printf(varyings, " VARYING vec4 v_uv%u;", i);
        g_string_append_printf(place,
                               " v_uv%u = place_uv(%u, %d, %d, bool(%d), a_uv%d, eye, normal);", i,
                               i, unit->gen_mode, unit->gen_mask, unit->has_matrix, unit->uv_set);
        g_string_append_printf(pass, " v_uv%u = dio_TexCoord[%u];", i, i);
        g_string_append_printf(read, " dio_TexCoord[%u] = ", i);
        append_coordinates(read, key, i);
        g_string_append_c(read, ';');
        if (!is_applied(features, i))
            continue;
        g_string_append_printf(out, "#define HAS_UNIT%u\n", i);
        g_string_append_printf(samplers, " uniform sampler%s u_texture%u;",
                               unit->target == DIO_TARGET_CUBE    ? "Cube"
                               : unit->target == DIO_TARGET_3D    ? "3D"
                               : unit->target == DIO_TARGET_ARRAY ? "2DArray"
                                                                  : "2D",
                               i);
        append_fetch(sample, key, i);
        append_environment(apply, features, i);
    }
    g_string_append_printf(out, "%s\n%s\n%s\n%s\n%s\n%s\n%s\n%s\n", inputs->str, varyings->str,
                           samplers->str, place->str, sample->str, apply->str, pass->str,
                           read->str);
}
