reticle_module(draw USES rt_scene rt_gfx)
