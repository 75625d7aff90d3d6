/* Levels of detail, and the nodes that name other files. */
#include "scene/nodes/lod.h"
#include "formats/formats.h"
#include "formats/osg/osg.h"
#include "formats/osg/reader.h"
#include "formats/osg/stand-ins.h"
#include "scene/nodes/proxy.h"

#include <glib/gi18n-lib.h>

static void read_center(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    DioLod *self = (DioLod *) frame->item.object;
    double numbers[4];

    if (!dio_osg_read_numbers(reader, numbers, reader->syntax == DIO_OSG ? 3 : 4))
        return;
    self->use_center = TRUE;
    self->center = dio_vec3(numbers[0], numbers[1], numbers[2]);
    if (reader->syntax == DIO_OSGT)
        self->radius = MAX(numbers[3], 0);
}

static void write_center(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const DioLod *self = (DioLod *) job->object;
    if (!self->use_center)
        return;

    dio_osg_put_line(writer, row->keys[writer->syntax]);
    dio_osg_put_vec3(writer, self->center);
    if (writer->syntax == DIO_OSG)
        dio_osg_put_line(writer, "Radius");
    dio_osg_put_number(writer, self->radius > 0 ? self->radius : -1);
}

static void read_radius(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    double radius;
    if (dio_osg_read_numbers(reader, &radius, 1))
        ((DioLod *) frame->item.object)->radius = MAX(radius, 0);
}

/* The oldest files give only the distances between the levels. */
static void read_boundaries(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    DioOsgList *list = frame->item.draft;
    g_autoptr(GBytes) bytes = dio_osg_read_list(reader, DIO_KIND_DOUBLE);
    gsize count;
    const double *boundaries = dio_bytes_elements(bytes, sizeof(double), &count);
    if (count < 2)
        return;

    DioVec2 *ranges = g_new(DioVec2, count - 1);
    for (gsize i = 0; i + 1 < count; i++)
        ranges[i] = (DioVec2){boundaries[i], boundaries[i + 1]};
    g_bytes_unref(list->numbers);
    list->numbers = g_bytes_new_take(ranges, (count - 1) * sizeof *ranges);
}

static void write_ranges(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const DioLinks *children = &((DioGroup *) job->object)->children;
    g_autofree DioVec2 *ranges = g_new(DioVec2, children->length);

    /* OpenSceneGraph's are floats. */
    for (guint i = 0; i < children->length; i++) {
        ranges[i] = ((DioLodUse *) dio_links_at(children, i)->use)->range;
        ranges[i].y = MIN(ranges[i].y, 3.40282e38);
    }
    dio_osg_put_line(writer, "RangeList");
    dio_osg_put_count(writer, children->length);
    dio_osg_put_list(writer, DIO_KIND_DOUBLE, ranges, 2 * (gsize) children->length, 2);
}

static void finish_lod(DioOsgReader *reader, DioOsgFrame *frame)
{
    gsize count;
    const DioVec2 *ranges =
        dio_bytes_elements(((DioOsgList *) frame->item.draft)->numbers, sizeof(DioVec2), &count);

    dio_osg_wrap_drawables(reader, frame);
    const DioLinks *children = dio_osg_link_members(reader, frame, "children");
    for (guint i = 0; i < children->length; i++)
        dio_osg_set(reader, dio_links_at(children, i)->use, "range",
                    &DIO_VALUE(VEC2, .vec2 = i < count ? ranges[i] : (DioVec2){0, 0}));
}

static const DioOsgRow lod_rows[] = {
    {{NULL, "CenterMode"}, .usual = "USER_DEFINED_CENTER"},
    {{"Center", "UserCenter"}, .read = read_center, .write = write_center},
    {{"Radius"}, .read = read_radius},
    {{"RangeMode", "RangeMode"},
     "measure",
     .words = {"DISTANCE_FROM_EYE_POINT PIXEL_SIZE_ON_SCREEN"}},
    {{"RangeList", "RangeList"}, .read = dio_osg_read_number_list, .write = write_ranges},
    {{"Ranges"}, .read = read_boundaries},
    {{NULL}},
};

static void read_names(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    DioOsgList *list = frame->item.draft;

    g_bytes_unref(list->names);
    list->names = dio_osg_read_strings(reader);
}

