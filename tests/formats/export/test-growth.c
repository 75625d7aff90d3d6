/* An export of many clips grows with the clips, in size and in work. */
#include "support.h"

/* Each of @n_models has a node with @n_clips clips; the first is active. */
static DioDocument *open_models(guint n_models, guint n_clips, gboolean are_groups)
{
    g_autoptr(GString) objects = g_string_new("'world': {'type': 'Group', 'children': [");
    g_autoptr(GString) wires = g_string_new("'fan.rotation.z': 'spin.value'");

    for (guint i = 0; i < n_models; i++)
        g_string_append_printf(objects, "'t%u', ", i);
    g_string_append(objects, "'fan']}, 'fan': {'type': 'Transform'},"
                             "'spin': {'type': 'Keyframes', 'times': [0, 1], 'values': [0, 9]}");
    for (guint i = 0; i < n_models; i++) {
        g_string_append_printf(objects, ", 't%u': {'type': 'Transform'}", i);
        for (guint k = 0; k < n_clips; k++) {
            const gboolean is_active = k == 0 && (are_groups || i == 0);

            g_string_append_printf(objects,
                                   ", 'c%u-%u': {'type': 'Clip', 'group': 'g%u', 'active': %s},"
                                   "'k%u-%u': {'type': 'Keyframes', 'clip': 'c%u-%u', 'times': [0, "
                                   "1], 'values': [0, %u]",
                                   i, k, are_groups ? i : 0, is_active ? "true" : "false", i, k, i,
                                   k, i + k + 1);
            if (is_active)
                g_string_append_printf(wires, ", 't%u.translation.x': 'k%u-%u.value'", i, i, k);
            else
                g_string_append_printf(
                    objects, ", 'targets': [{'use': 't%u', 'field': 'translation.x'}]", i);
            g_string_append_c(objects, '}');
        }
    }
    return common_open(objects->str, wires->str);
}

static guint count_channels(const Exported *exported, guint animation)
{
    g_autofree char *pointer = g_strdup_printf("/animations/%u/channels", animation);
    return exported_count(exported, pointer);
}

static void test_few_models_play_together(void)
{
    g_autoptr(DioDocument) document = open_models(4, 3, TRUE);
    g_autoptr(Exported) exported = export_as(document, "a.gltf");

    g_assert_cmpuint(exported_count(exported, "/animations"), ==, 9);
    for (guint i = 0; i < 9; i++)
        g_assert_cmpuint(count_channels(exported, i), ==, 5);
}

static void test_many_models(void)
{
    g_autoptr(DioDocument) document = open_models(1000, 3, TRUE);
    g_autoptr(Exported) exported = export_as(document, "a.gltf");

    g_assert_cmpstr(exported->losses, ==, "");
    g_assert_cmpuint(exported_count(exported, "/animations"), ==, 2001);
    for (guint i = 0; i < 2001; i++)
        g_assert_cmpuint(count_channels(exported, i), ==, i == 0 ? 1001 : 2);
}

static gsize measure_osgt(guint n_models, guint *n_channels)
{
    g_autoptr(DioDocument) document = open_models(n_models, 3, TRUE);
    g_autoptr(Exported) exported = export_as(document, "a.osgt");
    g_autofree char *text = common_read(exported->path);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

    *n_channels = 0;
    for (char **line = lines; *line; line++)
        *n_channels += strstr(*line, "TargetName") != NULL;
    return strlen(text);
}

static void test_many_models_in_osg(void)
{
    guint n_channels;

    /* Few enough for each of the 9 animations to have all that plays beside its clip. */
    measure_osgt(4, &n_channels);
    g_assert_cmpuint(n_channels, ==, 9 * 4);

    const gsize few = measure_osgt(100, &n_channels), many = measure_osgt(400, &n_channels);
    g_assert_cmpuint(n_channels, ==, 3 * 400);
    g_assert_cmpuint(many, <, few * 9 / 2);
}

/* The processor's seconds, which other programs do not add to. */
static double time_clips(guint count)
{
    g_autoptr(DioDocument) document = open_models(count, 1, FALSE);
    const clock_t start = clock();
    g_autoptr(Exported) exported = export_as(document, "a.glb");

    g_assert_cmpstr(exported->losses, ==, "");
    return (double) (clock() - start) / CLOCKS_PER_SEC;
}

static void test_many_clips(void)
{
    const double few = time_clips(200), many = time_clips(1600);

    g_test_message("200 clips take %g s, and 1,600 take %g s", few, many);
    g_assert_cmpfloat(many, <, 24 * few + 0.1);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/export/growth/few-models-play-together", test_few_models_play_together);
    g_test_add_func("/export/growth/many-models", test_many_models);
    g_test_add_func("/export/growth/many-models-in-osg", test_many_models_in_osg);
    g_test_add_func("/export/growth/many-clips", test_many_clips);
    return common_run();
}
