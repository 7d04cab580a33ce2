local SIDE = 48 -- points
local STUDIO = vec3(0, -2000, 0) -- far from whatever else the scene holds

-- A picture of one block of the global `scene`, from above at an angle.
function generateBlockPreview(block)
    local subject, eye = scene:entity(), scene:entity()
    subject.position = STUDIO
    subject:add(craft.volume, 1, 1, 1):set(0, 0, 0, block.id)
    local camera = eye:add(craft.camera, 0.88, 0.1, 6, true)
    camera.clearColorEnabled = false
    eye.eulerAngles = vec3(30, 45, 0)
    eye.position = STUDIO + vec3(0.5, 0.5, 0.5) - eye.forward * 3

    local lamp = scene:entity()
    lamp.eulerAngles = vec3(-40, 15, 0)
    lamp:add(craft.light, DIRECTIONAL).intensity = 0.9

    local sky, sun, fog, ambient = scene.sky.active, scene.sun.active, scene.fogEnabled, scene.ambientColor
    scene.sky.active, scene.sun.active, scene.fogEnabled, scene.ambientColor = false, false, false, color(70)
    local picture = image(SIDE, SIDE)
    setContext(picture, true)
    camera:draw()
    setContext()
    scene.sky.active, scene.sun.active, scene.fogEnabled, scene.ambientColor = sky, sun, fog, ambient
    subject:destroy()
    eye:destroy()
    lamp:destroy()
    return picture
end
