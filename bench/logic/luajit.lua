-- Times one workload in LuaJIT, with vec3 as a careful programmer would write it. Usage: luajit luajit.lua WORKLOAD
local setmetatable, sqrt = setmetatable, math.sqrt
local Vector = {}
Vector.__index = Vector

function Vector.__add(a, b)
    return setmetatable({ x = a.x + b.x, y = a.y + b.y, z = a.z + b.z }, Vector)
end

function Vector.__sub(a, b)
    return setmetatable({ x = a.x - b.x, y = a.y - b.y, z = a.z - b.z }, Vector)
end

function Vector.__mul(a, factor)
    return setmetatable({ x = a.x * factor, y = a.y * factor, z = a.z * factor }, Vector)
end

function Vector:len()
    return sqrt(self.x * self.x + self.y * self.y + self.z * self.z)
end

function Vector:normalize()
    local length = self:len()
    return setmetatable({ x = self.x / length, y = self.y / length, z = self.z / length }, Vector)
end

require("lib.workloads").time(arg[1], function(x, y, z)
    return setmetatable({ x = x, y = y, z = z }, Vector)
end)
