reticle_module(host USES rt_api PACKAGES cgif zlib DESKTOP_ONLY "^serve/")
