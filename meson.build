project(
  'diorama',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'buildtype=debugoptimized', 'warning_level=2'],
)

application_id = 'org.diorama.Diorama'

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

maths = cc.find_library('m')
glib = dependency('glib-2.0', version: '>= 2.74')
gio = dependency('gio-2.0')
cglm = dependency('cglm')
pango = dependency('pangocairo')
json = dependency('json-c', version: '>= 0.16')
stb = dependency('stb')
jpeg = dependency('libjpeg')
zlib = dependency('zlib')
epoxy = dependency('epoxy')
meshoptimizer = cc.find_library('meshoptimizer', has_headers: 'meshoptimizer.h')
assimp = dependency('assimp')
# glslang's pkg-config file for SPIR-V is `spirv`; newer versions have only CMake's.
glslang = dependency('spirv', required: false, include_type: 'system')
if not glslang.found()
  glslang = dependency('glslang', method: 'cmake', modules: ['glslang::glslang', 'glslang::SPIRV'])
endif
glslang_limits = cc.find_library('glslang-default-resource-limits')
spirv_cross = dependency('spirv-cross-c-shared', include_type: 'system')
openal = dependency('openal')
sndfile = dependency('sndfile')
liblo = dependency('liblo')
# PROJ is not linked, but loaded when a scene first needs it.
proj = [
  dependency('proj', version: '>= 9.1').partial_dependency(compile_args: true),
  cc.find_library('dl', required: false),
]
# json-c spends a third less time on it. The sanitizers bring their own allocator.
if get_option('b_sanitize') == 'none' and cc.find_library('mimalloc', required: false).found()
  add_project_link_arguments('-Wl,--push-state,--no-as-needed,-lmimalloc,--pop-state', language: 'c')
endif
gtk = dependency('gtk4', version: '>= 4.8')
adwaita = dependency('libadwaita-1', version: '>= 1.2')
sourceview_dep = dependency('gtksourceview-5', version: '>= 5.6')

config = configuration_data()
config.set_quoted('DIO_APPLICATION_ID', application_id)
config.set_quoted('DIO_VERSION', meson.project_version())
config.set_quoted('DIO_PREFIX', get_option('prefix'))
foreach name : ['bin', 'data', 'libexec', 'locale']
  config.set_quoted('DIO_@0@_DIR'.format(name.to_upper()), get_option(name + 'dir'))
endforeach
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-D_DEFAULT_SOURCE',
  '-DGETTEXT_PACKAGE="@0@"'.format(meson.project_name()),
  '-DG_LOG_DOMAIN="Diorama"',
  '-DCGLM_ALL_UNALIGNED',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  cc.get_supported_arguments(
    '-fno-math-errno',
    '-fno-plt',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    '-Wimplicit-fallthrough',
    # Callbacks have fixed signatures, and tables leave out what is zero.
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
  ),
  language: 'c',
)

includes = include_directories('.', 'src')

subdir('ui')
subdir('src')
subdir('data')
subdir('po')
subdir('tests')
