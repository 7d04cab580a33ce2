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
