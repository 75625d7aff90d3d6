#include "scene/state/attribute.h"
#include "scene/opaque.h"

#include <glib/gi18n-lib.h>

const DioType dio_attribute_type = {
    DIO_TYPE("Attribute", DioObject, &dio_object_type),
    .label = N_("Attribute"),
    .description = N_("A setting of the render state"),
    .icon = "dio-state-set-symbolic",
    .flags = DIO_TYPE_ABSTRACT,
    .placeholder = &dio_opaque_attribute_type,
    .klass = &(const DioAttributeClass){DIO_SLOT_NONE},
};

DioSlot dio_attribute_link_get_slot(const DioLink *link)
{
    const DioType *type = link->target->type;
    const DioSlot slot = ((const DioAttributeClass *) type->klass)->slot;
    if (!dio_attribute_type_is_per_unit(type))
        return slot;
    return (DioSlot) (slot + ((const DioAttributeUse *) link->use)->unit * DIO_N_UNIT_SLOTS);
}

const DioType *dio_slot_get_type(DioSlot slot, int *unit)
{
    const int number = slot >= DIO_SLOT_UNIT0 ? (slot - DIO_SLOT_UNIT0) / DIO_N_UNIT_SLOTS : -1;
    const int first = slot - MAX(number, 0) * DIO_N_UNIT_SLOTS;
    if (unit)
        *unit = number;
    guint n_types;
    const DioType *const *types = dio_type_list(&n_types);
    for (guint i = 0; i < n_types; i++)
        if (dio_type_is_a(types[i], &dio_attribute_type) &&
            ((const DioAttributeClass *) types[i]->klass)->slot == first)
            return types[i];
    return NULL;
}

guint dio_attribute_type_get_modes(const DioType *type, guint unit, DioMode *first)
{
    const DioAttributeClass *klass = type->klass;
    *first = (DioMode) (klass->mode +
                        (dio_attribute_type_is_per_unit(type) ? unit * DIO_N_UNIT_MODES : 0));
    return klass->n_modes;
}

DioLink *dio_state_set_find(const DioStateSet *set, DioSlot slot)
{
    for (guint i = set->attributes.length; i-- > 0;)
        if (dio_attribute_link_get_slot(dio_links_at(&set->attributes, i)) == slot)
            return dio_links_at(&set->attributes, i);
    return NULL;
}
