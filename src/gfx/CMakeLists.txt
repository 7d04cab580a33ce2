reticle_module(gfx USES rt_scene glad stb
  PACKAGES freetype2 harfbuzz fontconfig fribidi libutf8proc libpng zlib libwebp libwebpdemux)

# stb_image lets the arithmetic on a damaged file's colours overflow.
set_source_files_properties(codec/stb.c PROPERTIES COMPILE_OPTIONS "-fwrapv;-fno-sanitize=shift")
