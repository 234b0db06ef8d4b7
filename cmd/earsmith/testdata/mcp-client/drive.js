// Drives "earsmith mcp" with the protocol's own client, which checks each answer against the tool's schema.
// Usage: node drive.js EARSMITH FOLDER, where FOLDER is a copy of examples/.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";

const [command, folder] = process.argv.slice(2);
const client = new Client({ name: "drive", version: "1" });
/** @type {Error[]} */
const protocolErrors = [];
client.onerror = (/** @type {Error} */ error) => protocolErrors.push(error);
/** @type {Set<string>} */
const called = new Set();

/**
 * @param {string} name
 * @returns {string}
 */
function read(name) {
  return readFileSync(join(folder, name), "utf8");
}

/**
 * @param {string} name
 * @param {Record<string, unknown>} args
 * @returns {Promise<Record<string, any>>} the answer, which must be the same as text and as structure
 * @throws {Error} with the tool's message if it refuses
 */
async function call(name, args) {
  called.add(name);
  const result = CallToolResultSchema.parse(await client.callTool({ name, arguments: args }));
  const [content] = result.content;
  assert.ok(content.type === "text");
  if (result.isError) throw new Error(content.text);
  const answer = JSON.parse(content.text);
  assert.deepEqual(result.structuredContent, answer);
  return answer;
}

/** @returns {Promise<void>} */
async function checkAndMend() {
  const paths = ["washer.md"];
  const verdict = await call("validate", { paths });
  assert.equal(verdict.status, "FAIL");
  assert.equal(verdict.findings[0].rule, "missing-shall");
  assert.match((await call("explain", { topic: "missing-shall" })).markdown, /SHALL/);
  assert.equal((await call("list", { paths })).statements[1].pattern, null);

  const before = read("washer.md");
  assert.match((await call("fix", { paths, unsafe: true })).diff, /\+2\. .* SHALL reduce/);
  assert.equal(read("washer.md"), before);
  await call("fix", { paths, unsafe: true, write: true });
  assert.equal((await call("validate", { paths })).status, "WARNINGS");
  await assert.rejects(call("convert", { path: "../washer.md" }), /leads outside/);
}

/** @returns {Promise<void>} */
async function interview() {
  /** @type {string[]} */
  const answers = [];
  const args = { idea: "Stop the pump within 2 seconds when the tank is full", file: "tank.md", answers };
  while (!(await call("author", args)).done) {
    assert.ok(answers.push("") < 40, "the interview does not end");
  }
  assert.deepEqual((await call("author", { ...args, write: true })).result.ids, ["FR-1"]);
  assert.match(read("tank.md"), /WHEN the tank is full, the system SHALL stop the pump within 2 seconds\./);
}

/** @returns {Promise<void>} */
async function convertGenerateAndTrace() {
  const converted = await call("convert", { text: "Stop the drum if the lid jams.", system: "washer" });
  assert.equal(converted.document, "IF the lid jams, THEN the washer SHALL stop the drum.\n");
  assert.equal((await call("generate", { path: "generate/photo-drop" })).statements[0].sources[0].path, "app.py");
  const traced = await call("trace", { paths: ["trace/spec.md"], in: ["trace"], ids: ["FR-2"] });
  assert.equal(traced.requirements[0].review, "suspect");
  assert.equal(traced.requirements[0].criteria[0].id, "AC-2.1");
}

/** @returns {Promise<void>} */
async function tieToCode() {
  const paths = ["trace/spec.md"];
  assert.ok((await call("cases", { paths })).requirements[0].cases.length > 0);
  assert.equal((await call("find", { words: "FR-2", paths })).matches[0].id, "FR-2");
  assert.equal((await call("verify", { paths, in: ["trace/src"] })).findings[0].rule, "code-drift");
  const linked = await call("link", { paths, links: ["FR-2=trace/tests/test_washer.py:5"] });
  assert.deepEqual([linked.added, linked.written], [1, undefined]);
  const units = await call("specify", { path: "generate/photo-drop", file: "photo-drop.md" });
  assert.ok(units.left > 0 && units.next[0].excerpts.length > 0);
}

/** @returns {Promise<void>} */
async function promptsAndResources() {
  const { prompts } = await client.listPrompts();
  assert.equal(prompts.length, 4);
  for (const { name } of prompts) {
    const { content } = (await client.getPrompt({ name })).messages[0];
    assert.ok(content.type === "text" && content.text.includes(`Call \`${name}\``));
  }
  const [{ uri }] = (await client.listResources()).resources;
  const [patterns] = (await client.readResource({ uri })).contents;
  assert.ok("text" in patterns && patterns.text.startsWith("# The EARS patterns"));
}

await client.connect(new StdioClientTransport({ command, args: ["mcp"], cwd: folder }));
try {
  const { tools } = await client.listTools();
  await checkAndMend();
  await interview();
  await convertGenerateAndTrace();
  await tieToCode();
  await promptsAndResources();
  assert.deepEqual(called, new Set(tools.map((tool) => tool.name)));
  assert.deepEqual(protocolErrors, []);
  console.log(`drove ${called.size} tools`);
} finally {
  await client.close();
}
