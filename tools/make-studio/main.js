// Makes the studio's static site. Usage: node tools/make-studio/main.js WEB-BUILD RETICLE SITE
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { zipSync } from "fflate";
import { readApi } from "./api.js";
import { readManual } from "./manual.js";

const [webBuild, reticle, site] = process.argv.slice(2).map((argument) => path.resolve(argument));
process.chdir(fileURLToPath(new URL("../..", import.meta.url)));

function write(name, contents) {
    fs.mkdirSync(path.dirname(path.join(site, name)), { recursive: true });
    fs.writeFileSync(path.join(site, name), contents);
}

const copy = (from, name) => write(name, fs.readFileSync(from));

function readForNewcomers(file) {
    const bytes = fs.readFileSync(file);
    return file.endsWith(".lua") ? Buffer.from(String(bytes).replace(/^-- luacheck:.*\n/gm, "")) : bytes;
}

function zipFolder(folder, prefix = "") {
    return Object.assign({}, ...fs.readdirSync(folder, { withFileTypes: true }).map((entry) => {
        const file = path.join(folder, entry.name);
        return entry.isDirectory() ? zipFolder(file, `${prefix}${entry.name}/`) : { [prefix + entry.name]: readForNewcomers(file) };
    }));
}

const writeZip = (name, folder) => write(name, zipSync(zipFolder(folder), { mtime: "2020-01-01" }));

// An example that gallery.json does not list comes last, and is described by its first sentence.
function writeExamples() {
    const listed = JSON.parse(fs.readFileSync("web/studio/gallery.json", "utf8"));
    const present = fs.readdirSync("examples");
    const names = [...new Set([...Object.keys(listed), ...present])].filter((name) => present.includes(name));
    return names.map((name) => {
        writeZip(`examples/${name}.zip`, `examples/${name}`);
        const picture = [`web/studio/pictures/${name}.webp`, `docs/images/${name}.png`].find(fs.existsSync);
        const pictureName = picture && `examples/${path.basename(picture)}`;
        if (picture) {
            copy(picture, pictureName);
        }
        const about = listed[name] ?? /^-- (?:\w+: )?(.*?\.)/.exec(fs.readFileSync(`examples/${name}/Main.lua`, "utf8"))?.[1] ?? "";
        return { name, about: about.replace(/^./, (letter) => letter.toUpperCase()), picture: pictureName };
    });
}

function writeNotices() {
    const { packages } = JSON.parse(fs.readFileSync("package-lock.json", "utf8"));
    const bundled = Object.keys(packages).filter((folder) => /\/(@codemirror|@lezer|@marijn|fflate|crelt|style-mod|w3c-keyname)/.test(folder));
    const notices = bundled.map((folder) => `== ${folder.replace("node_modules/", "")}\n${fs.readFileSync(`${folder}/LICENSE${fs.existsSync(`${folder}/LICENSE`) ? "" : ".txt"}`)}`);
    write("notices.txt", [fs.readFileSync(`${webBuild}/licences.txt`), ...notices, fs.readFileSync(`${site}/fonts/LICENCES.txt`)].join("\n\n"));
}

function bundle(...options) {
    execFileSync("esbuild", [...options, "--bundle", "--minify", "--log-level=warning", `--outdir=${site}`], { stdio: "inherit" });
}

fs.rmSync(site, { recursive: true, force: true });
for (const name of ["engine.js", "engine.wasm", "engine-small.js", "engine-small.wasm", "page.js", "page.html", "licences.txt"]) {
    copy(`${webBuild}/${name}`, `engine/${name.replace(".html", ".txt")}`); // some hosts rewrite pages
}
execFileSync(reticle, ["write-fonts", `${site}/fonts`], { stdio: "inherit" });
writeZip("engine/fonts.zip", `${site}/fonts`);
writeNotices();
fs.rmSync(`${site}/fonts`, { recursive: true });

fs.readdirSync("data/templates").forEach((name) => writeZip(`templates/${name}.zip`, `data/templates/${name}`));
write("api.json", JSON.stringify(readApi("types")));
write("manual.json", JSON.stringify(readManual("docs", copy)));
copy("web/studio/icon.svg", "icon.svg");
bundle("web/studio/main.js", "--format=esm", "--splitting", `--define:EXAMPLES=${JSON.stringify(writeExamples())}`);
bundle("web/studio/game/worker.js");
bundle("web/studio/style/studio.css");
copy("web/studio/index.html", "index.html"); // last, as it stands for the whole site in the build
