#include "scene/nodes/proxy.h"

#include "scene/models.h"
#include "scene/nodes/lod.h"

#include <glib/gi18n-lib.h>

enum { FILE_FIELD, CLIP, PART, CONTENT };

static const DioField fields[] = {
    {DIO_FIELD("file", FILE, DioProxy, file), .label = N_("File"),
     .tooltip = N_("The project or model to show"), .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_FIXED},
    {DIO_FIELD("clip", STRING, DioProxy, clip), .label = N_("Clip"),
     .tooltip = N_("The name of the file’s clip to play; empty for the file’s own choice"),
     .effect = DIO_EFFECT_BOUNDS, .flags = DIO_FIELD_FIXED},
    {DIO_FIELD("part", STRING, DioProxy, part), .label = N_("Part"),
     .tooltip = N_("Which piece of the file, in a format that is read by pieces"),
     .effect = DIO_EFFECT_BOUNDS, .flags = DIO_FIELD_FIXED | DIO_FIELD_ADVANCED},
    {DIO_FIELD("content", REFERENCE, DioProxy, content), .label = N_("Content"),
     .tooltip = N_("The root of the file’s scene"), .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_TRANSIENT, .target = &dio_node_type},
    {DIO_FIELD("center", VEC3, DioProxy, center), .label = N_("Centre"),
     .tooltip = N_("The middle of the file’s content"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_METRES, .flags = DIO_FIELD_FIXED | DIO_FIELD_ADVANCED},
    {DIO_FIELD("radius", DOUBLE, DioProxy, radius), .label = N_("Radius"),
     .tooltip = N_("Above 0, the file is read only while a sphere of this size is in view"),
     .effect = DIO_EFFECT_BOUNDS, .unit = DIO_UNIT_METRES, .hard = {0, G_MAXDOUBLE},
     .flags = DIO_FIELD_FIXED | DIO_FIELD_ADVANCED},
    {0},
};

enum { IN_CLIP, AS_IT_IS, N_NEEDS };

/* A wrong name for the clip is a problem, but no reason to show nothing. */
static DioNeed describe_need(const DioObject *object, guint index)
{
    const DioProxy *self = (const DioProxy *) object;
    return (DioNeed){&dio_model_kind, self->file, .variant = index == IN_CLIP ? self->clip : NULL,
                     .part = self->part};
}

DioNeed dio_proxy_get_need(const DioProxy *self)
{
    return describe_need(&self->node.object, IN_CLIP);
}

static gboolean defers(const DioObject *object)
{
    const DioProxy *self = (const DioProxy *) object;

    if (self->is_called || !self->file || !*self->file)
        return FALSE;
    if (self->radius > 0)
        return TRUE;
    for (const DioLink *use = object->users; use; use = use->next_user)
        if (use->owner->type != &dio_lod_type || !dio_lod_pages((const DioLod *) use->owner, use))
            return FALSE;
    return object->users != NULL;
}

static void show(DioProxy *self, DioScene *scene)
{
    if (scene == self->scene)
        return;
    dio_object_splice(self, &fields[CONTENT], 0, self->content.length, NULL, 0);
    g_clear_pointer(&self->scene, dio_object_unref);
    if (scene) {
        self->scene = dio_object_ref(scene);
        dio_object_link(self, fields[CONTENT].name, dio_scene_get_root(scene));
    }
}

static void settled(DioObject *object)
{
    DioProxy *self = (DioProxy *) object;
    DioScene *scene = dio_object_peek_need(self, IN_CLIP, NULL);

    show(self, scene ? scene : dio_object_peek_need(self, AS_IT_IS, NULL));
    self->resolved = object->graph != NULL;
    if (!object->graph) {
        self->is_called = FALSE;
        self->page = NULL;
    }
    if (self->waits != (self->resolved && defers(object))) {
        self->waits = !self->waits;
        dio_object_touch(self, DIO_EFFECT_BOUNDS);
    }
}

DioScene *dio_proxy_get_scene(const DioProxy *self)
{
    return self->scene;
}

void dio_proxy_unload(DioProxy *self)
{
    show(self, NULL);
    self->resolved = self->is_called = FALSE;
    self->page = NULL;
    self->weight = 0;
    dio_object_refile(self);
}

void dio_proxy_call(DioProxy *self, gboolean is_called)
{
    const DioScene *scene = dio_object_get_scene(self);

    if (self->is_called == is_called)
        return;
    if (scene && scene->resources)
        dio_resources_get_models(scene->resources)->paging_revision++;
    self->is_called = is_called;
    dio_object_refile(self);
    dio_object_load_files(self);
}

static void changed(DioObject *object, const DioField *field)
{
    if (field == &fields[FILE_FIELD] || field == &fields[CLIP] || field == &fields[PART])
        dio_proxy_unload((DioProxy *) object);
}

static void finalize(DioObject *object)
{
    g_clear_pointer(&((DioProxy *) object)->scene, dio_object_unref);
}

static void check(DioObject *object, DioProblems *problems)
{
    DioProxy *self = (DioProxy *) object;
    g_autoptr(GError) error = NULL;
    const DioScene *scene = dio_proxy_get_scene(self);

    /* The pager keeps the problems of what comes and goes. */
    if (self->page)
        return;
    if (!dio_object_peek_need(self, IN_CLIP, &error) && error)
        dio_problems_add(problems, NULL, 0, self, "%s: %s", dio_object_get_label(self),
                         error->message);
    if (!scene || !scene->problems || self->content.length == 0)
        return;

    /* Of the proxies that show one file, only the first reports what is wrong inside it. */
    const DioLink *earlier = dio_links_at(&self->content, 0)->next_user;
    if (earlier && dio_link_get_field(earlier) == &fields[CONTENT])
        return;
    for (guint i = 0; i < dio_problems_count(scene->problems); i++) {
        DioProblem problem = *dio_problems_get(scene->problems, i);
        problem.object = object;
        dio_problems_add_copy(problems, &problem, scene->file);
    }
}

static const DioLinks *children(DioNode *node)
{
    return &((DioProxy *) node)->content;
}

static DioTraits traits(const DioNode *node)
{
    const DioProxy *self = (const DioProxy *) node;

    if (self->waits)
        return DIO_TRAIT_PROXY | DIO_TRAIT_PAGED | DIO_TRAIT_PENDING;
    return DIO_TRAIT_PROXY | (self->page ? DIO_TRAIT_PAGED : 0) |
           (self->scene ? 0 : DIO_TRAIT_MISSING);
}

static DioBound bound(DioNode *node, DioBound content)
{
    const DioProxy *self = (const DioProxy *) node;
    return self->radius > 0 ? dio_bound_union((DioBound){self->center, self->radius}, content)
                            : content;
}

const DioType dio_proxy_type = {
    DIO_TYPE("Proxy", DioProxy, &dio_node_type),
    .label = N_("Proxy"),
    .description = N_("Shows another file, which stays separate"),
    .icon = "dio-proxy-symbolic",
    .fields = fields,
    .klass = &(const DioNodeClass){.children = children, .bound = bound, .traits = traits},
    .needs = &(const DioNeeds){N_NEEDS, describe_need, .are_alternatives = TRUE, .settled = settled,
                               .defers = defers},
    .finalize = finalize,
    .changed = changed,
    .check = check,
};
