#include "scene/nodes/proxy.h"

#include "scene/resource-clips.h"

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

static DioScene *request(DioProxy *self, const char *clip, GError **error)
{
    const DioScene *owner = dio_object_get_scene(self);
    if (!owner || !owner->resources || !self->file || !*self->file)
        return NULL;
    return dio_resources_get_scene_in_clip(owner->resources, self->file, clip, owner, error);
}

DioScene *dio_proxy_get_scene(DioProxy *self)
{
    if (self->resolved || !self->node.object.graph)
        return self->scene;
    self->resolved = TRUE;
    DioScene *scene = request(self, self->clip, NULL);
    /* A wrong name is a problem, but no reason to show nothing. */
    if (!scene && self->clip)
        scene = request(self, NULL, NULL);
    if (scene) {
        self->scene = dio_object_ref(scene);
        dio_object_link(self, fields[CONTENT].name, dio_scene_get_root(scene));
    }
    return scene;
}

void dio_proxy_unload(DioProxy *self)
{
    dio_object_splice(self, &fields[CONTENT], 0, self->content.length, NULL, 0);
    g_clear_pointer(&self->scene, dio_object_unref);
    self->resolved = FALSE;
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
    if ((!scene || self->clip) && !request(self, self->clip, &error) && error)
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
    DioProxy *self = (DioProxy *) node;
    dio_proxy_get_scene(self);
    return &self->content;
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
    .finalize = finalize,
    .changed = changed,
    .check = check,
};
