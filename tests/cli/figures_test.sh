#!/usr/bin/env bash
# Posed models in a running program: saved files, replays and the overlay.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

write_game() {
    write game/Main.lua <<'END'
function setup()
    soldier = reticle.model(asset .. "Soldier.gltf")
    soldier:part("lower", { bones = { "elbow", "spare" } })
    held = soldier:pose():turn("elbow", quat.angleAxis(90, vec3(0, 0, 1)))
end

function draw()
    background(0)
    reticle.tag(soldier)
    scale(10)
    soldier:draw(held:mix(soldier:pose(), 0))
    local hit = reticle.pick(vec2(held:node("elbow")[13] * 10 - 5, 55))
    local state = hit and ("%s %s at %.0f for %g s"):format(hit.bone, hit.part, hit.point.x, soldier.clips.wait)
    if state ~= said then
        said = state
        print(state)
    end
end
END
}

# write_arm ELBOW_X SECONDS ROOT_NODE: a triangle on the bone "elbow", from 0 to 10 along it.
write_arm() {
    lua5.4 -e "io.write(string.pack('<fffffffff', 0, 0, 0, 10, 0, 0, 0, 4, 0), ('\0'):rep(12),
        string.pack('<ffff', 1, 0, 0, 0):rep(3), string.pack('<ffff', $2, 0, 0, 0))" >"game/arm$1.bin"
    write game/Soldier.gltf <<END
{"asset": {"version": "2.0"}, "buffers": [{"uri": "arm$1.bin", "byteLength": 112}],
 "bufferViews": [{"buffer": 0, "byteLength": 112}],
 "accessors": [{"bufferView": 0, "count": 3, "type": "VEC3", "componentType": 5126},
  {"bufferView": 0, "byteOffset": 36, "count": 3, "type": "VEC4", "componentType": 5121},
  {"bufferView": 0, "byteOffset": 48, "count": 3, "type": "VEC4", "componentType": 5126},
  {"bufferView": 0, "byteOffset": 96, "count": 1, "type": "SCALAR", "componentType": 5126},
  {"bufferView": 0, "byteOffset": 100, "count": 1, "type": "VEC3", "componentType": 5126}],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}]}],
 "nodes": [{"name": "elbow", "translation": [$1, 0, 0]}, {"mesh": 0, "skin": 0}, $3], "skins": [{"joints": [0]}],
 "animations": [{"name": "wait", "samplers": [{"input": 3, "output": 4}],
  "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]}]}
END
}

test_a_held_pose_and_a_part_carry_over_to_a_saved_model() {
    write_game
    write_arm 10 2 '{"name": "spare"}'
    start game --headless --watch --size 400x200
    wait_for out 'elbow lower at 95 for 2 s'
    write_arm 30 5 '{"name": "root", "children": [0]}'
    wait_for out 'elbow lower at 295 for 5 s'
    write_arm 20 0/0 '{}'
    wait_for err 'is NaN; keeping the old model'
    say 'print("still", soldier.clips.wait)'
    wait_for out $'still\t5'
    say 'close()'
    finish 0
}

test_hits_on_a_walking_figure_are_the_same_under_the_overlay_and_in_a_replay() {
    write game/Main.lua <<'END'
function setup()
    soldier = reticle.model(asset .. "Soldier.glb"):part("legs", { bones = { "leftThigh", "rightThigh" } })
    reticle.debug = readText(asset .. "debug.txt") ~= nil
end

function draw()
    background(0)
    perspective()
    camera(1, 1, 3, 0, 1, 0)
    reticle.tag(soldier)
    soldier:draw(soldier:pose("walk", ElapsedTime * 5):mix(soldier:pose("attack", ElapsedTime), 0.7, "chest"))
    for y = 10, HEIGHT, 5 do
        local hit = reticle.pick(vec2(WIDTH / 2 + math.random(-9, 9), y))
        print(hit and ("%s %d %a"):format(hit.part, hit.triangle, hit.distance))
    end
end
END
    "$ROOT/tools/make-soldier.lua" game/Soldier.glb
    reticle 0 game --headless --size 200x150 --frames 12 --record tape
    expect_has out head
    expect_has out legs
    mv out first
    touch game/debug.txt
    reticle 0 game --headless --input tape
    cmp first out || fail "the hits differ"
}

run_tests
