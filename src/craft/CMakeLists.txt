reticle_module(craft USES rt_aim rt_draw rt_model)
