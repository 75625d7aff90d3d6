/* How .ive lays out each class. The file has no names and no lengths, so one description serves
 * both reading and writing. It is text, with rows that end at a semicolon:
 *
 *   [VERSIONS] <NAME          the tag and the rows of another layout
 *   [VERSIONS] PROPERTY WIRE  a value; A+B sets both, and A.3 is the numbers of A from the fourth
 *   [VERSIONS] _ WIRE         what belongs to no one property; `=N` after numbers is what to write
 *   ~PROPERTY                 no loss, since a hook writes it or OpenSceneGraph makes it again
 *
 * VERSIONS is `12-`, `-11` or `23-33`. A WIRE is one of these:
 *
 *   bf4f4       numbers: bool, char, uchar (C), ushort (H), int, uint, float, double
 *   c:102       one number as a code: 0 stands for 1, 1 for 0, and 2 for 2
 *   s           text
 *   [W] {W}     a list after its count; with braces, empty items at its end leave no trace
 *   (W W)       members
 *   ?W  %W      W or nothing, after a bool or an int that says which
 *   #20 W       W after a tag
 *   osg::Light  an object of that class or a subclass, in place
 *   @osg::Node  the same after its id, or the id alone if it came before; ^ allows -1 for none
 *   !NAME       a hook */
#pragma once

#include "formats/osg/record/syntax.h"

#define DIO_IVE_LATEST 45
#define DIO_IVE_MAGIC 0x01020304
#define DIO_IVE_MAX_WIDTH 16
/* The kinds of object that have ids, each counted by itself. */
#define DIO_IVE_N_FAMILIES 12

typedef struct DioIveReader DioIveReader;
typedef struct DioIveWriter DioIveWriter;
typedef struct DioIveWire DioIveWire;
typedef struct DioIvePlan DioIvePlan;

typedef struct {
    /* A class, which may have /VARIANT after it; or one word, for a part of other layouts. */
    const char *name;
    guint32 tag; /* what starts it, or 0 */
    const char *rows;
    gboolean is_unwritable; /* OpenSceneGraph cannot read it, or it has a better variant */
} DioIveLayout;

/* What no wire can say. @record is the one whose row this is, and NULL inside another hook's wire.
 * A direction that takes no bytes, or that only earlier versions need, has no function. */
typedef struct {
    const char *name;
    DioOsgValue (*read)(DioIveReader *self, DioOsgRecord *record);
    /* Whether @value reads back the same. */
    gboolean (*write)(DioIveWriter *self, const DioOsgRecord *record, const DioOsgValue *value);
} DioIveHook;

/* Each ends with one that has no name. */
extern const DioIveLayout dio_ive_layouts[];
extern const DioIveHook dio_ive_array_hooks[], dio_ive_image_hooks[], dio_ive_kit_hooks[],
    dio_ive_node_hooks[], dio_ive_state_hooks[], dio_ive_terrain_hooks[];

typedef enum {
    DIO_IVE_NOTHING,
    DIO_IVE_NUMBERS,
    DIO_IVE_TEXT,
    DIO_IVE_LIST,
    DIO_IVE_TUPLE,
    DIO_IVE_OPTIONAL,
    DIO_IVE_OBJECT,
    DIO_IVE_HOOK,
} DioIveWireKind;

struct DioIveWire {
    DioIveWireKind kind;
    guint32 tag; /* or 0 */
    guint size;  /* the fewest bytes that it takes */

    guint width; /* numbers, or members */
    guint8 scalars[DIO_IVE_MAX_WIDTH];
    gboolean is_uniform; /* the numbers are of one type, and a list keeps them in that */
    const char *codes;   /* digits */
    guint n_codes;
    double constant;

    DioIveWire *members[DIO_IVE_MAX_WIDTH];
    gboolean is_trimmed;

    const DioOsgClass *holds;
    const DioIveLayout *variant; /* the only one that it can be, or NULL */
    int family;                  /* negative without ids */
    gboolean is_nullable;
    const DioIvePlan *last; /* that of the object that was last read with it */

    const DioIveHook *hook;
};

typedef struct {
    DioIveWire *wire;
    const DioOsgProperty *property, *twin; /* either may be NULL */
    const DioOsgValue *initial;            /* the property's default */
    int part;                              /* negative for the whole value */
    /* For the reader: how the file has spelled the defaults of `n_usual` rows from this one. */
    guint8 usual[64];
    guint usual_size, n_usual;
} DioIveRow;

/* A layout for one version, with those that it includes. */
struct DioIvePlan {
    const DioIveLayout *layout;
    const DioOsgClass *klass;
    DioIveRow *rows;
    guint n_rows;
};

/* Owns the plans and wires of one file, each made when it is first needed. */
typedef struct {
    guint version;
    GHashTable *by_layout, *by_tag, *by_class, *by_text;
    GPtrArray *memory;
} DioIvePlans;

void dio_ive_plans_init(DioIvePlans *self, guint version);
void dio_ive_plans_clear(DioIvePlans *self);

const DioIvePlan *dio_ive_plans_get(DioIvePlans *self, const DioIveLayout *layout);
/* These give NULL for what .ive lacks. */
const DioIvePlan *dio_ive_plans_find_tag(DioIvePlans *self, guint32 tag);
const DioIvePlan *dio_ive_plans_find_writable(DioIvePlans *self, const DioOsgClass *klass);
/* @text is a literal. */
DioIveWire *dio_ive_plans_get_wire(DioIvePlans *self, const char *text);

/* Whether an object of @klass can stand there. Drawables are not nodes in .ive. */
gboolean dio_ive_wire_holds(const DioIveWire *self, const DioOsgClass *klass);
