/* Run-time types, their static tables of field descriptors, and the registry of them. */
#pragma once

#include "core/ramp.h"

/* The time of an event that has not happened. */
#define DIO_NEVER 1e30

typedef struct DioType DioType;
typedef struct DioField DioField;
typedef struct DioObject DioObject;
typedef struct DioProblems DioProblems;

typedef enum {
    DIO_FIELD_MULTI = 1 << 0,     /* an array (GBytes *), or a list of references */
    DIO_FIELD_RARE = 1 << 1,      /* has no offset: stored on demand, see dio_object_peek_rare() */
    DIO_FIELD_OUTPUT = 1 << 2,    /* computed by evaluate(): never set, driven or saved */
    DIO_FIELD_TIME = 1 << 3,      /* the global time unless driven: never set or saved */
    DIO_FIELD_FIXED = 1 << 4,     /* takes no part in connections */
    DIO_FIELD_RETYPES = 1 << 5,   /* the enum that types the variants: see `kinds`, DioValueType */
    DIO_FIELD_WEAK = 1 << 6,      /* a reference that may loop, and keeps nothing alive */
    DIO_FIELD_TRANSIENT = 1 << 7, /* outside save, copy, undo and the inspector */
    DIO_FIELD_ADVANCED = 1 << 8,  /* the inspector folds it away while it is at its default */
    DIO_FIELD_HIDDEN = 1 << 9,    /* saved, but not in the inspector */
    DIO_FIELD_MULTILINE = 1 << 10,
    DIO_FIELD_REQUIRED = 1 << 11, /* a parameter of an operation that must be given */
    /* These say what an array stands for, and so how it is edited. */
    DIO_FIELD_CURVE = 1 << 12,    /* DioVec2: a place from 0 to 1, and the value there */
    DIO_FIELD_GRADIENT = 1 << 13, /* DioVec4: such a place, and red, green and blue */
    DIO_FIELD_PLACES = 1 << 14,   /* DioVec3: points in the node's space */
    DIO_FIELD_IN_PLACE = 1 << 15, /* references whose targets are edited in its row */
} DioFieldFlags;

/* What a change to a field invalidates. Every change bumps the object's own revision. */
typedef enum {
    DIO_EFFECT_NONE,
    DIO_EFFECT_LOOK,   /* the picture, but not what is where: bumps the graph's look_revision */
    DIO_EFFECT_BOUNDS, /* what is where: the object and all that use it become stale */
} DioEffect;

typedef enum {
    DIO_UNIT_NONE,
    DIO_UNIT_METRES,
    DIO_UNIT_DEGREES,
    DIO_UNIT_SECONDS,
    DIO_UNIT_PIXELS,
    DIO_UNIT_SPEED, /* metres a second */
    DIO_UNIT_SPIN,  /* degrees a second */
} DioUnit;

/* Lists of these end with a NULL name. The name is for files, the label (N_) for people. */
typedef struct {
    const char *name;
    const char *label;
} DioChoice;

/* No limit where min and max are equal. */
typedef struct {
    double min, max;
} DioRange;

struct DioField {
    const char *name; /* kebab-case */
    DioKind kind;
    gsize offset;
    const char *label;   /* N_ */
    const char *tooltip; /* N_ */
    DioFieldFlags flags;
    DioEffect effect;
    DioUnit unit;
    double initial[4];        /* the default, by component; a matrix defaults to the identity */
    const char *initial_text; /* the default of a string */
    DioRange hard, soft;      /* of each component: what is allowed, and what a slider spans */
    const DioChoice *choices; /* of an enum or a table */
    const DioChoice
        *keys; /* of a table; or short names for a vector's components, where they are no axes */
    const DioType *target; /* what a reference may point at, or a parameter may name */
    const DioKind *kinds;  /* of an enum that retypes with choices of its own: the kind for each */
    const char *group;     /* N_: in the inspector it starts a group, which the next fields join */
    const char *only; /* "shape=disc|box form=card": it applies only while those enums are so */
};

/* Starts a descriptor: {DIO_FIELD("radius", DOUBLE, DioSphere, radius), .label = ...}. */
#define DIO_FIELD(field_name, KIND, Struct, member)                                                \
    .name = (field_name), .kind = DIO_KIND_##KIND, .offset = offsetof(Struct, member)

typedef enum {
    DIO_TYPE_ABSTRACT = 1 << 0,
    DIO_TYPE_INTERNAL = 1 << 1, /* registered, but never offered to the user to add */
    DIO_TYPE_LAZY = 1 << 2,     /* evaluated only when something needs it; inherited */
    /* A node that draws nothing and goes with its parent, such as a sensor. Not inherited. */
    DIO_TYPE_COMPANION = 1 << 3,
    /* A graph keeps these apart, so that listing them visits nothing else. It has no subtypes. */
    DIO_TYPE_INDEXED = 1 << 4,
} DioTypeFlags;

/* Filled in by dio_type_register(). */
typedef struct {
    const DioField **fields; /* inherited ones first */
    guint n_fields;
    const DioField **references;             /* those of them that are, ending with NULL */
    const DioField *time, *retypes, *output; /* the last of each */
    gboolean lazy, has_text_defaults, has_files;
    gpointer prototype;
} DioTypeInfo;

