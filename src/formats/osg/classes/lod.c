/* Levels of detail, and the nodes that name other files. */
#include "scene/nodes/lod.h"
#include "formats/formats.h"
#include "formats/osg/map/import.h"
#include "formats/osg/map/stand-ins.h"
#include "scene/nodes/proxy.h"

#include <float.h>
#include <glib/gi18n-lib.h>

static gboolean decode_lod(const DioOsgRecord *record, DioObject *object)
{
    DioLod *self = (DioLod *) object;
    const DioOsgValue *center = dio_osg_record_get(record, "UserCenter");

    self->paged = dio_osg_record_is(record, "osg::PagedLOD");
    self->use_center = dio_osg_record_get_number(record, "CenterMode") != 0;
    if (self->use_center) {
        dio_osg_set(self, "center",
                    &DIO_VALUE(VEC3, .vec3 = dio_osg_get_vec3(record, "UserCenter")));
        dio_osg_set(self, "radius",
                    &DIO_VALUE(DOUBLE, .number = MAX(dio_osg_value_number(center, 3), 0)));
    }
    return FALSE;
}

static void encode_lod(DioObject *object, DioOsgRecord *record)
{
    const DioLod *self = (DioLod *) object;
    const double center[] = {self->center.x, self->center.y, self->center.z,
                             self->radius > 0 ? self->radius : -1};

    dio_osg_record_set_word(record, "CenterMode",
                            self->use_center ? "USER_DEFINED_CENTER"
                                             : "USE_BOUNDING_SPHERE_CENTER");
    dio_osg_record_set(record, "UserCenter",
                       self->use_center ? dio_osg_numbers(center, 4) : dio_osg_nothing);
}

static double get_bound(const DioOsgValue *ranges, gsize index)
{
    const double bound = dio_osg_value_number(ranges, index);
    return dio_osg_widen((float) CLAMP(bound, -FLT_MAX, FLT_MAX));
}

static void read_ranges(DioOsgImport *import, DioOsgFrame *frame)
{
    const DioLinks *children = dio_osg_link_children(import, frame);
    const DioOsgValue *ranges = dio_osg_record_get(frame->record, "RangeList");

    for (gsize i = 0; i < children->length; i++)
        dio_osg_set(
            dio_links_at(children, i)->use, "range",
            &DIO_VALUE(VEC2, .vec2 = {get_bound(ranges, 2 * i), get_bound(ranges, 2 * i + 1)}));
    dio_osg_keep_surplus(frame, "RangeList", 2 * (gsize) children->length);
}

static void write_ranges(DioOsgExport *export, DioOsgJob *job)
{
    const DioLinks *children = &((DioGroup *) job->object)->children;
    g_autofree DioVec2 *ranges = g_new(DioVec2, children->length);

    for (guint i = 0; i < children->length; i++)
        ranges[i] = ((DioLodUse *) dio_links_at(children, i)->use)->range;
    dio_osg_write_list(job, "RangeList", (const double *) ranges, 2 * (gsize) children->length);
}

static gboolean is_not_paged(DioOsgExport *export, DioObject *object)
{
    return !((DioLod *) object)->paged || dio_object_get_foreign_class(object);
}

static const DioOsgRow lod_rows[] = {
    {"RangeMode", "measure", .words = "DISTANCE_FROM_EYE_POINT PIXEL_SIZE_ON_SCREEN"},
    {"CenterMode"},
    {"UserCenter"},
    {NULL},
};

/* A DatabasePath is often that of another machine. A file that is found there only by its base
 * name is not the one that it means. */
static const char *find_in_database(DioOsgImport *import, const char *folder, const char *name)
{
    const char *beside = dio_osg_find_file(import, name);
    if (!*folder || g_path_is_absolute(name))
        return beside;

    g_autofree char *whole = g_strdelimit(g_build_filename(folder, name, NULL), "\\", '/');
    g_autofree char *base = g_path_get_dirname(import->reading.path);
    g_autofree char *meant = g_canonicalize_filename(whole, base);
    const char *within = dio_osg_find_file(import, whole);

    if (dio_source_has(import->reading.source, within) && g_ascii_strcasecmp(within, meant) == 0)
        return within;
    /* A missing file keeps a folder that is relative, and so may yet be right. */
    return dio_source_has(import->reading.source, beside) || g_path_is_absolute(whole) ||
                   g_uri_peek_scheme(whole)
               ? beside
               : within;
}

static void set_file(DioOsgImport *import, const DioOsgFrame *frame, gpointer proxy,
                     const char *name)
{
    const char *folder = dio_osg_record_get_text(frame->record, "DatabasePath");
    dio_object_set_named(proxy, "file", &DIO_VALUE_FILE(find_in_database(import, folder, name)));
}

