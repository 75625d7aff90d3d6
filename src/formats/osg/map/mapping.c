#include "formats/osg/map/mapping.h"

#include "formats/osg/text/lexer.h"

static const DioOsgMapping *const lists[] = {
    dio_osg_node_mappings,      dio_osg_transform_mappings,  dio_osg_geometry_mappings,
    dio_osg_state_set_mappings, dio_osg_attribute_mappings,  dio_osg_texture_mappings,
    dio_osg_group_mappings,     dio_osg_lod_mappings,        dio_osg_camera_mappings,
    dio_osg_light_mappings,     dio_osg_solid_mappings,      dio_osg_text_mappings,
    dio_osg_motion_mappings,    dio_osg_projection_mappings, dio_osg_program_mappings,
    dio_osg_uniform_mappings,   dio_osg_stencil_mappings,    dio_osg_plane_mappings,
    dio_osg_effect_mappings,    dio_osg_particle_mappings,   dio_osg_sim_mappings,
    dio_osg_opaque_mappings,
};

typedef struct {
    gsize list;
    const DioOsgMapping *mapping;
} Cursor;

static const DioOsgMapping *next(Cursor *self)
{
    self->mapping = self->mapping ? self->mapping + 1 : lists[0];
    while (!self->mapping->names && ++self->list < G_N_ELEMENTS(lists))
        self->mapping = lists[self->list];
    return self->mapping->names ? self->mapping : NULL;
}

static gboolean is_among(const char *names, const char *name)
{
    return names && dio_osg_words_find(names, name, strlen(name)) >= 0;
}

static gboolean fits(const DioOsgMapping *self, DioOsgExport *export, DioObject *object)
{
    if (self->fits)
        return dio_object_is_a(object, self->type) && self->fits(export, object);
    return object->type == self->type;
}

/* With an @object it is for writing. */
static const DioOsgMapping *find(const DioOsgClass *klass, DioOsgExport *export, DioObject *object,
                                 gboolean *is_inherited)
{
    for (const DioOsgClass *base = klass; base; base = base->parent) {
        Cursor cursor = {0};

        *is_inherited = base != klass;
        for (const DioOsgMapping *self; (self = next(&cursor));) {
            if (is_among(*is_inherited ? self->heirs : self->names, base->name) &&
                !(self->flags & DIO_OSG_PART) && (!object || fits(self, export, object)))
                return self;
        }
    }
    return NULL;
}

const DioOsgMapping *dio_osg_mapping_for_reading(const DioOsgClass *klass, gboolean *is_heir)
{
    const DioOsgMapping *self = find(klass, NULL, NULL, is_heir);
    return self ? self : dio_osg_mapping_for_role(klass->role);
}

const DioOsgMapping *dio_osg_mapping_for_type(const DioOsgMapping *self, const DioType *type)
{
    for (const DioOsgMapping *later = self; later->names && g_str_equal(later->names, self->names);
         later++)
        if (later->type == type)
            return later;
    return self;
}

const DioOsgMapping *dio_osg_mapping_for_writing(DioOsgExport *export, const DioOsgClass *klass,
                                                 DioObject *object)
{
    gboolean is_inherited;
    const DioOsgMapping *self = find(klass, export, object, &is_inherited);

    /* Any record may have been kept as it was. */
    return self ? self : dio_osg_mapping_for_opaque(object);
}

const DioOsgMapping *dio_osg_mapping_for_object(DioOsgExport *export, DioObject *object)
{
    Cursor cursor = {0};

    for (const DioOsgMapping *self; (self = next(&cursor));) {
        if (!(self->flags & (DIO_OSG_KEPT | DIO_OSG_VARIANT | DIO_OSG_PART)) &&
            fits(self, export, object))
            return self;
    }
    return NULL;
}

const DioOsgMapping *dio_osg_mapping_for_part(const char *name)
{
    Cursor cursor = {0};

    for (const DioOsgMapping *self; (self = next(&cursor));) {
        if (self->flags & DIO_OSG_PART && is_among(self->names, name))
            return self;
    }
    return NULL;
}

const DioOsgClass *dio_osg_mapping_get_class(const DioOsgMapping *self)
{
    char name[64];

    g_strlcpy(name, self->names, MIN(strcspn(self->names, " ") + 1, sizeof name));
    return dio_osg_class_find(name);
}
