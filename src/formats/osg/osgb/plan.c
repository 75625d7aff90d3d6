#include "formats/osg/osgb/reader.h"

#include "formats/osg/schema/encoder.h"

#include <glib/gi18n-lib.h>

/* Until this, a set of flags is optional. */
#define LAST_WITH_OPTIONAL_FLAGS 122

gboolean dio_osgb_has_presence(const DioOsgField *field, guint version)
{
    return field->presence != DIO_OSG_PRESENCE_PLAIN ||
           (field->property->type->kind == DIO_OSG_TYPE_FLAGS &&
            version <= LAST_WITH_OPTIONAL_FLAGS);
}

/* It has lines like "osg::Group=Children:1 ". */
void dio_osgb_read_schema(DioOsgbReader *self)
{
    g_auto(DioOsgValue) text = dio_osg_input_text(&self->input);

    self->schema = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (char *line = text.text, *next; *line; line = next) {
        next = line + strcspn(line, "\n");
        if (*next)
            *next++ = '\0';

        char *names = strchr(line, '=');
        if (!names)
            continue;
        *names++ = '\0';

        const DioOsgClass *klass = dio_osg_class_find(g_strstrip(line));
        if (klass)
            g_hash_table_insert(self->schema, (gpointer) klass->name, g_strdup(names));
    }
}

static DioOsgbAction choose_action(const DioOsgbReader *self, const DioOsgField *field,
                                   const DioOsgValue *usual)
{
    const DioOsgWire *wire = field->wire;

    if (dio_osgb_has_presence(field, self->version))
        return DIO_OSGB_OPTIONAL;
    if (wire->kind == DIO_OSG_WIRE_FLAG && wire->type->holds &&
        wire->inner->inner->kind == DIO_OSG_WIRE_OBJECT)
        return DIO_OSGB_FLAGGED_OBJECT;
    if (wire->kind == DIO_OSG_WIRE_STRING && usual->length == 0)
        return DIO_OSGB_STRING;
    if (usual->form != DIO_OSG_NUMBER)
        return DIO_OSGB_ANY;
    if (wire->type->scalar == DIO_OSG_INT32 || wire->type->scalar == DIO_OSG_UINT32)
        return DIO_OSGB_WORD;
    return wire->type->scalar == DIO_OSG_BOOL ? DIO_OSGB_BOOL : DIO_OSGB_ANY;
}

static void add_step(const DioOsgbReader *self, DioOsgbPlan *plan, const DioOsgField *field)
{
    const DioOsgValue *usual = dio_osg_class_get_default(plan->klass, field->property);
    DioOsgbStep step = {choose_action(self, field, usual), .field = field};

    if (dio_osg_field_is_doubtful(plan->klass, field, self->version))
        step.action = DIO_OSGB_DOUBTFUL;
    else if (!dio_osg_field_is_in(field, self->version))
        return;

    if (step.action == DIO_OSGB_BOOL || step.action == DIO_OSGB_WORD)
        step.usual = (guint32) (gint64) usual->number;
    for (guint i = 0; i < plan->n_steps; i++)
        step.is_repeat |= plan->steps[i].field->property == field->property;
    if (step.action != DIO_OSGB_OPTIONAL)
        plan->always_stated |= dio_osg_property_get_bit(field->property);
    plan->steps[plan->n_steps++] = step;
}

/* Adds the @count fields of one class in the order of the file's own schema. */
static void add_named_steps(DioOsgbReader *self, DioOsgbPlan *plan, const DioOsgField *fields,
                            guint count, const char *names)
{
    guint64 used = 0;

    for (names += strspn(names, " "); *names; names += strspn(names, " ")) {
        const gsize length = strcspn(names, ": ");
        guint i = 0;

        while (i < count && (used & (guint64) 1 << i || strlen(fields[i].name) != length ||
                             memcmp(fields[i].name, names, length) != 0))
            i++;
        if (i == count) {
            dio_osg_refuse(self->reading, DIO_ERROR_UNSUPPORTED, dio_osgb_tell(self),
                           _("the file gives %s a property “%.*s”, which is not known"),
                           fields->owner->name, (int) MIN(length, 40), names);
            return;
        }
        used |= (guint64) 1 << i;
        add_step(self, plan, &fields[i]);
        names += strcspn(names, " ");
    }
}

DioOsgbPlan *dio_osgb_get_plan(DioOsgbReader *self, const DioOsgClass *klass)
{
    if (self->plans[klass->number])
        return self->plans[klass->number];

    DioOsgbPlan *plan = g_malloc0(sizeof *plan + klass->n_fields * sizeof *plan->steps);
    plan->klass = klass;
    plan->name_length = strlen(klass->name);
    plan->is_buffer = dio_osg_class_extends(klass, self->decoder.buffer_class);

    for (guint first = 0, count; first < klass->n_fields; first += count) {
        const DioOsgField *fields = &klass->fields[first];
        const char *names =
            self->schema ? g_hash_table_lookup(self->schema, fields->owner->name) : NULL;

        for (count = 0; first + count < klass->n_fields && fields[count].owner == fields->owner;)
            count++;
        if (names)
            add_named_steps(self, plan, fields, count, names);
        for (guint i = 0; !names && i < count; i++)
            add_step(self, plan, &fields[i]);
    }
    return self->plans[klass->number] = plan;
}

DioOsgbPlan *dio_osgb_find_plan(DioOsgbReader *self, const char *name, gsize length)
{
    const gsize hash =
        length * 7 + (guchar) name[length / 2] + 3 * (gsize) (guchar) name[length * 2 / 3];
    DioOsgbPlan **recent = &self->recent[hash % G_N_ELEMENTS(self->recent)];
    char whole[DIO_OSGB_MAX_NAME];

    if (*recent && (*recent)->name_length == length &&
        memcmp((*recent)->klass->name, name, length) == 0)
        return *recent;

    memcpy(whole, name, length);
    whole[length] = '\0';

    const DioOsgClass *klass = strlen(whole) == length ? dio_osg_class_find(whole) : NULL;
    return klass ? *recent = dio_osgb_get_plan(self, klass) : NULL;
}

void dio_osgb_clear_plans(DioOsgbReader *self)
{
    guint n_classes;

    dio_osg_class_list(&n_classes);
    for (guint i = 0; i < n_classes; i++) {
        if (self->plans[i])
            g_clear_pointer(&self->plans[i]->blank, dio_osg_record_unref);
        g_free(self->plans[i]);
    }
    g_free(self->plans);
    g_clear_pointer(&self->schema, g_hash_table_unref);
}
