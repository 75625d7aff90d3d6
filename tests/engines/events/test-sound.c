#include "audio/mixer.h"
#include "edit/compose/references.h"
#include "formats/sound/sound-file.h"
#include "theatre.h"

#include <sndfile.h>

#define RATE 22050
#define TONE 440
/* Of what is listened to at a time. */
#define SECONDS 0.1

typedef struct {
    double left, right; /* root mean square */
    double frequency;
} Heard;

static DioMixer *mixer;
static DioView view;
static gint64 instant;

/* A second of a tone, which for its second half is a quarter as loud. */
static const char *write_tone(const char *name, int format, int channels)
{
    const char *path = common_write(common_new_folder(), name, "");
    SF_INFO info = {.samplerate = RATE, .channels = channels, .format = format};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    g_autofree float *values = g_new(float, (gsize) RATE *channels);

    g_assert_nonnull(file);
    for (int i = 0; i < RATE * channels; i++) {
        const int frame = i / channels;
        values[i] = (frame < RATE / 2 ? 0.4f : 0.1f) * (float) sin(2 * G_PI * TONE * frame / RATE);
    }
    sf_writef_float(file, values, RATE);
    sf_close(file);
    return path;
}

static void open_sound(const char *fields, const char *connections)
{
    g_autofree char *objects = g_strdup_printf(
        "'world': {'type': 'Group', 'children': ['place', 'button']},"
        "'place': {'type': 'Transform', 'children': ['sound'], 'translation': [6700000, 0, 0]},"
        "'button': {'type': 'TouchSensor'}, 'sound': {'type': 'Sound', 'file': '%s', %s}",
        write_tone("tone.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 2), fields);

    g_clear_pointer(&mixer, dio_mixer_free);
    theatre_open(objects, connections);
    mixer = dio_mixer_new(dio_audio_device_open_loopback);
    dio_view_init(&view, dio_vec3(6700000, 0, 0), dio_vec3(6700000, 1, 0), dio_vec3(0, 0, 1), 40, 1,
                  1);
}

static Heard listen_at(double time, double rate)
{
    enum { N_FRAMES = (int) (SECONDS * DIO_LOOPBACK_RATE), SETTLED = N_FRAMES / 2 };
    static float samples[N_FRAMES][2];
    Heard heard = {0};

    instant += (gint64) (SECONDS * G_USEC_PER_SEC);
    dio_document_set_time(document, time);
    dio_mixer_update(mixer, dio_event_log_get_roster(live->log), &view,
                     &(DioClockReading){time, rate, instant});
    if (!dio_mixer_get_device(mixer))
        return heard;

    dio_audio_device_render(dio_mixer_get_device(mixer), samples[0], N_FRAMES);
    for (int i = SETTLED; i < N_FRAMES; i++) {
        heard.left += samples[i][0] * samples[i][0] / SETTLED;
        heard.right += samples[i][1] * samples[i][1] / SETTLED;
        heard.frequency += (samples[i - 1][0] < 0) != (samples[i][0] < 0);
    }
    return (Heard){sqrt(heard.left), sqrt(heard.right), heard.frequency / SECONDS};
}

static Heard listen_to(const char *fields)
{
    open_sound(fields, "");
    return listen_at(0, 1);
}

#define assert_ratio(a, b, ratio) g_assert_cmpfloat_with_epsilon((a) / (b), (ratio), 0.03)

static void test_left_and_right(void)
{
    const Heard left = listen_to("'position': [-1, 0, 0]"),
                right = listen_to("'position': [1, 0, 0]");

    g_assert_cmpfloat(left.left, >, 3 * left.right + 0.05);
    g_assert_cmpfloat(right.right, >, 3 * right.left + 0.05);

    /* The listener is the camera: turned round, it hears the same sound on its left. */
    dio_view_init(&view, dio_vec3(6700000, 0, 0), dio_vec3(6700000, -1, 0), dio_vec3(0, 0, 1), 40,
                  1, 1);
    assert_ratio(listen_at(SECONDS, 1).left, left.left, 1);

    const Heard music = listen_to("'position': [900, 0, 0], 'spatial': false");
    assert_ratio(music.left, music.right, 1);
    g_clear_pointer(&mixer, dio_mixer_free);
}

static void test_distance_gain_and_cone(void)
{
    const Heard near = listen_to("'position': [0, 1, 0], 'range': [2, 10]");

    assert_ratio(near.left, near.right, 1);
    assert_ratio(listen_to("'position': [0, 6, 0], 'range': [2, 10]").left, near.left, 0.5);
    assert_ratio(listen_to("'position': [0, 11, 0], 'range': [2, 10]").left, near.left, 0);
    assert_ratio(listen_to("'position': [0, 1, 0], 'gain': 1.5").left, near.left, 1.5);
    assert_ratio(listen_to("'position': [0, 1, 0], 'cone': [60, 90]").left, near.left, 1);
    assert_ratio(listen_to("'position': [0, 1, 0], 'cone': [60, 90], 'direction': [0, 1, 0],"
                           "'back-gain': 0.25")
                     .left,
                 near.left, 0.25);
    assert_ratio(near.frequency, TONE, 1);
    assert_ratio(listen_to("'pitch': 2").frequency, 2 * TONE, 1);
    g_clear_pointer(&mixer, dio_mixer_free);
}

static void test_it_follows_the_timeline(void)
{
    open_sound("'gain': 1", "'sound.start': 'button.click-time'");
    listen_at(1, 1);
    g_assert_null(dio_mixer_get_device(mixer));

    theatre_click("button", 2);
    const double loud = listen_at(2, 1).left;
    g_assert_cmpfloat(loud, >, 0.05);
    assert_ratio(listen_at(2.7, 1).left, loud, 0.25);
    assert_ratio(listen_at(2.1, 1).left, loud, 1);
    assert_ratio(listen_at(2.2, 0).left, loud, 0);
    assert_ratio(listen_at(2.2, 2).frequency, 2 * TONE, 1);
    assert_ratio(listen_at(4.1, 1).left, loud, 0);
    g_assert_false(theatre_get("sound.playing").boolean);

    theatre_set("sound.loop", TRUE);
    assert_ratio(listen_at(4.2, 1).left, loud, 1);
    theatre_set("place.mask", 0);
    assert_ratio(listen_at(4.3, 1).left, loud, 0);
    g_clear_pointer(&mixer, dio_mixer_free);
}

static DioAudioDevice *open_at_second_try(void)
{
    static int tries;
    return tries++ == 0 ? NULL : dio_audio_device_open_loopback();
}

static void test_without_a_device(void)
{
    open_sound("'loop': true", "");
    dio_mixer_free(mixer);
    mixer = dio_mixer_new(open_at_second_try);
    listen_at(0, 1);
    listen_at(5, 1);
    g_assert_null(dio_mixer_get_device(mixer));
    g_assert_true(theatre_get("sound.playing").boolean);

    instant += 60 * (gint64) G_USEC_PER_SEC;
    g_assert_cmpfloat(listen_at(65, 1).left, >, 0.05);
    g_clear_pointer(&mixer, dio_mixer_free);
}

static void test_formats(void)
{
    static const int formats[][2] = {{SF_FORMAT_WAV | SF_FORMAT_FLOAT, 1},
                                     {SF_FORMAT_WAV | SF_FORMAT_PCM_24, 6},
                                     {SF_FORMAT_OGG | SF_FORMAT_VORBIS, 2},
                                     {SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 2}};

    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        const char *path = write_tone("tone", formats[i][0], formats[i][1]);
        g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
        g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file),
                          start = g_bytes_new_from_bytes(bytes, 0, 20);
        g_autoptr(DioSamples) loaded = dio_samples_load(path, NULL),
                              decoded = dio_samples_decode(bytes, NULL);
        int peak = 0;

        assert_near(dio_samples_get_duration(loaded), 1);
        g_assert_cmpmem(loaded->values, RATE, decoded->values, RATE);
        for (gsize j = 1000; j < 2000; j++)
            peak = MAX(peak, loaded->values[j]);
        assert_ratio(peak, 32768.0, 0.4);
        g_assert_null(dio_samples_decode(start, NULL));
    }
}

