reticle_module(source USES rt_files)
