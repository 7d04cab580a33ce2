---@meta

---Turns the model matrix to face the camera. Its origin and scale stay.
function reticle.billboard() end

---A piece of a sprite sheet. It serves wherever a picture is drawn.
---@class reticle.SheetRegion
---@field x integer
---@field y integer
---@field width integer
---@field height integer

---A piece of a picture, in points from (0, 0) at its bottom left. It follows changes to the picture.
---@param picture reticle.Picture
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return reticle.SheetRegion
function reticle.region(picture, x, y, width, height) end

---@class reticle.SoundOptions
---@field volume? number Default 1.
---@field pitch? number Default 1.
---@field loop? boolean
---@field seed? integer For a preset, such as `SOUND_HIT`.
---@field near? number The distance up to which it has its full volume. Default 10; in 2D, the screen's corners.
---@field range? number The distance from which it is silent.
---@field view? reticle.View The camera that hears it, and the world of `position`.

---Plays a sound that is panned and faded by where it is from the main camera, and follows both while it plays.
---@param asset any What `sound` takes: an asset, a soundbuffer, a preset or a table of parameters.
---@param position any A position, or an object.
---@param options? reticle.SoundOptions
---@return soundsource?
function reticle.sound(asset, position, options) end
