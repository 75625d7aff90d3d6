/* Every class that OpenSceneGraph has in .osg. plan.h explains the rows. */
#include "formats/osg/dotosg/plan.h"

#define ABSTRACT DIO_DOT_ABSTRACT
#define POSITIONAL DIO_DOT_POSITIONAL

#define FRAMES "RELATIVE=0 ABSOLUTE=1 RELATIVE_TO_PARENTS=0 RELATIVE_TO_ABSOLUTE=1"
#define FACTORS                                                                                    \
    "(ZERO ONE SRC_COLOR ONE_MINUS_SRC_COLOR SRC_ALPHA ONE_MINUS_SRC_ALPHA DST_ALPHA "             \
    "ONE_MINUS_DST_ALPHA DST_COLOR ONE_MINUS_DST_COLOR SRC_ALPHA_SATURATE CONSTANT_COLOR "         \
    "ONE_MINUS_CONSTANT_COLOR CONSTANT_ALPHA ONE_MINUS_CONSTANT_ALPHA NONE=0 1=1) "
#define WRAPS "(CLAMP CLAMP_TO_EDGE CLAMP_TO_BORDER REPEAT MIRROR) "
#define FILTERS                                                                                    \
    "(NEAREST LINEAR NEAREST_MIPMAP_NEAREST LINEAR_MIPMAP_NEAREST NEAREST_MIPMAP_LINEAR "          \
    "LINEAR_MIPMAP_LINEAR ANISOTROPIC=LINEAR) "
#define FORMATS ":number(GL_ALPHA GL_RGB GL_RGBA GL_LUMINANCE GL_LUMINANCE_ALPHA GL_INTENSITY) "
#define COMBINES "(REPLACE MODULATE ADD ADD_SIGNED INTERPOLATE SUBTRACT DOT3_RGB DOT3_RGBA) "
#define SOURCES                                                                                    \
    "(CONSTANT PRIMARY_COLOR PREVIOUS TEXTURE TEXTURE0 TEXTURE1 TEXTURE2 TEXTURE3 TEXTURE4 "       \
    "TEXTURE5 TEXTURE6 TEXTURE7) "
#define OPERANDS "(SRC_COLOR ONE_MINUS_SRC_COLOR SRC_ALPHA ONE_MINUS_SRC_ALPHA) "
#define PRIMITIVES                                                                                 \
    "(POINTS LINES LINE_LOOP LINE_STRIP TRIANGLES TRIANGLE_STRIP TRIANGLE_FAN QUADS QUAD_STRIP "   \
    "POLYGON LINES_ADJACENCY LINE_STRIP_ADJACENCY TRIANGLES_ADJACENCY TRIANGLE_STRIP_ADJACENCY "   \
    "PATCHES TRIANGLE_STRIP_ADJECENCY=13) "

#define CHILDREN "num_children=Children:members "
#define CALLBACKS "UpdateCallback:callbacks EventCallback:callbacks "
#define COLUMN "Center Radius Height Rotation"
#define AREA "!x=Area@0 !y=Area@1 !width=Area@2 !height=Area@3"
#define IMAGE "file=Image:image ?*Image"
#define ARB_PROGRAM(name)                                                                          \
    "ProgramLocalParameter=LocalParameters:each Matrix=Matrices:numbered-matrices "                \
    "code=" name ":code"
#define JOINT                                                                                      \
    "?referenceFrame(" FRAMES ") Matrix "                                                          \
    "?bindPosition:early-pose(at=0) ?bindQuaternion:early-pose(at=3) ?bindScale:early-pose(at=7) "
#define PARTICLE                                                                                   \
    ":particle{shape=#0 lifeTime=#1 sizeRange=#2 alphaRange=#3 colorRange=#4 position=#10 "        \
    "velocity=#11 angle=#12 angularVelocity=#13 radius=#8 mass=#9 textureTile=#14 "                \
    "sizeInterpolator=#5:braced alphaInterpolator=#6:braced colorInterpolator=#7:braced} "
