// Turns the manual's Markdown into the pages that web/studio/screens/manual.js shows.
import fs from "node:fs";
import path from "node:path";
import { Marked } from "marked";

const slug = (heading) => heading.toLowerCase().replace(/[^\w\- ]/g, "").replaceAll(" ", "-");

// Links become "PAGE#HEADING" from the manual's top. One that leaves the manual becomes plain text.
function render(folder, page, pages, copy) {
    const resolve = (link) => path.posix.join(path.posix.dirname(page), link);
    const renderer = {
        heading({ tokens, depth, text }) {
            return `<h${depth} data-anchor="${slug(text)}">${this.parser.parseInline(tokens)}</h${depth}>`;
        },
        link({ href, tokens }) {
            const [file, anchor = ""] = href.split("#");
            const target = file ? resolve(file) : page;
            const text = this.parser.parseInline(tokens);
            return pages.includes(target) ? `<a href="${target}#${anchor}">${text}</a>` : text;
        },
        image({ href, text }) {
            copy(`${folder}/${resolve(href)}`, resolve(href));
            return `<img loading="lazy" src="${resolve(href)}" alt="${text.replaceAll('"', "&quot;")}">`;
        },
    };
    return new Marked({ renderer }).parse(fs.readFileSync(`${folder}/${page}`, "utf8"));
}

export function readManual(folder, copy) {
    const pagesIn = (below) => fs.readdirSync(`${folder}/${below}`).filter((name) => name.endsWith(".md")).map((name) => below + name);
    const pages = [...pagesIn("reference/"), ...pagesIn("")];
    return Object.fromEntries(pages.map((page) => [page, render(folder, page, pages, copy)]));
}
