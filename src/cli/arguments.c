#include "cli/arguments.h"

#include "cli/commands.h"

static const struct {
    const char *name, *value; // the value is NULL for a switch
    const char *purpose;
} table[RT_OPTION_COUNT] = {
    [RT_OPTION_SIZE] = {"--size", "WxH", "the view in points (1024x768)"},
    [RT_OPTION_SCALE] = {"--scale", "N", "pixels per point (the display's; 1 when headless)"},
    [RT_OPTION_HEADLESS] = {"--headless", NULL, "no window or sound device; each frame is 1/60 s"},
    [RT_OPTION_UNPACED] = {"--unpaced", NULL, "no vsync and no frame limit"},
    [RT_OPTION_FRAMES] = {"--frames", "N", "stop after N frames; setup takes the first"},
    [RT_OPTION_SCREENSHOT] = {"--screenshot", "FILE", "save the last frame as a PNG"},
    [RT_OPTION_GIF] = {"--gif", "FILE", "save the run as an animation"},
    [RT_OPTION_INPUT] = {"--input", "FILE", "play input from a file or a recording"},
    [RT_OPTION_RECORD] = {"--record", "FILE", "record the run, for --input"},
    [RT_OPTION_PROFILE] = {"--profile", "FILE", "sample the run, and write a file for speedscope"},
    [RT_OPTION_SEED] = {"--seed", "N", "seed math.random (0 when headless)"},
    [RT_OPTION_WATCH] = {"--watch", NULL, "reload files as they are saved (on in a window)"},
    [RT_OPTION_NO_WATCH] = {"--no-watch", NULL, "do not reload; an error ends the run"},
    [RT_OPTION_CATCH_UP] = {"--catch-up", NULL, "after an edit that restarts, play up to where you were"},
    [RT_OPTION_PLAYER] = {"--player", NULL, "as exported: no console, reloading or developer's keys"},
    [RT_OPTION_DEVELOP] = {"--develop", NULL, "with the console and the developer's keys"},
    [RT_OPTION_DATA] = {"--data", "DIR", "the folder of saved data, documents and asset packs"},
    [RT_OPTION_LIBRARY] = {"--library", "DIR", "another place to look for dependencies; repeatable"},
    [RT_OPTION_ALLOW_NET] = {"--allow-net", NULL, "let the program use the network"},
    [RT_OPTION_TIMEOUT] = {"--timeout", "SECONDS", "end the run after this long"},
    [RT_OPTION_MEMORY] = {"--memory", "MB", "the most memory that the program may use (4096)"},
    [RT_OPTION_DISK] = {"--disk", "MB", "the most that the program may add to the disk (1024)"},
    [RT_OPTION_ONLY] = {"--only", "TEXT", "for test: run the tests whose names hold TEXT"},
    [RT_OPTION_JSON] = {"--json", NULL, "report as JSON"},
    [RT_OPTION_OUTPUT] = {"--output", "FILE", "the file to write; also -o"},
    [RT_OPTION_INCLUDE] = {"--include", "PATH", "for export: add a file or folder; repeatable"},
    [RT_OPTION_TEMPLATE] = {"--template", "2d|3d", "what the project starts as"},
    [RT_OPTION_PORT] = {"--port", "N", "for serve and studio: the port to listen on"},
    [RT_OPTION_LAN] = {"--lan", NULL, "for serve: let other devices on the network connect"},
};

typedef struct Parser {
    const RtCommand *command;
    RtArguments arguments;
    RT_ARRAY(const char *) libraries, includes;
    RtError error;
} Parser;

const char *rt_option_name(RtOption option) {
    return table[option].name;
}

void rt_print_options(FILE *stream, unsigned options) {
    fprintf(stream, "Options:\n");
    for (RtOption option = 0; option < RT_OPTION_COUNT; option++) {
        if (options & 1U << option) {
            char usage[32];
            snprintf(usage, sizeof usage, "%s %s", table[option].name, table[option].value ? table[option].value : "");
            fprintf(stream, "  %-19s %s\n", usage, table[option].purpose);
        }
    }
}

