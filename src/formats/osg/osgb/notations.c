/* Pictures, and the short notations of arrays and primitive sets. */
#include "formats/osg/osgb/reader.h"

#include "formats/osg/schema/encoder.h"
#include "formats/osg/schema/upgrade.h"

#include <glib/gi18n-lib.h>

#define LIBRARY "osg:"

static void read_number(DioOsgbReader *self, DioOsgRecord *record, const char *name)
{
    const DioOsgProperty *property = dio_osg_class_find_property(record->klass, name);
    const DioOsgType *type = property->type;
    double numbers[3];

    dio_osg_input_numbers(&self->input, type->scalar, numbers, type->width);
    dio_osg_record_set_value(record, property,
                             type->width > 1 ? dio_osg_numbers(numbers, type->width)
                                             : dio_osg_number(numbers[0]));
}

static void read_packed(DioOsgbReader *self, DioOsgRecord *record, const char *name,
                        gboolean in_block)
{
    const DioOsgProperty *property = dio_osg_class_find_property(record->klass, name);
    const guint64 count = dio_osg_input_count(&self->input, 1);

    if (in_block)
        dio_osgb_enter(self);
    dio_osg_record_set_value(
        record, property,
        dio_osg_input_packed(&self->input, property->type->scalar, count * property->type->width));
}

static void read_picture(DioOsgbReader *self, DioOsgRecord *image)
{
    static const char *const numbers[] = {"Origin",      "Size",     "InternalTextureFormat",
                                          "PixelFormat", "DataType", "Packing"};
    const DioOsgbPlan *plan = dio_osgb_get_plan(self, dio_osg_class_find("osg::Object"));

    dio_osg_record_set(image, "FileName", dio_osg_input_text(&self->input));
    read_number(self, image, "WriteHint");
    read_number(self, image, "Storage");

    const double storage = dio_osg_record_get_number(image, "Storage");
    if (storage == DIO_OSG_INLINE_DATA) {
        for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
            read_number(self, image, numbers[i]);
        /* How the writer had allocated them. */
        dio_osg_input_u32(&self->input);
        read_packed(self, image, "Data", FALSE);
        read_packed(self, image, "Mipmaps", FALSE);
    } else if (storage == DIO_OSG_INLINE_FILE) {
        read_packed(self, image, "File", FALSE);
    } else if (storage != DIO_OSG_EXTERNAL && storage != DIO_OSG_WRITE_OUT) {
        dio_osgb_refuse_damage(self, dio_osgb_tell(self) - (gint64) sizeof(guint32),
                               _("a picture is stored in no known way"));
    }

    /* The plan's short cuts are for another class's defaults. */
    for (guint i = 0; i < plan->n_steps; i++)
        dio_osgb_read_field(self, image, plan->steps[i].field);
}

DioOsgValue dio_osgb_read_image(DioOsgbReader *self)
{
    const DioOsgClass *base = dio_osg_class_find("osg::Image");
    const gint64 place = dio_osgb_tell(self);
    g_auto(DioOsgValue) name = self->version > DIO_OSG_LAST_WITHOUT_IMAGE_CLASS
                                   ? dio_osg_input_text(&self->input)
                                   : dio_osg_nothing;
    const guint32 id = dio_osg_input_u32(&self->input);
    DioOsgRecord *image = dio_osg_ids_find(&self->decoder.objects, id);

    if (self->reading->error)
        return dio_osg_nothing;
    if (image)
        return dio_osg_decoder_admit(&self->decoder, base, dio_osg_refer(self->reading, image),
                                     place);

    /* OpenSceneGraph makes a plain picture of any other class too. */
    const DioOsgClass *klass = dio_osg_class_find(dio_osg_value_text(&name));
    image = dio_osg_begin(self->reading, dio_osg_class_extends(klass, base) ? klass : base, place);
    dio_osg_ids_set(&self->decoder.objects, id, image);
    read_picture(self, image);
    dio_osg_end(self->reading);
    return dio_osg_object(image);
}

/* Opens a record of the class whose number is next, or returns NULL. */
static DioOsgRecord *begin_short(DioOsgbReader *self, gboolean is_array)
{
    const gint64 place = dio_osgb_tell(self);
    const guint32 number = dio_osg_input_u32(&self->input);
    const DioOsgClass *klass = dio_osg_short_get_class(number);

    if (!klass || (number < DIO_OSG_FIRST_PRIMITIVES) != is_array)
        dio_osgb_refuse_damage(self, place, _("an array or primitive set is of no known kind"));
    return self->reading->error ? NULL : dio_osg_begin(self->reading, klass, place);
}

/* Later versions write an object in some places where they expect the short notation. */
static gboolean is_at_object(DioOsgbReader *self)
{
    const gsize size = sizeof(guint32) + strlen(LIBRARY);

    return self->version >= DIO_OSG_VERSION_ARRAY_OBJECTS && dio_osgb_count_left(self) >= size &&
           memcmp(dio_osg_input_peek(&self->input, size) + sizeof(guint32), LIBRARY,
                  strlen(LIBRARY)) == 0;
}

DioOsgValue dio_osgb_read_array(DioOsgbReader *self)
{
    if (is_at_object(self))
        return dio_osgb_read_object(self, dio_osg_class_find("osg::Array"));

    const guint32 id = dio_osg_input_u32(&self->input);
    DioOsgRecord *array = dio_osg_ids_find(&self->decoder.arrays, id);
    if (array)
        return dio_osg_refer(self->reading, array);

    array = begin_short(self, TRUE);
    if (array) {
        dio_osg_ids_set(&self->decoder.arrays, id, array);
        read_packed(self, array, "vector", TRUE);
        dio_osg_end(self->reading);
    }
    return dio_osg_object(array);
}

DioOsgValue dio_osgb_read_primitives(DioOsgbReader *self)
{
    DioOsgRecord *set = begin_short(self, FALSE);

    if (!set)
        return dio_osg_nothing;
    read_number(self, set, "Mode");
    if (self->version > DIO_OSG_LAST_WITHOUT_INSTANCES)
        read_number(self, set, "NumInstances");
    if (dio_osg_class_find_property(set->klass, "First"))
        read_number(self, set, "First");
    if (dio_osg_class_find_property(set->klass, "Count"))
        read_number(self, set, "Count");
    else
        read_packed(self, set, "vector", TRUE);
    dio_osg_end(self->reading);
    return dio_osg_object(set);
}
