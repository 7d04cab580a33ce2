// What the studio's tests share: `reticle studio` on a free port, and a page of it.
import { spawn } from "node:child_process";
import fs from "node:fs";
import net from "node:net";
import { after } from "node:test";
import { newFolder, open, RETICLE, until } from "./lib.js";

async function freePort() {
    const server = net.createServer();
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    const { port } = server.address();
    await new Promise((resolve) => server.close(resolve));
    return port;
}

// In place of the user's browser, a script that notes the address.
const tools = newFolder();
fs.writeFileSync(`${tools}/xdg-open`, '#!/bin/sh\nprintf %s "$1" >"$0.new" && mv "$0.new" "$0.address"\n', { mode: 0o755 });
export const PORT = await freePort();
const server = spawn(RETICLE, ["studio", "--port", PORT], {
    env: { ...process.env, PATH: `${tools}:${process.env.PATH}` },
    stdio: ["ignore", "ignore", "inherit"],
});
after(() => server.kill());
await until(() => server.exitCode !== null || fs.existsSync(`${tools}/xdg-open.address`), () => "the studio to open");
export const ADDRESS = fs.readFileSync(`${tools}/xdg-open.address`, "utf8");

export const VIEW = { viewport: { width: 920, height: 480 } };

/** For the tests that do not play: the engine fails to load, which costs no time and must not matter to the editor. */
export function withoutEngine(context) {
    return context.route("**/engine.wasm", (route) => route.abort());
}

export async function openStudio(context, address = ADDRESS) {
    const opened = await open(context, address);
    const { page } = opened;
    const button = (name) => page.getByRole("button", { name, exact: true });
    const code = page.getByRole("textbox", { name: "Code" }).and(page.locator(".cm-content"));
    const shows = (locator, text) => locator.filter({ hasText: text }).first().waitFor();
    return {
        ...opened, button, code, shows,
        tabs: () => page.getByRole("tab").allTextContents(),
        output: (text) => shows(page.getByRole("log").locator("div"), text),
        async paste(text) {
            await button("Paste code").click();
            await page.locator("dialog textarea").fill(text);
            await button("Run").click();
            await code.waitFor();
        },
        async choose(name, contents, by = "Open a zip or .lua") {
            const chooser = page.waitForEvent("filechooser");
            await button(by).click();
            await (await chooser).setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });
        },
        /** Types at the end of the tab. */
        async append(text) {
            await code.click();
            await page.keyboard.press("Control+End");
            await page.keyboard.type(text);
        },
        async ask(line) {
            await page.getByLabel("Console").fill(line);
            await page.keyboard.press("Enter");
        },
        async download(label) {
            const [download] = await Promise.all([page.waitForEvent("download"), button(label).first().click()]);
            const path = `${newFolder()}/${download.suggestedFilename()}`;
            await download.saveAs(path);
            return path;
        },
    };
}
