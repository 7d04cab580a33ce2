#include "api/families.h"

// A family may use those before it while it opens.
const RtFamily *const rt_program_families[] = {
    &rt_maths_family,    &rt_language_family,   &rt_files_family,
    &rt_graphics_family, &rt_text_family,       &rt_meshes_family,
    &rt_runtime_family,  &rt_parameters_family, &rt_sound_family,
    &rt_physics_family,  &rt_net_family,        &rt_devices_family,
    &rt_picking_family,  &rt_aiming_family,     &rt_shots_family,
    &rt_listener_family, &rt_craft_family,      NULL,
};

const RtFamily *const rt_interface_families[] = {&rt_maths_family, &rt_graphics_family, &rt_text_family, NULL};
