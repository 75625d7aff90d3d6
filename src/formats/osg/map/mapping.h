/* The mapping between OpenSceneGraph's classes and the scene's types. One table for each class
 * serves reading and writing. What no row or hook takes is kept: see kept.h. */
#pragma once

#include "core/link.h"
#include "formats/osg/record/record.h"

typedef struct DioOsgImport DioOsgImport;
typedef struct DioOsgFrame DioOsgFrame;
typedef struct DioOsgExport DioOsgExport;
typedef struct DioOsgJob DioOsgJob;

/* One property whose value goes to fields. Tables end with {NULL}. */
typedef struct {
    const char *property;
    const char *field; /* NULL where the mapping's `decode` and `encode` see to it */
    int component;     /* of the field, counting from 1; 0 is all of it */
    /* OpenSceneGraph's word for each choice of an enum or a bool, apart by spaces. Further words
     * that come to the same choice follow after commas. */
    const char *words;
} DioOsgRow;

typedef enum {
    DIO_OSG_KEPT = 1 << 0,    /* not implemented: the class's name goes to `foreign-class` */
    DIO_OSG_VARIANT = 1 << 1, /* not the usual class for its type: its name is remembered */
    DIO_OSG_PART = 1 << 2,    /* dissolves into its user; see dio_osg_read_part() */
} DioOsgMappingFlags;

#define DIO_OSG_MAX_TABLES 2

/* The name, mask, state, user data, children and update callback are seen to for every class.
 * All the functions are optional. */
typedef struct {
    const char *names; /* apart by spaces */
    const DioType *type;
    const DioOsgRow *rows[DIO_OSG_MAX_TABLES];
    DioOsgMappingFlags flags;
    /* The classes whose subclasses it serves too, as kept ones, where they have none of their own.
     */
    const char *heirs;

    /* These two go between the rows that have no field and a new object's own values, and do
     * nothing else. A value that does not come back the same is kept, and is written for as long as
     * it leads to what the object has. `decode` returns TRUE if it knows that all come back. */
    gboolean (*decode)(const DioOsgRecord *record, DioObject *object);
    void (*encode)(DioObject *object, DioOsgRecord *record);

    /* The type to make in place of `type`, or NULL to keep the record as it is. If a later mapping
     * of the class has that type, it takes over. */
    const DioType *(*choose)(const DioOsgRecord *record);
    /* Takes from the frame's record what rows cannot. */
    void (*read)(DioOsgImport *import, DioOsgFrame *frame);
    void (*write)(DioOsgExport *export, DioOsgJob *job);
    /* Whether the object can be written as this class. Otherwise it must be of the `type`. */
    gboolean (*fits)(DioOsgExport *export, DioObject *object);
} DioOsgMapping;

/* Each source file's, ending with {NULL}. */
extern const DioOsgMapping dio_osg_node_mappings[], dio_osg_group_mappings[],
    dio_osg_lod_mappings[], dio_osg_transform_mappings[], dio_osg_camera_mappings[],
    dio_osg_projection_mappings[], dio_osg_light_mappings[], dio_osg_geometry_mappings[],
    dio_osg_solid_mappings[], dio_osg_text_mappings[], dio_osg_state_set_mappings[],
    dio_osg_attribute_mappings[], dio_osg_texture_mappings[], dio_osg_opaque_mappings[],
    dio_osg_motion_mappings[], dio_osg_program_mappings[], dio_osg_uniform_mappings[],
    dio_osg_stencil_mappings[], dio_osg_plane_mappings[], dio_osg_effect_mappings[],
    dio_osg_particle_mappings[], dio_osg_sim_mappings[];

#define DIO_OSG_FRAME_ROW                                                                          \
    {                                                                                              \
        "ReferenceFrame", "absolute",                                                              \
            .words = "RELATIVE_RF ABSOLUTE_RF,ABSOLUTE_RF_INHERIT_VIEWPOINT"                       \
    }

