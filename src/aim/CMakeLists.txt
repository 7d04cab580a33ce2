reticle_module(aim USES rt_scene rt_platform)
