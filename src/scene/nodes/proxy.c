#include "scene/nodes/proxy.h"

#include "scene/models.h"

#include <glib/gi18n-lib.h>

enum { FILE_FIELD, CLIP, CONTENT };

static const DioField fields[] = {
    {DIO_FIELD("file", FILE, DioProxy, file), .label = N_("File"),
     .tooltip = N_("The project or model to show"), .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_FIXED},
    {DIO_FIELD("clip", STRING, DioProxy, clip), .label = N_("Clip"),
     .tooltip = N_("The name of the file’s clip to play; empty for the file’s own choice"),
     .effect = DIO_EFFECT_BOUNDS, .flags = DIO_FIELD_FIXED},
    {DIO_FIELD("content", REFERENCE, DioProxy, content), .label = N_("Content"),
     .tooltip = N_("The root of the file’s scene"), .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_TRANSIENT, .target = &dio_node_type},
    {0},
};

enum { IN_CLIP, AS_IT_IS, N_NEEDS };

/* A wrong name for the clip is a problem, but no reason to show nothing. */
static DioNeed describe_need(const DioObject *object, guint index)
{
    const DioProxy *self = (const DioProxy *) object;
    return (DioNeed){&dio_model_kind, self->file, .variant = index == IN_CLIP ? self->clip : NULL};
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
}

DioScene *dio_proxy_get_scene(const DioProxy *self)
{
    return self->scene;
}

void dio_proxy_unload(DioProxy *self)
{
    show(self, NULL);
    self->resolved = FALSE;
    dio_object_refile(self);
}

static void changed(DioObject *object, const DioField *field)
{
    if (field == &fields[FILE_FIELD] || field == &fields[CLIP])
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
    return DIO_TRAIT_PROXY | (((const DioProxy *) node)->scene ? 0 : DIO_TRAIT_MISSING);
}

const DioType dio_proxy_type = {
    DIO_TYPE("Proxy", DioProxy, &dio_node_type),
    .label = N_("Proxy"),
    .description = N_("Shows another file, which stays separate"),
    .icon = "dio-proxy-symbolic",
    .fields = fields,
    .klass = &(const DioNodeClass){.children = children, .traits = traits},
    .needs =
        &(const DioNeeds){N_NEEDS, describe_need, .are_alternatives = TRUE, .settled = settled},
    .finalize = finalize,
    .changed = changed,
    .check = check,
};
