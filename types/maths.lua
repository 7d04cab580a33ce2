---@meta

---A vector of two numbers. Operators and methods make a new one; assignment shares it.
---@class vec2
---@field x number
---@field y number
---@field [integer] number
---@operator add(vec2): vec2
---@operator sub(vec2): vec2
---@operator mul(number): vec2
---@operator div(number): vec2
---@operator idiv(number): vec2
---@operator unm: vec2
local Vec2 = {}

---A missing component is 0.
---@param x? number
---@param y? number
---@return vec2
function vec2(x, y) end

---@return number
function Vec2:len() end

---@return number
function Vec2:lenSqr() end

---@param other vec2
---@return number
function Vec2:dist(other) end

---@param other vec2
---@return number
function Vec2:distSqr(other) end

---@param other vec2
---@return number
function Vec2:dot(other) end

---Positive when `other` lies anticlockwise of this vector.
---@param other vec2
---@return number
function Vec2:cross(other) end

---A vector of length 1. A vector of no length gives NaN.
---@return vec2
function Vec2:normalize() end

---@return number x
---@return number y
function Vec2:unpack() end

---Turned anticlockwise.
---@param radians number
---@return vec2
function Vec2:rotate(radians) end

---Turned a quarter anticlockwise.
---@return vec2
function Vec2:rotate90() end

---From -pi to pi; positive when `other` lies anticlockwise.
---@param other vec2
---@return number radians
function Vec2:angleBetween(other) end

---A vector of three numbers. Operators and methods make a new one; assignment shares it.
---@class vec3
---@field x number
---@field y number
---@field z number
---@field [integer] number
---@operator add(vec3): vec3
---@operator sub(vec3): vec3
---@operator mul(number): vec3
---@operator div(number): vec3
---@operator idiv(number): vec3
---@operator unm: vec3
local Vec3 = {}

---A missing component is 0.
---@param x? number
---@param y? number
---@param z? number
---@return vec3
function vec3(x, y, z) end

---@return number
function Vec3:len() end

---@return number
function Vec3:lenSqr() end

---@param other vec3
---@return number
function Vec3:dist(other) end

---@param other vec3
---@return number
function Vec3:distSqr(other) end

---@param other vec3
---@return number
function Vec3:dot(other) end

---Right-handed.
---@param other vec3
---@return vec3
function Vec3:cross(other) end

---A vector of length 1. A vector of no length gives NaN.
---@return vec3
function Vec3:normalize() end

---@return number x
---@return number y
---@return number z
function Vec3:unpack() end

---Turned anticlockwise about z.
---@param radians number
---@return vec3
function Vec3:rotate(radians) end

---Turned a quarter anticlockwise about z.
---@return vec3
function Vec3:rotate90() end

---Changes this vector, and returns it.
---@param x number
---@param y number
---@param z number
---@return vec3
function Vec3:set(x, y, z) end

---Changes this vector, and returns it.
---@param other vec3
---@return vec3
function Vec3:add(other) end

---Changes this vector, and returns it.
---@param other vec3
---@return vec3
function Vec3:sub(other) end

---Changes this vector, and returns it.
---@param factor number
---@return vec3
function Vec3:mul(factor) end

---Changes this vector, and returns it.
---@param divisor number
---@return vec3
function Vec3:div(divisor) end

---A vector of four numbers. Operators and methods make a new one; assignment shares it.
---@class vec4
---@field x number
---@field y number
---@field z number
---@field w number
---@field r number
---@field g number
---@field b number
---@field a number
---@field [integer] number
---@operator add(vec4): vec4
---@operator sub(vec4): vec4
---@operator mul(number): vec4
---@operator div(number): vec4
---@operator idiv(number): vec4
---@operator unm: vec4
local Vec4 = {}

---A missing component is 0, but w is 1.
---@param x? number
---@param y? number
---@param z? number
---@param w? number
---@return vec4
function vec4(x, y, z, w) end

---@return number
function Vec4:len() end

---@return number
function Vec4:lenSqr() end

---@param other vec4
---@return number
function Vec4:dist(other) end

---@param other vec4
---@return number
function Vec4:distSqr(other) end

---@param other vec4
---@return number
function Vec4:dot(other) end

---Of x, y and z; w is 0.
---@param other vec4
---@return vec4
function Vec4:cross(other) end

---A vector of length 1. A vector of no length gives NaN.
---@return vec4
function Vec4:normalize() end

---@return number x
---@return number y
---@return number z
---@return number w
function Vec4:unpack() end

