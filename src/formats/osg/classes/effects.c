/* osgFX's effects of lines, and osgShadow's scene. */
#include "scene/nodes/effects.h"
#include "formats/osg/map/export.h"
#include "formats/osg/map/import.h"
#include "scene/nodes/shadowed-scene.h"

#include <glib/gi18n-lib.h>

static const DioOsgRow outline_rows[] = {
    {"Enabled", "enabled"}, {"Color", "color"}, {"Width", "width"}, {NULL}};
static const DioOsgRow scribe_rows[] = {
    {"Enabled", "enabled"}, {"WireframeColor", "color"}, {"WireframeLineWidth", "width"}, {NULL}};
static const DioOsgRow cartoon_rows[] = {
    {"Enabled", "enabled"},
    {"OutlineColor", "color"},
    {"OutlineLineWidth", "width"},
    {"LightNumber", "light"},
    {NULL},
};

static const DioOsgRow shadow_rows[] = {
    {"CastsShadowTraversalMask", "cast-mask"},
    {NULL},
};

/* Diorama has one technique of its own, so the file's is kept as a part: it needs no notice. */
static void read_shadows(DioOsgImport *import, DioOsgFrame *frame)
{
    DioOsgRecord *technique = dio_osg_record_get_record(frame->record, "ShadowTechnique");

    ((DioShadowedScene *) frame->object)->enabled = technique != NULL;
    if (technique && !dio_osg_record_find(technique, "Class")) {
        DioOsgValue helper = dio_osg_import_helper(import, technique);
        dio_osg_value_clear(&helper);
    }
}

static void write_shadows(DioOsgExport *export, DioOsgJob *job)
{
    const DioShadowedScene *self = (DioShadowedScene *) job->object;
    const gboolean has_technique = dio_osg_record_find(job->record, "ShadowTechnique") != NULL;

    if (self->enabled && !has_technique)
        dio_osg_record_set(job->record, "ShadowTechnique",
                           dio_osg_object(dio_osg_record_new_named("osgShadow::ShadowMap")));
    if (!self->enabled && has_technique) {
        dio_osg_record_reset(job->record, "ShadowTechnique");
        dio_osg_export_lose(export, self, _("“%s” is left out"), "ShadowTechnique");
    }
}

const DioOsgMapping dio_osg_effect_mappings[] = {
    {"osgFX::Outline", &dio_outline_type, {outline_rows}},
    {"osgFX::Scribe", &dio_scribe_type, {scribe_rows}},
    {"osgFX::Cartoon", &dio_cartoon_type, {cartoon_rows}},
    {"osgShadow::ShadowedScene",
     &dio_shadowed_scene_type,
     {shadow_rows},
     .read = read_shadows,
     .write = write_shadows},
    {NULL},
};
