/* Channels find what they drive by name, anywhere below their manager. The stacks, names and
 * managers that were read stay as long as that still links them rightly. Otherwise every name is
 * made unique, and there is one manager, at the root. */
#include "formats/osg/motion/writing.h"
#include "scene/rig/skeleton.h"

DioOsgManager *dio_osg_manager_new(DioObject *model)
{
    DioOsgManager *self = g_new(DioOsgManager, 1);

    *self = (DioOsgManager){model, model, model ? dio_osg_get_noted_number(model, "manager", 0) : 0,
                            g_ptr_array_new()};
    return self;
}

void dio_osg_manager_free(gpointer manager)
{
    g_ptr_array_unref(((DioOsgManager *) manager)->drives);
    g_free(manager);
}

gboolean dio_osg_drive_get_note(const DioOsgDrive *self, DioOsgChannelNote *out)
{
    const DioOsgValue *numbers = dio_osg_value_item(&self->noted, DIO_CHANNEL_KEYS + 1);

    dio_osg_value_numbers(numbers, (double *) out, DIO_CHANNEL_NOTE_SIZE);
    return numbers->form == DIO_OSG_NUMBERS;
}

gboolean dio_osg_part_has_angles(const DioOsgPart *part)
{
    return !part->turns_whole &&
           (part->turns_by_angle ||
            dio_rotation_is_angles(dio_osg_get_authored_pose(part->object).rotation));
}

/* Stacks */

static const DioOsgOffer *find_offer(const DioOsgStack *stack, guint level, DioPort target)
{
    for (guint i = 0; i < stack->offers->len; i++) {
        const DioOsgOffer *offer = &g_array_index(stack->offers, DioOsgOffer, i);

        if (offer->level == level && g_str_equal(offer->field, target.field->name) &&
            (offer->component == DIO_WHOLE || offer->component == target.component))
            return offer;
    }
    return NULL;
}

static gboolean is_level(const DioOsgCast *self, const DioOsgPart *head, guint level,
                         DioObject *node)
{
    const DioOsgPart *part = dio_osg_find_part(self, node);
    const DioPose pose = dio_osg_get_authored_pose(node),
                  *read = &g_array_index(head->stack.levels, DioOsgLevel, level).pose;
    const gsize count = sizeof pose / sizeof(double);

    for (guint i = 0; part && i < part->drives->len; i++)
        if (!find_offer(&head->stack, level, ((DioOsgDrive *) part->drives->pdata[i])->target))
            return FALSE;
    return dio_osg_digest_numbers(0, (const double *) &pose, count) ==
           dio_osg_digest_numbers(0, (const double *) read, count);
}

/* The only child of @outer, if it has nothing that one node for both would lose. */
static DioObject *find_inner(const DioOsgCast *self, const DioOsgPart *head, DioObject *outer)
{
    const DioLinks *children = dio_node_get_children(DIO_NODE(outer));
    DioObject *inner = children->length == 1 ? dio_links_target(children, 0) : NULL;
    const DioOsgPart *part = dio_osg_find_part(self, inner);

    if (!inner || inner->type != &dio_transform_type || inner->n_users != 1 ||
        dio_node_is_joint(outer) || dio_transform_is_absolute((DioTransform *) inner) ||
        (part && (part->is_wrapped || part->is_bone > head->is_bone ||
                  part->is_skeleton > head->is_skeleton)))
        return NULL;
    for (guint i = 0; i < dio_node_type.info->n_fields; i++) {
        const DioField *field = dio_node_type.info->fields[i];

        if (!g_str_equal(field->name, "name") && !g_str_equal(field->name, "canvas") &&
            !dio_object_is_default(inner, field))
            return NULL;
    }
    return inner;
}

