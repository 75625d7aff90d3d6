/* Writing records by their classes' rows, and listing what those leave out. */
#include "formats/osg/dotosg/write.h"

#include "formats/osg/dotosg/read.h"

/* OpenSceneGraph makes these when it needs them. */
#define AUTOMATIC_CLASSES                                                                          \
    "osgAnimation::UpdateRigGeometry osgAnimation::UpdateMorphGeometry "                           \
    "osgAnimation::RigComputeBoundingBoxCallback osgAnimation::RigTransformSoftware "              \
    "osgAnimation::MorphTransformSoftware osg::VertexBufferObject osg::ElementBufferObject"

static gboolean is_among(const char *words, const char *word)
{
    return dio_osg_words_find(words, word, strlen(word)) >= 0;
}

static gboolean is_automatic(const DioOsgValue *value)
{
    const DioOsgRecord *record = dio_osg_value_record(value);

    return record && is_among(AUTOMATIC_CLASSES, record->klass->name) &&
           !dio_osg_record_find(record, "NestedCallback");
}

static const DioOsgValue *take_at(DioDotJob *job, guint index)
{
    job->taken |= G_GUINT64_CONSTANT(1) << index % 64;
    return &job->record->entries[index].value;
}

const DioOsgValue *dio_dot_take(DioDotJob *job, const char *name)
{
    for (guint i = 0; i < job->record->n_entries; i++)
        if (g_str_equal(job->record->entries[i].property->name, name))
            return take_at(job, i);
    return NULL;
}

const DioOsgValue *dio_dot_take_entry(DioDotJob *job, const DioDotTarget *target)
{
    if (!target->property)
        return dio_osg_value_item(job->tuple, target->member);
    for (guint i = 0; i < job->record->n_entries; i++)
        if (job->record->entries[i].property == target->property)
            return take_at(job, i);
    return NULL;
}

const DioOsgValue *dio_dot_take_value(DioDotJob *job, const DioDotTarget *target)
{
    const DioOsgValue *value = dio_dot_take_entry(job, target);
    return value ? value : target->fallback;
}

void dio_dot_lose(DioDotJob *job, const char *property)
{
    dio_osg_lose_property(job->printer->writing, job->record, property);
}

static void lose_entries(DioOsgPrinter *printer, const DioOsgRecord *record, guint64 taken,
                         const char *kept)
{
    for (guint i = 0; i < record->n_entries; i++) {
        const DioOsgEntry *entry = &record->entries[i];

        if (!(taken >> i % 64 & 1) && !is_among(kept, entry->property->name) &&
            !is_automatic(&entry->value))
            dio_osg_lose_property(printer->writing, record, entry->property->name);
    }
}

void dio_dot_lose_others(DioOsgPrinter *printer, const DioOsgRecord *record, const char *kept)
{
    lose_entries(printer, record, 0, kept);
}

/* Whether it came from .osg under a name that the spellings lack. */
static gboolean is_kept(const DioOsgPrinter *printer, const DioOsgRecord *record)
{
    return dio_osg_record_find(record, "Unknown") && dio_osg_is_native(printer, record);
}

/* The class whose rows write the record, or NULL. */
static const DioOsgClass *choose_class(const DioOsgPrinter *printer, const DioOsgRecord *record)
{
    const DioOsgClass *klass = record->klass;

    if (dio_osg_record_find(record, "Class")
            ? dio_osg_is_native(printer, record)
            : dio_dot_get_plan(klass)->spelling || is_kept(printer, record))
        return klass;
    if (klass->role != DIO_OSG_ROLE_NODE && klass->role != DIO_OSG_ROLE_DRAWABLE)
        return NULL;

    const DioOsgRole role = klass->role;
    while (klass->role == role && !dio_dot_get_plan(klass)->spelling)
        klass = klass->parent;
    return klass->role == role ? klass : NULL;
}

static void append_id(GString *out, const char *name, guint id)
{
    const char *colon = strrchr(name, ':');
    g_string_append_printf(out, " %s_%u", colon ? colon + 1 : name, id);
}

static guint add_id(DioDotWriter *self, DioOsgRecord *record)
{
    const guint id = g_hash_table_size(self->ids) + 1;

    g_hash_table_insert(self->ids, dio_osg_record_ref(record), GUINT_TO_POINTER(id));
    return id;
}

gboolean dio_dot_write_id(DioOsgPrinter *printer, DioOsgRecord *record, const char *name)
{
    DioDotWriter *self = (DioDotWriter *) printer;

    if (record->refs == 1)
        return TRUE;

    const guint known = GPOINTER_TO_UINT(g_hash_table_lookup(self->ids, record));
    dio_osg_print_word(printer, known ? "Use" : "UniqueID");
    append_id(printer->writing->out, name, known ? known : add_id(self, record));
    return !known;
}

/* Gives an id to a record that is being written, if it has none. */
static void identify_open(DioDotWriter *self, DioOsgRecord *record)
{
    DioDotJob *job = self->job;

    while (job && job->record != record)
        job = job->outer;
    if (!job || g_hash_table_contains(self->ids, record))
        return;

    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "\n%*sUniqueID", 2 * (int) MIN(job->indent, 32), "");
    append_id(line, job->name, add_id(self, record));
    g_string_insert(self->printer.writing->out, (gssize) job->id_place, line->str);
    for (DioDotJob *inner = self->job; inner != job; inner = inner->outer)
        inner->id_place += line->len;
}

