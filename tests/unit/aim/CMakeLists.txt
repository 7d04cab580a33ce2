find_library(EMBREE_LIBRARY NAMES embree4 embree3 REQUIRED)
target_link_libraries(test_aim_bvh PRIVATE ${EMBREE_LIBRARY})
