// The manual, in a drawer beside whatever else is on show.
import { button, make } from "../dom.js";
import { siteJson } from "../site.js";

const MOST_RESULTS = 30;
const GUIDES = [
    ["studio.md", "How this place works"], ["first-game.md", "From nothing to a game in ten minutes"],
    ["reference/README.md", "Every function, by family"], ["targeting.md", "Picking, locking on and leading, task by task"],
    ["live-reload.md", "What changes in place, and what restarts"], ["rewind.md", "Going back in time"],
    ["sidebar.md", "Parameters, output and errors"], ["porting.md", "Every known difference"], ["web.md", "Sharing a game as one page"],
];

/**
 * @param {string} href
 * @param {string} title
 * @param {string} about
 */
const entry = (href, title, about) => make("a", { className: "entry", href }, make("b", {}, title), make("span", {}, about));

/** @param {Record<string, string>} sources the site's own HTML, by page */
function parsePages(sources) {
    return new Map(Object.entries(sources).map(([page, html]) => [page, make("template", { innerHTML: html }).content]));
}

/**
 * Sections that hold the words. Those that define them as a function come first.
 * @param {Map<string, DocumentFragment>} pages
 * @param {string} query
 */
function search(pages, query) {
    const words = query.toLowerCase().split(/\s+/);
    /** @type {Map<string, {score: number, element: HTMLElement}>} */
    const results = new Map();
    for (const [page, content] of pages) {
        const title = /** @type {HTMLElement} */ (content.querySelector("h1"));
        let heading = title;
        for (const block of /** @type {NodeListOf<HTMLElement>} */ (content.querySelectorAll("h1, h2, h3, p, li, tr"))) {
            heading = block.dataset.anchor ? block : heading;
            const text = (block.textContent ?? "").replace(/\s+/g, " ").trim();
            const lower = text.toLowerCase();
            const href = `${page}#${heading.dataset.anchor}`;
            const score = 2 * Number(lower.includes(`${words[0]}(`)) + 2 * Number(lower.startsWith(words[0])) + Number(page.startsWith("reference/"));
            if (words.every((word) => lower.includes(word)) && score > (results.get(href)?.score ?? -1)) {
                const place = [...new Set([title.textContent, heading.textContent])].join(" › ");
                results.set(href, { score, element: entry(href, place, block === heading ? "" : text) });
            }
        }
    }
    return [...results.values()].sort((a, b) => b.score - a.score).slice(0, MOST_RESULTS).map(({ element }) => element);
}

/** @param {(code: string, name: string) => void} runSample */
export async function makeManual(runSample) {
    const pages = parsePages(await siteJson("manual.json"));
    const titleOf = (/** @type {string} */ page) => pages.get(page)?.querySelector("h1")?.textContent ?? "";
    const article = make("article", { tabIndex: -1 });
    const field = make("input", { type: "search", placeholder: "Search the manual", ariaLabel: "Search the manual", autocapitalize: "off" });
    /** What was on show before each link that was followed. @type {{nodes: Node[], scrolled: number}[]} */
    const trail = [];
    /** @type {Element | null} */
    let opener = null;

    const back = button("Back", "back", () => {
        const last = trail.pop();
        field.value = last ? field.value : "";
        article.replaceChildren(...last?.nodes ?? contents());
        article.scrollTop = last?.scrolled ?? 0;
    }, "icon");

    function contents() {
        return [make("h1", {}, "Manual"), ...GUIDES.filter(([page]) => pages.has(page)).map(([page, about]) => entry(page, titleOf(page), about))];
    }

    function showResults() {
        const query = field.value.trim();
        const results = query ? search(pages, query) : contents();
        trail.length = 0;
        article.replaceChildren(...(results.length > 0 ? results : [make("p", {}, `The manual has nothing on “${query}”.`)]));
        article.scrollTop = 0;
    }

    /** @param {string} href */
    function go(href) {
        const [page, anchor] = href.split("#");
        trail.push({ nodes: [...article.childNodes], scrolled: article.scrollTop });
        article.replaceChildren(pages.get(page)?.cloneNode(true) ?? "");
        for (const sample of article.querySelectorAll("pre > .language-lua")) {
            if (/^function draw\(/m.test(sample.textContent ?? "")) {
                sample.parentElement?.after(button("Run this", "play", () => runSample(sample.textContent ?? "", titleOf(page)), "outlined"));
            }
        }
        article.scrollTop = 0;
        article.querySelector(`[data-anchor="${anchor}"]`)?.scrollIntoView();
        article.focus({ preventScroll: true });
    }

    function close() {
        drawer.hidden = true;
        /** @type {HTMLElement | null} */ (opener)?.focus();
    }

    const drawer = make("aside", { className: "manual", ariaLabel: "Manual", hidden: true },
        make("div", "bar", back, field, button("Close the manual", "close", close, "icon")), article);
    drawer.onkeydown = (event) => event.key === "Escape" ? close() : undefined;
    field.oninput = showResults;
    article.onclick = (event) => {
        const href = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
        if (href) {
            event.preventDefault();
            go(href);
        }
    };
    showResults();
    document.body.append(drawer);

    /** @param {string} [name] to look up. Without one, the drawer opens or closes */
    function show(name) {
        if (name) {
            field.value = search(pages, name).length > 0 ? name : name.replace(/.*[.:]/, "");
            showResults();
        } else if (!drawer.hidden) {
            return close();
        }
        opener = document.activeElement;
        drawer.hidden = false;
        article.focus();
    }

    /** @param {HTMLElement} screen */
    function uncover(screen) {
        drawer.hidden ||= drawer.offsetLeft < screen.offsetWidth - 1;
    }

    return { show, uncover };
}