static void test_a_missing_file_is_relinked_and_collected(void)
{
    const char *found = write_tone("bell.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 1);
    g_autofree char *folder = g_path_get_dirname(found);
    g_autofree char *text = common_project("'world': {'type': 'Group', 'children': ['bell']},"
                                           "'bell': {'type': 'Sound', 'file': 'gone/bell.wav'}",
                                           "");

    theatre_take(
        dio_document_open(common_write(common_new_folder(), "chime.diorama", text), NULL, NULL));
    assert_contains(dio_problems_get(dio_document_get_problems(document), 0)->message,
                    "gone/bell.wav");

    g_autoptr(DioChore) finding = dio_finding_new(document, folder, NULL);
    g_assert_true(dio_chore_run(finding, document, NULL));
    g_assert_cmpuint(dio_problems_count(dio_document_get_problems(document)), ==, 0);

    g_autoptr(DioChore) collecting = dio_collecting_new(document, NULL);
    g_assert_true(dio_chore_run(collecting, document, NULL));
    assert_contains(theatre_text_at("bell.file", 0), "chime-files/bell.wav");
    assert_near(theatre_number("bell.duration"), 1);
}

int main(int argc, char **argv)
{
    /* No settings of the user's, such as for headphones. */
    g_setenv("HOME", "/nonexistent", TRUE);
    g_unsetenv("XDG_CONFIG_HOME");
    g_setenv("ALSOFT_DRIVERS", "null", TRUE);
    common_init(&argc, &argv);
    theatre_add("/sound/formats", test_formats);
    theatre_add("/sound/relinked-and-collected", test_a_missing_file_is_relinked_and_collected);
    theatre_add("/sound/left-and-right", test_left_and_right);
    theatre_add("/sound/distance-gain-and-cone", test_distance_gain_and_cone);
    theatre_add("/sound/it-follows-the-timeline", test_it_follows_the_timeline);
    theatre_add("/sound/without-a-device", test_without_a_device);
    return common_run();
}
