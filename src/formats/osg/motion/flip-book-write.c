/* Makes flip-books within the limits of a file, and puts them into its tree. */
#include "formats/osg/motion/flip-book-survey.h"
#include "formats/osg/motion/flip-book.h"
#include "formats/osg/motion/writing.h"

#include <glib/gi18n-lib.h>

/* What all the flip-books of a file may add: frames, and nodes for a visitor of every path. */
#define MAX_TOTAL_FRAMES 100000
#define MAX_ADDED_VISITS 2e6

typedef struct {
    DioOsgExport *export;
    const DioOsgSurvey *survey;
    double max_visits;
    gsize n_frames;
} Binder;

static DioOsgPlayer *find_leader(DioOsgPlayer *player)
{
    while (player->leader != player)
        player = player->leader = player->leader->leader;
    return player;
}

static DioOsgPlayer *get_site_leader(const DioOsgSite *site)
{
    return find_leader(g_array_index(site->cues, DioOsgCue, 0).player);
}

/* Drops the blocked uniforms, and gives the others one leader. Returns whether any are left. */
static gboolean join_cues(DioOsgSite *site)
{
    for (guint i = site->cues->len; i-- > 0;)
        if (g_array_index(site->cues, DioOsgCue, i).player->is_blocked)
            g_array_remove_index(site->cues, i);
    for (guint i = 1; i < site->cues->len; i++)
        find_leader(g_array_index(site->cues, DioOsgCue, i).player)->leader = get_site_leader(site);
    return site->cues->len > 0;
}

static double count_visits(const Binder *self)
{
    double visits = 0;

    for (guint at = 0; at < self->survey->sites->len; at++) {
        DioOsgSite *site = self->survey->sites->pdata[at];

        visits = 1;
        for (guint i = 0; i < site->below->len; i++)
            visits += ((DioOsgSite *) site->below->pdata[i])->visits;
        if (site->n_frames > 0)
            visits = 1 + site->n_frames * (1 + visits);
        site->visits = visits;
    }
    return visits;
}

/* Gives each of @sites that many frames, if the file's limits allow it. */
static gboolean reserve(Binder *self, const GPtrArray *sites, guint n_frames)
{
    const gsize total = self->n_frames + (gsize) sites->len * n_frames;

    for (guint i = 0; i < sites->len; i++)
        ((DioOsgSite *) sites->pdata[i])->n_frames = n_frames;
    if (total <= MAX_TOTAL_FRAMES && count_visits(self) <= self->max_visits) {
        self->n_frames = total;
        return TRUE;
    }
    for (guint i = 0; i < sites->len; i++)
        ((DioOsgSite *) sites->pdata[i])->n_frames = 0;
    return FALSE;
}

/* Returns one reference to the Group that shows @values, the records of one frame. */
static DioOsgRecord *make_frame(const DioOsgSite *site, gpointer const *values)
{
    DioOsgRecord *group = dio_osg_record_new_named("osg::Group");
    DioOsgRecord *set = dio_osg_record_new_named("osg::StateSet");

    for (guint i = 0; i < site->cues->len; i++) {
        const DioOsgCue *cue = &g_array_index(site->cues, DioOsgCue, i);
        const DioOsgValue item[] = {dio_osg_object(dio_osg_record_ref(values[cue->player->column])),
                                    dio_osg_number(cue->flags)};

        dio_osg_record_append(set, "UniformList", dio_osg_list(item, G_N_ELEMENTS(item)));
    }
    dio_osg_record_set(group, "StateSet", dio_osg_object(set));
    dio_osg_record_append(group, "Children", dio_osg_object(dio_osg_record_ref(site->record)));
    return group;
}

static DioOsgRecord *make_book(const DioOsgSite *site, const DioOsgFrames *frames)
{
    DioOsgRecord *book = dio_osg_record_new_named("osg::Sequence");
    g_autoptr(GString) name = g_string_new(DIO_OSG_FLIP_BOOK);
    const gsize count = frames->durations->len, width = frames->values->len / count;

    for (guint i = 0; i < site->cues->len; i++)
        g_string_append(name, g_array_index(site->cues, DioOsgCue, i).of_drawables
                                  ? DIO_OSG_OF_DRAWABLES
                                  : DIO_OSG_OF_NODE);
    for (gsize i = 0; i < count; i++)
        dio_osg_record_append(book, "Children",
                              dio_osg_object(make_frame(site, frames->values->pdata + i * width)));
    dio_osg_record_set(book, "Name", dio_osg_text(name->str, -1));
    dio_osg_record_set(book, "TimeList",
                       dio_osg_doubles(&g_array_index(frames->durations, double, 0), count));
    dio_osg_record_set(book, "Speed", dio_osg_number(1));
    dio_osg_record_set_word(book, "Mode", "START");
    /* Otherwise a slow viewer shows every frame, and falls behind the paths. */
    dio_osg_record_set(book, "Sync", dio_osg_number(TRUE));
    return book;
}

