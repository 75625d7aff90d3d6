/* The base of state attributes, and the keys under which state is inherited. */
#pragma once

#include "scene/state/state-set.h"

typedef struct DioState DioState;
typedef struct DioLook DioLook;

/* The key of anything that is inherited by itself: a mode, the render bin, or a slot, which an
 * attribute fills. A slot's key holds a number for its type, and its texture unit or its name. One
 * without a name fits an int. */
typedef guint64 DioEntry;
#define DIO_ENTRY_OF_MODE(mode) ((DioEntry) (mode))
#define DIO_ENTRY_BIN ((DioEntry) DIO_N_MODES)
#define DIO_ENTRY_NONE G_MAXUINT64
#define DIO_ENTRY_UNIT_SHIFT 16

typedef enum {
    DIO_ATTRIBUTE_PER_UNIT = 1 << 0,  /* it has a slot on each texture unit */
    DIO_ATTRIBUTE_ON_GLYPHS = 1 << 1, /* it applies to text too */
    DIO_ATTRIBUTE_HAS_PARTS = 1 << 2, /* its look depends on the objects that it refers to */
} DioAttributeFlags;

typedef struct {
    DioEntry *slot; /* on unit 0; set by dio_attribute_register() */
    /* The modes that switch it on, on unit 0: @n_modes in a row from @mode. */
    DioMode mode;
    guint n_modes;
    DioAttributeFlags flags;
    const DioType *rival; /* a type registered before it whose slot it shares; or NULL */
    /* Optional: attributes of the type that differ in this have a slot each. Borrowed. */
    const char *(*get_name)(const DioObject *self);
    /* Optional: adds to @look what the slot does in @state. @attribute is what fills it, or NULL.
     * For slots without a unit or a name, in the order of registration. */
    void (*apply)(gconstpointer attribute, const DioState *state, DioLook *look);
    /* Optional, for a numbered attribute: how far its own mode lies after @mode. */
    guint (*get_number)(const DioObject *self);
} DioAttributeClass;

/* For `klass`: DIO_ATTRIBUTE_CLASS(DIO_MODE_FOG, 1, .apply = apply). */
#define DIO_ATTRIBUTE_CLASS(...)                                                                   \
    (&(const DioAttributeClass){&(DioEntry){DIO_ENTRY_NONE}, __VA_ARGS__})

/* Its struct is a plain DioObject. */
extern const DioType dio_attribute_type;

/* Registers StateSet and every attribute. */
void dio_state_register_types(void);
/* Registers @type and gives it a slot. */
void dio_attribute_register(const DioType *type);
/* The first type of each slot, in the order of registration. Borrowed. */
const DioType *const *dio_attribute_list(guint *n_types);

static inline const DioAttributeClass *dio_attribute_type_get_class(const DioType *type)
{
    return type->klass;
}
static inline gboolean dio_attribute_type_is_per_unit(const DioType *type)
{
    return (dio_attribute_type_get_class(type)->flags & DIO_ATTRIBUTE_PER_UNIT) != 0;
}
/* The modes that switch an attribute of @type on at @unit: returns how many, from *@first. */
guint dio_attribute_type_get_modes(const DioType *type, guint unit, DioMode *first);
/* The same for one @attribute, whose number counts too. */
guint dio_attribute_get_modes(const DioObject *attribute, guint unit, DioMode *first);

/* The slot of @type at @unit, which is 0 unless the type has one on each. */
static inline DioEntry dio_entry_of(const DioType *type, guint unit)
{
    return *dio_attribute_type_get_class(type)->slot | (DioEntry) unit << DIO_ENTRY_UNIT_SHIFT;
}
static inline gboolean dio_entry_is_mode(DioEntry self)
{
    return self < DIO_N_MODES;
}
static inline gboolean dio_entry_is_slot(DioEntry self)
{
    return self > DIO_ENTRY_BIN && self != DIO_ENTRY_NONE;
}
/* The slot of the attributes of @type that have @name; for none, that of the type. */
DioEntry dio_entry_of_name(const DioType *type, const char *name);
/* The first type that fills the slot @self. */
const DioType *dio_entry_get_type(DioEntry self);
/* The texture unit of a mode or a slot, or -1. */
int dio_entry_get_unit(DioEntry self);
/* That of a slot with a name, or NULL. Static. */
const char *dio_entry_get_name(DioEntry self);
/* For sorting DioEntry as people see them listed: slots, then modes, then the bin. */
int dio_entry_compare(gconstpointer a, gconstpointer b);
/* Every entry without a name, in that order. The caller owns the array. */
GArray *dio_entry_list(void);

/* The slot that a link in a state set's `attributes` fills; DIO_ENTRY_NONE for an opaque one. */
DioEntry dio_attribute_link_get_slot(const DioLink *link);
/* The link that fills @slot in @set, or NULL. Of several, the last counts. */
DioLink *dio_state_set_find(const DioStateSet *set, DioEntry slot);