struct DioType {
    const char *name; /* PascalCase */
    gsize size;
    const DioType *parent;
    DioTypeInfo *info;
    const char *label;       /* N_ */
    const char *description; /* N_ */
    const char *icon;        /* a symbolic icon's name */
    DioTypeFlags flags;
    const DioField *fields; /* its own, ending with {0} */
    /* What each link in its list of references carries, such as a LOD range: a DioUse type, which
     * applies to the field named @use_field. */
    const DioType *use_type;
    const char *use_field;
    /* Stands in for an unknown type that is used where this one is expected. */
    const DioType *placeholder;
    /* The vtable of its family: DioNodeClass, DioGeometryClass, DioAttributeClass. */
    gconstpointer klass;
    /* The pictures, models or sounds that its objects use: see scene/needs.h. Not inherited. */
    const struct DioNeeds *needs;

    /* These three chain up by themselves, and all are optional. */
    /* Frees what is not a field. */
    void (*finalize)(DioObject *object);
    /* Drops caches after @field has changed, by an edit or by a wire. */
    void (*changed)(DioObject *object, const DioField *field);
    /* Reports what is wrong with the object, whose files are loaded. An abstract type has none. */
    void (*check)(DioObject *object, DioProblems *problems);
    /* Writes the outputs from the other fields, which are up to date. Not inherited. */
    void (*evaluate)(DioObject *object);
    /* Optional, for a type with a time input and one output, to be used in place of evaluate(): the
     * ramp that the output is on at @time. FALSE where it is on none. Not inherited. */
    gboolean (*get_ramp)(DioObject *object, double time, DioRamp *out);
    /* For a type with a time input that nothing drives: the first time from @now on at which the
     * object may change by itself, or HUGE_VAL. Without it, that is at once. Inherited. */
    double (*rests_until)(DioObject *object, double now);
};

/* Starts a type: {DIO_TYPE("Sphere", DioSphere, &dio_geometry_type), .label = ...}. */
#define DIO_TYPE(type_name, Struct, parent_type)                                                   \
    .name = (type_name), .size = sizeof(Struct), .parent = (parent_type), .info = &(DioTypeInfo)   \
    {                                                                                              \
        0                                                                                          \
    }

/* The `references` of every registered type, one list after another. */
extern const DioField *dio_reference_fields[];

/* For `keys`. */
extern const DioChoice dio_range_components[], dio_attenuation_components[],
    dio_frustum_components[], dio_area_components[];

/* The choices of a `value-type` field, and the kind for each. */
extern const DioChoice dio_value_type_choices[];
typedef enum {
    DIO_VALUE_TYPE_BOOL,
    DIO_VALUE_TYPE_INT,
    DIO_VALUE_TYPE_DOUBLE,
    DIO_VALUE_TYPE_VEC2,
    DIO_VALUE_TYPE_VEC3,
    DIO_VALUE_TYPE_VEC4,
    DIO_VALUE_TYPE_COLOR,
    DIO_VALUE_TYPE_ROTATION,
    DIO_VALUE_TYPE_MATRIX,
    DIO_VALUE_TYPE_STRING,
} DioValueType;
DioKind dio_value_type_to_kind(DioValueType type);
/* The value type that best drives a field of @kind. */
DioValueType dio_value_type_for_kind(DioKind kind);

/* Registers @type, its ancestors and its use type. Call before any thread uses the registry. */
void dio_type_register(const DioType *type);
/* Lets objects of @type be made without listing it, as for an operation's parameters. */
void dio_type_prepare(const DioType *type);
/* Every registered type, in order of registration. Borrowed. */
const DioType *const *dio_type_list(guint *n_types);
const DioType *dio_type_find(const char *name);
/* The same for what a user has typed, where NULL is empty. With a @family, it must be a type of
 * that which users may add. */
const DioType *dio_type_parse(const char *name, const DioType *family, GError **error);
const DioField *dio_type_find_field(const DioType *self, const char *name);

static inline gboolean dio_type_is_a(const DioType *self, const DioType *ancestor)
{
    while (self && self != ancestor)
        self = self->parent;
    return self != NULL;
}

/* Whether users may make objects of it. */
static inline gboolean dio_type_is_offered(const DioType *self)
{
    return !(self->flags & (DIO_TYPE_ABSTRACT | DIO_TYPE_INTERNAL));
}

guint dio_choices_count(const DioChoice *choices);
/* The index of @name, or -1. */
int dio_choices_find(const DioChoice *choices, const char *name);

static inline gboolean dio_field_is_reference(const DioField *self)
{
    return self->kind == DIO_KIND_REFERENCE;
}

/* Whether the field holds something that the user made: it is then saved, copied and undone. */
static inline gboolean dio_field_is_authored(const DioField *self)
{
    return !(self->flags & (DIO_FIELD_OUTPUT | DIO_FIELD_TIME | DIO_FIELD_TRANSIENT));
}
