#include "formats/sound/sound-file.h"

#include "core/error.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <math.h>
#include <sndfile.h>

#define CHUNK_FRAMES 4096

typedef struct {
    const guint8 *bytes;
    sf_count_t size, at;
} Memory;

static sf_count_t memory_get_size(void *data)
{
    return ((Memory *) data)->size;
}

static sf_count_t memory_tell(void *data)
{
    return ((Memory *) data)->at;
}

static sf_count_t memory_seek(sf_count_t offset, int whence, void *data)
{
    Memory *self = data;
    const sf_count_t origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? self->at : self->size;
    return self->at = origin + CLAMP(offset, -origin, self->size - origin);
}

static sf_count_t memory_read(void *out, sf_count_t count, void *data)
{
    Memory *self = data;
    count = CLAMP(count, 0, self->size - self->at);
    if (count > 0)
        memcpy(out, self->bytes + self->at, count);
    self->at += count;
    return count;
}

/* Floats, since libsndfile wraps round where a lossy file's peaks pass the range of a short. */
static void append_frames(GArray *values, const float *frames, sf_count_t n_frames, int channels)
{
    const int mixed = channels > 2 ? channels : 1;
    const guint first = values->len, count = (guint) (n_frames * channels / mixed);

    g_array_set_size(values, first + count);
    for (guint i = 0; i < count; i++) {
        float sum = 0;
        for (int channel = 0; channel < mixed; channel++)
            sum += *frames++;
        g_array_index(values, gint16, first + i) =
            (gint16) lrintf(fminf(fmaxf(isnan(sum) ? 0 : sum / mixed * 32768, -32768), 32767));
    }
}

static gboolean fail_too_long(GError **error)
{
    return dio_fail(error, DIO_ERROR_LIMIT, _("the sound has more than %d samples"),
                    DIO_MAX_SOUND_SAMPLES);
}

/* The length in the header is only a claim, so memory grows with what is really there. */
static gboolean read_values(SNDFILE *file, const SF_INFO *info, GArray *values, GError **error)
{
    g_autofree float *frames = g_new(float, (gsize) CHUNK_FRAMES * info->channels);

    if (info->frames != SF_COUNT_MAX &&
        info->frames > DIO_MAX_SOUND_SAMPLES / (info->channels == 2 ? 2 : 1))
        return fail_too_long(error);
    for (sf_count_t count; (count = sf_readf_float(file, frames, CHUNK_FRAMES)) > 0;) {
        append_frames(values, frames, count, info->channels);
        if (values->len > DIO_MAX_SOUND_SAMPLES)
            return fail_too_long(error);
    }
    return values->len > 0 || dio_fail(error, DIO_ERROR_SYNTAX, _("the file holds no sound"));
}

/* From @path, or else from @memory. */
static SNDFILE *open_sound(const char *path, Memory *memory, SF_INFO *info, GError **error)
{
    static SF_VIRTUAL_IO io = {memory_get_size, memory_seek, memory_read, NULL, memory_tell};
    /* libsndfile keeps the reason why opening failed in one place for all threads. */
    static GMutex lock;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    SNDFILE *file =
        path ? sf_open(path, SFM_READ, info) : sf_open_virtual(&io, SFM_READ, info, memory);

    if (!file)
        dio_fail(error, DIO_ERROR_SYNTAX, _("not a WAV, Ogg or FLAC sound (%s)"),
                 sf_strerror(NULL));
    return file;
}

static DioSamples *read_all(const char *path, Memory *memory, GError **error)
{
    SF_INFO info = {0};
    SNDFILE *file = open_sound(path, memory, &info, error);
    if (!file)
        return NULL;

    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(gint16));
    const gboolean ok = read_values(file, &info, values, error);
    sf_close(file);
    if (!ok)
        return NULL;

    DioSamples *self = g_atomic_rc_box_alloc(sizeof *self + values->len * sizeof(gint16));
    self->rate = info.samplerate;
    self->channels = info.channels == 2 ? 2 : 1;
    self->n_frames = values->len / self->channels;
    memcpy(self->values, values->data, values->len * sizeof(gint16));
    return self;
}

DioSamples *dio_samples_decode(GBytes *data, GError **error)
{
    Memory memory = {g_bytes_get_data(data, NULL), (sf_count_t) g_bytes_get_size(data)};
    return read_all(NULL, &memory, error);
}

DioSamples *dio_samples_load(const char *path, GError **error)
{
    DioSamples *samples = NULL;
    GStatBuf status;

    if (g_stat(path, &status) != 0)
        dio_fail(error, DIO_ERROR_NOT_FOUND, "%s", g_strerror(errno));
    else if (!S_ISREG(status.st_mode))
        dio_fail(error, DIO_ERROR_UNSUPPORTED, _("not an ordinary file"));
    else
        samples = read_all(path, NULL, error);
    if (!samples)
        g_prefix_error(error, "%s: ", path);
    return samples;
}
