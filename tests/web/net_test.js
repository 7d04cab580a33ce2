// http.request and sockets in an exported page, against a server on loopback.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { after, test } from "node:test";
import { exportPage, newContext, open, writeProject } from "./lib.js";

const visits = [];
const server = http.createServer(async (request, response) => {
    visits.push(request);
    const body = Buffer.concat(await request.toArray());
    if (request.url !== "/private") {
        response.setHeader("Access-Control-Allow-Origin", "*");
        response.setHeader("Access-Control-Allow-Headers", "*");
    }
    if (request.url === "/moved") {
        response.writeHead(302, { Location: "/missing" }).end();
    } else if (request.url === "/large") {
        response.end("0123456789".repeat(50000));
    } else {
        response.writeHead(request.url === "/missing" ? 404 : 200, { "Content-Type": "text/plain" });
        response.end(`${request.method} ${request.headers["x-score"]} ${body.toString("hex")}`);
    }
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => {
    server.close();
    server.closeAllConnections();
});
const { port } = server.address();
const SITE = `http://127.0.0.1:${port}`;

const project = writeProject(`
    local function ask(name, url, options)
        http.request(url, function(data, status, headers)
            print(name, status, #data > 99 and data == ("0123456789"):rep(50000) or data, headers["Content-Type"])
        end, function(message) print(name, "failed", message) end, options)
    end
    function setup()
        ask("post", "${SITE}/", { method = "POST", data = "a\\0\\255", headers = { ["X-Score"] = "7" } })
        ask("moved", "${SITE}/moved")
        ask("large", "${SITE}/large")
        ask("private", "${SITE}/private")
        ask("data", "data:text/plain,secret")
        local socket = require("socket")
        print("tcp", socket.connect("127.0.0.1", ${port}))
        print("udp", socket.udp():sendto("x", "127.0.0.1", ${port}))
        print("pure", socket.url.escape("a b"), socket.gettime() > 1e9)
    end`);

async function answers(context, options) {
    const { lines, printed } = await open(context, exportPage(project, ["--size", "64x48", ...options]));
    const names = /^(post|moved|large|private|data)\t/;
    for (let i = 0; i < 5; i++) {
        await printed(names);
    }
    return Object.fromEntries(lines.map((line) => [line.split("\t")[0], line.split("\t").slice(1).join("|")]));
}

test("a page exported without --allow-net makes no request", async (t) => {
    const said = await answers(await newContext(t), []);
    assert.match(said.post, /^failed\|the network is off/);
    assert.equal(visits.length, 0);
});

test("requests are answered, without cookies, and raw sockets are refused", async (t) => {
    const context = await newContext(t);
    await context.addCookies([{ name: "session", value: "secret", url: SITE }]);
    const said = await answers(context, ["--allow-net"]);
    assert.equal(said.post, "200|POST 7 6100ff|text/plain");
    assert.equal(said.moved, "404|GET undefined |text/plain");
    assert.equal(said.large, "200|true|nil");
    assert.match(said.private, /^failed\|.*CORS/);
    assert.match(said.data, /^failed\|the URL must start with http/);
    assert.deepEqual(visits.filter(({ headers }) => headers.cookie || headers.referer), []);

    assert.equal(said.tcp, "nil|a browser has no raw sockets; use http.request");
    assert.equal(said.udp, said.tcp);
    assert.equal(said.pure, "a%20b|true");
});