/* Gives @head its `stack` and `tail`, if its Transforms are still what the noted stack comes to. */
static void confirm_stack(DioOsgCast *self, DioOsgPart *head)
{
    g_auto(DioOsgValue) driven = dio_osg_get_kept(NULL, head->object, "stack");
    g_autoptr(GPtrArray) chain = g_ptr_array_new();

    head->stack = dio_osg_stack_resolve(head->noted, &driven);
    for (DioObject *node = head->object; node && is_level(self, head, chain->len, node);) {
        g_ptr_array_add(chain, node);
        node = chain->len < head->stack.levels->len ? find_inner(self, head, node) : NULL;
    }
    if (chain->len < head->stack.levels->len) {
        dio_osg_stack_clear(&head->stack);
        return;
    }
    for (guint level = 0; level < chain->len; level++) {
        head->tail = dio_osg_cast_get_part(self, chain->pdata[level]);
        head->tail->head = head;
        head->tail->number = level;
    }
}

/* Names */

static const char *get_noted_name(const DioOsgPart *part)
{
    const DioOsgValue *names = dio_osg_record_get(part->noted, "TargetNames");

    return dio_osg_value_count(names) > 0 ? dio_osg_value_text(dio_osg_value_item(names, 0))
                                          : dio_osg_record_get_text(part->noted, "Name");
}

static const char *get_own_name(const DioOsgPart *part)
{
    const char *name = (part->tail ? part->tail : part)->object->name;
    return name ? name : "";
}

static gboolean was_bone(const DioOsgPart *part)
{
    return part->is_bone && g_str_equal(dio_osg_get_variant(part->object), DIO_OSG_BONE);
}

/* @taken has the next number to try after each name. */
static const char *take_name(DioOsgCast *self, GHashTable *taken, const char *wanted)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(taken, wanted));
    char *name = g_string_chunk_insert_const(self->names, wanted), *first = name;

    for (; g_hash_table_contains(taken, name); number++) {
        g_autofree char *numbered = g_strdup_printf("%s.%u", wanted, number + 1);
        name = g_string_chunk_insert_const(self->names, numbered);
    }
    g_hash_table_insert(taken, name, NULL);
    g_hash_table_insert(taken, first, GUINT_TO_POINTER(number));
    return name;
}

static void name_part(DioOsgCast *self, GHashTable *taken, DioOsgPart *part)
{
    const gboolean is_shape = part->object->type == &dio_rigged_shape_type;
    g_autofree char *wanted = g_strdup(*get_own_name(part) ? get_own_name(part)
                                       : is_shape          ? "Morph"
                                                           : part->object->type->name);

    /* OpenSceneGraph reads this name as a bare word, quotes and all. */
    if (is_shape)
        g_strcanon(wanted, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    if (!part->name)
        part->name = take_name(self, taken, wanted);
    if (!part->bone_name)
        part->bone_name =
            self->is_as_read && part->noted ? take_name(self, taken, wanted) : part->name;

    const GPtrArray *binds = (part->tail ? part->tail : part)->binds;
    for (guint i = 0; binds && i < binds->len; i++)
        ((DioOsgBind *) binds->pdata[i])->name =
            i == 0 ? part->bone_name : take_name(self, taken, wanted);
}

static void name_parts(DioOsgCast *self)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; self->is_as_read && i < self->members->len; i++) {
        DioOsgPart *part = self->members->pdata[i];

        if (part->noted)
            g_hash_table_insert(taken, (char *) (part->name = get_noted_name(part)), NULL);
        if (was_bone(part))
            g_hash_table_insert(taken, (char *) (part->bone_name = get_own_name(part)), NULL);
    }
    for (guint i = 0; i < self->members->len; i++) {
        DioOsgPart *part = self->members->pdata[i];
        if (part->head == part)
            name_part(self, taken, part);
    }
}

/* Whether an UpdateMorph answers to @name. */
static gboolean answers_to(const DioOsgRecord *callback, const char *name)
{
    const DioOsgValue *names = dio_osg_record_get(callback, "TargetNames");

    for (gsize i = 0; i < dio_osg_value_count(names); i++)
        if (g_str_equal(name, dio_osg_value_text(dio_osg_value_item(names, i))))
            return TRUE;
    return g_str_equal(name, dio_osg_record_get_text(callback, "Name"));
}

/* The names are those of the elements in callbacks-write.c. Only an angle has a channel of its own.
 */
