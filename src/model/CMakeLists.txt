reticle_module(model USES rt_files ${CMAKE_DL_LIBS})
