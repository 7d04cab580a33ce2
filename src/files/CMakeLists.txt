reticle_module(files USES rt_platform PACKAGES libzip libutf8proc)