static void name_drive(DioOsgCast *self, DioOsgDrive *drive)
{
    static const char *const names[][2] = {
        {"translation", "translate"}, {"rotation", "quaternion"}, {"matrix", "bindmatrix"}};
    static const char *const angles[] = {"euler_x", "euler_y", "euler_z"};
    const DioOsgPart *part = dio_osg_find_part(self, drive->target.object);
    const DioOsgPart *head = part ? part->head : NULL;

    drive->name = dio_osg_channel_get(&drive->noted, DIO_CHANNEL_NAME);
    drive->aim = dio_osg_channel_get(&drive->noted, DIO_CHANNEL_TARGET);
    drive->port = (DioPort){drive->target.object, drive->target.field, DIO_WHOLE};
    drive->factor = 1;
    if (!part)
        return;
    if (!self->is_as_read || !head->noted || !*drive->name || !answers_to(head->noted, drive->aim))
        drive->aim = head->name;

    drive->name = drive->target.field->name;
    if (head->tail) {
        const DioOsgOffer *offer = find_offer(&head->stack, part->number, drive->target);
        drive->name = offer->element;
        drive->port.component = offer->component;
        drive->factor = offer->factor;
    } else if (part->object->type == &dio_morph_weight_type) {
        g_autofree char *number = g_strdup_printf("%u", part->number);
        drive->name = g_string_chunk_insert_const(self->names, number);
    } else if (g_str_equal(drive->name, "rotation") && dio_osg_part_has_angles(part)) {
        drive->name = angles[drive->target.component];
        drive->port = drive->target;
        drive->factor = DIO_DEGREES(1);
    } else {
        for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
            drive->name = g_str_equal(drive->name, names[i][0]) ? names[i][1] : drive->name;
    }
}

/* Whether what was read can stay */

/* Whether the Bones of each Skeleton have different names, where a mesh could care. */
static gboolean bones_differ(const DioOsgCast *self)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < self->members->len; i++) {
        const DioOsgPart *part = self->members->pdata[i], *top = part;

        while (top && top->is_bone && !top->is_wrapped)
            top = dio_osg_find_part(self, dio_node_choose_parent(top->object));
        if (!was_bone(part))
            continue;

        const gboolean is_joint = (part->tail ? part->tail : part)->binds != NULL;
        char *key = g_strdup_printf("%p %s", (void *) top, get_own_name(part));
        gpointer other_is_joint = NULL;
        const gboolean is_known = g_hash_table_lookup_extended(known, key, NULL, &other_is_joint);

        g_hash_table_replace(known, key, GINT_TO_POINTER(is_joint));
        if (is_known && (is_joint || other_is_joint))
            return FALSE;
    }
    return TRUE;
}

/* For each part that has a callback, a number that stands for the set of its drives' sources. */
static GHashTable *sum_sources(const DioOsgCast *self)
{
    GHashTable *sums = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < self->drives->len; i++) {
        const DioOsgDrive *drive = self->drives->pdata[i];
        const DioOsgPart *part = dio_osg_find_part(self, drive->target.object);
        const double address = (double) GPOINTER_TO_SIZE(drive->source);

        if (part)
            g_hash_table_insert(
                sums, part->head,
                GSIZE_TO_POINTER(GPOINTER_TO_SIZE(g_hash_table_lookup(sums, part->head)) +
                                 (gsize) (guint64) dio_osg_digest_numbers(0, &address, 1)));
    }
    return sums;
}

/* Whether callbacks of one name among @objects are driven alike, as their channels would have it.
 */
static gboolean twins_agree(const DioOsgCast *self, const GPtrArray *objects, GHashTable *sums)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < objects->len; i++) {
        const DioOsgPart *part = dio_osg_find_part(self, objects->pdata[i]);
        if (!part || !part->noted)
            continue;

        char *key = dio_osg_channel_key(part->object->type->name, get_noted_name(part));
        const DioOsgPart *twin = g_hash_table_lookup(known, key);

        g_hash_table_replace(known, key, part->head);
        if (twin && g_hash_table_lookup(sums, twin) != g_hash_table_lookup(sums, part->head))
            return FALSE;
    }
    return TRUE;
}

