#include "formats/mesh/mtl-material.h"

#define OPTIONS                                                                                    \
    "-o -s -t -bm -mm -boost -clamp -blendu -blendv -cc -imfchan -type -texres -colorspace"

void dio_mtl_material_init(DioMtlMaterial *self, DioMeshFile *file)
{
    *self =
        (DioMtlMaterial){file, {0.6, 0.6, 0.6, 1}, {0, 0, 0, 1}, DIO_PLAIN_MATERIAL_INIT, -1, -1};
}

static void clear_map(DioMtlMap *map)
{
    g_free(map->written);
    g_free(map->keyword);
}

void dio_mtl_material_clear(DioMtlMaterial *self)
{
    for (guint i = 0; i < DIO_MTL_N_MAPS; i++)
        clear_map(&self->maps[i]);
    for (guint i = 0; self->left_out && i < self->left_out->len; i++)
        g_free(g_array_index(self->left_out, DioMtlOmission, i).word);
    g_clear_pointer(&self->left_out, g_array_unref);
}

static void leave_out(DioMtlMaterial *self, DioWord word, guint line, gboolean if_translucent)
{
    if (!self->left_out)
        self->left_out = g_array_new(FALSE, FALSE, sizeof(DioMtlOmission));
    g_array_append_vals(self->left_out,
                        &(DioMtlOmission){dio_word_show(word), line, if_translucent}, 1);
}

/* Until @map has its name this leaves the last word, since a file may be named as a number is. */
static void take_arguments(const DioMtlMap *map, DioCursor *cursor, double *out, guint most)
{
    for (guint i = 0; i < most; i++) {
        DioCursor after = *cursor;
        double number;

        if (!dio_cursor_take_numbers(&after, &number, 1) ||
            !(map->written || dio_cursor_has_more(&after)))
            return;
        out[i] = isfinite(number) ? number : out[i];
        *cursor = after;
    }
}

static void read_option(DioMtlMaterial *self, DioMtlMap *map, DioWord option, DioCursor *cursor)
{
    double numbers[3] = {0};
    gboolean is_kept = TRUE;

    if (dio_word_is_among(option, "-o -s")) {
        DioVec2 *pair = dio_word_is(option, "-o") ? &map->offset : &map->scale;

        numbers[0] = pair->x;
        numbers[1] = pair->y;
        take_arguments(map, cursor, numbers, 3);
        *pair = (DioVec2){numbers[0], numbers[1]};
    } else if (dio_word_is(option, "-bm")) {
        take_arguments(map, cursor, &map->strength, 1);
    } else if (dio_word_is(option, "-clamp")) {
        map->clamps = dio_word_is_among(dio_cursor_take_word(cursor), "on 1 true");
    } else if (dio_word_is(option, "-mm")) {
        numbers[1] = 1;
        take_arguments(map, cursor, numbers, 2);
        is_kept = numbers[0] == 0 && numbers[1] == 1;
    } else if (dio_word_is_among(option, "-t -boost")) {
        take_arguments(map, cursor, numbers, dio_word_is(option, "-t") ? 3 : 1);
        is_kept = numbers[0] == 0 && numbers[1] == 0;
    } else if (dio_word_is_among(option, "-blendu -blendv")) {
        is_kept = !dio_word_is(dio_cursor_take_word(cursor), "off");
    } else {
        is_kept = dio_word_is_among(dio_cursor_take_word(cursor), "off l m");
    }
    if (!is_kept)
        leave_out(self, option, cursor->line, FALSE);
}

/* Takes the options that stand here. */
static void read_options(DioMtlMaterial *self, DioMtlMap *map, DioCursor *cursor)
{
    for (DioCursor after = *cursor; dio_word_is_among(dio_cursor_take_word(&after), OPTIONS);
         after = *cursor)
        read_option(self, map, dio_cursor_take_word(cursor), cursor);
}

