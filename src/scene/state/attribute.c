#include "scene/state/attribute.h"
#include "scene/opaque.h"

#include <glib/gi18n-lib.h>

#define FIRST_SLOT (DIO_ENTRY_BIN + 1)
#define NUMBER_MASK 0xffff
#define NAME_SHIFT 32

static GPtrArray *slot_types;

const DioType dio_attribute_type = {
    DIO_TYPE("Attribute", DioObject, &dio_object_type),
    .label = N_("Attribute"),
    .description = N_("A setting of the render state"),
    .icon = "dio-state-set-symbolic",
    .flags = DIO_TYPE_ABSTRACT,
    .placeholder = &dio_opaque_attribute_type,
    .klass = DIO_ATTRIBUTE_CLASS(0),
};

void dio_attribute_register(const DioType *type)
{
    const DioAttributeClass *klass = type->klass;

    dio_type_register(type);
    if (*klass->slot != DIO_ENTRY_NONE)
        return;
    if (!slot_types)
        slot_types = g_ptr_array_new();
    *klass->slot = klass->rival ? dio_entry_of(klass->rival, 0) : FIRST_SLOT + slot_types->len;
    if (!klass->rival)
        g_ptr_array_add(slot_types, (gpointer) type);
}

const DioType *const *dio_attribute_list(guint *n_types)
{
    *n_types = slot_types->len;
    return (const DioType *const *) slot_types->pdata;
}

const DioType *dio_entry_get_type(DioEntry self)
{
    return slot_types->pdata[(self & NUMBER_MASK) - FIRST_SLOT];
}

int dio_entry_get_unit(DioEntry self)
{
    if (dio_entry_is_mode(self))
        return self < DIO_MODE_UNIT0 ? -1 : (int) (self - DIO_MODE_UNIT0) / DIO_N_UNIT_MODES;
    return dio_entry_is_slot(self) && dio_attribute_type_is_per_unit(dio_entry_get_type(self))
               ? (int) (self >> DIO_ENTRY_UNIT_SHIFT & NUMBER_MASK)
               : -1;
}

const char *dio_entry_get_name(DioEntry self)
{
    return g_quark_to_string((GQuark) (self >> NAME_SHIFT));
}

int dio_entry_compare(gconstpointer a, gconstpointer b)
{
    const DioEntry x = *(const DioEntry *) a, y = *(const DioEntry *) b;

    if (dio_entry_is_slot(x) != dio_entry_is_slot(y))
        return dio_entry_is_slot(x) ? -1 : 1;
    if (dio_entry_is_slot(x) && dio_entry_get_unit(x) != dio_entry_get_unit(y))
        return dio_entry_get_unit(x) - dio_entry_get_unit(y);
    if ((x & NUMBER_MASK) != (y & NUMBER_MASK))
        return (int) (x & NUMBER_MASK) - (int) (y & NUMBER_MASK);
    return g_strcmp0(dio_entry_get_name(x), dio_entry_get_name(y));
}

GArray *dio_entry_list(void)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(DioEntry));

    for (DioEntry entry = 0; entry < FIRST_SLOT; entry++)
        g_array_append_val(entries, entry);
    for (guint i = 0; i < slot_types->len; i++) {
        const DioType *type = slot_types->pdata[i];
        for (guint unit = 0; unit < (dio_attribute_type_is_per_unit(type) ? DIO_N_UNITS : 1);
             unit++)
            g_array_append_vals(entries, &(DioEntry){dio_entry_of(type, unit)}, 1);
    }
    g_array_sort(entries, dio_entry_compare);
    return entries;
}

DioEntry dio_entry_of_name(const DioType *type, const char *name)
{
    return dio_entry_of(type, 0) | (DioEntry) g_quark_from_string(name && *name ? name : NULL)
                                       << NAME_SHIFT;
}

DioEntry dio_attribute_link_get_slot(const DioLink *link)
{
    const DioType *type = link->target->type;
    const DioAttributeClass *klass = type->klass;
    const char *name = klass->get_name ? klass->get_name(link->target) : NULL;

    if (name && *name)
        return dio_entry_of_name(type, name);
    return dio_entry_of(type, dio_attribute_type_is_per_unit(type)
                                  ? ((const DioAttributeUse *) link->use)->unit
                                  : 0);
}

guint dio_attribute_type_get_modes(const DioType *type, guint unit, DioMode *first)
{
    const DioAttributeClass *klass = type->klass;
    *first =
        (DioMode) (klass->mode + (klass->mode >= DIO_MODE_UNIT0 ? unit * DIO_N_UNIT_MODES : 0));
    return klass->n_modes;
}

guint dio_attribute_get_modes(const DioObject *attribute, guint unit, DioMode *first)
{
    const DioAttributeClass *klass = attribute->type->klass;
    const guint count = dio_attribute_type_get_modes(attribute->type, unit, first);

    if (klass->get_number)
        *first = (DioMode) (*first + klass->get_number(attribute));
    return count;
}

DioLink *dio_state_set_find(const DioStateSet *set, DioEntry slot)
{
    for (guint i = set->attributes.length; i-- > 0;)
        if (dio_attribute_link_get_slot(dio_links_at(&set->attributes, i)) == slot)
            return dio_links_at(&set->attributes, i);
    return NULL;
}