/* The manager that the drive came with, or else the first, of those that reach its target. */
static DioOsgManager *find_manager(const DioOsgCast *self, const DioOsgDrive *drive,
                                   GHashTable *places, const GPtrArray *reaches)
{
    DioOsgChannelNote note;
    const guint own = dio_osg_drive_get_note(drive, &note)
                          ? GPOINTER_TO_UINT(g_hash_table_lookup(places, &note.manager))
                          : 0;
    gconstpointer target = drive->target.object;

    if (own > 0 && (!target || g_hash_table_contains(reaches->pdata[own - 1], target)))
        return self->managers->pdata[own - 1];
    for (guint i = 0; i < reaches->len; i++)
        if (!target || g_hash_table_contains(reaches->pdata[i], target))
            return self->managers->pdata[i];
    return NULL;
}

static gboolean share_out_drives(DioOsgCast *self)
{
    g_autoptr(GHashTable) sums = sum_sources(self);
    g_autoptr(GHashTable) places = g_hash_table_new(g_double_hash, g_double_equal);
    g_autoptr(GPtrArray) reaches =
        g_ptr_array_new_with_free_func((GDestroyNotify) g_hash_table_unref);

    for (guint i = 0; i < self->managers->len; i++) {
        DioOsgManager *manager = self->managers->pdata[i];
        g_autoptr(GPtrArray) objects = g_ptr_array_new();

        g_ptr_array_add(reaches, g_hash_table_new(NULL, NULL));
        dio_object_collect(manager->node, objects, reaches->pdata[i]);
        g_hash_table_insert(places, &manager->serial, GUINT_TO_POINTER(i + 1));
        if (!twins_agree(self, objects, sums))
            return FALSE;
    }
    for (guint i = 0; i < self->drives->len; i++) {
        const DioOsgManager *manager = find_manager(self, self->drives->pdata[i], places, reaches);

        if (!manager)
            return FALSE;
        g_ptr_array_add(manager->drives, self->drives->pdata[i]);
    }
    return self->managers->len > 0 || self->clips->len == 0;
}

/* Leaves one manager for everything, like the first that was read; dio_osg_place_manager() gives it
 * its node. */
static void merge_managers(DioOsgCast *self)
{
    DioObject *model =
        self->managers->len > 0 ? ((DioOsgManager *) self->managers->pdata[0])->model : NULL;

    g_ptr_array_set_size(self->managers, 0);
    if (self->clips->len == 0 && self->drives->len == 0)
        return;

    DioOsgManager *manager = dio_osg_manager_new(model);
    g_ptr_array_extend(manager->drives, self->drives, NULL, NULL);
    g_ptr_array_add(self->managers, manager);
}

/* Whether every manager can be the last callback of its node. */
static gboolean managers_come_last(const DioOsgCast *self)
{
    for (guint i = 0; i < self->managers->len; i++) {
        const DioObject *node = ((DioOsgManager *) self->managers->pdata[i])->node;
        const DioOsgPart *part = dio_osg_find_part(self, node);
        double place = 0;
        g_autoptr(DioOsgRecord) noted =
            dio_osg_get_noted_callback(NULL, node, DIO_CALLBACK_MANAGER, &place);

        if (part && !part->keeps_path ? part->is_aimed && (!noted || place == 0)
                                      : dio_osg_has_path(node))
            return FALSE;
    }
    return TRUE;
}

void dio_osg_cast_name(DioOsgCast *self, gboolean can_nest)
{
    guint n_active = 0;

    for (guint i = 0; i < self->members->len; i++) {
        DioOsgPart *part = self->members->pdata[i];
        if (dio_osg_callback_get_kind(part->noted) == DIO_CALLBACK_STACK)
            confirm_stack(self, part);
    }
    for (guint i = 0; i < self->clips->len; i++)
        n_active += ((DioClip *) self->clips->pdata[i])->active;

    self->is_as_read = n_active <= 1 && (can_nest || managers_come_last(self)) &&
                       bones_differ(self) && share_out_drives(self);
    if (!self->is_as_read)
        merge_managers(self);
    for (guint i = 0; self->is_as_read && i < self->managers->len; i++) {
        DioOsgManager *manager = self->managers->pdata[i];
        g_hash_table_insert(self->managed, manager->node, manager);
    }
    name_parts(self);
    for (guint i = 0; i < self->drives->len; i++)
        name_drive(self, self->drives->pdata[i]);
}
