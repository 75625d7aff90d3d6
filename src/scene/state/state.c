#include "scene/state/state.h"
#include "scene/image/findings.h"
#include "scene/nodes/clip-node.h"
#include "scene/nodes/environment.h"
#include "scene/state/attributes.h"
#include "scene/state/physical-material.h"

static DioStateFlags make_flags(gboolean override, gboolean is_protected)
{
    return DIO_STATE_ON | (override ? DIO_STATE_OVERRIDE : 0) |
           (is_protected ? DIO_STATE_PROTECTED : 0);
}

/* The rule. TRUE if @offer is taken in place of what has the flags @inherited. */
static gboolean consider(DioStateFlags inherited, DioOffer offer, GArray *offers)
{
    if (offer.set && offer.set->muted && dio_state_set_is_muted(offer.set, offer.entry))
        offer.result = DIO_OFFER_MUTED;
    else if (inherited & DIO_STATE_OVERRIDE && !(offer.flags & DIO_STATE_PROTECTED))
        offer.result = DIO_OFFER_OVERRIDDEN;
    else
        offer.result = DIO_OFFER_TAKEN;
    if (offers)
        g_array_append_val(offers, offer);
    return offer.result == DIO_OFFER_TAKEN;
}

/* For a mode or the bin, whose flags are in *@own. */
static gboolean offer_flags(guint8 *own, DioOffer offer, GArray *offers)
{
    if (!consider(*own == DIO_MODE_UNSET ? 0 : dio_mode_entry_flags(*own), offer, offers))
        return FALSE;
    *own = dio_mode_entry(offer.flags);
    return TRUE;
}

