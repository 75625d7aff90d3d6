#include "formats/osg/classes/attachments.h"

#include "scene/nodes/nested-camera.h"

#include <glib/gi18n-lib.h>

#define GL_DEPTH_COMPONENT 0x1902
#define GL_RGBA 0x1908
#define GL_RGBA16F 0x881a
#define GL_FLOAT 0x1406

/* The items of an attachment, and the values of the first two. */
enum { COMPONENT, KIND, FORMAT, IMAGE, TEXTURE, LEVEL, FACE, MIPMAPS, N_ITEMS = MIPMAPS + 3 };
enum { DEPTH, STENCIL, DEPTH_AND_STENCIL, COLOR, COLOR0 };
enum { TO_FORMAT, TO_IMAGE, TO_TEXTURE };

static double get_item(const DioOsgValue *attachment, guint item)
{
    return dio_osg_value_number(dio_osg_value_item(attachment, item), 0);
}

/* Its DioCameraBuffer, or -1. */
static int get_buffer(const DioOsgValue *attachment)
{
    const double component = get_item(attachment, COMPONENT);

    if (component == COLOR || component == COLOR0)
        return DIO_BUFFER_COLOR;
    if (component > COLOR0 && component < COLOR0 + DIO_MAX_COLOR_BUFFERS)
        return DIO_BUFFER_DEPTH + (int) (component - COLOR0);
    return component == DEPTH || component == DEPTH_AND_STENCIL ? DIO_BUFFER_DEPTH : -1;
}

static guint32 get_bit(const DioOsgValue *attachment)
{
    return get_buffer(attachment) < 0 ? 0 : 1U << (guint) get_item(attachment, COMPONENT);
}

static gboolean is_flat(const DioObject *texture)
{
    return texture->type == &dio_texture_type || texture->type == &dio_texture_rectangle_type;
}

gboolean dio_osg_texture_is_target(const DioTexture *texture)
{
    return is_flat(&texture->sampler.object) && dio_texture_get_camera(texture);
}

/* Returns one reference to a texture of the size that reading gives it, from the @given one and
 * else from its @camera's viewport. */
static DioObject *measure(const DioOsgRecord *given, const DioObject *camera)
{
    DioObject *scratch = dio_object_new(&dio_texture_type);
    DioVec2 size = {dio_osg_record_get_number(given, "TextureWidth"),
                    dio_osg_record_get_number(given, "TextureHeight")};

    if ((size.x <= 0 || size.y <= 0) && camera->type == &dio_nested_camera_type) {
        const DioVec4 area = ((const DioNestedCamera *) camera)->viewport;
        size = (DioVec2){floor(area.x + area.z), floor(area.y + area.w)};
    }
    if (size.x > 0 && size.y > 0)
        dio_osg_set(scratch, "resolution", &DIO_VALUE(VEC2, .vec2 = size));
    return scratch;
}

/* Whether the @given texture is of floats, with any number of channels. */
static gboolean has_high_range(const DioOsgRecord *given)
{
    const double format = dio_osg_record_get_number(given, "InternalFormat");

    return (format >= 0x8814 && format <= 0x881f) || (format >= 0x822d && format <= 0x8230);
}

static void show(DioOsgImport *import, DioObject *camera, DioObject *texture, int buffer)
{
    g_autoptr(DioOsgRecord) kept = dio_osg_peek_kept(texture, "osg::Texture2D");
    g_autoptr(DioObject) measured = measure(kept, camera);
    const DioVec2 size = ((DioTexture *) measured)->resolution;

    dio_object_link(texture, "camera", camera);
    dio_object_set_named(texture, "buffer", &DIO_VALUE(ENUM, .integer = buffer));
    dio_object_set_named(texture, "resolution", &DIO_VALUE(VEC2, .vec2 = size));
    dio_object_set_named(texture, "high-range", &DIO_VALUE(BOOL, .boolean = has_high_range(kept)));
    dio_osg_set_note(import, texture, "attached", dio_osg_number(buffer));
    if (size.x != dio_osg_record_get_number(kept, "TextureWidth") ||
        size.y != dio_osg_record_get_number(kept, "TextureHeight")) {
        dio_osg_set_note(import, texture, "unsized", dio_osg_number(TRUE));
        return;
    }
    dio_osg_set_note(import, texture, "TextureWidth", dio_osg_nothing);
    dio_osg_set_note(import, texture, "TextureHeight", dio_osg_nothing);
}