DioOsgRecord *dio_dot_accept(DioDotJob *job, const DioOsgValue *object, const DioOsgClass *holds)
{
    DioOsgWriting *writing = job->printer->writing;
    DioOsgRecord *record = object->form == DIO_OSG_OUTER ? dio_osg_find_outer(writing, object)
                                                         : dio_osg_value_record(object);

    if (!record || (holds && is_automatic(object)))
        return NULL;
    if (object->form == DIO_OSG_OUTER)
        identify_open((DioDotWriter *) job->printer, record);
    if (choose_class(job->printer, record) &&
        (!holds || dio_osg_class_extends(record->klass, holds) ||
         dio_osg_record_find(record, "Class")))
        return record;
    dio_osg_lose_property(writing, record, NULL);
    return NULL;
}

static void write_rows(DioDotJob *job, DioDotOptions last)
{
    for (guint i = 0; i < job->plan->rows->len; i++) {
        const DioDotRow *row = job->plan->rows->pdata[i];

        if (row->options & DIO_DOT_NEVER || (row->options & DIO_DOT_MEMBERS) != last)
            continue;
        if (row->style->write)
            row->style->write(job, row);
        else
            dio_dot_write_plain(job, row);
    }
}

static void write_properties(DioDotJob *job, DioDotManner manner)
{
    DioDotWriter *self = (DioDotWriter *) job->printer;
    GPtrArray *open = job->printer->writing->open;

    self->job = job;
    g_ptr_array_add(open, job->record);
    job->is_unchained = (manner & DIO_DOT_UNCHAINED) != 0;
    if (job->is_unchained)
        dio_dot_take(job, "NestedCallback");
    write_rows(job, 0);
    dio_osg_print_unknown(job->printer, job->record);
    write_rows(job, DIO_DOT_MEMBERS);
    lose_entries(job->printer, job->record, job->taken, "Class Unknown");
    g_ptr_array_set_size(open, (int) open->len - 1);
    self->job = job->outer;
}

void dio_dot_write_as(DioOsgPrinter *printer, DioOsgRecord *record, const DioOsgClass *base,
                      DioDotManner manner)
{
    DioDotWriter *self = (DioDotWriter *) printer;
    const DioOsgValue *own = dio_osg_record_find(record, "Class");
    const char *name = own && dio_osg_is_native(printer, record) ? own->text : base->name;

    dio_osg_print_line(printer, "");
    if (!(manner & DIO_DOT_UNSHARED) && g_hash_table_contains(self->ids, record)) {
        dio_dot_write_id(printer, record, name);
        return;
    }
    if (base != record->klass)
        dio_osg_lose_property(printer->writing, record, NULL);

    /* Only the spellings' names can do without their library. */
    const DioDotPlan *plan = dio_dot_get_plan(base);
    const gboolean is_short =
        name == base->name && plan->spelling && g_str_has_prefix(name, "osg::");
    dio_osg_print_word(printer, is_short ? name + strlen("osg::") : name);
    dio_osg_print_open(printer);
    if (!(manner & DIO_DOT_UNSHARED) && record->refs > 1) {
        dio_osg_print_line(printer, "");
        dio_dot_write_id(printer, record, name);
    }

    DioDotJob job = {printer,
                     record,
                     plan,
                     .name = name,
                     .outer = self->job,
                     .id_place = printer->writing->out->len,
                     .indent = printer->indent};
    write_properties(&job, manner);
    dio_osg_print_close(printer);
}

void dio_dot_write_record(DioOsgPrinter *printer, DioOsgRecord *record, DioDotManner manner)
{
    dio_dot_write_as(printer, record, choose_class(printer, record), manner);
}

void dio_dot_write_tuple(DioDotJob *job, const DioDotRow *row, const DioOsgValue *tuple)
{
    DioDotJob inner = {job->printer, job->record, row->inner, tuple};

    dio_osg_print_open(job->printer);
    write_rows(&inner, 0);
    dio_osg_print_close(job->printer);
}

static void write_loose_object(DioOsgPrinter *printer, const DioOsgValue *object)
{
    DioOsgRecord *record = dio_osg_value_record(object);

    if (record && dio_osg_class_is_a(record->klass, "osg::Array"))
        dio_dot_write_array(printer, record);
    else if ((record = dio_dot_accept(((DioDotWriter *) printer)->job, object, NULL)))
        dio_dot_write_record(printer, record, 0);
}

static void write_file(DioOsgWriting *writing, DioOsgRecord *root)
{
    g_autoptr(GHashTable) ids =
        g_hash_table_new_full(NULL, NULL, (GDestroyNotify) dio_osg_record_unref, NULL);
    DioDotWriter self = {{writing, write_loose_object}, ids};

    if (choose_class(&self.printer, root)) {
        dio_dot_write_record(&self.printer, root, DIO_DOT_UNSHARED);
    } else {
        dio_osg_lose_property(writing, root, NULL);
        dio_osg_print_line(&self.printer, "Group { }");
    }
    g_string_append_c(writing->out, '\n');
}

/* It has no mark of its own, so it is what the others are not. */
static gboolean recognizes(const guint8 *start, gsize length)
{
    return !memchr(start, 0, length) &&
           !g_strstr_len((const char *) start, (gssize) length, "#Ascii");
}

const DioOsgSyntax dio_osg_osg_syntax = {".osg", FALSE, recognizes, dio_dot_read_file, write_file};