/* The children that are in the file come first, and the rest of the @names become proxies. */
static void add_proxies(DioOsgImport *import, DioOsgFrame *frame, const DioOsgValue *names)
{
    const guint n_resident = dio_osg_link_children(import, frame)->length;
    DioOsgValue own_names = {0};

    for (gsize i = 0; i < dio_osg_value_count(names); i++) {
        const char *name = dio_osg_value_text(dio_osg_value_item(names, i));

        if (i >= n_resident) {
            DioObject *child = dio_osg_create(import, *name ? &dio_proxy_type : &dio_group_type);
            if (*name)
                set_file(import, frame, child, name);
            dio_object_link(frame->object, "children", child);
        } else if (*name) {
            while (dio_osg_value_count(&own_names) < i)
                dio_osg_list_add(&own_names, dio_osg_text("", 0));
            dio_osg_list_add(&own_names, dio_osg_text(name, -1));
        }
    }
    dio_osg_note(frame, "names", own_names);
    /* The names that are written are relative to the new file. */
    dio_osg_record_reset(frame->record, "DatabasePath");
}

static void read_paged(DioOsgImport *import, DioOsgFrame *frame)
{
    g_auto(DioOsgValue) data = dio_osg_record_steal(frame->record, "RangeDataList");
    const DioOsgValue *priorities = dio_osg_value_item(&data, 1);

    add_proxies(import, frame, dio_osg_value_item(&data, 0));
    read_ranges(import, frame);
    for (gsize i = 0; i < dio_osg_value_count(priorities); i++) {
        if (dio_osg_value_number(priorities, i) != (double) (i % 2)) {
            dio_osg_note(frame, "priorities", dio_osg_value_copy(priorities));
            break;
        }
    }
}

static gboolean is_paged(DioObject *node)
{
    return node->type == &dio_proxy_type && dio_osg_node_is_bare(node) &&
           ((DioProxy *) node)->radius == 0 && !dio_osg_proxy_is_inlined(node);
}

/* Writes the children before the run of proxies at the end, and returns a name for each child. */
static DioOsgValue write_resident(DioOsgExport *export, DioOsgJob *job)
{
    const DioLinks *children = &((DioGroup *) job->object)->children;
    g_auto(DioOsgValue) own_names = dio_osg_get_kept(NULL, job->object, "names");
    DioOsgValue names = {DIO_OSG_LIST};
    guint n_resident = children->length;

    while (n_resident > 0 && is_paged(dio_links_target(children, n_resident - 1)))
        n_resident--;
    dio_osg_export_children(export, job, children, n_resident);
    for (guint i = 0; i < children->length; i++) {
        const DioProxy *proxy = dio_links_target(children, i);
        const char *own = dio_osg_value_text(dio_osg_value_item(&own_names, i));

        dio_osg_list_add(&names, i < n_resident ? dio_osg_text(own, -1)
                                                : dio_osg_export_path(export, proxy->file));
    }
    return names;
}

static void write_paged(DioOsgExport *export, DioOsgJob *job)
{
    const gsize count = 2 * (gsize) ((DioGroup *) job->object)->children.length;
    g_auto(DioOsgValue) kept = dio_osg_get_kept(NULL, job->object, "priorities");
    g_autofree double *priorities = g_new(double, count);

    for (gsize i = 0; i < count; i++)
        priorities[i] =
            i < dio_osg_value_count(&kept) ? dio_osg_value_number(&kept, i) : (double) (i % 2);

    const DioOsgValue data[] = {write_resident(export, job), dio_osg_doubles(priorities, count)};
    dio_osg_record_set(job->record, "RangeDataList", dio_osg_list(data, 2));
    write_ranges(export, job);
}

static gboolean holds_proxy(DioNode *node)
{
    const DioLinks *children = dio_node_get_children(node);

    for (guint i = 0; node->object.type != &dio_proxy_type && i < children->length; i++)
        if (DIO_OBJECT(dio_links_target(children, i))->type == &dio_proxy_type)
            return TRUE;
    return node->object.type == &dio_proxy_type;
}

/* OpenSceneGraph pages only the last children, and to an LOD their order is nothing. */
DioObject *dio_osg_replace_lod(DioOsgExport *export, DioObject *object)
{
    const DioLinks *children = &((DioGroup *) object)->children;
    gboolean has_paged = FALSE, is_in_order = TRUE;

    for (guint i = 0; ((DioLod *) object)->paged && i < children->length; i++) {
        DioObject *child = dio_links_target(children, i);

        is_in_order &= !has_paged || is_paged(child);
        has_paged |= is_paged(child);
        if (!is_paged(child) && object->graph && holds_proxy(DIO_NODE(child)))
            dio_osg_export_lose(export, child,
                                _("only a plain Proxy is paged, so this one loads at once"));
    }
    if (is_in_order)
        return NULL;

    DioObject *ordered = dio_osg_recast(object, object->type);
    const DioField *field = dio_group_children_field();

    dio_object_splice(ordered, field, 0, children->length, NULL, 0);
    for (guint i = 0, count = 0; i < 2 * children->length; i++) {
        const DioLink *model = dio_links_at(children, i % children->length);

        if (is_paged(model->target) == (i >= children->length)) {
            DioLink *link = dio_link_new_like(ordered, field, model->target, model);

            dio_object_splice(ordered, field, count++, 0, &link, 1);
            dio_link_unref(link);
        }
    }
    return ordered;
}

