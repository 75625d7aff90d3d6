/* No file of version 3.6.5 has the names of a MultiSwitch's sets, so they go in its descriptions.
 */
#include "scene/sim/multi-switch.h"
#include "formats/osg/sim/sim.h"

#include <glib/gi18n-lib.h>

#define NAME_PREFIX "Switch set "
/* Sets times children. A short set is filled up, so a small file could ask for very many. */
#define MAX_FLAGS (1 << 24)

const DioType *dio_osg_choose_multi_switch(const DioOsgRecord *record)
{
    const guint64 n_sets = dio_osg_value_count(dio_osg_record_get(record, "Values"));

    return n_sets * dio_osg_value_count(dio_osg_record_get(record, "Children")) <= MAX_FLAGS
               ? &dio_multi_switch_type
               : NULL;
}

static gboolean get_flag(const DioOsgRecord *record, gsize set, gsize child)
{
    const DioOsgValue *flags = dio_osg_value_item(dio_osg_record_get(record, "Values"), set);

    return (child < dio_osg_value_count(flags)
                ? dio_osg_value_number(flags, child)
                : dio_osg_record_get_number(record, "NewChildDefaultValue")) != 0;
}

/* Takes the descriptions that name sets into @names, which has @n_sets. */
static void take_names(DioObject *object, char **names, gsize n_sets)
{
    gsize count;
    const char *const *lines = dio_osg_peek_array(object, "descriptions", &count);
    g_autoptr(GStrvBuilder) others = g_strv_builder_new();
    gsize n_others = 0;

    for (gsize i = 0; i < count; i++) {
        const char *line = lines[i] ? lines[i] : "";
        char *end = NULL;
        const guint64 set = g_str_has_prefix(line, NAME_PREFIX)
                                ? g_ascii_strtoull(line + strlen(NAME_PREFIX), &end, 10)
                                : n_sets;

        if (set < n_sets && !*names[set] && g_str_has_prefix(end, ": ")) {
            g_free(names[set]);
            names[set] = g_strdup(end + 2);
        } else {
            g_strv_builder_add(others, line);
            n_others++;
        }
    }
    if (n_others == count)
        return;

    g_autoptr(GBytes) rest = n_others ? dio_bytes_take_strings(g_strv_builder_end(others)) : NULL;
    dio_object_set_named(object, "descriptions", &DIO_VALUE_ARRAY(STRING, rest));
}

void dio_osg_read_multi_switch(DioOsgImport *import, DioOsgFrame *frame)
{
    DioOsgRecord *record = frame->record;
    const DioLinks *children = dio_osg_link_children(import, frame);
    const gsize n_read = dio_osg_value_count(dio_osg_record_get(record, "Values"));
    /* Without a set it shows nothing. */
    const guint n_sets = (guint) MAX(n_read, 1);
    g_autofree gboolean *flags = g_new0(gboolean, n_sets);
    char **names = g_new0(char *, n_sets + 1);

    for (guint i = 0; i < children->length; i++) {
        for (gsize set = 0; set < n_read; set++)
            flags[set] = get_flag(record, set, i);
        ((DioMultiSwitchUse *) dio_links_at(children, i)->use)->on_in =
            dio_multi_switch_pack(flags, n_sets);
    }
    for (guint set = 0; set < n_sets; set++)
        names[set] = g_strdup(
            dio_osg_value_text(dio_osg_value_item(dio_osg_record_get(record, "ValueNames"), set)));
    take_names(frame->object, names, n_sets);
    ((DioMultiSwitch *) frame->object)->sets = dio_bytes_take_strings(names);
    dio_osg_record_reset(record, "Values");
    dio_osg_record_reset(record, "ValueNames");
}

static gboolean has_flags(const DioOsgRecord *record, gsize set, const double *flags, guint count)
{
    for (guint i = 0; i < count; i++)
        if ((flags[i] != 0) != get_flag(record, set, i))
            return FALSE;
    return TRUE;
}

void dio_osg_choose_switch_set(DioOsgRecord *record, const double *flags, guint count)
{
    const gsize n_sets = dio_osg_value_count(dio_osg_record_get(record, "Values"));
    const double active = dio_osg_record_get_number(record, "ActiveSwitchSet");
    gsize set = 0;

    if (has_flags(record, (gsize) CLAMP(active, 0, (double) n_sets), flags, count) &&
        active < (double) n_sets)
        return;
    while (set < n_sets && !has_flags(record, set, flags, count))
        set++;
    if (set == n_sets)
        dio_osg_record_append(record, "Values", dio_osg_doubles(flags, count));
    dio_osg_record_set(record, "ActiveSwitchSet", dio_osg_number((double) set));
}

static void write_name(DioOsgExport *export, DioOsgJob *job, guint set, const char *name)
{
    static const char usual[] = "osg::DefaultUserDataContainer";

    if (!dio_osg_record_find(job->record, "UserDataContainer"))
        dio_osg_record_set(job->record, "UserDataContainer",
                           dio_osg_object(dio_osg_record_new_named(usual)));

    DioOsgRecord *container = dio_osg_record_get_record(job->record, "UserDataContainer");
    g_autofree char *line = g_strdup_printf(NAME_PREFIX "%u: %s", set, name);

    if (dio_osg_record_is(container, usual) && container->refs == 1)
        dio_osg_record_append(container, "UDC_Descriptions", dio_osg_text(line, -1));
    else
        dio_osg_export_lose(export, job->object, _("the name of its set “%s” is left out"), name);
}

void dio_osg_write_multi_switch(DioOsgExport *export, DioOsgJob *job)
{
    const DioMultiSwitch *self = (const DioMultiSwitch *) job->object;
    const guint count = self->base.group.children.length;
    g_autofree double *flags = g_new(double, count + 1);

    dio_osg_record_reset(job->record, "Values");
    for (guint set = 0; set < dio_multi_switch_count_sets(self); set++) {
        for (guint i = 0; i < count; i++)
            flags[i] = dio_multi_switch_is_on(self, set, i);
        dio_osg_record_append(job->record, "Values", dio_osg_doubles(flags, count));
        if (*dio_multi_switch_get_name(self, set))
            write_name(export, job, set, dio_multi_switch_get_name(self, set));
    }
    dio_osg_record_set(job->record, "ActiveSwitchSet",
                       dio_osg_number(dio_multi_switch_get_active(self)));
    if (self->base.only < 0)
        return;
    for (guint i = 0; i < count; i++)
        flags[i] = i == (guint) self->base.only;
    dio_osg_choose_switch_set(job->record, flags, count);
}
