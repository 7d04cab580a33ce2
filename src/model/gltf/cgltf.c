#define CGLTF_IMPLEMENTATION
#include <cgltf.h>