/* OpenSceneGraph gives the rest to a layer inside it. */
#define COMPOSITE_LAYER                                                                            \
    "file=Layers:layers ?*Locator ?MinFilter ?MagFilter,Filter ?MinLevel ?MaxLevel"
#define DAMPING "damping cutoff=CutoffLow+CutoffHigh"

const DioDotSpelling dio_dot_spellings[] = {
    {"osg::Object", "DataVariance name UserData:user-data:braced", ABSTRACT},

    /* Nodes. */
    {"osg::Node", "nodeMask:hex cullingActive description:descriptions *StateSet "
                  "UpdateCallbacks,UpdateCallback=UpdateCallback:callbacks "
                  "EventCallbacks,EventCallback=EventCallback:callbacks "
                  "CullCallbacks,CullCallback=CullCallback:callbacks initialBound "
                  "ComputeBoundingSphereCallback:braced"},
    {"osg::Group", CHILDREN},
    {"osg::Geode", "num_drawables,num_geosets=Drawables:members(osg::Drawable)"},
    {"osg::Billboard", "Mode Axis Normal Positions=PositionList:positions", POSITIONAL},
    {"osg::Transform",
     "?Type=DataVariance referenceFrame(" FRAMES " ABSOLUTE_RF_INHERIT_VIEWPOINT)",
     .own_rows = "?Matrix:old-matrix"},
    {"osg::MatrixTransform", "Matrix", .other_names = "DCS"},
    {"osg::PositionAttitudeTransform", "position attitude scale pivotPoint"},
    {"osg::AutoTransform",
     "position rotation scale minimumScale maximumScale pivotPoint autoUpdateEyeMovementTolerance "
     "?autoRotateToScreen=AutoRotateMode(FALSE=0 TRUE=1) autoRotateMode autoScaleToScreen "
     "autoScaleTransitionWidthRatio,autoScaleTransistionWidthRatio"},
    {"osg::Camera",
     "clearColor=ClearColor+InheritanceMask:uninherited "
     "clearMask=ClearMask+InheritanceMask:uninherited:hex *ColorMask *Viewport "
     "transformOrder(PRE_MULTIPLY POST_MULTIPLY PRE_MULTIPLE=0 POST_MULTIPLE=1) ProjectionMatrix "
     "ViewMatrix renderOrder=RenderOrder@0:leading(PRE_RENDER NESTED_RENDER POST_RENDER) "
     "renderTargetImplementation ?renderTargetFallback,drawBuffer,readBuffer:skip "
     "bufferComponent=BufferAttachmentMap:attachments{internalFormat=#2 ?*#3 *#4 level=#5 face=#6 "
     "mipMapGeneration=#7}",
     .other_names = "CameraNode"},
    {"osg::CameraView", "position attitude fieldOfView fieldOfViewMode focalLength"},
    {"osg::ClearNode", "requiresClear clearColor clearMask", .other_names = "EarthSky"},
    {"osg::ClipNode", "referenceFrame(" FRAMES ") *ClipPlaneList"},
    {"osg::CoordinateSystemNode", "Format CoordinateSystem *EllipsoidModel"},
    {"osg::EllipsoidModel", "RadiusEquator RadiusPolar"},
    {"osg::LightSource", "referenceFrame(" FRAMES ") *Light"},
    {"osg::LOD",
     "Center=UserCenter@0x3:center Radius=UserCenter@3 RangeMode ?Ranges=RangeList:boundaries "
     "RangeList:counted",
     POSITIONAL},
    {"osg::PagedLOD", "DatabasePath NumChildrenThatCannotBeExpired DisableExternalChildrenPaging "
                      "FileNameList=RangeDataList:paged-files:counted"},
    {"osg::ProxyNode",
     "Center=UserCenter@0x3:proxy-center ExtRefMode=LoadingExternalReferenceMode "
     "Radius=UserCenter@3 ?DatabasePath FileNameList=FileNames:counted " CHILDREN,
     POSITIONAL},
    {"osg::OccluderNode", "*Occluder"},
    {"osg::ConvexPlanarOccluder", "Occluder:counted Hole=Holes:each:counted"},
    {"osg::OcclusionQueryNode", "QueriesEnabled VisibilityThreshold QueryFrameCount DebugDisplay"},
    {"osg::Projection", "Matrix"},
    {"osg::Sequence",
     "defaultTime frameTime=TimeList:times lastFrameTime interval=LoopMode+Begin+End "
     "duration=Speed+NumRepeats mode(START STOP) sync:number clearOnStop:number",
     POSITIONAL},
    {"osg::Switch",
     "?value:switch-value:number(ALL_CHILDREN_OFF=-2 ALL_CHILDREN_ON) NewChildDefaultValue "
     "ValueList",
     POSITIONAL},
    {"osg::TexGenNode", "TextureUnit *TexGen"},

    /* Callbacks. */
    {"osg::Callback", "?*NestedCallback", ABSTRACT},
    {"osg::NodeCallback", "*NestedCallback", .base = "osg::Object"},
    {"osg::AnimationPathCallback", "pivotPoint timeOffset timeMultiplier *AnimationPath",
     .base = "osg::Callback"},
    {"osg::AnimationPath", "LoopMode ControlPoints=TimeControlPointMap"},
    {"osg::ClusterCullingCallback", "controlPoint normal radius deviation",
     .base = "osg::Callback"},

    /* Drawables and shapes. */
    {"osg::Drawable",
     "*StateSet *Shape *CullCallback(osg::ClusterCullingCallback) initialBound=InitialBoundingBox "
     "supportsDisplayList useDisplayList useVertexBufferObjects",
     ABSTRACT, "osg::Object"},
    {"osg::Geometry",
     "PrimitiveSets,Primitives=PrimitiveSetList:sets" PRIMITIVES
     "VertexArray:array NormalArray:array ColorArray:array SecondaryColorArray:array "
     "FogCoordArray:array TexCoordArray=TexCoordArrayList:array "
     "VertexAttribArray=VertexAttribArrayList:array ?NormalBinding=NormalArray:binding "
     "?ColorBinding=ColorArray:binding ?SecondaryColorBinding=SecondaryColorArray:binding "
     "?FogCoordBinding=FogCoordArray:binding ?VertexAttribBinding=VertexAttribArrayList:binding "
     "?VertexAttribNormalize:normalize ?VertexIndices=VertexArray:indices "
     "?NormalIndices=NormalArray:indices ?ColorIndices=ColorArray:indices "
     "?SecondaryColorIndices=SecondaryColorArray:indices ?FogCoordIndices=FogCoordArray:indices "
     "?TexCoordIndices=TexCoordArrayList:indices "
     "?VertexAttribIndices=VertexAttribArrayList:indices"},
    {"osg::ShapeDrawable", "color *TessellationHints"},
    {"osg::TessellationHints",
     "detailRatio createFaces=CreateFrontFace+CreateBackFace createNormals createTextureCoords "
     "createParts=CreateTop+CreateBody+CreateBottom"},
    {"osg::Box", "Center HalfLengths Rotation"},
    {"osg::Capsule", COLUMN},
    {"osg::Cone", COLUMN},
    {"osg::Cylinder", COLUMN},
    {"osg::Sphere", "Center Radius"},
    /* OpenSceneGraph takes its own shape for a child. */
    {"osg::CompositeShape", "?Shape *Children"},
    {"osg::HeightField",
     "Origin XInterval YInterval SkirtHeight BorderWidth Rotation NumColumnsAndRows=Area "
     "Heights:floats",
     .other_names = "Grid"},

    /* State. */
    {"osg::StateSet",
     "rendering_hint:hint:number(DEFAULT_BIN OPAQUE_BIN TRANSPARENT_BIN) "
     "renderBinMode:bin-detail(INHERIT=0 USE=1 ENCLOSE=1 OVERRIDE=2 PROTECTED=4 "
     "OVERRIDE|PROTECTED=6) binNumber:bin-detail binName:bin-name "
     "-=ModeList+UniformList+AttributeList:entries "
     "textureUnit=TextureModeList+TextureAttributeList:units " CALLBACKS
     "?transparency:old-mode(BLEND=0xbe2) ?face_culling:old-mode(CULL_FACE=0xb44) "
     "?lighting:old-mode(LIGHTING=0xb50) ?texturing:old-mode(TEXTURE_2D=0xde1) "
     "?fogging:old-mode(FOG=0xb60) ?point_smoothing:old-mode(POINT_SMOOTH=0xb10) "
     "?alpha_test:old-mode(ALPHA_TEST=0xbc0)",
     .other_names = "GeoState"},
    {"osg::StateAttribute", CALLBACKS, ABSTRACT},
    {"osg::AlphaFunc", "comparisonFunc=Function referenceValue"},
    {"osg::BlendColor", "constantColor"},
    {"osg::BlendEquation", "equation=EquationRGB+EquationAlpha:both ?equationRGB "
                           "equationAlpha=EquationAlpha+EquationRGB:apart"},
    {"osg::BlendFunc",
     "source=SourceRGB+SourceAlpha:both" FACTORS
     "destination=DestinationRGB+DestinationAlpha:both" FACTORS
     "sourceAlpha=SourceAlpha+SourceRGB:apart" FACTORS
     "destinationAlpha=DestinationAlpha+DestinationRGB:apart" FACTORS,
     .other_names = "Transparency"},
    {"osg::ClipControl", "origin depthMode"},
    {"osg::ClipPlane", "clipPlaneNum plane=ClipPlane"},
    {"osg::ColorMask", "redMask greenMask blueMask alphaMask"},
    {"osg::ColorMatrix", "Matrix"},
    {"osg::CullFace", "mode"},
    {"osg::Depth", "function writeMask range=ZNear+ZFar"},
    {"osg::Fog", "mode density start end color "
                 "fogCoordinateSource(FOG_COORDINATE=COORDINATE FRAGMENT_DEPTH=DEPTH)"},
    {"osg::FrontFace", "mode"},
    {"osg::Light", "light_num ambient diffuse specular position direction constant_attenuation "
                   "linear_attenuation quadratic_attenuation spot_exponent spot_cutoff"},
    {"osg::LightModel", "ambientIntensity colorControl localViewer twoSided"},
    {"osg::LineStipple", "factor pattern:hex"},
    {"osg::LineWidth", "width"},
    {"osg::Material",
     "ColorMode ambientColor=Ambient:sides diffuseColor=Diffuse:sides specularColor=Specular:sides "
     "emissionColor,emissiveColor=Emission:sides shininess:sides -:other-sides "
     "?transparency:transparency"},
    {"osg::Point", "size fade_threshold_size distance_attenuation"},
    {"osg::PointSprite", "coordOriginMode"},
    {"osg::PolygonMode", "mode:filling(POINT=0x1b00 LINE FILL)"},
    {"osg::PolygonOffset", "factor units"},
    {"osg::Scissor", AREA},
    {"osg::ShadeModel", "mode"},
    {"osg::Stencil", "function functionRef functionMask:hex stencilFailOperation "
                     "stencilPassAndDepthFailOperation stencilPassAndDepthPassOperation "
                     "writeMask:hex"},
    {"osg::Viewport", AREA},

    /* Textures. */
    {"osg::Texture",
     "wrap_s" WRAPS "wrap_t" WRAPS "wrap_r" WRAPS "min_filter" FILTERS "mag_filter" FILTERS
     "maxAnisotropy borderColor borderWidth useHardwareMipMapGeneration unRefImageDataAfterApply "
     "internalFormatMode internalFormat" FORMATS "sourceFormat" FORMATS "sourceType" FORMATS
     "resizeNonPowerOfTwo=ResizeNonPowerOfTwoHint shadowComparison "
     "shadowCompareFunc(GL_NEVER=NEVER GL_LESS GL_EQUAL GL_LEQUAL GL_GREATER GL_NOTEQUAL GL_GEQUAL "
     "GL_ALWAYS) shadowTextureMode(GL_NONE=NONE GL_ALPHA=ALPHA GL_LUMINANCE=LUMINANCE "
     "GL_INTENSITY=INTENSITY) ?subloadMode:skip",
     ABSTRACT},
    {"osg::Texture1D", IMAGE},
    {"osg::Texture2D", IMAGE, .other_names = "Texture"},
    {"osg::Texture3D", IMAGE},
    {"osg::TextureRectangle", IMAGE},
    {"osg::Texture2DArray", "file=Images:image ?*Images"},
    {"osg::TextureCubeMap",
     "image:faces(POSITIVE_X NEGATIVE_X POSITIVE_Y NEGATIVE_Y POSITIVE_Z NEGATIVE_Z)"},
    {"osg::Image", ""},
    {"osg::ImageSequence", "TimeMultiplier LoopingMode Mode Length,Duration FileNames,Images"},
    {"osg::TexEnv", "mode color"},
    {"osg::TexEnvCombine",
     "combine_RGB" COMBINES "combine_Alpha" COMBINES "source0_RGB" SOURCES "source1_RGB" SOURCES
     "source2_RGB" SOURCES "source0_Alpha" SOURCES "source1_Alpha" SOURCES "source2_Alpha" SOURCES
     "operand0_RGB" OPERANDS "operand1_RGB" OPERANDS "operand2_RGB" OPERANDS
     "operand0_Alpha" OPERANDS "operand1_Alpha" OPERANDS "operand2_Alpha" OPERANDS
     "scale_RGB scale_Alpha constantColor"},
    {"osg::TexEnvFilter", "lodBias"},
    {"osg::TexGen", "mode plane_s plane_t plane_r plane_q"},
    {"osg::TexMat", "-=Matrix:bare-matrix scaleByTextureRectangleSize"},
    {"osg::TransferFunction1D", "?NumberImageCells:skip Colours=ColorMap"},

    /* Shaders. */
    {"osg::Program",
     "GeometryVerticesOut GeometryInputType" PRIMITIVES "GeometryOutputType" PRIMITIVES
     "AttribBindingLocation=AttribBinding:attribute-bindings:word num_shaders=Shaders:members"},
    {"osg::Shader", "type file=FileName code=ShaderSource"},
    {"osg::Uniform", "type=Type+NumElements+Elements:uniform " CALLBACKS},
    {"osg::FragmentProgram", ARB_PROGRAM("FragmentProgram")},
    {"osg::VertexProgram", ARB_PROGRAM("VertexProgram")},

    {"osgAnimation::Animation",
     "playmode weight duration starttime num_channels=Channels:channels"},
    {"osgAnimation::AnimationManagerBase", "num_animations=Animations:members", ABSTRACT},
    {"osgAnimation::BasicAnimationManager", ""},
    {"osgAnimation::TimelineAnimationManager", ""},
    {"osgAnimation::Bone", JOINT "InvBindMatrixInSkeletonSpace MatrixInSkeletonSpace",
     .base = "osg::Group"},
    {"osgAnimation::Skeleton", JOINT, .base = "osg::Group"},
    {"osgAnimation::MorphGeometry", "method morphNormals ?num_morphTargets:skip "
                                    "MorphTarget=MorphTargets:morph-targets{weight=#0 *#1}"},
    {"osgAnimation::RigGeometry",
     "num_influences=InfluenceMap:influences ?osgAnimation::VertexInfluence=InfluenceMap:each "
     "*SourceGeometry:source"},
    {"osgAnimation::StackedMatrixElement", "Matrix"},
    {"osgAnimation::StackedQuaternionElement", "quaternion"},
    {"osgAnimation::StackedRotateAxisElement", "axis angle"},
    {"osgAnimation::StackedScaleElement", "scale"},
    {"osgAnimation::StackedTranslateElement", "translate"},
    {"osgAnimation::UpdateMatrixTransform", "*StackedTransforms"},
    {"osgAnimation::UpdateBone", ""},
    {"osgAnimation::UpdateMaterial", ""},
    {"osgAnimation::UpdateMorph", ""},
    {"osgAnimation::UpdateSkeleton", ""},

    {"osgFX::Effect", "enabled selectedTechnique:number(AUTO_DETECT=-1)", ABSTRACT},
    {"osgFX::AnisotropicLighting", "lightNumber lightingMapFileName=LightingMap"},
    {"osgFX::BumpMapping",
     "lightNumber diffuseUnit=DiffuseTextureUnit normalMapUnit=NormalMapTextureUnit "
     "*OverrideDiffuseTexture *OverrideNormalMapTexture+OverrideDiffuseTexture:second"},
    {"osgFX::Cartoon", "lightNumber outlineColor outlineLineWidth"},
    {"osgFX::MultiTextureControl", "TextureWeights:floats"},
    {"osgFX::Outline", "outlineWidth=Width outlineColor=Color"},
    {"osgFX::Scribe", "wireframeColor wireframeLineWidth"},
    {"osgFX::SpecularHighlights", "lightNumber textureUnit specularColor specularExponent"},

    {"osgParticle::ParticleSystem",
     "particleAlignment particleScaleReferenceFrame alignVectorX alignVectorY useVertexArray "
     "useShaders doublePassRendering frozen freezeOnCull defaultBoundingBox sortMode "
     "visibilityDistance particleTemplate=DefaultParticleTemplate" PARTICLE},
    {"osgParticle::ConnectedParticleSystem", ""},
    {"osgParticle::ParticleSystemUpdater", "*ParticleSystems"},
    {"osgParticle::ParticleProcessor",
     "*ParticleSystem enabled referenceFrame(" FRAMES
     ") endless lifeTime startTime currentTime resetTime",
     ABSTRACT},
    {"osgParticle::Emitter",
     "particleTemplate=ParticleTemplate+UseDefaultTemplate" PARTICLE "!useDefaultTemplate",
     ABSTRACT},
    {"osgParticle::ModularEmitter", "*Counter *Placer *Shooter"},
    {"osgParticle::ModularProgram", "*Operators"},
    {"osgParticle::FluidProgram",
     "acceleration viscosity=FluidViscosity density=FluidDensity wind"},
    {"osgParticle::ParticleEffect",
     "textFileName=TextureFileName position scale intensity startTime emitterDuration "
     "particleDuration particleSizeRange particleAlphaRange particleColorRange wind "
     "?useLocalParticleSystem:skip *ParticleSystem:effect-system -=Children:derived",
     ABSTRACT, "osg::Node"},
    {"osgParticle::ExplosionDebrisEffect", ""},
    {"osgParticle::ExplosionEffect", ""},
    {"osgParticle::FireEffect", ""},
    {"osgParticle::SmokeEffect", ""},
    {"osgParticle::SmokeTrailEffect", ""},
    {"osgParticle::AccelOperator", "acceleration"},
    {"osgParticle::AngularAccelOperator", "angularAcceleration"},
    {"osgParticle::AngularDampingOperator", DAMPING},
    {"osgParticle::DampingOperator", DAMPING},
    {"osgParticle::DomainOperator",
     "domain=Domains:domains{plane=#1 vertices1=#2 vertices2=#3 vertices3=#4 basis1=#5 basis2=#6 "
     "factors=#7}"},
    {"osgParticle::BounceOperator", "friction resilience cutoff"},
    {"osgParticle::SinkOperator",
     "sinkTarget(position velocity angular_velocity) sinkStrategy(inside outside)"},
    {"osgParticle::ExplosionOperator", "center radius magnitude epsilon sigma"},
    {"osgParticle::FluidFrictionOperator", "fluidDensity fluidViscosity overrideRadius wind"},
    {"osgParticle::ForceOperator", "force"},
    {"osgParticle::OrbitOperator", "center magnitude epsilon maxRadius"},
    {"osgParticle::CenteredPlacer", "center", ABSTRACT},
    {"osgParticle::BoxPlacer", "xRange yRange zRange"},
    {"osgParticle::MultiSegmentPlacer", "vertex=Vertices:each"},
    {"osgParticle::PointPlacer", ""},
    {"osgParticle::SectorPlacer", "radiusRange phiRange"},
    {"osgParticle::SegmentPlacer", "vertex_A vertex_B"},
    {"osgParticle::ConstantRateCounter",
     "minimumNumberOfParticlesToCreate numberOfParticlesPerSecondToCreate"},
    {"osgParticle::RandomRateCounter", "rateRange"},
    {"osgParticle::RadialShooter",
     "thetaRange phiRange initialSpeedRange initialRotationalSpeedRange"},
    {"osgParticle::LinearInterpolator", ""},

    /* OpenSceneGraph reads none of a node's own properties here. */
    {"osgShadow::ShadowedScene",
     "?nodeMask:hex ?cullingActive ?description:descriptions ?*StateSet *ShadowTechnique " CHILDREN,
     .base = "osg::Object"},
    {"osgShadow::ShadowMap", ""},
    {"osgShadow::ShadowTexture", ""},

    {"osgSim::DOFTransform",
     "PutMatrix minHPR maxHPR incrementHPR currentHPR minTranslate maxTranslate incrementTranslate "
     "currentTranslate minScale maxScale incrementScale currentScale multOrder=HPRMultOrder "
     "limitationFlags:hex animationOn"},
    {"osgSim::Impostor", "ImpostorThreshold"},
    {"osgSim::MultiSwitch", "NewChildDefaultValue ActiveSwitchSet ValueList=Values:switch-sets",
     POSITIONAL},
    {"osgSim::LightPointNode",
     "?num_lightpoints:skip minPixelSize maxPixelSize maxVisibleDistance2 pointSprite "
     "lightPoint=LightPointList:light-points{isOn=#2 position=#0 color=#1 intensity=#4 radius=#5 "
     "blendingMode=#3(ADDITIVE BLENDED) *#6 *#7}"},
    {"osgSim::BlinkSequence", "phaseShift *SequenceGroup pulse=PulseData:each"},
    {"osgSim::SequenceGroup", "!baseTime"},
    {"osgSim::AzimSector", "azimuthRange=AzimRange"},
    {"osgSim::ElevationSector", "elevationRange"},
    {"osgSim::AzimElevationSector", "azimuthRange=AzimRange elevationRange"},
    {"osgSim::ConeSector", "axis angle"},
    {"osgSim::DirectionalSector",
     "direction angles=HorizLobeAngle+VertLobeAngle+LobeRollAngle+FadeAngle"},
    {"osgSim::ObjectRecordData",
     "flags=Data@0 relativePriority=Data@1 transparency=Data@2 effectID1=Data@3 effectID2=Data@4 "
     "significance=Data@5"},
    {"osgSim::ShapeAttributeList", "-=Attributes:shape-attributes"},
    {"osgSim::OverlayNode",
     "technique=OverlayTechnique clear_color=OverlayClearColor "
     "texture_size_hint=OverlayTextureSizeHint texture_unit=OverlayTextureUnit "
     "subgraph=OverlaySubgraph"},
    /* OpenSceneGraph takes the first for the node's mask. */
    {"osgSim::VisibilityGroup", "?volumeIntersectionMask segmentLength visibilityVolume"},

    {"osgTerrain::Layer",
     "*Locator MinFilter" FILTERS "MagFilter,Filter" FILTERS "MinLevel MaxLevel"},
    {"osgTerrain::CompositeLayer", COMPOSITE_LAYER, .base = "osg::Object"},
    {"osgTerrain::SwitchLayer", "ActiveLayer " COMPOSITE_LAYER, .base = "osg::Object"},
    {"osgTerrain::HeightFieldLayer", "file=FileName *HeightField"},
    {"osgTerrain::ImageLayer", "file=FileName"},
    {"osgTerrain::GeometryTechnique", ""},
    {"osgTerrain::Locator",
     "Format CoordinateSystemType CoordinateSystem TransformScaledByResolution Transform"},
    {"osgTerrain::Terrain", "SampleRatio VerticalScale BlendingPolicy"},
    {"osgTerrain::TerrainTile", "*Locator BlendingPolicy ElevationLayer:braced "
                                "ColorLayer=ColorLayers:color-layers:braced *TerrainTechnique"},

    {"osgText::TextBase",
     "font:word fontResolution,fontSize=FontSize characterSize characterSizeMode maximumWidth "
     "maximumHeight lineSpacing "
     "alignment(LEFT_TOP LEFT_CENTER LEFT_BOTTOM CENTER_TOP CENTER_CENTER CENTER_BOTTOM RIGHT_TOP "
     "RIGHT_CENTER RIGHT_BOTTOM LEFT_BASE_LINE CENTER_BASE_LINE RIGHT_BASE_LINE "
     "LEFT_BOTTOM_BASE_LINE CENTER_BOTTOM_BASE_LINE RIGHT_BOTTOM_BASE_LINE "
     "BASE_LINE=LEFT_BASE_LINE) axisAlignment=AxisAlignment+Rotation+AutoRotateToScreen:plane "
     "rotation autoRotateToScreen "
     "?autoScaleToLimitScreenSizeToFontResolution=CharacterSizeMode(FALSE=0 TRUE=1) layout "
     "position "
     "drawMode BoundingBoxMargin BoundingBoxColor text:characters",
     ABSTRACT},
    {"osgText::Text",
     "color backdropType backdropHorizontalOffset=BackdropOffset@0 "
     "backdropVerticalOffset=BackdropOffset@1 backdropColor ?backdropImplementation:skip "
     "colorGradientMode colorGradientTopLeft=ColorGradientCorners@0x4 "
     "colorGradientBottomLeft=ColorGradientCorners@4x4 "
     "colorGradientBottomRight=ColorGradientCorners@8x4 "
     "colorGradientTopRight=ColorGradientCorners@12x4"},
    {"osgText::Text3D", "color !characterDepth renderMode"},

    {"osgVolume::Volume", "*VolumeTechniquePrototype"},
    {"osgVolume::VolumeTile", "*Locator *Layer *VolumeTechnique"},
    {"osgVolume::Locator", "Transform"},
    {"osgVolume::Layer", "*Locator *Property"},
    {"osgVolume::ImageLayer", "file=FileName"},
    {"osgVolume::FixedFunctionTechnique", ""},
    {"osgVolume::RayTracedTechnique", ""},
    {"osgVolume::Property", ""},
    {"osgVolume::CompositeProperty", "*Properties"},
    {"osgVolume::SwitchProperty", "activeProperty"},
    {"osgVolume::ScalarProperty", "value", ABSTRACT},
    {"osgVolume::AlphaFuncProperty", ""},
    {"osgVolume::IsoSurfaceProperty", ""},
    {"osgVolume::SampleDensityProperty", ""},
    {"osgVolume::TransparencyProperty", ""},
    {"osgVolume::LightingProperty", ""},
    {"osgVolume::MaximumIntensityProjectionProperty", ""},
    {"osgVolume::TransferFunctionProperty", "*TransferFunction"},
    {"osgVolume::PropertyAdjustmentCallback", ""},
    {NULL},
};