static void set_file(DioOsgReader *reader, gconstpointer holder, gpointer proxy, const char *name)
{
    DioOsgLexer lexer;
    const char *path = dio_osg_find_file(reader, name);

    if (dio_osg_kept_find(holder, "DatabasePath", "DatabasePath", &lexer) &&
        !dio_osg_lexer_take(&lexer, "FALSE")) {
        dio_osg_lexer_take(&lexer, "TRUE");
        g_autofree char *folder = dio_osg_lexer_dup(&lexer);
        g_autofree char *within = g_build_filename(folder, name, NULL);
        const char *other = dio_osg_find_file(reader, within);

        if (!g_path_is_absolute(name) &&
            (g_file_test(other, G_FILE_TEST_EXISTS) || !g_file_test(path, G_FILE_TEST_EXISTS)))
            path = other;
    }
    dio_object_set_named(proxy, "file", &DIO_VALUE_FILE(path));
}

/* The members that are in the file come first, and the rest of the names become proxies. */
static void add_proxies(DioOsgReader *reader, DioOsgFrame *frame)
{
    gsize count;
    const char *const *names =
        dio_bytes_elements(((DioOsgList *) frame->item.draft)->names, sizeof(char *), &count);

    for (gsize i = dio_osg_count_members(reader, frame); i < count; i++) {
        DioObject *child = dio_osg_create(reader, *names[i] ? &dio_proxy_type : &dio_group_type);
        if (*names[i])
            set_file(reader, frame->item.object, child, names[i]);
        g_ptr_array_add(reader->members, dio_object_ref(child));
    }
    frame->item.height = MAX(frame->item.height, 1);
}

static void finish_paged_lod(DioOsgReader *reader, DioOsgFrame *frame)
{
    add_proxies(reader, frame);
    finish_lod(reader, frame);
}

static gboolean is_paged(DioObject *node)
{
    return node->type == &dio_proxy_type && dio_osg_node_is_bare(node) &&
           !dio_osg_proxy_is_inlined(node);
}

/* The children before the run of proxies at the end. */
static guint count_resident(const DioLinks *children)
{
    guint count = children->length;
    while (count > 0 && is_paged(dio_links_target(children, count - 1)))
        count--;
    return count;
}

/* The names are relative to the new file, so the old folder no longer applies. Without one, a
 * PagedLOD of .osgt would look in the working directory. */
static void write_folder(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    dio_osg_job_drop(job, "DatabasePath", "DatabasePath");
    if (writer->syntax == DIO_OSGT && row->argument)
        dio_osg_put_line(writer, "DatabasePath FALSE");
}

static void write_paged_names(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const DioLinks *children = &((DioGroup *) job->object)->children;
    const guint resident = count_resident(children);
    DioOsgLexer priorities;

    dio_osg_put_line(writer, row->keys[writer->syntax]);
    dio_osg_put_count(writer, children->length);
    dio_osg_put_open(writer);
    for (guint i = 0; i < children->length; i++) {
        dio_osg_put_line(writer, "");
        dio_osg_put_path(writer,
                         i < resident ? NULL : ((DioProxy *) dio_links_target(children, i))->file);
    }
    dio_osg_put_close(writer);

    if (writer->syntax == DIO_OSG)
        dio_osg_job_drop(job, NULL, "PriorityList");
    else if (dio_osg_job_take(job, "PriorityList", &priorities)) {
        dio_osg_put_line(writer, "PriorityList");
        dio_osg_write_kept_value(writer, job, &priorities);
    } else
        dio_osg_put_line(writer, "PriorityList 0 { }");
}

static void write_resident(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const DioLinks *children = &((DioGroup *) job->object)->children;
    dio_osg_write_first_children(writer, children, count_resident(children), row);
}

static const DioOsgRow paged_rows[] = {
    {{"DatabasePath", "DatabasePath"}, .write = write_folder, .argument = TRUE},
    {{NULL, "FrameNumberOfLastTraversal"}, .read = dio_osg_read_obsolete},
    {{"NumChildrenThatCannotBeExpired", "NumChildrenThatCannotBeExpired"}, .usual = "0"},
    {{"DisableExternalChildrenPaging"}, .usual = "0"},
    {.kept = "DisableExternalChildrenPaging"},
    {{"FileNameList", "RangeDataList"}, .read = read_names, .write = write_paged_names},
    {{"num_children", "Children"},
     .read = dio_osg_read_members,
     .write = write_resident,
     .last = TRUE},
    {{NULL}},
};

