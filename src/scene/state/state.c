#include "scene/state/state.h"
#include "scene/nodes/environment.h"
#include "scene/state/attributes.h"
#include "scene/state/physical-material.h"

#define TRANSPARENT_BIN 10

static DioStateFlags make_flags(gboolean override, gboolean is_protected)
{
    return DIO_STATE_ON | (override ? DIO_STATE_OVERRIDE : 0) |
           (is_protected ? DIO_STATE_PROTECTED : 0);
}

/* The rule. TRUE if the offer is taken. */
static gboolean consider(DioState *self, DioOffer offer, GArray *offers)
{
    const guint8 inherited = self->entries[offer.entry];
    if (offer.set && dio_state_set_is_muted(offer.set, offer.entry))
        offer.result = DIO_OFFER_MUTED;
    else if (inherited != DIO_MODE_UNSET &&
             (dio_mode_entry_flags(inherited) & DIO_STATE_OVERRIDE) &&
             !(offer.flags & DIO_STATE_PROTECTED))
        offer.result = DIO_OFFER_OVERRIDDEN;
    else
        offer.result = DIO_OFFER_TAKEN;
    if (offers)
        g_array_append_val(offers, offer);
    if (offer.result != DIO_OFFER_TAKEN)
        return FALSE;
    self->entries[offer.entry] = dio_mode_entry(offer.flags);
    if (offer.attribute)
        self->attributes[offer.entry - DIO_ENTRY_OF_SLOT(0)] = offer.attribute;
    return TRUE;
}

static void enter_set(DioState *self, const DioObject *holder, const DioStateSet *set,
                      GArray *offers)
{
    for (guint mode = 0; mode < DIO_N_MODES; mode++)
        if (set->modes[mode] != DIO_MODE_UNSET)
            consider(self,
                     (DioOffer){DIO_ENTRY_OF_MODE(mode), dio_mode_entry_flags(set->modes[mode]),
                                .holder = holder, .set = set},
                     offers);

    /* Backwards, since the last of several in one slot counts. */
    G_STATIC_ASSERT(DIO_N_SLOTS <= 64);
    guint64 filled = 0;
    for (guint i = set->attributes.length; i-- > 0;) {
        const DioLink *link = dio_links_at(&set->attributes, i);
        const DioAttributeUse *use = (const DioAttributeUse *) link->use;
        const DioSlot slot = dio_attribute_link_get_slot(link);
        if (slot == DIO_SLOT_NONE || (filled >> slot & 1))
            continue;
        filled |= (guint64) 1 << slot;
        consider(self,
                 (DioOffer){DIO_ENTRY_OF_SLOT(slot), make_flags(use->override, use->is_protected),
                            .holder = holder, .set = set, .attribute = link->target},
                 offers);
    }

    if (set->bin != DIO_BIN_INHERIT &&
        consider(self,
                 (DioOffer){DIO_ENTRY_BIN, make_flags(set->bin_override, set->bin_protected),
                            .holder = holder, .set = set},
                 offers)) {
        self->bin = (DioBin) set->bin;
        self->bin_number = set->bin_number;
    }
}

static const DioObject *find_fog(const DioObject *holder)
{
    return holder->type == &dio_environment_type
               ? dio_links_target(&((const DioEnvironment *) holder)->fog, 0)
               : NULL;
}

void dio_state_init(DioState *self, const DioContext *context, GArray *offers)
{
    *self = (DioState){.context = context};
    dio_state_enter(self, context, offers);
}

void dio_state_enter(DioState *self, gconstpointer holder, GArray *offers)
{
    const DioStateSet *set = dio_object_get_state_set(holder);
    const DioObject *fog = find_fog(holder);
    if (set)
        enter_set(self, holder, set, offers);
    if (fog) {
        consider(self, (DioOffer){DIO_ENTRY_OF_MODE(DIO_MODE_FOG), DIO_STATE_ON, .holder = holder},
                 offers);
        consider(self,
                 (DioOffer){DIO_ENTRY_OF_SLOT(DIO_SLOT_FOG), DIO_STATE_ON, .holder = holder,
                            .attribute = fog},
                 offers);
    }
}

