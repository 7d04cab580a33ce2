#!/usr/bin/env bash
# Craft as a part of the whole engine: live reload, replay, and `reticle check`.
# shellcheck source=live.sh
source "$(dirname "$0")/live.sh"

# write_scene CODE: setup makes a scene, runs CODE, and offers seen(), the colour in the middle of its view.
write_scene() {
    write game/Main.lua <<LUA
Spin = class()
function Spin:init(entity) self.entity = entity end
function Spin:update() self.entity.x = 0 end

function setup()
    scene = craft.scene()
    thing = scene:entity()
    thing.z = 5
    $1
end

function draw()
    scene:update(DeltaTime)
    scene:draw()
end

function seen()
    local picture = image(8, 8)
    setContext(picture, true)
    scene:draw()
    setContext()
    return picture:get(4, 4)
end
LUA
}

test_a_component_takes_its_new_code_and_keeps_its_entity() {
    write_scene 'thing:add(Spin)'
    play
    tell 'thing.y = 3'
    edit Main.lua 's/self.entity.x = 0/self.entity.x = 7/'
    await 'thing.x, thing.y' '7.0 3.0'
    stop
}

test_a_model_follows_its_file_unless_it_was_edited() {
    printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' | write game/shape.obj
    write_scene 'thing.model, edited = craft.model(asset.shape), craft.model(asset.shape); edited:position(1, 0, 0, 0)'
    play
    tell 'thing.model.material.opacity = 0.5; thing.model.material.diffuse = vec3(1, 0, 0)'
    printf 'v 0 0 0\nv 4 0 0\nv 0 1 0\nf 1 2 3\n' | save game/shape.obj
    await 'thing.model.bounds.max.x, edited.bounds.max.x, thing.model.material.diffuse.y' '4.0 1.0 0.0'
    echo 'nothing' | save game/shape.obj
    wait_for err 'keeping the old model'
    ask 'craft.model(asset.shape).bounds.max.x' 4.0
    stop
}

test_a_custom_material_follows_its_stages_and_survives_a_mistake() {
    write game/Ink.shader/Vertex.vsh <<<'uniform mat4 modelViewMatrix, projectionMatrix; attribute vec4 position;
void main() { gl_Position = projectionMatrix * modelViewMatrix * position; }'
    write game/Ink.shader/Fragment.fsh <<<'void main() { gl_FragColor = vec4(1, 0, 0, 1); }'
    write_scene 'thing.model, thing.material = craft.model.cube(), craft.material(asset.Ink)'
    play
    ask 'seen()' '255 0 0 255'
    save game/Ink.shader/Fragment.fsh <<<'void main() { gl_FragColor = vec4(0, 1, 0, 1); }'
    await 'seen()' '0 255 0 255'
    save game/Ink.shader/Fragment.fsh <<<'void main() { gl_FragColor = vec4(0, 0, one, 1); }'
    wait_for err 'Fragment.fsh:1:'
    save game/Ink.shader/Fragment.fsh <<<'void main() { gl_FragColor = vec4(0, 0, 1, 1); }'
    await 'seen()' '0 0 255 255'
    stop
}

test_a_cube_texture_follows_its_pictures() {
    mkdir game
    convert -size 8x6 xc:red game/sky.png
    write_scene 'scene.sky.material.envMap = craft.cubeTexture(asset.sky)'
    play
    ask 'seen()' '255 0 0 255'
    convert -size 16x12 xc:blue png:- | save game/sky.png
    await 'seen()' '0 0 255 255'
    stop
}

test_addresses_and_orders_are_the_same_in_every_run() {
    write_scene 'local set = {}
    for i = 1, 300 do
        local e = scene:entity()
        e.model, e.material = craft.model.cube(), craft.material("Materials:Basic")
        e:add(craft.light, POINT)
        e:add(Spin)
        set[e] = i
        if i % 3 == 0 then e:destroy() scene:draw() end
    end
    for _, i in pairs(set) do print(i, {}) end'
    reticle 0 game --headless --size 64x64 --frames 3
    mv out first
    reticle 0 game --headless --size 64x64 --frames 3
    expect_equal "$(wc -l <out)" 300
    cmp first out || fail "the runs differ"
}

test_a_project_may_have_the_name_of_the_pack_of_materials() {
    echo 'print(craft.material("Materials:Specular").shininess)' >Materials.lua
    reticle 0 Materials.lua --headless --size 64x64 --frames 1
    expect_equal "$(cat out)" 30.0
}

test_check_finds_nothing_wrong() {
    write_scene 'thing.material = craft.material("Materials:Basic")
    thing.material = craft.material(asset.builtin.Materials.Standard)
    thing:add(craft.light, SPOT)
    print(bounds(vec3(), vec3()), TRANSPARENT)'
    reticle 0 check game
    expect_has out 'no problems found'
}

run_tests
