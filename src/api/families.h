// The families of bindings. Each is defined in the family.c of the folder with its name.
#pragma once
#include "api/api.h"

extern const RtFamily rt_language_family;
extern const RtFamily rt_maths_family;
extern const RtFamily rt_files_family;
extern const RtFamily rt_graphics_family;
extern const RtFamily rt_text_family;
extern const RtFamily rt_meshes_family;
extern const RtFamily rt_runtime_family;
extern const RtFamily rt_parameters_family;
extern const RtFamily rt_sound_family;
extern const RtFamily rt_physics_family;
extern const RtFamily rt_net_family;
extern const RtFamily rt_devices_family;
extern const RtFamily rt_picking_family;
extern const RtFamily rt_aiming_family;
extern const RtFamily rt_shots_family;
extern const RtFamily rt_listener_family;
extern const RtFamily rt_craft_family;
