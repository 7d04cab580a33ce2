-- Adds a maker for each class of Craft to the samples. Most share a scene, so that drawing it meets them all.

return function(samples)
    local shared

    local function scene()
        if not pcall(function() return shared.fogNear end) or math.random(40) == 1 then
            shared = craft.scene()
        end
        return shared
    end

    local function material()
        return craft.material("Materials:" .. ({ "Basic", "Specular", "Standard", "Skybox" })[math.random(4)])
    end

    local function model()
        local made = math.random(2) == 1 and craft.model(asset .. "triangle.obj") or craft.model.cube()
        made.material = made.material or material()
        return made
    end

    local function entity()
        local made = scene():entity()
        made.z, made.model = 5, model()
        return made
    end

    local function volume()
        local made = entity():add(craft.volume, 3, 2, 3)
        made:set(1, 1, 1, "Solid")
        return made
    end

    local function terrain()
        local voxels = scene().voxels
        voxels:resize(vec3(2, 1, 2), vec3(4, 4, 4))
        voxels:box(0, 0, 0, 5, 1, 5)
        return voxels
    end

    samples["craft.Scene"] = scene
    samples["craft.Entity"] = entity
    samples["craft.Model"] = function() return entity().model end
    samples["craft.Material"] = function() return entity().model.material end
    samples["craft.Renderer"] = function() return entity():get(craft.renderer) end
    samples["craft.Light"] = function() return scene():entity():add(craft.light, math.random(0, 2)) end
    samples["craft.Camera"] = function() return scene().camera:add(craft.camera) end
    samples["craft.Debug"] = function() return scene().debug end
    samples["craft.BloomEffect"] = function() return craft.bloomEffect() end
    samples["craft.Texture"] = function() return craft.texture(image(2, 2)) end
    samples["craft.CubeTexture"] = function() return craft.cubeTexture(image(8, 6)) end
    samples["craft.Noise"] = function() return craft.noise.perlin() end
    samples["craft.SelectNoise"] = function() return craft.noise.select() end
    samples["craft.Voxels"] = function() return math.random(2) == 1 and volume() or terrain() end
    samples["craft.Volume"] = volume
    samples["craft.Terrain"] = terrain
    samples["craft.BlockTypes"] = function() return terrain().blocks end
    local function solid(shape, ...)
        local made = entity()
        made:add(craft.rigidbody, math.random(STATIC, DYNAMIC))
        return made:add(shape, ...)
    end

    samples["craft.Physics"] = function() return scene().physics end
    samples["craft.RigidBody"] = function() return solid(craft.shape.box).entity:get(craft.rigidbody) end
    samples["craft.BoxShape"] = function() return solid(craft.shape.box) end
    samples["craft.SphereShape"] = function() return solid(craft.shape.sphere) end
    samples["craft.CapsuleShape"] = function() return solid(craft.shape.capsule) end
    samples["craft.ModelShape"] = function() return solid(craft.shape.model, model()) end
    samples.bounds = function() return bounds(vec3(0, 0, 0), vec3(1, 2, 3)) end
end
