/* Samples uniforms into the frames of a flip-book. */
#include "core/probe.h"
#include "formats/osg/classes/uniforms.h"
#include "formats/osg/motion/flip-book.h"
#include "formats/osg/motion/timing.h"
#include "formats/osg/motion/writing.h"

/* Frames change at multiples of this many seconds. Sums of durations are then exact, in floats too,
 * so a flip-book that is read and written again stays the same. */
#define TICK 0x1p-16

typedef struct {
    DioOsgFrames *frames;
    const GPtrArray *uniforms;
    DioProbe *probe;
    DioLoop loop;
    double end; /* of the last frame so far */
} Sampler;

void dio_osg_frames_clear(DioOsgFrames *self)
{
    g_clear_pointer(&self->durations, g_array_unref);
    g_clear_pointer(&self->values, g_ptr_array_unref);
}

/* Shows the values of @time from where the last frame ends, up to @end. */
static void add_frame(Sampler *self, double time, double end)
{
    GPtrArray *values = self->frames->values;
    GArray *durations = self->frames->durations;
    const guint first = values->len, width = self->uniforms->len;
    const double duration = rint(end / TICK) * TICK - self->end;
    gboolean changes = FALSE;

    if (first > 0 && !(duration > 0))
        return;
    dio_probe_seek(self->probe, time);
    for (guint i = 0; i < width; i++) {
        g_autoptr(DioOsgRecord) now = dio_osg_uniform_encode_again(self->uniforms->pdata[i]);
        DioOsgRecord *before = first > 0 ? values->pdata[first - width + i] : NULL;
        const gboolean rests = before && dio_osg_uniforms_equal(before, now);

        g_ptr_array_add(values, dio_osg_record_ref(rests ? before : now));
        changes |= !rests;
    }
    if (changes) {
        g_array_append_val(durations, duration);
    } else {
        g_ptr_array_set_size(values, (int) first);
        g_array_index(durations, double, durations->len - 1) += duration;
    }
    self->end += duration;
}

/* Starts afresh, with @count steps. Each value shows around its own time, so a loop's first is also
 * its last. Returns FALSE if that comes to too many frames. */
static gboolean sample_evenly(Sampler *self, guint count)
{
    DioOsgFrames *frames = self->frames;
    const double step = frames->length / count;

    g_array_set_size(frames->durations, 0);
    g_ptr_array_set_size(frames->values, 0);
    self->end = 0;
    for (guint i = 0; i < count && frames->durations->len <= DIO_OSG_MAX_FRAMES; i++)
        add_frame(self, i * step, (i + 0.5) * step);
    if (self->loop == DIO_LOOP_ONCE)
        add_frame(self, frames->length + TICK, frames->length + 1);
    else
        add_frame(self, 0, frames->length);
    return frames->durations->len <= DIO_OSG_MAX_FRAMES;
}

/* Whether the keys hold their values, and their times are the scene's. */
static gboolean are_steps(DioKeyframes *keys)
{
    if (keys->start != 0 || keys->speed != 1 || keys->loop == DIO_LOOP_SWING ||
        dio_keyframes_get_times(keys)[0] != 0 || dio_object_get_wires_in(keys))
        return FALSE;
    for (guint i = 0; i + 1 < dio_keyframes_count(keys); i++)
        if (dio_keyframes_get_interpolation(keys, i) != DIO_INTERPOLATION_STEP)
            return FALSE;
    return TRUE;
}

/* Gives each key a frame, if nothing changes between them; that is how a flip-book is read. */
static gboolean sample_at_keys(Sampler *self, const DioOsgTiming *timing)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));

    if (timing->free_running || timing->periods->len > 0 || !dio_osg_timing_has_one_clock(timing))
        return FALSE;
    for (guint i = 0; i < timing->keyframes->len; i++) {
        DioKeyframes *keys = timing->keyframes->pdata[i];

        if (!are_steps(keys))
            return FALSE;
        g_array_append_vals(times, dio_keyframes_get_times(keys), dio_keyframes_count(keys));
        self->loop = keys->loop;
    }
    g_array_set_size(times, (guint) dio_osg_sort_by_time(times->data, times->len, sizeof(double)));
    if (self->loop == DIO_LOOP_ONCE) {
        const double after = g_array_index(times, double, times->len - 1) + 1;
        g_array_append_val(times, after);
    }
    for (guint i = 1; i < times->len; i++) {
        const double end = g_array_index(times, double, i);
        add_frame(self, (g_array_index(times, double, i - 1) + end) / 2, end);
    }
    return self->frames->durations->len <= DIO_OSG_MAX_FRAMES;
}

static void sample_at_rate(Sampler *self, DioOsgTiming *timing, double rate)
{
    DioOsgFrames *frames = self->frames;

    frames->is_whole = dio_osg_timing_measure(timing, &frames->length, &self->loop);

    const double count = fmax(rint(frames->length * rate), 2);
    frames->is_coarse = count > DIO_MAX_SAMPLES;
    if (!sample_evenly(self, (guint) fmin(count, DIO_MAX_SAMPLES))) {
        frames->is_coarse = TRUE;
        sample_evenly(self, DIO_OSG_MAX_FRAMES - 1);
    }
}

DioOsgFrames dio_osg_frames_sample(const GPtrArray *uniforms, double rate)
{
    DioOsgFrames frames = {g_array_new(FALSE, FALSE, sizeof(double)),
                           g_ptr_array_new_with_free_func((GDestroyNotify) dio_osg_record_unref),
                           .is_whole = TRUE};
    g_auto(DioOsgTiming) timing = dio_osg_timing_new();
    g_autofree DioPort *ports = g_new(DioPort, uniforms->len);

    for (guint i = 0; i < uniforms->len; i++) {
        ports[i] = dio_port(((DioOsgRecord *) uniforms->pdata[i])->object, "value");
        dio_osg_timing_add(&timing, ports[i].object, dio_osg_flip_book_takes);
    }
    if (!dio_osg_timing_runs(&timing))
        return frames;

    g_autoptr(DioProbe) probe = dio_probe_new(ports, uniforms->len);
    Sampler sampler = {&frames, uniforms, probe};

    if (!sample_at_keys(&sampler, &timing))
        sample_at_rate(&sampler, &timing, rate);
    if (sampler.loop == DIO_LOOP_ONCE)
        g_array_index(frames.durations, double, frames.durations->len - 1) = DIO_OSG_FOR_EVER;
    return frames;
}