static void read_map(DioMtlMaterial *self, DioMtlMap *map, DioWord keyword, DioCursor *cursor)
{
    clear_map(map);
    *map = (DioMtlMap){NULL, dio_word_show(keyword), cursor->line, .scale = {1, 1}, .strength = 1};
    read_options(self, map, cursor);
    dio_cursor_skip_blanks(cursor);

    /* Some writers put them after the name, which then ends with its extension. */
    DioCursor end = *cursor;
    for (DioWord word; (word = dio_cursor_take_word(&end)).length > 0;) {
        DioCursor after = end;

        if (memchr(word.text, '.', word.length) &&
            dio_word_is_among(dio_cursor_take_word(&after), OPTIONS)) {
            map->written = dio_unquote(g_strndup(cursor->at, end.at - cursor->at));
            *cursor = end;
            read_options(self, map, cursor);
            return;
        }
    }
    map->written = dio_unquote(dio_cursor_take_rest(cursor));
    if (!*map->written)
        g_clear_pointer(&map->written, g_free);
}

/* Whether a statement that has no field here changes the look. A physical material has its own
 * ambient light and a white highlight, and writers state the rest whether or not it is in use. */
static gboolean matters(DioWord keyword, const double *numbers, guint count)
{
    if (dio_word_is_among(keyword, "Ka Pcr anisor sharpness Km"))
        return FALSE;
    if (dio_word_is_among(keyword, "Ks Tf Kt"))
        return count == 0 || (count == 3 && (numbers[0] != numbers[1] || numbers[1] != numbers[2]));
    if (dio_word_is_among(keyword, "Ps Pc aniso"))
        return count == 0 || numbers[0] != 0;
    return !dio_word_is(keyword, "Ni") || count == 0 || numbers[0] > 1;
}

void dio_mtl_material_read(DioMtlMaterial *self, DioWord keyword, DioCursor *cursor)
{
    static const char *const map_keywords[DIO_MTL_N_MAPS] = {
        [DIO_MAP_BASE_COLOR] = "map_Kd",
        [DIO_MAP_METALLIC_ROUGHNESS] = "map_Pr",
        [DIO_MAP_NORMAL] = "norm map_Kn map_norm map_normal",
        [DIO_MAP_OCCLUSION] = "map_ao",
        [DIO_MAP_EMISSION] = "map_Ke map_emissive",
        [DIO_MTL_METAL] = "map_Pm",
        [DIO_MTL_OPACITY] = "map_d map_opacity",
        [DIO_MTL_BUMP] = "bump map_bump",
        [DIO_MTL_AMBIENT] = "map_Ka",
    };
    const struct {
        const char *keyword;
        double *number;
    } scalars[] = {
        {"d", &self->plain.opacity},    {"Tr", &self->transparency},
        {"Ns", &self->plain.shininess}, {"Pr", &self->plain.roughness},
        {"Pm", &self->plain.metallic},  {"illum", &self->illumination},
    };
    double numbers[3] = {0};

    for (guint i = 0; i < DIO_MTL_N_MAPS; i++) {
        if (dio_word_is_among(keyword, map_keywords[i])) {
            read_map(self, &self->maps[i], keyword, cursor);
            return;
        }
    }

    DioCursor after = *cursor;
    const DioWord option = dio_cursor_take_word(&after);
    if (dio_word_is(option, "-halo")) {
        leave_out(self, option, cursor->line, FALSE);
        *cursor = after;
    }

    guint count = dio_cursor_take_numbers(cursor, numbers, 3);
    if (dio_cursor_has_more(cursor) && count < 3)
        count = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(scalars) && count > 0 && isfinite(numbers[0]); i++) {
        if (dio_word_is(keyword, scalars[i].keyword)) {
            *scalars[i].number = numbers[0];
            return;
        }
    }
    if (dio_word_is_among(keyword, "Kd Ke") && count % 2 == 1)
        *(dio_word_is(keyword, "Kd") ? &self->color : &self->emission) =
            (DioColor){numbers[0], numbers[count / 2], numbers[count - 1], 1};
    else if (matters(keyword, numbers, count))
        leave_out(self, keyword, cursor->line, dio_word_is_among(keyword, "Ni Tf Kt"));
}