---Sixteen numbers, column by column. In `a * b`, `a` acts first.
---@class matrix
---@field [integer] number
---@operator add(matrix): matrix
---@operator sub(matrix): matrix
---@operator mul(matrix): matrix
---@operator mul(number): matrix
---@operator mul(vec2): vec2
---@operator mul(vec3): vec3
---@operator mul(vec4): vec4
---@operator div(number): matrix
---@operator unm: matrix
local Matrix = {}

---The identity, or a matrix of sixteen numbers.
---@param ... number
---@return matrix
function matrix(...) end

---A matrix that moves first, and then does what this one does.
---@param x number
---@param y number
---@param z? number
---@return matrix
function Matrix:translate(x, y, z) end

---A matrix that turns first, about the z axis or the one given.
---@param degrees number
---@param x? number
---@param y? number
---@param z? number
---@return matrix
function Matrix:rotate(degrees, x, y, z) end

---A matrix that scales first. One number scales all three axes.
---@param x number
---@param y? number
---@param z? number
---@return matrix
function Matrix:scale(x, y, z) end

---Not finite when there is no inverse.
---@param out? matrix Receives the result
---@return matrix
function Matrix:inverse(out) end

---@return matrix
function Matrix:transpose() end

---@return number
function Matrix:determinant() end

---Writes this matrix into `out`.
---@param out matrix
---@return matrix out
function Matrix:copy(out) end

---Writes `other * self` into `out`; or transforms two to four numbers, and returns as many.
---@param other matrix
---@param out matrix
---@return matrix out
---@overload fun(self: matrix, x: number, y: number, z?: number, w?: number): number, number, number?, number?
function Matrix:multiply(other, out) end

---Four channels from 0 to 255. Arithmetic clamps them; assignment does not.
---@class color
---@field r number
---@field g number
---@field b number
---@field a number
---@field x number
---@field y number
---@field z number
---@field w number
---@field [integer] number
---@operator add(color): color
---@operator sub(color): color
---@operator mul(color|number): color
---@operator div(color|number): color
local Color = {}

---With no arguments, opaque black.
---@param r number
---@param g number
---@param b number
---@param a? number
---@return color
---@overload fun(gray?: number, alpha?: number): color
function color(r, g, b, a) end

---This colour at 0, and `other` at 1.
---@param other color
---@param amount number
---@return color
function Color:mix(other, amount) end

---This colour laid over `other` by its alpha.
---@param other color
---@return color
function Color:blend(other) end

---A rotation. In `a * b`, `b` acts first.
---@class quat
---@field w number
---@field x number
---@field y number
---@field z number
---@operator mul(quat): quat
---@operator mul(vec3): vec3
local Quat = {}

---`quat(w, x, y, z)`; with no arguments, no turn.
---@class reticle.QuatLibrary
---@overload fun(w?: number, x?: number, y?: number, z?: number): quat
quat = { ___type = "quat" }

---@param degrees number
---@param axis vec3
---@return quat
function quat.angleAxis(degrees, axis) end

---Turns about z, then x, then y, in degrees.
---@param x number
---@param y number
---@param z number
---@return quat
---@overload fun(angles: vec3): quat
function quat.eulerAngles(x, y, z) end

---Takes +z to `forward`, and +y toward `up`.
---@param forward vec3
---@param up? vec3
---@return quat
function quat.lookRotation(forward, up) end

---The shortest turn between two directions.
---@param from vec3
---@param to vec3
---@return quat
function quat.fromToRotation(from, to) end

---This rotation at 0, and `other` at 1, by the shorter way.
---@param other quat
---@param amount number
---@return quat
function Quat:slerp(other, amount) end

---The angles that `quat.eulerAngles` turns into this rotation.
---@return vec3
function Quat:angles() end

---A new quat of length 1.
---@return quat
function Quat:normalized() end

---Changes this quat, and returns it.
---@return quat
function Quat:normalize() end

---The opposite turn.
---@return quat
function Quat:conjugate() end

---@return number
function Quat:len() end

---@return number
function Quat:lenSqr() end

---Perlin noise: smooth, 0 at whole coordinates, and from -1 to 1 where none is negative.
---@param x number
---@param y? number
---@param z? number
---@return number
function noise(x, y, z) end

---1 / sqrt(x).
---@param x number
---@return number
function rsqrt(x) end

---Cuts a polygon of up to 2048 corners into anticlockwise triangles.
---@param outline vec2[]
---@return vec2[]? corners Three for each triangle
function triangulate(outline) end