void dio_osg_read_attachments(DioOsgImport *import, DioOsgFrame *frame)
{
    const DioOsgValue *map = dio_osg_record_get(frame->record, "BufferAttachmentMap");
    guint32 shown = 0, buffers = 0;
    gboolean is_left = FALSE;

    for (gsize i = 0; i < dio_osg_value_count(map); i++) {
        const DioOsgValue *attachment = dio_osg_value_item(map, i);
        DioOsgRecord *record = dio_osg_record_at(attachment, TEXTURE);
        DioObject *texture = record ? dio_osg_import_object(import, record) : NULL;
        const int buffer = get_buffer(attachment);

        ((DioNestedCamera *) frame->object)->offscreen = import->has_targets = TRUE;
        if (!texture || !is_flat(texture) || ((DioTexture *) texture)->camera.length > 0 ||
            buffer < 0 || buffers >> buffer & 1 || get_item(attachment, LEVEL) != 0) {
            is_left |= get_item(attachment, KIND) != TO_FORMAT;
            continue;
        }
        show(import, frame->object, texture, buffer);
        shown |= get_bit(attachment);
        buffers |= 1U << buffer;
    }
    if (shown)
        dio_osg_note(frame, "shown", dio_osg_number(shown));
    if (is_left)
        dio_osg_notice(import, frame,
                       _("a camera is shown only by flat textures, for its depths and up to four "
                         "colours; its other attachments are kept"));
}

static gboolean gets_viewport(const DioObject *camera)
{
    return camera->type != &dio_nested_camera_type ||
           (!dio_nested_camera_has_viewport((const DioNestedCamera *) camera) &&
            !dio_osg_has_kept(camera, "BufferAttachmentMap"));
}

void dio_osg_write_target(DioOsgExport *export, DioOsgJob *job)
{
    const DioTexture *self = (DioTexture *) job->object;
    const DioObject *camera = dio_texture_get_camera(self);
    g_auto(DioOsgValue) attached = dio_osg_get_kept(NULL, self, "attached");
    g_autoptr(DioObject) measured = measure(job->record, camera);
    int width, height;

    dio_texture_get_resolution(self, &width, &height);

    /* The older syntaxes have no size, but a camera that is sent off screen gets a viewport. */
    const DioVec2 size = ((DioTexture *) measured)->resolution;
    const gboolean fits = size.x == width && size.y == height;
    const gboolean is_implied = dio_osg_export_is_complete(export)
                                    ? fits && dio_osg_has_kept(self, "unsized")
                                    : fits || gets_viewport(camera);
    if (!is_implied) {
        dio_osg_record_set(job->record, "TextureWidth", dio_osg_number(width));
        dio_osg_record_set(job->record, "TextureHeight", dio_osg_number(height));
    }
    if (camera->type != &dio_nested_camera_type && !g_hash_table_contains(export->placed, camera))
        dio_osg_export_lose(export, self, _("“%s” is left out"), "camera");
    if (attached.form == DIO_OSG_NUMBER && attached.number == self->buffer &&
        has_high_range(job->record) == !!self->high_range)
        return;

    /* OpenSceneGraph's optimizer would merge static ones that differ only in their cameras. */
    dio_osg_record_set_word(job->record, "DataVariance", "DYNAMIC");
    dio_osg_record_set_word(job->record, "InternalFormatMode", "USE_USER_DEFINED_FORMAT");
    dio_osg_record_set(job->record, "InternalFormat",
                       dio_osg_number(self->buffer == DIO_BUFFER_DEPTH ? GL_DEPTH_COMPONENT
                                      : self->high_range               ? GL_RGBA16F
                                                                       : GL_RGBA));
    dio_osg_record_reset(job->record, "SourceFormat");
    dio_osg_record_reset(job->record, "SourceType");
    if (has_high_range(job->record)) {
        dio_osg_record_set(job->record, "SourceFormat", dio_osg_number(GL_RGBA));
        dio_osg_record_set(job->record, "SourceType", dio_osg_number(GL_FLOAT));
    }
    dio_osg_record_set(job->record, "ResizeNonPowerOfTwoHint", dio_osg_number(FALSE));
}

/* Without a @texture, it is drawn into a buffer that nothing reads. */
static DioOsgValue make_attachment(DioOsgExport *export, DioTexture *texture, gboolean has_several)
{
    DioOsgValue items[N_ITEMS] = {0};

    for (guint i = 0; i < N_ITEMS; i++)
        if (i != IMAGE && i != TEXTURE)
            items[i] = dio_osg_number(0);
    items[COMPONENT].number = texture && texture->buffer == DIO_BUFFER_DEPTH ? DEPTH
                              : texture && has_several
                                  ? COLOR0 + dio_camera_buffer_get_output(texture->buffer)
                                  : COLOR;
    items[KIND].number = texture ? TO_TEXTURE : TO_FORMAT;
    items[FORMAT].number = texture ? 0 : GL_RGBA;
    items[MIPMAPS].number = texture && texture->sampler.min_filter > DIO_FILTER_LINEAR;
    if (texture)
        items[TEXTURE] = dio_osg_export_object(export, texture, DIO_OSG_ROLE_ATTRIBUTE);
    return dio_osg_list(items, N_ITEMS);
}

