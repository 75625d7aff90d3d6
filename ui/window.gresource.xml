<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/diorama/Diorama">
    <file>css/tree.css</file>
    <file>css/window.css</file>
    <file>card.ui</file>
    <file>preferences.ui</file>
    <file>start-page.ui</file>
    <file>uncomposited.css</file>
    <file>window.ui</file>
    <file alias="icons/scalable/apps/org.diorama.Diorama.svg">../data/icons/diorama.svg</file>
  </gresource>
  <gresource prefix="/org/diorama/Diorama/icons/scalable/actions">
    <file alias="dio-alpha-func-symbolic.svg">icons/dio-alpha-func-symbolic.svg</file>
    <file alias="dio-auto-transform-symbolic.svg">icons/dio-auto-transform-symbolic.svg</file>
    <file alias="dio-billboard-symbolic.svg">icons/dio-billboard-symbolic.svg</file>
    <file alias="dio-blend-func-symbolic.svg">icons/dio-blend-func-symbolic.svg</file>
    <file alias="dio-bottom-pane-symbolic.svg">icons/dio-bottom-pane-symbolic.svg</file>
    <file alias="dio-box-symbolic.svg">icons/dio-box-symbolic.svg</file>
    <file alias="dio-camera-symbolic.svg">icons/dio-camera-symbolic.svg</file>
    <file alias="dio-capsule-symbolic.svg">icons/dio-capsule-symbolic.svg</file>
    <file alias="dio-clip-symbolic.svg">icons/dio-clip-symbolic.svg</file>
    <file alias="dio-color-mask-symbolic.svg">icons/dio-color-mask-symbolic.svg</file>
    <file alias="dio-cone-symbolic.svg">icons/dio-cone-symbolic.svg</file>
    <file alias="dio-context-symbolic.svg">icons/dio-context-symbolic.svg</file>
    <file alias="dio-cube-map-symbolic.svg">icons/dio-cube-map-symbolic.svg</file>
    <file alias="dio-cull-face-symbolic.svg">icons/dio-cull-face-symbolic.svg</file>
    <file alias="dio-cylinder-symbolic.svg">icons/dio-cylinder-symbolic.svg</file>
    <file alias="dio-depth-symbolic.svg">icons/dio-depth-symbolic.svg</file>
    <file alias="dio-directional-light-symbolic.svg">icons/dio-directional-light-symbolic.svg</file>
    <file alias="dio-dof-symbolic.svg">icons/dio-dof-symbolic.svg</file>
    <file alias="dio-driven-badge-symbolic.svg">icons/dio-driven-badge-symbolic.svg</file>
    <file alias="dio-engine-symbolic.svg">icons/dio-engine-symbolic.svg</file>
    <file alias="dio-environment-symbolic.svg">icons/dio-environment-symbolic.svg</file>
    <file alias="dio-filter-symbolic.svg">icons/dio-filter-symbolic.svg</file>
    <file alias="dio-fog-symbolic.svg">icons/dio-fog-symbolic.svg</file>
    <file alias="dio-force-symbolic.svg">icons/dio-force-symbolic.svg</file>
    <file alias="dio-front-face-symbolic.svg">icons/dio-front-face-symbolic.svg</file>
    <file alias="dio-group-symbolic.svg">icons/dio-group-symbolic.svg</file>
    <file alias="dio-height-field-symbolic.svg">icons/dio-height-field-symbolic.svg</file>
    <file alias="dio-left-pane-symbolic.svg">icons/dio-left-pane-symbolic.svg</file>
    <file alias="dio-light-model-symbolic.svg">icons/dio-light-model-symbolic.svg</file>
    <file alias="dio-light-points-symbolic.svg">icons/dio-light-points-symbolic.svg</file>
    <file alias="dio-light-source-symbolic.svg">icons/dio-light-source-symbolic.svg</file>
    <file alias="dio-line-width-symbolic.svg">icons/dio-line-width-symbolic.svg</file>
    <file alias="dio-lod-symbolic.svg">icons/dio-lod-symbolic.svg</file>
    <file alias="dio-material-symbolic.svg">icons/dio-material-symbolic.svg</file>
    <file alias="dio-mesh-symbolic.svg">icons/dio-mesh-symbolic.svg</file>
    <file alias="dio-multi-switch-symbolic.svg">icons/dio-multi-switch-symbolic.svg</file>
    <file alias="dio-nested-camera-symbolic.svg">icons/dio-nested-camera-symbolic.svg</file>
    <file alias="dio-object-symbolic.svg">icons/dio-object-symbolic.svg</file>
    <file alias="dio-opaque-symbolic.svg">icons/dio-opaque-symbolic.svg</file>
    <file alias="dio-particles-symbolic.svg">icons/dio-particles-symbolic.svg</file>
    <file alias="dio-path-symbolic.svg">icons/dio-path-symbolic.svg</file>
    <file alias="dio-plane-symbolic.svg">icons/dio-plane-symbolic.svg</file>
    <file alias="dio-point-light-symbolic.svg">icons/dio-point-light-symbolic.svg</file>
    <file alias="dio-point-symbolic.svg">icons/dio-point-symbolic.svg</file>
    <file alias="dio-polygon-mode-symbolic.svg">icons/dio-polygon-mode-symbolic.svg</file>
    <file alias="dio-polygon-offset-symbolic.svg">icons/dio-polygon-offset-symbolic.svg</file>
    <file alias="dio-polygon-stipple-symbolic.svg">icons/dio-polygon-stipple-symbolic.svg</file>
    <file alias="dio-program-symbolic.svg">icons/dio-program-symbolic.svg</file>
    <file alias="dio-proxy-symbolic.svg">icons/dio-proxy-symbolic.svg</file>
    <file alias="dio-right-pane-symbolic.svg">icons/dio-right-pane-symbolic.svg</file>
    <file alias="dio-scatter-symbolic.svg">icons/dio-scatter-symbolic.svg</file>
    <file alias="dio-sequence-symbolic.svg">icons/dio-sequence-symbolic.svg</file>
    <file alias="dio-shade-model-symbolic.svg">icons/dio-shade-model-symbolic.svg</file>
    <file alias="dio-shape-symbolic.svg">icons/dio-shape-symbolic.svg</file>
    <file alias="dio-sphere-symbolic.svg">icons/dio-sphere-symbolic.svg</file>
    <file alias="dio-spot-light-symbolic.svg">icons/dio-spot-light-symbolic.svg</file>
    <file alias="dio-state-set-symbolic.svg">icons/dio-state-set-symbolic.svg</file>
    <file alias="dio-stencil-symbolic.svg">icons/dio-stencil-symbolic.svg</file>
    <file alias="dio-switch-symbolic.svg">icons/dio-switch-symbolic.svg</file>
    <file alias="dio-tex-env-symbolic.svg">icons/dio-tex-env-symbolic.svg</file>
    <file alias="dio-tex-gen-symbolic.svg">icons/dio-tex-gen-symbolic.svg</file>
    <file alias="dio-tex-matrix-symbolic.svg">icons/dio-tex-matrix-symbolic.svg</file>
    <file alias="dio-text-symbolic.svg">icons/dio-text-symbolic.svg</file>
    <file alias="dio-texture-symbolic.svg">icons/dio-texture-symbolic.svg</file>
    <file alias="dio-torus-symbolic.svg">icons/dio-torus-symbolic.svg</file>
    <file alias="dio-transform-symbolic.svg">icons/dio-transform-symbolic.svg</file>
    <file alias="dio-uniform-symbolic.svg">icons/dio-uniform-symbolic.svg</file>
  </gresource>
</gresources>