/* The first that reads @klass. @is_heir says whether it is that of an ancestor. */
const DioOsgMapping *dio_osg_mapping_for_reading(const DioOsgClass *klass, gboolean *is_heir);
/* The one for the same classes as @self that has @type, or else @self. */
const DioOsgMapping *dio_osg_mapping_for_type(const DioOsgMapping *self, const DioType *type);
/* The one that writes @object as @klass, or NULL. */
const DioOsgMapping *dio_osg_mapping_for_writing(DioOsgExport *export, const DioOsgClass *klass,
                                                 DioObject *object);
/* The first that is neither kept, a variant nor a part, and that @object fits; or NULL. */
const DioOsgMapping *dio_osg_mapping_for_object(DioOsgExport *export, DioObject *object);
/* That of a part of the class @name, or NULL. */
const DioOsgMapping *dio_osg_mapping_for_part(const char *name);
/* What keeps a record in @role as it is. */
const DioOsgMapping *dio_osg_mapping_for_role(DioOsgRole role);
/* That for the type of @object, or NULL if it is not opaque. */
const DioOsgMapping *dio_osg_mapping_for_opaque(gconstpointer object);
/* The first class that it names. */
const DioOsgClass *dio_osg_mapping_get_class(const DioOsgMapping *self);

/* A mapping's rows, looked up for one class and one type: rows.c */
typedef struct DioOsgPlan DioOsgPlan;

/* Borrowed from @plans, a table from dio_osg_plans_new(). */
const DioOsgPlan *dio_osg_plan_get(GHashTable *plans, const DioOsgMapping *mapping,
                                   const DioOsgClass *klass, const DioType *type);
GHashTable *dio_osg_plans_new(void);
/* Sets the fields of the new @object, and leaves in @record only what they do not give back. */
void dio_osg_plan_read(const DioOsgPlan *self, DioOsgRecord *record, DioObject *object);
/* Completes @record, which has what was left then. */
void dio_osg_plan_write(const DioOsgPlan *self, DioObject *object, DioOsgRecord *record);

/* Objects: objects.c */

/* Sets a field to the nearest value within its limits. FALSE if that is another, or not finite. */
gboolean dio_osg_set_field(gpointer object, const DioField *field, DioValue *value);
gboolean dio_osg_set(gpointer object, const char *name, DioValue *value);
/* Returns one reference to a new @type with the values in effect, and the links, that @object has
 * in the fields which they share. */
gpointer dio_osg_recast(gpointer object, const DioType *type);
/* Gives @heir the id, kept keys, users and connections of @old, which leaves their graph. */
void dio_osg_succeed(DioObject *heir, DioObject *old);
/* The borrowed value of a string field, never NULL. */
const char *dio_osg_peek_string(gconstpointer object, const char *name);
/* The borrowed elements of an array field. */
gconstpointer dio_osg_peek_array(gpointer object, const char *name, gsize *length);
/* Whether a node has nothing of its own but what its type adds, and notes. */
gboolean dio_osg_node_is_bare(gconstpointer node);
/* The item @index of a LIST of objects. Borrowed; NULL if there is none. */
static inline DioOsgRecord *dio_osg_record_at(const DioOsgValue *list, gsize index)
{
    return dio_osg_value_record(dio_osg_value_item(list, index));
}
static inline gboolean dio_osg_record_is(const DioOsgRecord *record, const char *class_name)
{
    return record && strcmp(record->klass->name, class_name) == 0;
}
DioVec3 dio_osg_get_vec3(const DioOsgRecord *record, const char *name);
DioOsgValue dio_osg_vec3(DioVec3 vector);
/* As a quaternion. */
DioOsgValue dio_osg_rotation(DioRotation rotation);
/* PACKED, from a copy of @count doubles. */
DioOsgValue dio_osg_doubles(const double *numbers, gsize count);
/* The type of item @index of a list or a tuple; NULL if that is not known. @type may be NULL. */
const DioOsgType *dio_osg_get_member_type(const DioOsgType *type, gsize index);
