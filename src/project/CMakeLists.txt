reticle_module(project USES rt_source PACKAGES libplist-2.0)
