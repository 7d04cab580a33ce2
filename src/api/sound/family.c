#include "api/families.h"
#include "api/sound/sound.h"

static void choose_output(RtApi *api) {
    api->sound->mixer.output = api->headless || api->silent ? RT_MIXER_SILENT : RT_MIXER_DEVICE;
}

static void open_family(RtApi *api) {
    RtSoundApi *sound = api->sound = rt_new(RtSoundApi);
    choose_output(api);
    sound->generated.limit = (size_t)(2 * RT_MEGABYTE);
    sound->loaded.limit = (size_t)(64 * RT_MEGABYTE);
    sound->last_patch = RT_DEFAULT_PATCH;

    rt_open_sound(api->L);
    rt_open_soundbuffer(api->L);
    rt_open_soundsource(api->L);
    rt_open_music(api->L);
}

static void update(RtApi *api) {
    choose_output(api);
    rt_mixer_advance(&api->sound->mixer, api->delta_time);
}

static void set_paused(RtApi *api, bool paused) {
    rt_mixer_set_paused(&api->sound->mixer, paused);
}

static void file_changed(RtApi *api, const char *path) {
    rt_cache_forget(&api->sound->loaded, path);
    rt_mixer_reload(&api->sound->mixer, path);
}

static void close_family(RtApi *api) {
    if (api->sound) {
        rt_mixer_close(&api->sound->mixer);
        rt_cache_clear(&api->sound->generated);
        rt_cache_clear(&api->sound->loaded);
        free(api->sound);
        api->sound = NULL;
    }
}

const RtFamily rt_sound_family = {
    .open = open_family,
    .update = update,
    .set_paused = set_paused,
    .file_changed = file_changed,
    .close = close_family,
};
