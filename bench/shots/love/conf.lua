function love.conf(config)
    config.window.width, config.window.height, config.window.vsync = 1024, 768, 0
    -- Reticle too opens no sound device until a program plays something.
    config.modules.audio, config.modules.joystick = false, false
end