/* Fills @out, by DioCameraBuffer, with the first texture that shows each buffer of @camera. */
static void find_targets(DioOsgExport *export, const DioObject *camera,
                         DioTexture *out[DIO_N_BUFFERS])
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();

    for (const DioLink *use = camera->users; use; use = use->next_user)
        if (use->owner->graph && is_flat(use->owner) && !dio_link_is_owning(use))
            g_ptr_array_add(all, use->owner);
    g_ptr_array_sort(all, dio_object_compare_ids);
    for (guint i = 0; i < all->len; i++) {
        DioTexture *texture = all->pdata[i];

        if (out[texture->buffer])
            dio_osg_export_lose(export, texture,
                                _("another texture shows that camera, so this one stays empty"));
        else
            out[texture->buffer] = texture;
    }
}

/* Returns those of the @kept attachments that still hold, and takes their textures from @targets.
 */
static DioOsgValue sift(const DioObject *camera, const DioOsgValue *kept,
                        DioTexture *targets[DIO_N_BUFFERS])
{
    g_auto(DioOsgValue) note = dio_osg_get_kept(NULL, camera, "shown");
    DioTexture *all[DIO_N_BUFFERS];
    DioOsgValue map = {DIO_OSG_LIST};
    guint32 shown;

    memcpy(all, targets, sizeof all);
    dio_osg_scalar_set(DIO_OSG_UINT32, &shown, 0, dio_osg_value_number(&note, 0));
    for (gsize i = 0; i < dio_osg_value_count(kept); i++) {
        const DioOsgValue *attachment = dio_osg_value_item(kept, i);
        const DioOsgRecord *texture = dio_osg_record_at(attachment, TEXTURE);
        const int buffer = get_buffer(attachment);
        const gboolean is_current =
            buffer >= 0 && texture && texture->object == DIO_OBJECT(all[buffer]);

        if (is_current)
            targets[buffer] = NULL;
        if (is_current || buffer < 0 || !(shown & get_bit(attachment) || targets[buffer]) ||
            (!(shown & get_bit(attachment)) && dio_osg_has_kept(all[buffer], "attached")))
            dio_osg_list_add(&map, dio_osg_value_copy(attachment));
    }
    return map;
}

/* What a camera that did not come with attachments needs besides them. */
static void send_off_screen(DioOsgJob *job, const DioTexture *texture)
{
    const DioNestedCamera *self = (DioNestedCamera *) job->object;
    int width = 1, height = 1;

    dio_osg_record_set_word(job->record, "RenderTargetImplementation", "FRAME_BUFFER_OBJECT");
    dio_osg_record_set(job->record, "RenderOrder",
                       dio_osg_numbers((double[]){DIO_PASS_BEFORE, self->rank}, 2));
    if (dio_nested_camera_has_viewport(self))
        return;

    DioOsgRecord *viewport = dio_osg_record_new_named("osg::Viewport");
    if (texture)
        dio_texture_get_resolution(texture, &width, &height);
    dio_osg_record_set(viewport, "Area", dio_osg_numbers((double[]){0, 0, width, height}, 4));
    dio_osg_record_set(job->record, "Viewport", dio_osg_object(viewport));
}

void dio_osg_write_attachments(DioOsgExport *export, DioOsgJob *job)
{
    const DioObject *viewpoint = g_hash_table_lookup(export->placed, job->object);
    g_auto(DioOsgValue) kept = dio_osg_record_steal(job->record, "BufferAttachmentMap");
    DioTexture *targets[DIO_N_BUFFERS] = {NULL};
    const DioTexture *first = NULL;

    find_targets(export, viewpoint ? viewpoint : job->original, targets);

    for (guint i = DIO_N_BUFFERS; i-- > 0;)
        first = targets[i] ? targets[i] : first;

    if (!first && !((DioNestedCamera *) job->object)->offscreen) {
        if (kept.form != DIO_OSG_NOTHING)
            dio_osg_export_lose(export, job->object, _("“%s” is left out"), "BufferAttachmentMap");
        dio_osg_record_reset(job->record, "RenderTargetImplementation");
        return;
    }

    /* OpenSceneGraph does not mix the plain colour buffer with numbered ones. */
    const gboolean has_several =
        targets[DIO_BUFFER_COLOR1] || targets[DIO_BUFFER_COLOR2] || targets[DIO_BUFFER_COLOR3];
    DioOsgValue map = sift(job->object, &kept, targets);
    if (targets[DIO_BUFFER_DEPTH])
        dio_osg_list_add(&map, make_attachment(export, targets[DIO_BUFFER_DEPTH], FALSE));
    for (guint i = 0; i < DIO_N_BUFFERS; i++)
        if (targets[i] && i != DIO_BUFFER_DEPTH)
            dio_osg_list_add(&map, make_attachment(export, targets[i], has_several));
    if (map.length == 0)
        dio_osg_list_add(&map, make_attachment(export, NULL, FALSE));
    dio_osg_record_set(job->record, "BufferAttachmentMap", map);
    if (kept.form == DIO_OSG_NOTHING)
        send_off_screen(job, first);
}