// Returns RT_OPTION_COUNT if the command has no such option.
static RtOption find_option(Parser *parser, const char *name) {
    const char *names[RT_OPTION_COUNT];
    size_t count = 0;
    for (RtOption option = 0; option < RT_OPTION_COUNT; option++) {
        if (parser->command->options & 1U << option) {
            if (strcmp(name, table[option].name) == 0 || (option == RT_OPTION_OUTPUT && strcmp(name, "-o") == 0)) {
                return option;
            }
            names[count++] = table[option].name;
        }
    }
    rt_fail(&parser->error, "%s has no option %s", parser->command->name, name);
    const char *nearest = rt_nearest_word(name, names, count);
    if (nearest) {
        rt_fail(&parser->error, "%s (did you mean %s?)", parser->error.message, nearest);
    }
    return RT_OPTION_COUNT;
}

// Reads the option at `argv[*index]`, and moves past its value.
static bool read_option(Parser *parser, char **argv, int *index) {
    char name[32];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argv[*index], "="), argv[*index]);
    RtOption option = find_option(parser, name);
    if (option == RT_OPTION_COUNT) {
        return false;
    }
    const char *wanted = table[option].value;
    const char *equals = strchr(argv[*index], '=');
    if (equals && !wanted) {
        return rt_fail(&parser->error, "%s takes no value", name);
    }
    const char *value = equals ? equals + 1 : wanted ? argv[++*index] : "";
    if (wanted && (!value || !*value)) {
        return rt_fail(&parser->error, "%s needs a value: %s %s", name, name, wanted);
    }
    const char **values = parser->arguments.values;
    if (option == RT_OPTION_LIBRARY) {
        *rt_array_push(&parser->libraries) = value;
    } else if (option == RT_OPTION_INCLUDE) {
        *rt_array_push(&parser->includes) = value;
    } else if (option == RT_OPTION_WATCH || option == RT_OPTION_NO_WATCH) {
        values[RT_OPTION_WATCH] = values[RT_OPTION_NO_WATCH] = NULL;
    } else if (option == RT_OPTION_PLAYER || option == RT_OPTION_DEVELOP) {
        values[RT_OPTION_PLAYER] = values[RT_OPTION_DEVELOP] = NULL;
    }
    values[option] = value;
    return true;
}

static bool read_operand(Parser *parser, const char *operand) {
    const char *earlier = parser->arguments.project.path;
    if (earlier) {
        return rt_fail(&parser->error, "%s does not expect '%s' after '%s'", parser->command->name, operand, earlier);
    }
    parser->arguments.project.path = operand;
    return parser->command->operand ||
           rt_fail(&parser->error, "%s does not expect '%s'", parser->command->name, operand);
}

static bool read_arguments(Parser *parser, int argc, char **argv) {
    bool options_ended = false;
    for (int i = 0; i < argc; i++) {
        bool is_option = !options_ended && argv[i][0] == '-';
        if (is_option && strcmp(argv[i], "--") == 0) {
            options_ended = true;
        } else if (is_option ? !read_option(parser, argv, &i) : !read_operand(parser, argv[i])) {
            return false;
        }
    }
    RtProjectOptions *project = &parser->arguments.project;
    project->data_folder = parser->arguments.values[RT_OPTION_DATA];
    project->libraries = parser->libraries.items;
    project->library_count = parser->libraries.count;
    parser->arguments.includes = parser->includes.items;
    parser->arguments.include_count = parser->includes.count;
    return project->path || !parser->command->operand ||
           rt_fail(&parser->error, "%s needs %s", parser->command->name, parser->command->operand);
}

int rt_call_command(const RtCommand *command, int argc, char **argv) {
    Parser parser = {.command = command};
    bool understood = read_arguments(&parser, argc, argv);
    int status = understood ? command->run(&parser.arguments) : rt_wrong_call("%s", parser.error.message);
    rt_array_free(&parser.libraries);
    rt_array_free(&parser.includes);
    return status;
}