static const DioType *choose_proxy(const DioOsgRecord *record)
{
    return dio_osg_value_count(dio_osg_record_get(record, "FileNames")) == 1 &&
                   !dio_osg_record_find(record, "Children")
               ? &dio_proxy_type
               : &dio_group_type;
}

static void read_place(DioOsgFrame *frame)
{
    const double radius = dio_osg_value_number(dio_osg_record_get(frame->record, "UserCenter"), 3);

    if (dio_osg_record_get_number(frame->record, "CenterMode") != 1 || !(radius > 0))
        return;
    dio_osg_set(frame->object, "center",
                &DIO_VALUE(VEC3, .vec3 = dio_osg_get_vec3(frame->record, "UserCenter")));
    dio_osg_set(frame->object, "radius", &DIO_VALUE(DOUBLE, .number = radius));
    dio_osg_record_reset(frame->record, "CenterMode");
    dio_osg_record_reset(frame->record, "UserCenter");
}

static void read_proxy(DioOsgImport *import, DioOsgFrame *frame)
{
    g_auto(DioOsgValue) names = dio_osg_record_steal(frame->record, "FileNames");

    if (frame->object->type == &dio_proxy_type) {
        set_file(import, frame, frame->object, dio_osg_value_text(dio_osg_value_item(&names, 0)));
        dio_osg_record_reset(frame->record, "DatabasePath");
        read_place(frame);
    } else {
        add_proxies(import, frame, &names);
    }
}

static void write_proxy(DioOsgExport *export, DioOsgJob *job)
{
    const DioProxy *self = (DioProxy *) job->object;

    if (job->object->type != &dio_proxy_type) {
        dio_osg_record_set(job->record, "FileNames", write_resident(export, job));
        return;
    }
    dio_osg_record_append(job->record, "FileNames", dio_osg_export_path(export, self->file));
    if (self->radius > 0) {
        const double place[] = {self->center.x, self->center.y, self->center.z, self->radius};

        dio_osg_record_set_word(job->record, "CenterMode", "USER_DEFINED_CENTER");
        dio_osg_record_set(job->record, "UserCenter", dio_osg_numbers(place, 4));
    }
}

gboolean dio_osg_proxy_is_inlined(DioObject *proxy)
{
    const char *file = ((DioProxy *) proxy)->file;
    const DioFormat *format = file ? dio_format_for_path(file, NULL) : NULL;
    const DioScene *scene = dio_object_get_scene(proxy);

    /* A ProxyNode cannot choose a clip. */
    if (((DioProxy *) proxy)->clip && dio_proxy_get_scene((DioProxy *) proxy))
        return TRUE;
    if (!format || (format->flags & DIO_FORMAT_OSG_NATIVE) ||
        !dio_proxy_get_scene((DioProxy *) proxy))
        return FALSE;
    /* A scene that came from OpenSceneGraph counted on its plugins. */
    return !(format->flags & DIO_FORMAT_OSG_PLUGIN) || !scene ||
           dio_scene_get_context(scene)->implicit_modes;
}

DioObject *dio_osg_replace_proxy(DioOsgExport *export, DioObject *object)
{
    if (!dio_osg_proxy_is_inlined(object))
        return NULL;

    DioObject *group = dio_osg_recast(object, &dio_group_type);
    dio_object_link(group, "children",
                    dio_scene_get_root(dio_proxy_get_scene((DioProxy *) object)));
    dio_osg_export_lose(
        export, object,
        _("OpenSceneGraph would not read its file as Diorama does, so the content is "
          "written in place"));
    return group;
}

#define LOD &dio_lod_type, {lod_rows}, .decode = decode_lod, .encode = encode_lod

const DioOsgMapping dio_osg_lod_mappings[] = {
    {"osg::LOD", LOD, .heirs = "osg::LOD", .read = read_ranges, .write = write_ranges,
     .fits = is_not_paged},
    {"osg::PagedLOD", LOD, .read = read_paged, .write = write_paged},
    {"osg::ProxyNode", &dio_proxy_type, .choose = choose_proxy, .read = read_proxy,
     .write = write_proxy},
    {"osg::ProxyNode", &dio_group_type, .flags = DIO_OSG_VARIANT, .read = read_proxy,
     .write = write_proxy},
    {NULL},
};
