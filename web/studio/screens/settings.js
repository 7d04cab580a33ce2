// A project's name, and how it is run.
import { showDialog } from "../dialogs.js";
import { make } from "../dom.js";
import { objectToName } from "../project/names.js";

const SIZES = [
    ["", "1024 × 768, as Codea's"], ["768x1024", "768 × 1024, upright"], ["1280x720", "1280 × 720, wide"],
    ["390x844", "390 × 844, a phone"], ["640x480", "640 × 480, small"],
];

/** @param {import("../project/database.js").Details} details */
export async function askSettings(details) {
    const name = make("input", { value: details.name, required: true, spellcheck: false });
    const size = make("select", {}, ...SIZES.map(([value, label]) => make("option", { value, selected: value === details.size }, label)));
    const net = make("input", { type: "checkbox", checked: Boolean(details.allowNet) });
    const patient = make("input", { type: "checkbox", checked: Boolean(details.patient) });
    const answer = showDialog("Settings", [
        make("label", {}, "Name", name),
        make("label", {}, "Size of the view", size),
        make("label", "switch", net, "Let this game use the network"),
        make("label", "switch", patient, "Let a frame take up to two minutes, for heavy work"),
    ], { verb: "Apply", check: () => objectToName(name.value.trim()) });
    name.select();
    return (await answer) ? { name: name.value.trim(), size: size.value, allowNet: net.checked, patient: patient.checked } : undefined;
}
