/* Every class that .ive has, in the notation of layout.h. */
#include "formats/osg/ive/layout.h"

const DioIveLayout dio_ive_layouts[] = {
    {"Object", 0x1, "12- Name s; DataVariance c:102; 31- _ !user-data; 31- ~UserDataContainer"},

    /* Nodes */
    {"osg::Node", 0x2,
     "<Object; -11 Name s; CullingActive b; _ !descriptions; StateSet ?@osg::StateSet;"
     "UpdateCallback ?osg::AnimationPathCallback; 6- CullCallback ?osg::ClusterCullingCallback;"
     "39- EventCallback ?osgVolume::PropertyAdjustmentCallback; 10- InitialBound ?f4; NodeMask u"},
    {"osg::Group", 0x3, "<osg::Node; Children [@osg::Node]"},
    {"osg::MatrixTransform", 0x4, "<osg::Group; Matrix d16"},
    {"osg::Geode", 0x6, "<osg::Node; Drawables [@osg::Drawable]"},
    {"osg::LightSource", 0x8, "<osg::Group; Light ?osg::Light; ReferenceFrame i"},
    {"osg::Billboard", 0x10, "<osg::Geode; Mode i; Axis f3; Normal f3; PositionList [f3]"},
    {"osg::LOD", 0x11,
     "<osg::Group; 3- UserCenter.3 f; CenterMode i; UserCenter.0 f3; 3- RangeMode i;"
     "RangeList [f2]; _ !unused-center"},
    {"osg::Sequence", 0x12,
     "<osg::Group; 22- DefaultTime f; TimeList [f]; 22- LastFrameTime f; LoopMode i; Begin i;"
     "End i; Speed f; NumRepeats i; Mode i; 22- Sync i; 22- ClearOnStop i"},
    {"osg::Transform", 0x13, "<osg::Group; ReferenceFrame i"},
    {"osg::PositionAttitudeTransform", 0x14,
     "<osg::Transform; Position f3; Attitude f4; Scale f3; PivotPoint f3"},
    {"osg::Switch", 0x16, "<osg::Group; ValueList !switch"},
    {"osg::OccluderNode", 0x17, "<osg::Group; Occluder ?osg::ConvexPlanarOccluder"},
    {"osg::PagedLOD", 0x21,
     "<osg::Node; 6- DatabasePath s; UserCenter.3 f; NumChildrenThatCannotBeExpired u;"
     "41- DisableExternalChildrenPaging b; Children [@osg::Node]; CenterMode !center-mode;"
     "UserCenter.0 f3; RangeMode i; RangeList [f2]; RangeDataList !tiles"},
    {"osg::CoordinateSystemNode", 0x23,
     "<osg::Group; Format s; CoordinateSystem s; EllipsoidModel ?osg::EllipsoidModel"},
    {"osg::TexGenNode", 0x25, "<osg::Group; TextureUnit u; TexGen ?osg::TexGen"},
    {"osg::ClipNode", 0x26, "<osg::Group; 37- ReferenceFrame i; ClipPlaneList [osg::ClipPlane]"},
    {"osg::ProxyNode", 0x27,
     "<osg::Node; UserCenter.3 f; CenterMode !center-mode; UserCenter.0 f3;"
     "45- LoadingExternalReferenceMode i; FileNames [s]; Children [@osg::Node]"},
    {"osg::Camera", 0x28,
     "<osg::Transform; ClearColor f4; ClearMask i; ColorMask ?@osg::ColorMask;"
     "Viewport ?@osg::Viewport; TransformOrder i; ProjectionMatrix d16; ViewMatrix d16;"
     "RenderOrder !render-order; RenderTargetImplementation !render-target; DrawBuffer i;"
     "ReadBuffer i; BufferAttachmentMap [!attachment]"},
    {"osg::CameraView", 0x29,
     "<osg::Transform; Position f3; Attitude f4; FieldOfView d; FieldOfViewMode i; FocalLength d"},
    {"osg::AutoTransform", 0x30,
     "<osg::Transform; Position f3; PivotPoint f3; AutoUpdateEyeMovementTolerance f;"
     "AutoRotateMode i; AutoScaleToScreen b; 25- MinimumScale f; 25- MaximumScale !largest-scale;"
     "25- AutoScaleTransitionWidthRatio f; Rotation f4; Scale f3"},
    {"osg::OcclusionQueryNode", 0x31,
     "<osg::Group; QueriesEnabled b; VisibilityThreshold u; QueryFrameCount u; DebugDisplay b"},

    /* What nodes hold */
    {"osg::AnimationPath", 0x15, "<Object; LoopMode i; TimeControlPointMap [f11]"},
    {"osg::ConvexPlanarOccluder", 0x19, "<Object; Occluder #20 [f3]; Holes [#20 [f3]]"},
    {"osg::EllipsoidModel", 0x24, "<Object; RadiusEquator d; RadiusPolar d"},
    {"osg::AnimationPathCallback", 0x51,
     "<Object; PivotPoint f3; TimeOffset d; TimeMultiplier d; _ d=1.7976931348623157e308; _ d;"
     "AnimationPath %osg::AnimationPath"},
    {"osg::ClusterCullingCallback", 0x52,
     "<Object; ControlPoint f3; Normal f3; Radius f; Deviation f"},

    /* Drawables */
    {"Drawable", 0x1000,
     "<Object; StateSet ?@osg::StateSet; CullCallback ?osg::ClusterCullingCallback;"
     "10- InitialBoundingBox ?f6; SupportsDisplayList b; UseDisplayList b;"
     "UseVertexBufferObjects b"},
    {"osg::Geometry", 0x1001,
     "<Drawable; PrimitiveSetList [osg::PrimitiveSet]; VertexArray !per-vertex;"
     "NormalArray !normals; ColorArray !bound; SecondaryColorArray !bound; FogCoordArray !bound;"
     "TexCoordArrayList {!per-vertex}; VertexAttribArrayList {!attribute}"},
    {"osg::ShapeDrawable", 0x1002, "-3 <Object; 4- <Drawable; Color f4; Shape ?@osg::Shape"},

    {"PrimitiveSet", 0x10000, "<Object; 38- NumInstances i; Mode i; ~BufferObject"},
    {"osg::DrawArrays", 0x10001, "<PrimitiveSet; First i; Count i"},
    {"osg::DrawArrayLengths", 0x10002, "<PrimitiveSet; First i; vector [i]"},
    {"osg::DrawElementsUShort", 0x10003, "<PrimitiveSet; vector [H]"},
    {"osg::DrawElementsUInt", 0x10004, "<PrimitiveSet; vector [u]"},
    {"osg::DrawElementsUByte", 0x10005, "<PrimitiveSet; vector [C]"},

    {"osg::Sphere", 0x2001, "<Object; Center f3; Radius f"},
    {"osg::Box", 0x2002, "<Object; Center f3; HalfLengths f3; Rotation f4"},
    {"Round", 0, "<Object; Center f3; Radius f; Height f; Rotation f4"},
    {"osg::Cone", 0x2004, "<Round"},
    {"osg::Cylinder", 0x2005, "<Round"},
    {"osg::Capsule", 0x2006, "<Round"},
    {"Grid", 0,
     "Area u2; Origin f3; XInterval f; YInterval f; Rotation f4; SkirtHeight f; BorderWidth u"},
    {"osg::HeightField", 0x2007, "<Object; <Grid; Heights !heights"},
    {"osg::HeightField/packed", 0, "<Grid; Heights !packed-heights"},

    {"TextStart", 0,
     "<Drawable; Font s; FontSize u2; CharacterSize f2; CharacterSizeMode i; MaximumWidth f;"
     "MaximumHeight f; 20- LineSpacing f; Alignment i; Rotation f4; ~AxisAlignment;"
     "AutoRotateToScreen b; Layout i; Position f3"},
    {"osgText::Text", 0x10000001,
     "<TextStart; Color f4; DrawMode i; 41- BoundingBoxMargin f; 41- BoundingBoxColor f4;"
     "28- BackdropType i; 28- BackdropOffset f2; 28- BackdropColor f4; 28- _ u=4;"
     "~BackdropImplementation; 28- ColorGradientMode i; 28- ColorGradientCorners f16;"
     "Text !characters"},
    {"osgText::Text3D", 0x10000002,
     "<TextStart; DrawMode i; CharacterDepth f; RenderMode i; Text !characters"},
    {"osgText::FadeText", 0x10000003, "<osgText::Text; FadeSpeed f"},

    /* State */
    {"osg::StateSet", 0x5,
     "<Object; RenderBinMode c:0121; BinNumber i; BinName s; ~RenderingHint; ModeList [u2];"
     "AttributeList [(@osg::StateAttribute u)]; TextureModeList {[u2]};"
     "TextureAttributeList {[(@osg::StateAttribute u)]}; 10- UniformList [(@osg::Uniform u)]"},
    {"osg::Light", 0x9,
     "<Object; LightNum i; Ambient f4; Diffuse f4; Specular f4; Position f4; Direction f3;"
     "ConstantAttenuation f; LinearAttenuation f; QuadraticAttenuation f; SpotExponent f;"
     "SpotCutoff f"},
    {"osg::AlphaFunc", 0x101, "<Object; Function i; ReferenceValue f"},
    {"osg::BlendFunc", 0x102, "<Object; SourceRGB+SourceAlpha i; DestinationRGB+DestinationAlpha i",
     TRUE},
    {"osg::BlendFunc", 0x103,
     "<Object; SourceRGB i; DestinationRGB i; SourceAlpha i; DestinationAlpha i"},
    {"osg::BlendColor", 0x105, "<Object; ConstantColor f4"},
    {"osg::Material", 0x110,
     "<Object; ColorMode i; Ambient bf8; Diffuse bf8; Specular bf8; Emission bf8; Shininess bf2;"
     "_ !unused-state"},
    {"osg::TexEnv", 0x125, "<Object; Mode i; Color f4"},
    {"osg::TexEnvCombine", 0x126,
     "<Object; Combine_RGB i; Combine_Alpha i; Source0_RGB i; Source1_RGB i; Source2_RGB i;"
     "Source0_Alpha i; Source1_Alpha i; Source2_Alpha i; Operand0_RGB i; Operand1_RGB i;"
     "Operand2_RGB i; Operand0_Alpha i; Operand1_Alpha i; Operand2_Alpha i; Scale_RGB f;"
     "Scale_Alpha f; ConstantColor f4"},
    {"osg::TexGen", 0x127,
     "<Object; Mode i; 5-18 PlaneS f4; 5-18 PlaneT f4; 5-18 PlaneR f4; 5-18 PlaneQ f4;"
     "19- PlaneS d4; 19- PlaneT d4; 19- PlaneR d4; 19- PlaneQ d4"},
    {"osg::CullFace", 0x128, "<Object; Mode i"},
    {"osg::PolygonOffset", 0x129, "<Object; Factor f; Units f"},
    {"osg::ShadeModel", 0x12a, "<Object; Mode i"},
    {"osg::Point", 0x12b,
     "<Object; Size f; FadeThresholdSize f; DistanceAttenuation f3; MinSize f; MaxSize f"},
    {"osg::TexMat", 0x12c, "<Object; Matrix f16; 17- ScaleByTextureRectangleSize b"},
    {"osg::LineWidth", 0x12d, "<Object; Width f"},
    {"osg::FragmentProgram", 0x12e, "<Object; LocalParameters [uf4]; FragmentProgram s"},
    {"osg::VertexProgram", 0x12f, "<Object; VertexProgram s"},
    {"osg::Depth", 0x130, "<Object; Function i; WriteMask b; ZNear f; ZFar f"},
    {"osg::Stencil", 0x131,
     "<Object; Function i; FunctionRef i; FunctionMask u; StencilFailOperation i;"
     "StencilPassAndDepthFailOperation i; StencilPassAndDepthPassOperation i; WriteMask u"},
    {"osg::StencilTwoSided", 0x132,
     "<Object; Function.0 i; FunctionRef.0 i; FunctionMask.0 u; StencilFailOperation.0 i;"
     "StencilPassAndDepthFailOperation.0 i; StencilPassAndDepthPassOperation.0 i; WriteMask.0 u;"
     "Function.1 i; FunctionRef.1 i; FunctionMask.1 u; StencilFailOperation.1 i;"
     "StencilPassAndDepthFailOperation.1 i; StencilPassAndDepthPassOperation.1 i; WriteMask.1 u"},
    {"osg::ColorMask", 0x133, "<Object; RedMask b; GreenMask b; BlueMask b; AlphaMask b"},
    {"osg::BlendEquation", 0x134,
     "<Object; -39 EquationRGB+EquationAlpha i; 40- EquationRGB i; 40- EquationAlpha i"},
    {"osg::LightModel", 0x1121,
     "<Object; TwoSided b; LocalViewer b; AmbientIntensity f4; ColorControl i"},
    {"osg::ClipPlane", 0x1122, "<Object; ClipPlane d4; ClipPlaneNum u"},
    {"osg::FrontFace", 0x1123, "<Object; Mode i"},
    {"osg::Program", 0x1124,
     "<Object; 30- GeometryVerticesOut i; 30- GeometryInputType i; 30- GeometryOutputType i;"
     "AttribBinding [(s u)]; Shaders [@osg::Shader]"},
    {"osg::Shader", 0x1125, "<Object; -11 Name s; Type i; ShaderSource !lines"},
    {"osg::Uniform", 0x1126,
     "<Object; Type i; -11 Name s; -15 Elements !one-element; 16- NumElements u;"
     "16- Elements !elements"},
    {"osg::Viewport", 0x1127, "<Object; Area i4"},
    {"osg::Scissor", 0x1128, "<Object; Area i4"},
    {"osg::PolygonMode", 0x1129, "<Object; Mode !fillings"},
    {"osg::PointSprite", 0x1131, "<Object; CoordOriginMode i"},
    {"osg::Multisample", 0x1132, "<Object; Coverage f; Invert b; Hint i"},
    {"osg::Fog", 0x1133,
     "<Object; Mode i; Density f; Start f; End f; Color f4; FogCoordinateSource i"},
    {"osg::LineStipple", 0x1134, "<Object; Pattern H; Factor i"},
    {"osg::PolygonStipple", 0x1135, "<Object; Mask #80 !mask"},

    /* Textures and pictures */
    {"Texture", 0x120,
     "<Object; WRAP_S i; WRAP_T i; WRAP_R i; MIN_FILTER i; MAG_FILTER i; MaxAnisotropy f;"
     "BorderColor f4; InternalFormatMode i; 8- InternalFormat i; 9- BorderWidth i;"
     "9- UseHardwareMipMapGeneration b; 9- UnRefImageDataAfterApply b; 9- ClientStorageHint b;"
     "9- ResizeNonPowerOfTwoHint b; 14- SourceFormat i; 14- SourceType i; 43- ShadowComparison b;"
     "43- ShadowCompareFunc i; 43- ShadowTextureMode i; _ !unused-state"},
    {"OneImage", 0, "<Texture; Image !image; TextureWidth !side"},
    {"osg::Texture1D", 0x121, "<OneImage"},
    {"osg::Texture2D", 0x122, "<OneImage; TextureHeight !side"},
    {"osg::Texture3D", 0x123, "<OneImage; TextureHeight !side; TextureDepth !side"},
    {"osg::TextureCubeMap", 0x124,
     "<Texture; TextureWidth i; TextureHeight i; _ u; -28 _ !old-faces; 29- PosX !image;"
     "29- NegX !image; 29- PosY !image; 29- NegY !image; 29- PosZ !image; 29- NegZ !image"},
    {"osg::TextureRectangle", 0x1130, "<OneImage; TextureHeight !side"},
    {"osg::Texture2DArray", 0x1136,
     "<Texture; TextureWidth i; TextureHeight i; ~TextureDepth; Images !layers"},
    {"osg::Image", 0x7,
     "<Object; FileName s; 32- WriteHint i; Size i3; InternalTextureFormat i; PixelFormat i;"
     "DataType i; Packing u; _ u; Mipmaps [u]; Data !pixels; ~Storage; ~AllocationMode;"
     "~BufferObject"},
    {"osg::ImageSequence", 0x32,
     "<Object; Mode i; Length d; FileNames [s]; Images !frames; ~Storage; ~AllocationMode;"
     "~BufferObject"},

    /* osgSim */
    {"osgSim::Impostor", 0x18, "<osg::LOD; ImpostorThreshold f"},
    {"osgSim::DOFTransform", 0x22,
     "<osg::Transform; PutMatrix d16; MinHPR f3; MaxHPR f3; IncrementHPR f3; CurrentHPR f3;"
     "MinTranslate f3; MaxTranslate f3; IncrementTranslate f3; CurrentTranslate f3; MinScale f3;"
     "MaxScale f3; IncrementScale f3; CurrentScale f3; 11- HPRMultOrder c; LimitationFlags u;"
     "AnimationOn b"},
    {"osgSim::BlinkSequence", 0x100001,
     "<Object; PulseData [df4]; PhaseShift d; SequenceGroup !base-time"},
    {"osgSim::AzimElevationSector", 0x100002, "ElevationRange f3; AzimRange f3"},
    {"osgSim::ElevationSector", 0x100003, "ElevationRange f3"},
    {"osgSim::AzimSector", 0x100004, "AzimRange f3"},
    {"osgSim::ConeSector", 0x100005, "Axis f3; Angle f2"},
    {"osgSim::LightPointNode", 0x100007,
     "<osg::Node; MinPixelSize f; MaxPixelSize f; MaxVisibleDistance2 f; 24- PointSprite b;"
     "LightPointList [#100006 !light-point]"},
    {"osgSim::MultiSwitch", 0x100008,
     "<osg::Group; NewChildDefaultValue b; ActiveSwitchSet u; Values !switch-sets"},
    {"osgSim::VisibilityGroup", 0x100009,
     "<osg::Group; VisibilityVolume @osg::Node; VolumeIntersectionMask u; SegmentLength f"},
    {"osgSim::DirectionalSector", 0x10000a,
     "Direction f3; HorizLobeAngle f; VertLobeAngle f; LobeRollAngle f; FadeAngle f"},
    {"osgSim::ShapeAttributeList", 0x10000b, "Attributes [!shape-attribute]"},

    /* osgFX */
    {"osgFX::MultiTextureControl", 0x1000001, "<osg::Group; TextureWeights !floats"},
    {"Effect", 0x1000002, "<osg::Group; Enabled b; SelectedTechnique i"},
    {"osgFX::AnisotropicLighting", 0x1000003, "<Effect; LightingMap !lighting; ~LightNumber"},
    {"osgFX::BumpMapping", 0x1000004,
     "<Effect; LightNumber i; DiffuseTextureUnit i; NormalMapTextureUnit i;"
     "OverrideDiffuseTexture osg::Texture2D; OverrideNormalMapTexture osg::Texture2D"},
    {"osgFX::Cartoon", 0x1000005, "<Effect; OutlineColor f4; OutlineLineWidth f; LightNumber i"},
    {"osgFX::Scribe", 0x1000006, "<Effect; WireframeColor f4; WireframeLineWidth f"},

    /* osgTerrain */
    {"Located", 0, "-22 Locator ?osgTerrain::Locator; 23- Locator ^osgTerrain::Locator"},
    {"osgTerrain::TerrainTile", 0x200001,
     "<osg::Group; 44- BlendingPolicy i; 26- TileID i3; <Located;"
     "-22 ElevationLayer ?osgTerrain::Layer; 23- ElevationLayer ^osgTerrain::Layer;"
     "ColorLayers !color-layers; TerrainTechnique ?osgTerrain::GeometryTechnique"},
    {"osgTerrain::Locator", 0x200002,
     "<Object; CoordinateSystemType i; Format s; CoordinateSystem s;"
     "EllipsoidModel ?osg::EllipsoidModel; DefinedInFile b; TransformScaledByResolution b;"
     "Transform d16"},
    {"Layer", 0x200003,
     "<Object; <Located; 23-33 MagFilter !old-filter; 34- MinFilter i; 34- MagFilter i;"
     "MinLevel u; MaxLevel u; 27- ValidDataOperator !valid-data"},
    {"osgTerrain::ImageLayer", 0x200004, "<Layer; Image !layer-image; ~FileName"},
    {"osgTerrain::HeightFieldLayer", 0x200005, "<Layer; HeightField !height-field; ~FileName"},
    {"osgTerrain::CompositeLayer", 0x200006, "<Layer; Layers [!sublayer]"},
    {"osgTerrain::ProxyLayer", 0x200007, "FileName s; <Located; MinLevel u; MaxLevel u", TRUE},
    {"osgTerrain::GeometryTechnique", 0x200009, ""},
    {"osgTerrain::SwitchLayer", 0x20000d, "<osgTerrain::CompositeLayer; ActiveLayer i"},
    {"osgTerrain::Terrain", 0x20000e,
     "<osg::CoordinateSystemNode; SampleRatio f; VerticalScale f; BlendingPolicy i;"
     "_ ?osgTerrain::GeometryTechnique"},

    /* osgVolume */
    {"osgVolume::VolumeTile", 0x300001,
     "<osg::Group; Locator ^osgVolume::Locator; Layer ^osgVolume::Layer;"
     "VolumeTechnique ?osgVolume::VolumeTechnique; ~Dirty"},
    {"osgVolume::Locator", 0x300002, "<Object; Transform d16"},
    {"VolumeLayer", 0x300003,
     "<Object; Locator ^osgVolume::Locator; Property ^osgVolume::Property"},
    {"osgVolume::ImageLayer", 0x300004, "<VolumeLayer; Image !layer-image; ~FileName"},
    {"osgVolume::CompositeLayer", 0x300005, "<VolumeLayer; Layers [!volume-sublayer]"},
    {"osgVolume::RayTracedTechnique", 0x300009, ""},
    {"osgVolume::Volume", 0x30000a, "<osg::Group"},
    {"osgVolume::CompositeProperty", 0x300011, "<Object; Properties [^osgVolume::Property]"},
    {"Scalar", 0x300012, "<Object; Value f"},
    {"osgVolume::AlphaFuncProperty", 0x300013, "<Scalar"},
    {"osgVolume::IsoSurfaceProperty", 0x300014, "<Scalar"},
    {"osgVolume::SwitchProperty", 0x300015, "<osgVolume::CompositeProperty; ActiveProperty i"},
    {"osgVolume::TransferFunctionProperty", 0x300016,
     "<Object; TransferFunction %osg::TransferFunction1D/cells"},
    {"osg::TransferFunction1D/cells", 0, "_ u=1024; ColorMap [f5]"},
    {"osgVolume::MaximumIntensityProjectionProperty", 0x300017, ""},
    {"osgVolume::LightingProperty", 0x300018, ""},
    {"osgVolume::SampleDensityProperty", 0x300019, "<Scalar"},
    {"osgVolume::TransparencyProperty", 0x30001a, "<Scalar"},
    {"osgVolume::PropertyAdjustmentCallback", 0x30001b,
     "<Object; KeyEventCycleForward i; KeyEventCycleBackward i;"
     "KeyEventActivatesTransparencyAdjustment i; KeyEventActivatesSampleDensityAdjustment i;"
     "KeyEventActivatesAlphaFuncAdjustment i"},
    {"osgVolume::FixedFunctionTechnique", 0x30001c, ""},
    {NULL},
};
