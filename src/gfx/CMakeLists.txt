reticle_module(gfx USES rt_scene rt_platform glad stb
  PACKAGES freetype2 harfbuzz harfbuzz-subset fontconfig fribidi libutf8proc libpng libjpeg libwebp libwebpdemux DESKTOP_ONLY fontconfig)

# stb_image lets the arithmetic on a damaged file's colours overflow.
set_source_files_properties(codec/stb.c PROPERTIES COMPILE_OPTIONS "-fwrapv;-fno-sanitize=shift")