/* Where @slot is among the settings, or would go. */
static guint search(const DioState *self, DioEntry slot)
{
    guint first = 0;

    for (guint end = self->n_settings; first < end;) {
        const guint middle = (first + end) / 2;
        if (self->settings[middle].slot < slot)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

gconstpointer dio_state_get_slot(const DioState *self, DioEntry slot)
{
    const guint at = search(self, slot);
    return at < self->n_settings && self->settings[at].slot == slot ? self->settings[at].attribute
                                                                    : NULL;
}

static void offer_attribute(DioState *self, DioOffer offer, GArray *offers)
{
    const guint at = search(self, offer.entry);
    const gboolean is_filled = at < self->n_settings && self->settings[at].slot == offer.entry;

    if (!consider(is_filled ? self->settings[at].flags : 0, offer, offers))
        return;
    if (!is_filled) {
        self->settings = g_renew(DioSetting, self->settings, self->n_settings + 1);
        memmove(&self->settings[at + 1], &self->settings[at],
                (self->n_settings++ - at) * sizeof(DioSetting));
    }
    self->settings[at] = (DioSetting){offer.entry, offer.flags, offer.attribute};
}

static void enter_bin(DioBinPath *self, DioBin order, int number, gboolean nests)
{
    if (!nests)
        *self = (DioBinPath){0};
    self->order = (guint16) order;
    self->depth = MIN(self->depth + 1, DIO_MAX_BIN_DEPTH);
    self->numbers[self->depth - 1] = number;
}

int dio_bin_path_compare(const DioBinPath *a, const DioBinPath *b)
{
    for (guint i = 0; i < MAX(a->depth, b->depth); i++) {
        const double x = i < a->depth ? a->numbers[i] : -0.5,
                     y = i < b->depth ? b->numbers[i] : -0.5;
        if (x != y)
            return x < y ? -1 : 1;
    }
    return a->order - b->order;
}

static void enter_set(DioState *self, const DioObject *holder, const DioStateSet *set,
                      GArray *offers)
{
    /* Only its slots are used: those that the set has filled so far. */
    g_auto(DioState) own = {0};

    for (guint mode = 0; mode < DIO_N_MODES; mode++)
        if (set->modes[mode] != DIO_MODE_UNSET)
            offer_flags(&self->modes[mode],
                        (DioOffer){DIO_ENTRY_OF_MODE(mode), dio_mode_entry_flags(set->modes[mode]),
                                   .holder = holder, .set = set},
                        offers);

    /* Backwards, since the last of several in one slot counts. */
    for (guint i = set->attributes.length; i-- > 0;) {
        const DioLink *link = dio_links_at(&set->attributes, i);
        const DioAttributeUse *use = (const DioAttributeUse *) link->use;
        const DioOffer offer = {dio_attribute_link_get_slot(link),
                                make_flags(use->override, use->is_protected), .holder = holder,
                                .set = set, .attribute = link->target};
        if (offer.entry == DIO_ENTRY_NONE || dio_state_get_slot(&own, offer.entry))
            continue;
        if (i > 0)
            offer_attribute(&own, (DioOffer){offer.entry, .attribute = link->target}, NULL);
        offer_attribute(self, offer, offers);
    }

    if (set->bin != DIO_BIN_INHERIT &&
        offer_flags(&self->bin_flags,
                    (DioOffer){DIO_ENTRY_BIN, make_flags(set->bin_override, set->bin_protected),
                               .holder = holder, .set = set},
                    offers))
        enter_bin(&self->bin, (DioBin) set->bin, set->bin_number, set->bin_nested);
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

void dio_state_init_copy(DioState *self, const DioState *other)
{
    *self = *other;
    self->settings = g_memdup2(other->settings, other->n_settings * sizeof(DioSetting));
}

void dio_state_clear(DioState *self)
{
    g_clear_pointer(&self->settings, g_free);
    self->n_settings = 0;
}

void dio_state_enter(DioState *self, gconstpointer holder, GArray *offers)
{
    const DioStateSet *set = dio_object_get_state_set(holder);
    const DioObject *fog = find_fog(holder);
    const guint clipped = dio_clip_node_get_numbers(holder);

    for (guint i = 0; clipped >> i; i++)
        if (clipped >> i & 1)
            offer_flags(&self->modes[DIO_MODE_CLIP_PLANE0 + i],
                        (DioOffer){DIO_ENTRY_OF_MODE(DIO_MODE_CLIP_PLANE0 + i), DIO_STATE_ON,
                                   .holder = holder},
                        offers);
    if (set)
        enter_set(self, holder, set, offers);
    if (fog) {
        offer_flags(&self->modes[DIO_MODE_FOG],
                    (DioOffer){DIO_ENTRY_OF_MODE(DIO_MODE_FOG), DIO_STATE_ON, .holder = holder},
                    offers);
        offer_attribute(self,
                        (DioOffer){dio_entry_of(&dio_fog_type, 0), DIO_STATE_ON, .holder = holder,
                                   .attribute = fog},
                        offers);
    }
}

gboolean dio_state_is_held_by(gconstpointer holder)
{
    return dio_object_get_state_set(holder) || find_fog(holder) ||
           dio_clip_node_get_numbers(holder);
}

gboolean dio_state_sees_through(const DioState *self, const DioImage *image)
{
    return self->guesses ? dio_image_guess_translucent(image) : dio_image_is_translucent(image);
}

static gboolean is_translucent(const DioState *self)
{
    const DioMaterial *material = dio_state_get_classic_material(self);
    if (material && material->front.diffuse.a < 1)
        return TRUE;
    const DioTexture *texture = dio_state_get_at(self, &dio_texture_type, 0);
    const DioImage *image =
        texture && dio_state_is_on(self, dio_mode_of_unit(DIO_UNIT_MODE_TEXTURE, 0))
            ? dio_texture_get_image(texture, NULL)
            : NULL;
    return image && dio_state_sees_through(self, image);
}

DioEntry dio_state_find_user(const DioState *self, DioMode mode)
{
    for (guint i = 0; i < self->n_settings; i++) {
        const DioSetting *setting = &self->settings[i];
        DioMode first = 0;
        const guint count = dio_attribute_get_modes(
            setting->attribute, (guint16) (setting->slot >> DIO_ENTRY_UNIT_SHIFT), &first);
        if (mode >= first && mode < first + count)
            return setting->slot;
    }
    return DIO_ENTRY_NONE;
}

static gboolean is_implied(const DioState *self, DioMode mode)
{
    /* A light that nothing places is black, so this lights with just the LightSources there are. */
    return (mode >= DIO_MODE_LIGHT0 && mode < DIO_MODE_UNIT0) ||
           dio_state_find_user(self, mode) != DIO_ENTRY_NONE;
}

gboolean dio_state_is_on(const DioState *self, DioMode mode)
{
    if (self->modes[mode] != DIO_MODE_UNSET)
        return (dio_mode_entry_flags(self->modes[mode]) & DIO_STATE_ON) != 0;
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
    const DioDepth *depth = dio_state_get(self, &dio_depth_type);

    if (depth)
        return depth->write;
    return !dio_state_get_physical_material(self) || !dio_state_is_on(self, DIO_MODE_BLEND);
}

gboolean dio_state_flips_mirrored(const DioState *self)
{
    return self->context->flip_mirrored || dio_state_get_physical_material(self);
}

DioBinPath dio_state_get_bin_path(const DioState *self)
{
    if (self->bin.depth > 0)
        return self->bin;
    if ((self->context->auto_transparency || dio_state_get_physical_material(self)) &&
        dio_state_is_on(self, DIO_MODE_BLEND))
        return (DioBinPath){1, DIO_BIN_DEPTH_SORTED, {DIO_TRANSPARENT_BIN}};
    return (DioBinPath){0, DIO_BIN_STATE_SORTED};
}

DioBin dio_state_get_bin(const DioState *self, int *number)
{
    const DioBinPath path = dio_state_get_bin_path(self);

    if (number)
        *number = path.numbers[MAX(path.depth, 1) - 1];
    return (DioBin) path.order;
}