static void finish_proxy(DioOsgReader *reader, DioOsgFrame *frame)
{
    gsize count;
    const char *const *names =
        dio_bytes_elements(((DioOsgList *) frame->item.draft)->names, sizeof(char *), &count);

    if (count == 1 && dio_osg_count_members(reader, frame) == 0) {
        set_file(reader, frame->item.object, frame->item.object, names[0]);
    } else {
        dio_osg_retype(reader, frame, &dio_group_type);
        add_proxies(reader, frame);
    }
}

static void write_proxy_name(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    dio_osg_put_line(writer, row->keys[writer->syntax]);
    dio_osg_put_count(writer, 1);
    dio_osg_put_open(writer);
    dio_osg_put_line(writer, "");
    dio_osg_put_path(writer, ((DioProxy *) job->object)->file);
    dio_osg_put_close(writer);
}

/* .osg loads the file as soon as it has read the name, so that comes last. */
static const DioOsgRow proxy_rows[] = {
    {{"FileNameList", "FileNames"}, .read = read_names, .write = write_proxy_name, .last = TRUE},
    {{"num_children", "Children"}, .read = dio_osg_read_members},
    {{"DatabasePath", "DatabasePath"}, .write = write_folder},
    {{"ExtRefMode", "LoadingExternalReferenceMode"}, .usual = "LOAD_IMMEDIATELY"},
    {{"Radius"}, .usual = "-1"},
    {.kept = "CenterMode UserCenter"},
    {{NULL}},
};

gboolean dio_osg_proxy_is_inlined(DioObject *proxy)
{
    const char *file = ((DioProxy *) proxy)->file;
    const DioFormat *format = file ? dio_format_for_path(file, NULL) : NULL;
    const DioScene *scene = dio_object_get_scene(proxy);

    /* A ProxyNode cannot choose a clip. */
    if (((DioProxy *) proxy)->clip && dio_proxy_get_scene((DioProxy *) proxy))
        return TRUE;
    if (!format || format == &dio_osg_format || format == &dio_osgt_format ||
        format == &dio_osgb_format || format == &dio_ive_format ||
        !dio_proxy_get_scene((DioProxy *) proxy))
        return FALSE;
    /* Its plugins read the older mesh formats, though not always at the same scale or way up. A
     * scene that came from OpenSceneGraph counted on them. */
    return dio_path_is_project(file) || g_str_has_prefix(format->extension, ".gl") || !scene ||
           dio_scene_get_context(scene)->implicit_modes;
}

DioObject *dio_osg_replace_proxy(DioOsgWriter *writer, DioObject *object)
{
    if (!dio_osg_proxy_is_inlined(object))
        return NULL;

    DioObject *group = dio_osg_recast(object, &dio_group_type);
    dio_object_link(group, "children",
                    dio_scene_get_root(dio_proxy_get_scene((DioProxy *) object)));
    dio_osg_lose(writer, object,
                 _("OpenSceneGraph would not read its file as Diorama does, so the content is "
                   "written in place"));
    return group;
}

const DioOsgClass dio_osg_lod_classes[] = {
    {"LOD",
     DIO_ROLE_NODE,
     &dio_lod_type,
     {DIO_OSG_GROUP_ROWS, lod_rows},
     DIO_ROLE_NODE,
     DIO_OSG_LIST_DRAFT,
     .finish = finish_lod},
    {"osgSim::Impostor Impostor",
     DIO_ROLE_NODE,
     &dio_lod_type,
     {DIO_OSG_GROUP_ROWS, lod_rows},
     DIO_ROLE_NODE,
     DIO_CLASS_KEPT,
     DIO_OSG_LIST_DRAFT,
     .finish = finish_lod},
    {"PagedLOD",
     DIO_ROLE_NODE,
     &dio_lod_type,
     {DIO_OSG_NODE_ROWS, lod_rows, paged_rows},
     DIO_ROLE_NODE,
     DIO_CLASS_VARIANT,
     DIO_OSG_LIST_DRAFT,
     .finish = finish_paged_lod},
    {"ProxyNode",
     DIO_ROLE_NODE,
     &dio_proxy_type,
     {DIO_OSG_NODE_ROWS, proxy_rows},
     DIO_ROLE_NODE,
     DIO_OSG_LIST_DRAFT,
     .finish = finish_proxy},
    {NULL},
};
