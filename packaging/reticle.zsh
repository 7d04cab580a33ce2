#compdef reticle
# Completion of reticle's command line, for zsh.

local project=':project:_files -g "*.(codea|lua|zip)"'
local data='--data[the folder of saved data, documents and asset packs]:folder:_files -/'
local -a opening=($data '*--library[another place to look for dependencies]:folder:_files -/' $project)
local -a playing=(
    $opening
    '--size[the view in points]:WxH:'
    '--scale[pixels per point]:number:'
    '--headless[no window or sound device]'
    '--seed[seed math.random]:number:'
    '--allow-net[let the program use the network]'
    '--timeout[end the run after this long]:seconds:'
    '--memory[the most memory that the program may use]:megabytes:'
    '--disk[the most that the program may add to the disk]:megabytes:'
)
local -a running=(
    $playing
    '--unpaced[no vsync and no frame limit]'
    '--frames[stop after this many frames]:number:'
    '--screenshot[save the last frame as a PNG]:file:_files'
    '--profile[sample the run, for speedscope]:file:_files'
    '--gif[save the run as an animation]:file:_files'
    '--input[play input from a file or a recording]:file:_files'
    '--record[record the run]:file:_files'
    '(--no-watch)--watch[reload files as they are saved]'
    '(--watch)--no-watch[do not reload]'
    '--catch-up[after an edit that restarts, play up to where you were]'
    "(--develop)--player[leave out the developer's tools]"
    "(--player)--develop[keep the developer's tools]"
    '(- :)--help[list the commands and options]'
    '(- :)--version[show the version]'
)
local -a exporting=(
    $opening
    '*--include[add a file or folder]:file:_files'
    '--size[the view of a page in points]:WxH:'
    '--allow-net[let a page use the network]'
)
local -a subcommands=(
    'run:run a program'
    'new:make a project'
    "test:run a project's tests"
    'check:find problems without running'
    'export:write a web page, an executable, or a zip for Codea'
    'debug:serve an editor that debugs'
    'serve:play it in browsers as you edit'
    'studio:write games in your browser'
    'assets:add or list asset packs'
    'trash:list or restore what programs replaced or deleted'
)

if ((CURRENT == 2)); then
    _describe command subcommands
    _arguments $running
    return 0
fi

case $words[2] in
run) _arguments ':command:' $running ;;
new) _arguments ':command:' ':name:' '--template[the kind of project]:template:(2d 3d)' ;;
test) _arguments ':command:' $playing '--only[run the tests whose names hold this]:text:' ;;
check) _arguments ':command:' $opening '--json[report as JSON]' ;;
export) _arguments ':command:' $exporting '-o[the file to write]:file:_files' ;;
studio) _arguments ':command:' '--port[the port to listen on]:port:' ;;
debug) _arguments ':command:' ;;
serve) _arguments ':command:' $exporting '--port[the port to listen on]:port:' '--lan[let other devices connect]' '--develop[show the sidebar and the console]' ;;
assets) _arguments ':command:' ':action:(add list)' '::pack:_files' $data ;;
trash) _arguments ':command:' ':action:(list restore)' '::name:' $data ;;
*) _arguments $running ;;
esac