/* Makes the flip-books of @sites, which have one leader and so share their frames. */
static void bind_sites(Binder *self, const GPtrArray *sites)
{
    g_autoptr(GPtrArray) uniforms = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    for (guint at = 0; at < sites->len; at++) {
        const GArray *cues = ((DioOsgSite *) sites->pdata[at])->cues;

        for (guint i = 0; i < cues->len; i++) {
            DioOsgPlayer *player = g_array_index(cues, DioOsgCue, i).player;

            if (g_hash_table_add(seen, player)) {
                player->column = uniforms->len;
                g_ptr_array_add(uniforms, player->record);
            }
        }
    }

    g_auto(DioOsgFrames) frames = dio_osg_frames_sample(uniforms, self->export->scene->fps);
    if (frames.durations->len < 2 || !reserve(self, sites, frames.durations->len))
        return;
    for (guint i = 0; i < sites->len; i++)
        ((DioOsgSite *) sites->pdata[i])->book = make_book(sites->pdata[i], &frames);
    for (guint i = 0; i < uniforms->len; i++) {
        const DioOsgRecord *uniform = uniforms->pdata[i];

        ((DioOsgPlayer *) g_hash_table_lookup(self->survey->players, uniform))->plays = TRUE;
        if (!frames.is_whole)
            dio_osg_lose_later_motion(self->export, uniform->object, frames.length);
        if (frames.is_coarse)
            dio_osg_export_lose(self->export, uniform->object, DIO_TOO_MUCH_MOTION);
    }
}

/* The innermost are served first, for as long as the limits last. */
static void bind_all(Binder *self)
{
    g_autoptr(GPtrArray) holders = g_ptr_array_new();
    g_autoptr(GPtrArray) groups =
        g_ptr_array_new_with_free_func((GDestroyNotify) g_ptr_array_unref);
    g_autoptr(GHashTable) by_leader = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < self->survey->sites->len; i++) {
        DioOsgSite *site = self->survey->sites->pdata[i];
        if (site->cues && join_cues(site))
            g_ptr_array_add(holders, site);
    }
    for (guint i = 0; i < holders->len; i++) {
        DioOsgPlayer *leader = get_site_leader(holders->pdata[i]);
        GPtrArray *group = g_hash_table_lookup(by_leader, leader);

        if (!group) {
            group = g_ptr_array_new();
            g_ptr_array_add(groups, group);
            g_hash_table_insert(by_leader, leader, group);
        }
        g_ptr_array_add(group, holders->pdata[i]);
    }
    self->max_visits = count_visits(self) + MAX_ADDED_VISITS;
    for (guint i = 0; i < groups->len; i++)
        bind_sites(self, groups->pdata[i]);
}

static void put_book(const Binder *self, DioOsgValue *node)
{
    const DioOsgSite *site = g_hash_table_lookup(self->survey->places, dio_osg_value_record(node));

    if (site && site->book) {
        dio_osg_value_clear(node);
        *node = dio_osg_object(dio_osg_record_ref(site->book));
    }
}

/* Puts the flip-books in place of the children, and takes what any play out of the state. */
static void rewrite(const Binder *self, const DioOsgRecord *record)
{
    const DioOsgValue *children = dio_osg_record_get(record, "Children");
    DioOsgRecord *set = dio_osg_record_get_record(record, "StateSet");
    g_auto(DioOsgValue) uniforms = set ? dio_osg_record_steal(set, "UniformList") : dio_osg_nothing;

    for (gsize i = 0; i < dio_osg_value_count(children); i++)
        put_book(self, &children->items[i]);
    for (gsize i = 0; i < dio_osg_value_count(&uniforms); i++) {
        const DioOsgPlayer *player =
            g_hash_table_lookup(self->survey->players, dio_osg_record_at(&uniforms.items[i], 0));

        if (!player || !player->plays)
            dio_osg_record_append(set, "UniformList", dio_osg_value_copy(&uniforms.items[i]));
    }
}

void dio_osg_write_flip_books(DioOsgExport *export, DioOsgValue *root)
{
    const GPtrArray *wired = export->wired_uniforms;
    g_auto(DioOsgSurvey) survey = dio_osg_survey_new(root->record, wired);
    Binder self = {export, &survey};

    bind_all(&self);

    for (guint i = 0; i < survey.sites->len; i++)
        rewrite(&self, ((DioOsgSite *) survey.sites->pdata[i])->record);
    put_book(&self, root);
    for (guint i = 0; i < wired->len; i++)
        if (!survey.all[i].plays)
            dio_osg_lose_wire(export, survey.all[i].record->object, "value");
}
