/* The classes that are only kept. Those of OpenSceneGraph's own are listed for their roles, and so
 * that .osg, which writes them without a prefix, can be told from properties. */
#include "scene/opaque.h"
#include "formats/osg/reader.h"

static void show_children(DioOsgReader *reader, DioOsgFrame *frame)
{
    ((DioOpaqueNode *) frame->item.object)->show_children = TRUE;
}

const DioOsgClass dio_osg_opaque_classes[] = {
    {"osgParticle::ModularEmitter osgParticle::ModularProgram osgParticle::ParticleSystemUpdater "
     "osgParticle::FluidProgram osgSim::LightPointNode",
     DIO_ROLE_NODE,
     &dio_opaque_node_type,
     {DIO_OSG_NODE_ROWS},
     .flags = DIO_CLASS_KEPT},
    {"osgParticle::ParticleSystem osgParticle::ConnectedParticleSystem osgText::Text3D "
     "osgText::FadeText DrawPixels GeoSet",
     DIO_ROLE_DRAWABLE,
     &dio_opaque_geometry_type,
     {DIO_OSG_DRAWABLE_ROWS},
     .flags = DIO_CLASS_KEPT},
    {"Program VertexProgram FragmentProgram BlendColor BlendEquation ClipControl ClipPlane "
     "ColorMatrix LineStipple Scissor Stencil Viewport",
     DIO_ROLE_ATTRIBUTE,
     &dio_opaque_attribute_type,
     {DIO_OSG_ATTRIBUTE_ROWS},
     .flags = DIO_CLASS_KEPT},
    {"Uniform Shader NodeCallback ClusterCullingCallback CompositeShape ConvexPlanarOccluder "
     "EllipsoidModel Image ImageSequence TransferFunction1D GeoState",
     DIO_ROLE_OTHER,
     &dio_opaque_type,
     {dio_osg_object_rows},
     .flags = DIO_CLASS_KEPT},

    {"Texture1D Texture3D Texture2DArray TextureRectangle Texture2DMultisample TextureBuffer",
     DIO_ROLE_ATTRIBUTE,
     &dio_opaque_attribute_type,
     {DIO_OSG_ATTRIBUTE_ROWS, dio_osg_sampler_rows},
     .flags = DIO_CLASS_KEPT | DIO_CLASS_PER_UNIT},
    {"TexEnvFilter PointSprite Sampler",
     DIO_ROLE_ATTRIBUTE,
     &dio_opaque_attribute_type,
     {DIO_OSG_ATTRIBUTE_ROWS},
     .flags = DIO_CLASS_KEPT | DIO_CLASS_PER_UNIT},
    {"ClearNode EarthSky ClipNode CoordinateSystemNode OccluderNode OcclusionQueryNode TexGenNode "
     "osgFX::AnisotropicLighting osgFX::BumpMapping osgFX::Cartoon osgFX::Outline osgFX::Scribe "
     "osgFX::SpecularHighlights osgFX::MultiTextureControl osgShadow::ShadowedScene ShadowedScene "
     "osgSim::OverlayNode osgSim::VisibilityGroup osgTerrain::Terrain osgTerrain::TerrainTile "
     "osgVolume::Volume osgVolume::VolumeScene osgVolume::VolumeTile",
     DIO_ROLE_NODE,
     &dio_opaque_node_type,
     {DIO_OSG_GROUP_ROWS},
     DIO_ROLE_NODE,
     DIO_CLASS_KEPT,
     .finish = show_children},
    /* Its children are in the space of the screen. */
    {"Projection",
     DIO_ROLE_NODE,
     &dio_opaque_node_type,
     {DIO_OSG_GROUP_ROWS},
     DIO_ROLE_NODE,
     DIO_CLASS_KEPT},
    {NULL},
};

const DioOsgClass *dio_osg_class_for_role(DioOsgRole role)
{
    return &dio_osg_opaque_classes[role <= DIO_ROLE_ATTRIBUTE
                                       ? MAX(role, DIO_ROLE_NODE) - DIO_ROLE_NODE
                                       : 3];
}
