#!/usr/bin/env bash
# Picture files of every format, against what ImageMagick reads in them.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

# 24 by 16, with no symmetry.
make_source() {
    mkdir game
    convert -size 24x16 gradient:red-blue -fill lime -draw 'rectangle 0,0 7,7' -strip source.png
}

# expect_as_imagemagick TOLERANCE: compares every picture in game/, channel by channel.
expect_as_imagemagick() {
    local file names=()
    for file in game/*; do
        convert "${file}[0]" -auto-orient -colorspace sRGB -depth 8 "rgba:$file.raw"
        names+=("\"${file#game/}\",")
    done
    write game/Main.lua <<END
for _, name in ipairs({ ${names[*]} }) do
    local picture, expected = assert(readImage(asset .. name), name), io.open(name .. ".raw", "rb"):read("a")
    assert(#expected == 4 * picture.width * picture.height, name)
    for i = 0, #expected // 4 - 1 do
        local got = { picture:get(i % picture.width + 1, picture.height - i // picture.width) }
        local want = { expected:byte(4 * i + 1, 4 * i + 4) }
        for c = 1, 4 do
            assert(math.abs(got[c] - want[c] * (c < 4 and want[4] / 255 or 1)) <= $1, name .. " at " .. i)
        end
    end
    print(name)
end
END
    reticle 0 game --headless --frames 1
    expect_equal "$(wc -l <out)" "${#names[@]}"
}

test_lossless_formats_read_exactly() {
    make_source
    convert source.png \( -size 24x16 gradient: \) -alpha off -compose CopyOpacity -composite -strip clear.png
    convert clear.png -interlace PNG PNG64:game/deep.png
    convert source.png -interlace PNG PNG48:game/interlaced.png
    convert source.png -transparent lime game/hole.gif
    convert source.png -interlace GIF \( source.png -flip \) game/moving.gif
    convert source.png -type TrueColor BMP3:game/plain.bmp
    convert clear.png game/clear.bmp
    convert source.png -type Palette -compress RLE BMP3:game/runs.bmp
    convert source.png -monochrome game/mono.bmp
    convert clear.png -define webp:lossless=true game/still.webp
    expect_as_imagemagick 1
}

# The file is one grey pixel of 128, with a gamma of 1. That is (128 / 255) ^ (1 / 2.2) of white on the screen.
test_a_png_is_shown_in_the_gamma_that_it_states() {
    mkdir game
    base64 -d >game/linear.png <<<'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAABGdBTUEAAYagMeiWXwAAAApJREFUeJxjaAAAAIIAgXfNcrYAAAAASUVORK5CYII='
    write game/Main.lua <<<'print(readImage("Project:linear"):get(1, 1))'
    reticle 0 game --headless --frames 1
    expect_equal "$(xargs <out)" '186 186 186 255'
}

test_a_photograph_is_upright_in_all_eight_orientations() {
    make_source
    convert source.png -quality 100 -sampling-factor 1x1 photo.jpg
    for turn in 1 2 3 4 5 6 7 8; do
        local big='MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x0'$turn'\0\0'
        local little='II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x0'$turn'\0\0\0'
        for exif in "$big" "$little"; do
            { printf '%b' '\xff\xd8\xff\xe1\0\x22Exif\0\0' "$exif" '\0\0\0\0' && tail -c +3 photo.jpg; } \
                >"game/${exif:0:1}$turn.jpg"
        done
    done
    expect_as_imagemagick 3
}

test_a_file_may_lack_its_end_marker_but_not_its_pixels() {
    make_source
    convert source.png -quality 100 -sampling-factor 1x1 plain.jpg
    convert plain.jpg -interlace JPEG progressive.jpg
    head -c -2 plain.jpg >game/plain.jpg
    head -c -2 progressive.jpg >game/progressive.jpg
    expect_as_imagemagick 3

    head -c -12 source.png >game/endless.png
    for kind in jpg gif bmp webp; do
        convert source.png "whole.$kind"
        head -c -12 "whole.$kind" >"game/cut$kind.$kind"
    done
    write game/Main.lua <<'END'
for _, name in ipairs({ "endless", "cutjpg", "cutgif", "cutbmp", "cutwebp" }) do
    print(name, (spriteSize("Project:" .. name)))
end
END
    reticle 0 game --headless --frames 1
    expect_has out $'endless\t24'
    for kind in JPEG GIF BMP WebP; do
        expect_has err "the $kind is broken: it ends too soon"
    done
}

test_a_jpeg_that_is_cut_anywhere_in_its_pixels_is_refused() {
    make_source
    convert source.png game/plain.jpg
    convert source.png -interlace JPEG game/progressive.jpg
    write game/Main.lua <<'END'
for _, name in ipairs({ "plain.jpg", "progressive.jpg" }) do
    local bytes, accepted = readText(asset .. name), 0
    for size = 1, #bytes do
        accepted = accepted + (image(bytes:sub(1, size)) and 1 or 0)
    end
    print(accepted)
end
END
    reticle 0 game --headless --frames 1
    expect_equal "$(xargs <out)" '3 3' # the whole, and with one or both bytes of the end marker gone
}

test_what_cannot_be_read_is_named_for_what_it_is() {
    make_source
    convert source.png game/scan.tiff
    printf '\0\0\0\x18ftypheic\0\0\0\0mif1heic' >game/photo.heic
    printf 'GIF89a\x60\xea\x60\xea\0\0\0;' >game/vast.gif
    { head -c 60 source.png && printf 'X' && tail -c +62 source.png; } >game/flipped.png
    write game/Main.lua <<<'for _, n in ipairs({ "scan", "photo", "vast", "flipped" }) do readImage("Project:" .. n) end'
    reticle 0 game --headless --frames 1
    expect_has err 'scan.tiff: it is a TIFF, which Reticle cannot draw; export it as a PNG'
    expect_has err 'photo.heic: it is a HEIC picture'
    expect_has err 'got 60000 by 60000'
    expect_has err 'flipped.png: the PNG is broken'
}

run_tests
