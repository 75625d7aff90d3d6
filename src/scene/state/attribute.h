/* The base of state attributes. Each fills one slot of the state, per texture unit where that
 * applies. */
#pragma once

#include "scene/state/state-set.h"

typedef enum {
    DIO_UNIT_SLOT_TEXTURE,
    DIO_UNIT_SLOT_CUBE_MAP,
    DIO_UNIT_SLOT_MATRIX,
    DIO_UNIT_SLOT_ENV,
    DIO_UNIT_SLOT_GEN,
    DIO_N_UNIT_SLOTS
} DioUnitSlot;

typedef enum {
    DIO_SLOT_NONE = -1,
    DIO_SLOT_MATERIAL,
    DIO_SLOT_FOG,
    DIO_SLOT_POLYGON_MODE,
    DIO_SLOT_POLYGON_STIPPLE,
    DIO_SLOT_POLYGON_OFFSET,
    DIO_SLOT_BLEND_FUNC,
    DIO_SLOT_ALPHA_FUNC,
    DIO_SLOT_DEPTH,
    DIO_SLOT_CULL_FACE,
    DIO_SLOT_FRONT_FACE,
    DIO_SLOT_COLOR_MASK,
    DIO_SLOT_LINE_WIDTH,
    DIO_SLOT_POINT,
    DIO_SLOT_LIGHT_MODEL,
    DIO_SLOT_SHADE_MODEL,
    DIO_SLOT_UNIT0,
    DIO_N_SLOTS = DIO_SLOT_UNIT0 + DIO_N_UNITS * DIO_N_UNIT_SLOTS
} DioSlot;

/* A constant expression, for class tables. */
#define DIO_SLOT_OF_UNIT(unit_slot, unit)                                                          \
    ((DioSlot) (DIO_SLOT_UNIT0 + (unit) *DIO_N_UNIT_SLOTS + (unit_slot)))

typedef struct {
    DioSlot slot; /* on unit 0 */
    /* The modes that switch it on, on unit 0: @n_modes in a row from @mode. */
    DioMode mode;
    guint n_modes;
} DioAttributeClass;

/* Its struct is a plain DioObject. */
extern const DioType dio_attribute_type;

/* Registers StateSet and every attribute. */
void dio_state_register_types(void);

static inline gboolean dio_attribute_type_is_per_unit(const DioType *type)
{
    return ((const DioAttributeClass *) type->klass)->slot >= DIO_SLOT_UNIT0;
}

/* The slot that a link in a state set's `attributes` fills; DIO_SLOT_NONE for an opaque one. */
DioSlot dio_attribute_link_get_slot(const DioLink *link);
/* The type that fills @slot, and through @unit its texture unit, or -1. */
const DioType *dio_slot_get_type(DioSlot slot, int *unit);
/* The modes that switch an attribute of @type on at @unit: returns how many, from *@first. */
guint dio_attribute_type_get_modes(const DioType *type, guint unit, DioMode *first);
/* The link that fills @slot in @set, or NULL. Of several, the last counts. */
DioLink *dio_state_set_find(const DioStateSet *set, DioSlot slot);
