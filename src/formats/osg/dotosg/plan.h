/* How .osg spells each class. The schema has the types, the words of enums and the defaults.
 *
 * A class's rows follow those of its base, in the order in which OpenSceneGraph reads them:
 *
 *     [!?]KEY[,KEY...][=TARGET[+TARGET...]][:STYLE][:OPTION...][(WORDS)][{ROWS}]
 *     [?]*TARGET[(CLASS)]     objects that stand in the block with no key
 *
 * A row is written, with its first key, if a target is not at its default. With ! it is always
 * written, and with ? never. The key - is none, and the style then says what stands there.
 *
 * A TARGET is a property, which is otherwise the one that the key names but for case and
 * underscores. Name@2 is its third number, and Name@4x3 three from the fifth. In ROWS, #2 is the
 * third member of the tuple that the block stands for.
 *
 * The options are hex, counted (a block has its count first), word (text has no quotes), braced
 * (an object has braces around it) and number (an enum may be one).
 *
 * WORDS are all those of an enum that OpenSceneGraph reads. WORD=OTHER gives the schema's word or a
 * number; one that the schema does not know either is the one before it plus one. */
#pragma once

#include "formats/osg/schema/wire.h"
#include "formats/osg/text/unknown.h"

#define DIO_DOT_MATRIX_WIDTH 16
#define DIO_DOT_MAX_TARGETS 4
#define DIO_DOT_MAX_FINISHES 4

typedef struct DioDotFrame DioDotFrame;
typedef struct DioDotJob DioDotJob;
typedef struct DioDotPlan DioDotPlan;
typedef struct DioDotRow DioDotRow;

typedef enum {
    DIO_DOT_ABSTRACT = 1 << 0,
    DIO_DOT_POSITIONAL = 1 << 1, /* other lists go with its children by their places */
} DioDotTraits;

typedef struct {
    const char *klass, *rows;
    DioDotTraits traits;
    const char *base;        /* whose rows come first, if not its parent's */
    const char *other_names; /* that files have for it, apart by spaces */
    const char *own_rows;    /* that its subclasses do not inherit */
} DioDotSpelling;

extern const DioDotSpelling dio_dot_spellings[];

/* Every member but the name is optional. */
typedef struct {
    const char *name;
    void (*read)(DioDotFrame *frame, const DioDotRow *row); /* after the key */
    void (*write)(DioDotJob *job, const DioDotRow *row);
    void (*finish)(DioDotFrame *frame); /* at the end of every object with such a row */
    /* Takes a property that starts with no key, or returns FALSE. */
    gboolean (*read_other)(DioDotFrame *frame, const DioDotRow *row);
    /* Takes an object that stands with no key, or returns FALSE. */
    gboolean (*adopt)(DioDotFrame *frame, const DioOsgClass *klass, DioOsgValue object);
} DioDotStyle;

/* Each ends with a NULL name. */
extern const DioDotStyle dio_dot_general_styles[], dio_dot_node_styles[], dio_dot_geometry_styles[],
    dio_dot_state_styles[], dio_dot_attribute_styles[], dio_dot_shader_styles[],
    dio_dot_animation_styles[], dio_dot_kit_styles[];

typedef enum {
    DIO_DOT_HEX = 1 << 0,
    DIO_DOT_COUNTED = 1 << 1,
    DIO_DOT_WORD = 1 << 2,
    DIO_DOT_BRACED = 1 << 3,
    DIO_DOT_NUMBER = 1 << 4,
    DIO_DOT_ALWAYS = 1 << 5,
    DIO_DOT_NEVER = 1 << 6,
    DIO_DOT_BARE = 1 << 7,    /* its objects have no key */
    DIO_DOT_MEMBERS = 1 << 8, /* they follow their count, after everything else */
} DioDotOptions;

typedef struct {
    const DioOsgProperty *property; /* NULL for a tuple's member */
    const DioOsgType *type;
    const DioOsgValue *fallback; /* the property's default */
    guint member;
    guint first, count; /* of its numbers; the count is 0 for the whole value */
} DioDotTarget;

struct DioDotRow {
    const char *key;
    const DioDotStyle *style;
    DioDotOptions options;
    DioDotTarget targets[DIO_DOT_MAX_TARGETS];
    guint n_targets;
    const DioOsgWord *words; /* these end with a NULL word; NULL for the schema's */
    const DioOsgClass *holds;
    const DioDotPlan *inner;
};

typedef struct {
    const char *text;
    gsize length;
    const DioDotRow *row;
} DioDotKey;

/* A class's rows, its bases' included. Made once, on any thread, and lasts. */
struct DioDotPlan {
    const DioDotSpelling *spelling; /* NULL if OpenSceneGraph has no such class in .osg */
    DioDotTraits traits;
    GPtrArray *rows;
    GPtrArray *bare_rows;
    GArray *keys;
    const DioDotRow *other;   /* the one whose style can read_other */
    const DioDotRow *adopter; /* and adopt */
    void (*finishes[DIO_DOT_MAX_FINISHES])(DioDotFrame *frame);
    const DioOsgClass *guest; /* what a third party's object in its block is taken for */
};

const DioDotPlan *dio_dot_get_plan(const DioOsgClass *klass);
/* The class that a file calls @name, or NULL. */
const DioOsgClass *dio_dot_find_class(const char *name);
