/* Writing a joined file: the fragments' sections, with their marks filled in. */
#include "formats/stream/joining-private.h"

#include "formats/export/ownership.h"
#include "formats/stream/conversion.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define MAX_DIGITS 20

void dio_joining_open(DioJoining *self, gboolean is_main)
{
    g_autofree char *path =
        dio_spool_get_path(self->spool, is_main ? DIO_STAGED_MAIN : DIO_STAGED_PART);

    self->written = 0;
    if (!self->error && !(self->file = g_fopen(path, "wbe")))
        dio_disk_fail(self->target, &self->error);
}

void dio_joining_put(DioJoining *self, gconstpointer data, gsize size)
{
    if (!self->error && size > 0 && fwrite(data, size, 1, self->file) != 1)
        dio_disk_fail(self->target, &self->error);
    self->written += size;
}

guint64 dio_joining_tell(const DioJoining *self)
{
    return self->written;
}

void dio_joining_put_head(DioJoining *self, gconstpointer data, gsize size)
{
    if (!self->error && (fseek(self->file, 0, SEEK_SET) != 0 ||
                         fwrite(data, size, 1, self->file) != 1 || fseek(self->file, 0, SEEK_END)))
        dio_disk_fail(self->target, &self->error);
}

gboolean dio_joining_close(DioJoining *self, GError **error)
{
    if (!self->error && (fflush(self->file) != 0 || fsync(fileno(self->file)) != 0))
        dio_disk_fail(self->target, &self->error);
    if (self->file && fclose(g_steal_pointer(&self->file)) != 0 && !self->error)
        dio_disk_fail(self->target, &self->error);
    if (self->error)
        g_propagate_error(error, g_error_copy(self->error));
    return !self->error;
}

/* Reads a section into `text`. */
static gboolean fetch(DioJoining *self, guint64 place, guint section, DioSpoolRecord *head)
{
    if (self->error || !dio_output_goes_on(self->output, &self->error) ||
        !dio_spool_read_head(self->spool, place, head, &self->error) ||
        !dio_spool_read(self->spool, place, head, section, self->text, &self->error))
        return FALSE;
    dio_conversion_advance(self->output->conversion, self->share * (double) self->text->len);
    return TRUE;
}

void dio_joining_put_data(DioJoining *self, guint section)
{
    DioSpoolRecord head;

    for (guint i = 0; i < self->fragments->len &&
                      fetch(self, g_array_index(self->fragments, guint64, i), section, &head);
         i++)
        dio_joining_put(self, self->text->str, self->text->len);
}

void dio_joining_put_pictures(DioJoining *self)
{
    DioSpoolRecord head;

    for (guint i = 0; i < self->pictures->len &&
                      fetch(self, ((DioJoinedPicture *) self->pictures->pdata[i])->place, 0, &head);
         i++) {
        dio_joining_put(self, self->text->str, self->text->len);
        dio_joining_put(self, "\0\0\0", -self->text->len % 4);
    }
}

/* Most of an OBJ file goes through these two. */
static const char *read_number(const char *at, guint64 *out)
{
    for (*out = 0; *at >= '0' && *at <= '9'; at++)
        *out = *out * 10 + (guint64) (*at - '0');
    return at;
}

static void put_number(GString *out, guint64 number)
{
    char digits[MAX_DIGITS], *start = digits + sizeof digits;

    do
        *--start = (char) ('0' + number % 10);
    while (number /= 10);
    g_string_append_len(out, start, digits + sizeof digits - start);
}

static void put_picture(const DioJoining *self, guint64 number, GString *out)
{
    guint64 place = 0;

    if (number < self->list->len / sizeof place)
        memcpy(&place, self->list->str + number * sizeof place, sizeof place);

    const DioJoinedPicture *picture = g_hash_table_lookup(self->by_place, &place);
    if (picture && picture->name)
        g_string_append(g_string_append(out, self->prefix), picture->name);
    else if (picture)
        put_number(out, self->joint.pictures_base + picture->offset);
}

static void fill_in(const DioJoining *self, const char *at, const guint64 *bases, GString *out)
{
    const char *const end = self->text->str + self->text->len;
    guint64 number;

    for (const char *mark; (mark = memchr(at, DIO_MARK, end - at)) && mark + 1 < end;) {
        const guint counter = (guint) (mark[1] - DIO_MARK_COUNTED);

        g_string_append_len(out, at, mark - at);
        at = read_number(mark + 2, &number);
        if (counter < DIO_N_SECTIONS)
            put_number(out, bases[counter] + number);
        else if (mark[1] == DIO_MARK_PICTURE)
            put_picture(self, number, out);
        else
            g_string_append(out, self->joint.filler);
    }
    g_string_append_len(out, at, end - at);
}

static void put_section(DioJoining *self, guint section, gboolean is_first)
{
    g_autoptr(GString) out = g_string_new(NULL);
    guint64 bases[DIO_N_SECTIONS];
    DioSpoolRecord head;

    memcpy(bases, self->joint.bases, sizeof bases);
    for (guint i = 0; i < self->fragments->len && self->joint.sizes[section] > 0; i++) {
        const guint64 place = g_array_index(self->fragments, guint64, i);

        if (!fetch(self, place, section, &head) ||
            !dio_spool_read(self->spool, place, &head, DIO_SECTION_PICTURES, self->list,
                            &self->error))
            return;
        fill_in(self, self->text->str + (is_first && *self->text->str == ','), bases,
                g_string_truncate(out, 0));
        dio_joining_put(self, out->str, out->len);
        is_first = is_first && out->len == 0;
        for (guint k = 0; k < DIO_N_SECTIONS; k++)
            bases[k] += head.counts[k];
    }
}

void dio_joining_put_outline(DioJoining *self, GString *outline)
{
    static const char start[] = {DIO_MARK, DIO_MARK_SECTION, '\0'};
    guint64 section;

    if (outline == self->output->bytes)
        dio_ownership_sign(self->output->ownership, outline);

    const char *at = outline->str;
    for (const char *mark; (mark = strstr(at, start));) {
        dio_joining_put(self, at, mark - at);
        at = read_number(mark + 2, &section);
        put_section(self, section % DIO_N_SECTIONS, mark > outline->str && mark[-1] == '[');
    }
    dio_joining_put(self, at, strlen(at));
    g_string_truncate(outline, 0);
}
