reticle_module(audio USES rt_platform PACKAGES openal sndfile)
