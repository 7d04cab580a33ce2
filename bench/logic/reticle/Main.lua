-- Times one workload in Reticle. bench/logic/run adds lib/workloads.lua and lib/name.lua.
function setup()
    require("lib.workloads").time(require("lib.name"), vec3)
end
