#!/usr/bin/env bash
# Voxels as a part of the whole engine: storage between runs, memory, replay, live reload and `reticle check`.
# shellcheck source=live.sh
source "$(dirname "$0")/live.sh"

# write_world SETUP [DRAW]: `voxels` is a generated strip of small chunks, each with a different colour in every block.
write_world() {
    write game/Main.lua <<LUA
function setup()
    scene = craft.scene()
    voxels = scene.voxels
    voxels:resize(vec3(10000, 1, 1), vec3(8, 8, 8))
    voxels.visibleRadius = 1
    voxels:generate([[function make(chunk)
        chunk:iterateBounds(0, 0, 0, 7, 6, 7, function(x, y, z) chunk:set(x, y, z, "id", 1, "state", math.random(1e9)) end)
    end]], "make")
    $1
end

function draw()
    ${2:-}
    scene:update(DeltaTime)
    scene:draw()
end
LUA
}

test_an_edit_in_the_last_frame_is_there_in_the_next_run() {
    write_world 'voxels:enableStorage("World")' \
        'if voxels:get(0, 7, 0) then print(voxels:get(0, 7, 0, BLOCK_ID)) voxels:set(0, 7, 0, 1) close() end'
    reticle 0 game --headless --size 64x64
    expect_equal "$(cat out)" 0
    expect_equal "$(gzip -dc <game/World/chunk_0_0.cvox | grep -o '"size":{[^}]*}')" '"size":{"x":8,"y":8,"z":8}'
    reticle 0 game --headless --size 64x64
    expect_equal "$(cat out)" 1
}

# Each chunk's mesh and cells take over 100 KB, so keeping them would pass the limit several times.
test_chunks_that_are_left_behind_take_no_memory() {
    write_world '' 'voxels.coordinates = voxels.coordinates + vec3(24, 0, 0)'
    reticle 0 game --headless --size 16x16 --frames 150 --memory 12
}

test_scripted_blocks_run_in_the_same_order_in_every_run() {
    write_world 'local bee = voxels.blocks:new("Bee")
    bee.dynamic = true
    function bee:created() self:schedule(math.random(3)) end
    function bee:update() print(self.x, self) end
    function bee:blockUpdate() voxels:set(math.random(0, 40), 7, 0, "Bee") end
    voxels:set(0, 7, 0, "Bee")' 'voxels.coordinates = voxels.coordinates + vec3(1, 0, 0)'
    reticle 0 game --headless --size 64x64 --frames 40
    mv out first
    reticle 0 game --headless --size 64x64 --frames 40
    [ "$(wc -l <out)" -gt 40 ] || fail "the blocks did not run"
    cmp first out || fail "the runs differ"
}

test_a_block_takes_its_new_code_and_keeps_its_fields() {
    write_world 'addLamp() voxels:set(0, 7, 0, "Lamp")'
    cat >>game/Main.lua <<'LUA'
function addLamp()
    local lamp = voxels.blocks:new("Lamp")
    lamp.dynamic = true
    function lamp:update() self.watts = 40 end
end
LUA
    play
    tell 'voxels:get(0, 7, 0).owner = "me"'
    edit Main.lua 's/watts = 40/watts = 60/'
    await 'voxels:get(0, 7, 0).watts, voxels:get(0, 7, 0).owner' '60 me'
    stop
}

test_a_volume_and_its_model_follow_their_file_unless_edited() {
    write maker/Main.lua <<'LUA'
for length = 2, 3 do
    local volume = craft.scene():entity():add(craft.volume, length, 1, 1)
    volume:box(0, 0, 0, 9, 0, 0)
    volume:save("Project:" .. length)
end
LUA
    reticle 0 maker --headless --size 64x64 --frames 1
    write_world 'edited = scene:entity():add(craft.volume, "Project:Log")
    edited:set(0, 0, 0, 0)
    local holder = scene:entity()
    model = holder:add(craft.volume, "Project:Log").model
    holder:destroy()' 'collectgarbage()'
    cp maker/2.cvox game/Log.cvox
    play
    ask 'model.bounds.max.x' 2.0
    save game/Log.cvox <maker/3.cvox
    await 'model.bounds.max.x, (edited:size())' '3.0 2'
    echo rubbish | save game/Log.cvox
    wait_for err 'keeping the old volume'
    ask 'model.bounds.max.x' 3.0
    stop
}

test_check_knows_the_constants_and_the_files() {
    write_world 'local volume = scene:entity():add(craft.volume, "Project:Car")
    volume:load(asset.Car)
    voxels.blocks.Solid.setTexture(ALL, "Blocks:Dirt")
    print(BLOCK_ID, NORTH, UNION)'
    : >game/Car.cvox
    reticle 0 check game
    expect_has out '0 errors, 0 warnings'
}

run_tests