gboolean dio_state_is_held_by(gconstpointer holder)
{
    return dio_object_get_state_set(holder) || find_fog(holder);
}

static gboolean is_translucent(const DioState *self)
{
    const DioMaterial *material = dio_state_get_classic_material(self);
    if (material && material->front.diffuse.a < 1)
        return TRUE;
    const DioTexture *texture = dio_state_get(self, DIO_SLOT_OF_UNIT(DIO_UNIT_SLOT_TEXTURE, 0));
    const DioImage *image =
        texture && dio_state_is_on(self, dio_mode_of_unit(DIO_UNIT_MODE_TEXTURE, 0))
            ? dio_texture_get_image(texture, NULL)
            : NULL;
    return image && image->translucent;
}

static gboolean is_implied(const DioState *self, DioMode mode)
{
    const guint unit = mode >= DIO_MODE_UNIT0 ? (mode - DIO_MODE_UNIT0) / DIO_N_UNIT_MODES : 0;
    const int from = mode >= DIO_MODE_UNIT0 ? DIO_SLOT_OF_UNIT(0, unit) : 0;
    const int to = mode >= DIO_MODE_UNIT0 ? from + DIO_N_UNIT_SLOTS : DIO_SLOT_UNIT0;
    for (int slot = from; slot < to; slot++) {
        DioMode first = 0;
        const guint count =
            self->attributes[slot]
                ? dio_attribute_type_get_modes(self->attributes[slot]->type, unit, &first)
                : 0;
        if (mode >= first && mode < first + count)
            return TRUE;
    }
    /* A light that nothing places is black, so this lights with just the LightSources there are. */
    return mode >= DIO_MODE_LIGHT0 && mode < DIO_MODE_UNIT0;
}

gboolean dio_state_is_on(const DioState *self, DioMode mode)
{
    if (self->entries[mode] != DIO_MODE_UNSET)
        return (dio_mode_entry_flags(self->entries[mode]) & DIO_STATE_ON) != 0;
    if (self->context->implicit_modes && is_implied(self, mode))
        return TRUE;

    const DioPhysicalMaterial *physical = dio_state_get_physical_material(self);
    switch (mode) {
    case DIO_MODE_LIGHTING:
        return !physical || !physical->unlit;
    case DIO_MODE_CULL_FACE:
        return physical && !physical->two_sided;
    case DIO_MODE_DEPTH_TEST:
    case DIO_MODE_LIGHT0:
        return TRUE;
    case DIO_MODE_NORMALIZE:
        return self->context->normalize;
    case DIO_MODE_BLEND:
        return physical ? physical->alpha_mode == DIO_ALPHA_BLEND
                        : self->context->auto_transparency && is_translucent(self);
    case DIO_MODE_ALPHA_TEST:
        return dio_state_get_bin(self, NULL) == DIO_BIN_DEPTH_SORTED;
    default:
        return FALSE;
    }
}

gboolean dio_state_writes_depth(const DioState *self)
{
    const DioDepth *depth = dio_state_get(self, DIO_SLOT_DEPTH);

    if (depth)
        return depth->write;
    return !dio_state_get_physical_material(self) || !dio_state_is_on(self, DIO_MODE_BLEND);
}

gboolean dio_state_flips_mirrored(const DioState *self)
{
    return self->context->flip_mirrored || dio_state_get_physical_material(self);
}

DioBin dio_state_get_bin(const DioState *self, int *number)
{
    DioBin bin = self->bin;
    int place = self->bin_number;
    if (bin == DIO_BIN_INHERIT) {
        const gboolean sorted =
            (self->context->auto_transparency || dio_state_get_physical_material(self)) &&
            dio_state_is_on(self, DIO_MODE_BLEND);
        bin = sorted ? DIO_BIN_DEPTH_SORTED : DIO_BIN_STATE_SORTED;
        place = sorted ? TRANSPARENT_BIN : 0;
    }
    if (number)
        *number = place;
    return bin;
}
