#include "formats/osg/motion/flip-book-survey.h"

#include "core/wire.h"
#include "scene/shader/shader.h"

gboolean dio_osg_flip_book_takes(gconstpointer object, const DioField *field)
{
    if (DIO_OBJECT(object)->type != &dio_uniform_type || !g_str_equal(field->name, "value"))
        return FALSE;

    const DioField *elements = dio_object_find_field(object, "elements");
    return dio_object_is_default(object, elements) && !dio_object_is_driven(object, elements);
}

static void free_site(gpointer data)
{
    DioOsgSite *self = data;

    g_ptr_array_unref(self->below);
    g_clear_pointer(&self->cues, g_array_unref);
    g_clear_pointer(&self->book, dio_osg_record_unref);
    g_free(self);
}

static const DioOsgValue *get_uniforms(const DioOsgRecord *holder)
{
    const DioOsgRecord *set = dio_osg_record_get_record(holder, "StateSet");
    return set ? dio_osg_record_get(set, "UniformList") : &dio_osg_nothing;
}

/* Of an item of a UniformList; NULL if that is not wired. */
static DioOsgPlayer *find_player(const DioOsgSurvey *self, const DioOsgValue *item)
{
    return g_hash_table_lookup(self->players, dio_osg_record_at(item, 0));
}

static guint count_set_uses(const DioOsgSurvey *self, const DioOsgRecord *set)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(self->set_uses, set));
}

static void note_set(DioOsgSurvey *self, const DioOsgRecord *holder)
{
    DioOsgRecord *set = dio_osg_record_get_record(holder, "StateSet");
    const DioOsgValue *uniforms = get_uniforms(holder);
    const guint before = count_set_uses(self, set);

    g_hash_table_insert(self->set_uses, set, GUINT_TO_POINTER(before + 1));
    for (gsize i = 0; before == 0 && i < dio_osg_value_count(uniforms); i++) {
        DioOsgPlayer *player = find_player(self, dio_osg_value_item(uniforms, i));
        if (player)
            player->n_sets++;
    }
}

static DioOsgSite *visit(DioOsgSurvey *self, DioOsgRecord *record, gboolean is_child)
{
    static const char *const lists[] = {"Drawables", "Children"};
    DioOsgSite *site = g_hash_table_lookup(self->places, record);

    if (!site) {
        site = g_new(DioOsgSite, 1);
        *site = (DioOsgSite){record, g_ptr_array_new(),
                             .deforms = g_str_has_prefix(record->klass->name, "osgAnimation::")};
        g_hash_table_insert(self->places, record, site);
        note_set(self, record);
        for (gsize which = 0; which < G_N_ELEMENTS(lists); which++) {
            const DioOsgValue *list = dio_osg_record_get(record, lists[which]);

            for (gsize i = 0; i < dio_osg_value_count(list); i++) {
                DioOsgRecord *member = dio_osg_record_at(list, i);
                DioOsgSite *below = member ? visit(self, member, which > 0) : NULL;

                if (below) {
                    g_ptr_array_add(site->below, below);
                    site->deforms |= below->deforms;
                }
            }
        }
        g_ptr_array_add(self->sites, site);
    }
    site->n_uses++;
    site->is_child |= is_child;
    return site;
}

/* How many uniforms of the holder's own have the name of @uniform. */
static guint count_namesakes(const DioOsgRecord *holder, const DioOsgRecord *uniform)
{
    const DioOsgValue *uniforms = get_uniforms(holder);
    guint count = 0;

    for (gsize i = 0; i < dio_osg_value_count(uniforms); i++) {
        const DioOsgRecord *other = dio_osg_record_at(dio_osg_value_item(uniforms, i), 0);

        count += other && g_str_equal(dio_osg_record_get_text(other, "Name"),
                                      dio_osg_record_get_text(uniform, "Name"));
    }
    return count;
}

static gboolean has_item(const DioOsgRecord *holder, const DioOsgValue *item)
{
    const DioOsgValue *uniforms = get_uniforms(holder);

    for (gsize i = 0; i < dio_osg_value_count(uniforms); i++)
        if (dio_osg_value_equal(dio_osg_value_item(uniforms, i), item))
            return TRUE;
    return FALSE;
}

