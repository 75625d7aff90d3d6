/* The classes that are only kept. */
#include "scene/opaque.h"
#include "formats/osg/classes/picture.h"

static void show_children(DioOsgImport *import, DioOsgFrame *frame)
{
    ((DioOpaqueNode *) frame->object)->show_children = TRUE;
}

static void write_image(DioOsgExport *export, DioOsgJob *job)
{
    dio_osg_adapt_image(export, job->object, job->record);
}

/* The first four are by DioOsgRole. */
const DioOsgMapping dio_osg_opaque_mappings[] = {
    {"osg::Object", &dio_opaque_type, .flags = DIO_OSG_KEPT},
    {"osg::Node", &dio_opaque_node_type, .flags = DIO_OSG_KEPT},
    {"osg::Drawable", &dio_opaque_geometry_type, .flags = DIO_OSG_KEPT},
    {"osg::StateAttribute", &dio_opaque_attribute_type, .flags = DIO_OSG_KEPT},

    {"osg::Image", &dio_opaque_type, .flags = DIO_OSG_KEPT, .heirs = "osg::Image",
     .write = write_image},
    {"", &dio_opaque_node_type, .flags = DIO_OSG_KEPT, .heirs = "osg::Group",
     .read = show_children},
    {NULL},
};

const DioOsgMapping *dio_osg_mapping_for_role(DioOsgRole role)
{
    return &dio_osg_opaque_mappings[role <= DIO_OSG_ROLE_ATTRIBUTE ? role : DIO_OSG_ROLE_OTHER];
}

const DioOsgMapping *dio_osg_mapping_for_opaque(gconstpointer object)
{
    for (DioOsgRole role = DIO_OSG_ROLE_OTHER; role <= DIO_OSG_ROLE_ATTRIBUTE; role++)
        if (dio_osg_opaque_mappings[role].type == ((const DioObject *) object)->type)
            return &dio_osg_opaque_mappings[role];
    return NULL;
}
