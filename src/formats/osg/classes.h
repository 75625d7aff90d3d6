/* The mapping between OpenSceneGraph's classes and the scene's types. One table for each class
 * serves reading and writing, in both syntaxes. What no row names is kept: see kept.h. */
#pragma once

#include "core/link.h"

typedef struct DioOsgReader DioOsgReader;
typedef struct DioOsgFrame DioOsgFrame;
typedef struct DioOsgItem DioOsgItem;
typedef struct DioOsgWriter DioOsgWriter;
typedef struct DioOsgJob DioOsgJob;
typedef struct DioOsgRow DioOsgRow;
typedef struct DioOsgRigs DioOsgRigs;
typedef struct DioOsgCast DioOsgCast;
typedef struct DioOsgPart DioOsgPart;

typedef enum { DIO_OSG, DIO_OSGT, DIO_OSG_N_SYNTAXES } DioOsgSyntax;

/* One property. Tables end with {{NULL}}, and are in the order that .osgt demands. A row with
 * neither a field nor functions is kept as text, and carried from one syntax to the other. */
struct DioOsgRow {
    const char *keys[DIO_OSG_N_SYNTAXES]; /* NULL where a syntax lacks it */
    const char *field;
    int component; /* of the field, counting from 1; 0 is all of it */
    /* The choices of an enum or a bool, for dio_osg_words_find(); the second defaults to the first.
     */
    const char *words[DIO_OSG_N_SYNTAXES];
    const char *usual; /* the value that needs neither keeping nor writing */
    /* The key has been taken when `read` is called, but is left to `write`. */
    void (*read)(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row);
    void (*write)(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row);
    int argument;
    gboolean last; /* .osg files have it after everything else */
    /* In place of all the above: the keys, apart by spaces, of kept properties that go here. */
    const char *kept;
};

typedef enum {
    DIO_ROLE_NONE,
    DIO_ROLE_NODE,
    DIO_ROLE_DRAWABLE,
    DIO_ROLE_ATTRIBUTE,
    DIO_ROLE_STATE_SET,
    DIO_ROLE_OTHER,
    DIO_ROLE_PART, /* dissolves into its user: an array, a light, an animation path */
} DioOsgRole;

typedef enum {
    DIO_CLASS_KEPT = 1 << 0,    /* not implemented: its name goes to `foreign-class` */
    DIO_CLASS_VARIANT = 1 << 1, /* not the usual class for its type: its name is remembered */
    DIO_CLASS_PER_UNIT = 1 << 2,
    DIO_CLASS_HAS_PARTS = 1 << 3,
} DioOsgClassFlags;

#define DIO_OSG_MAX_TABLES 6

typedef struct {
    const char *names; /* apart by spaces, and without "osg::" */
    DioOsgRole role;
    const DioType *type; /* a part may have none */
    const DioOsgRow *rows[DIO_OSG_MAX_TABLES];
    DioOsgRole holds; /* the role of the objects that are its members */
    DioOsgClassFlags flags;
    const char *defaults; /* OpenSceneGraph's, as .osg properties */

    /* The rest is optional. A draft is zeroed scratch space, and is the product of a part. */
    gsize draft_size;
    GDestroyNotify clear_draft;
    /* Takes a property that no row names, if it can. */
    gboolean (*read_other)(DioOsgReader *reader, DioOsgFrame *frame);
    /* Takes in an object that was found among the properties, if it can. */
    gboolean (*adopt)(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgItem *item);
    /* Completes the object. Members that it leaves become its children. */
    void (*finish)(DioOsgReader *reader, DioOsgFrame *frame);
    /* Whether the object can be written as this class. */
    gboolean (*fits)(DioOsgWriter *writer, DioObject *object);
} DioOsgClass;

/* Each source file's classes, ending with {NULL}. */
extern const DioOsgClass dio_osg_node_classes[], dio_osg_group_classes[], dio_osg_lod_classes[],
    dio_osg_transform_classes[], dio_osg_animation_classes[], dio_osg_camera_classes[],
    dio_osg_light_classes[], dio_osg_geometry_classes[], dio_osg_array_classes[],
    dio_osg_primitive_classes[], dio_osg_solid_classes[], dio_osg_text_classes[],
    dio_osg_state_set_classes[], dio_osg_attribute_classes[], dio_osg_texture_classes[],
    dio_osg_user_data_classes[], dio_osg_opaque_classes[], dio_osg_rig_classes[];

/* The rows of the base classes. */
extern const DioOsgRow dio_osg_object_rows[], dio_osg_node_rows[], dio_osg_group_rows[],
    dio_osg_drawable_rows[], dio_osg_display_rows[], dio_osg_attribute_rows[],
    dio_osg_sampler_rows[], dio_osg_part_rows[];

#define DIO_OSG_NODE_ROWS dio_osg_object_rows, dio_osg_node_rows
#define DIO_OSG_GROUP_ROWS DIO_OSG_NODE_ROWS, dio_osg_group_rows
#define DIO_OSG_DRAWABLE_ROWS dio_osg_object_rows, dio_osg_drawable_rows, dio_osg_display_rows
#define DIO_OSG_ATTRIBUTE_ROWS dio_osg_object_rows, dio_osg_attribute_rows

#define DIO_OSG_FRAME_WORDS                                                                        \
    "RELATIVE,RELATIVE_RF,RELATIVE_TO_PARENTS "                                                    \
    "ABSOLUTE,ABSOLUTE_RF,RELATIVE_TO_ABSOLUTE,ABSOLUTE_RF_INHERIT_VIEWPOINT",                     \
        "RELATIVE_RF ABSOLUTE_RF,ABSOLUTE_RF_INHERIT_VIEWPOINT"

/* The class of that name, or NULL. */
const DioOsgClass *dio_osg_class_find(const char *name);
/* The first class of @type that is neither kept, a variant nor a part, and that @object fits. */
const DioOsgClass *dio_osg_class_for_object(DioOsgWriter *writer, DioObject *object);
/* What stands for an unknown class in @role. */
const DioOsgClass *dio_osg_class_for_role(DioOsgRole role);

static inline gboolean dio_osg_row_is_end(const DioOsgRow *self)
{
    return !self->keys[DIO_OSG] && !self->keys[DIO_OSGT] && !self->kept;
}

/* NULL for a row of numbers. */
const char *dio_osg_row_get_words(const DioOsgRow *self, const DioField *field,
                                  DioOsgSyntax syntax);

/* Returns one reference to a new @type with the values in effect, and the links, that @object has
 * in the fields which they share. */
gpointer dio_osg_recast(gpointer object, const DioType *type);
/* The borrowed value of a string field, never NULL. */
const char *dio_osg_peek_string(gconstpointer object, const char *name);
/* The borrowed elements of an array field. */
gconstpointer dio_osg_peek_array(gpointer object, const char *name, gsize *length);
/* Whether a node has nothing of its own but what its type adds. */
gboolean dio_osg_node_is_bare(gconstpointer node);