static void add_cue(DioOsgSite *site, DioOsgPlayer *player, const DioOsgValue *item,
                    gboolean of_drawables)
{
    const DioOsgCue cue = {player, dio_osg_value_number(dio_osg_value_item(item, 1), 0),
                           of_drawables};

    if (!site->cues)
        site->cues = g_array_new(FALSE, FALSE, sizeof cue);
    g_array_append_val(site->cues, cue);
    /* Every frame is updated, shown or not; and a Bone must be the child of its parent Bone. */
    player->is_blocked |= site->deforms || site->n_uses != site->record->refs;
}

static void add_own_cues(const DioOsgSurvey *self, DioOsgSite *site)
{
    const DioOsgRecord *set = dio_osg_record_get_record(site->record, "StateSet");
    const DioOsgValue *uniforms = get_uniforms(site->record);

    for (gsize i = 0; i < dio_osg_value_count(uniforms); i++) {
        const DioOsgValue *item = dio_osg_value_item(uniforms, i);
        DioOsgPlayer *player = find_player(self, item);
        if (!player)
            continue;

        player->is_blocked |= count_set_uses(self, set) != set->refs ||
                              count_namesakes(site->record, player->record) > 1;
        if (site->is_child)
            add_cue(site, player, item, site->record->klass->role == DIO_OSG_ROLE_DRAWABLE);
    }
}

/* Nothing can go between a Geode and its drawables, so what they all have goes above it. */
static void add_drawables_cues(const DioOsgSurvey *self, DioOsgSite *site)
{
    const DioOsgValue *drawables = dio_osg_record_get(site->record, "Drawables");
    const guint count = dio_osg_value_count(drawables) > 0 ? site->below->len : 0;

    for (guint at = 0; at < count; at++) {
        const DioOsgValue *uniforms = get_uniforms(((DioOsgSite *) site->below->pdata[at])->record);

        for (gsize i = 0; i < dio_osg_value_count(uniforms); i++) {
            const DioOsgValue *item = dio_osg_value_item(uniforms, i);
            DioOsgPlayer *player = find_player(self, item);
            if (!player)
                continue;

            /* If each has what the next has, all the way round, then all have it. */
            const DioOsgSite *next = site->below->pdata[(at + 1) % count];
            player->is_blocked |=
                !has_item(next->record, item) || count_namesakes(site->record, player->record) > 0;
            if (at == 0)
                add_cue(site, player, item, TRUE);
        }
    }
}

DioOsgSurvey dio_osg_survey_new(DioOsgRecord *root, const GPtrArray *wired)
{
    DioOsgSurvey self = {g_new(DioOsgPlayer, wired->len), g_hash_table_new(NULL, NULL),
                         g_ptr_array_new_with_free_func(free_site), g_hash_table_new(NULL, NULL),
                         g_hash_table_new(NULL, NULL)};

    for (guint i = 0; i < wired->len; i++) {
        self.all[i] = (DioOsgPlayer){wired->pdata[i], .leader = &self.all[i]};
        g_hash_table_insert(self.players, wired->pdata[i], &self.all[i]);
    }
    visit(&self, root, TRUE);
    /* Any reference but the tree's and that of @wired is a kept object's, which no frame is over.
     */
    for (guint i = 0; i < wired->len; i++)
        self.all[i].is_blocked = self.all[i].n_sets + 1 != self.all[i].record->refs;
    for (guint i = 0; i < self.sites->len; i++) {
        add_own_cues(&self, self.sites->pdata[i]);
        add_drawables_cues(&self, self.sites->pdata[i]);
    }
    return self;
}

void dio_osg_survey_clear(DioOsgSurvey *self)
{
    g_clear_pointer(&self->all, g_free);
    g_clear_pointer(&self->players, g_hash_table_unref);
    g_clear_pointer(&self->sites, g_ptr_array_unref);
    g_clear_pointer(&self->places, g_hash_table_unref);
    g_clear_pointer(&self->set_uses, g_hash_table_unref);
}
