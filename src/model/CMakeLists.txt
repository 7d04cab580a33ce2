reticle_module(model USES rt_files cgltf)

# cgltf reads numbers where they lie in a file, and lets the arithmetic on a damaged file's indices overflow.
set_source_files_properties(gltf/cgltf.c PROPERTIES
  COMPILE_OPTIONS "-w;-fwrapv;-fno-sanitize=alignment,pointer-overflow,float-cast-overflow")
