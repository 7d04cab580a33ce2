reticle_module(input USES rt_platform)
