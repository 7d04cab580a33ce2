reticle_module(source USES rt_files PACKAGES libutf8proc)
