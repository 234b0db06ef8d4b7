import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;
// Starts and stops take turns, so that two quick changes of the setting leave one server.
let turn: Promise<void> = Promise.resolve();

export function activate(context: vscode.ExtensionContext): Promise<void> {
  const output = vscode.window.createOutputChannel("earsmith", { log: true });
  const files = vscode.workspace.createFileSystemWatcher("**/{.earsmith.yaml,*.md,*.markdown,*.mdx,*.ears,*.rst,*.adoc,*.sdoc,*.html,*.yml}");
  const restart = (): Promise<void> => (turn = turn.then(stop).then(() => start(output, files)));
  context.subscriptions.push(
    output,
    files,
    vscode.commands.registerCommand("earsmith.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("earsmith.path")) void restart();
    }),
  );
  return restart();
}

export function deactivate(): Promise<void> {
  return turn.then(stop);
}

async function start(outputChannel: vscode.LogOutputChannel, fileEvents: vscode.FileSystemWatcher): Promise<void> {
  const command = vscode.workspace.getConfiguration("earsmith").get<string>("path") || "earsmith";
  const documentSelector = ["file", "untitled"].flatMap((scheme) => [
    { scheme, language: "ears" },
    { scheme, language: "markdown" },
    { scheme, language: "html" },
    { scheme, language: "restructuredtext" },
    { scheme, language: "yaml" },
    // These have a language only where another extension gives them one.
    { scheme, pattern: "**/*.{mdx,adoc,asciidoc,sdoc}" },
  ]);
  const next = new LanguageClient("earsmith", { command, args: ["lsp"] }, { documentSelector, outputChannel, synchronize: { fileEvents } });
  try {
    await next.start();
    client = next;
  } catch (cause) {
    void explainFailure(command, cause);
  }
}

async function stop(): Promise<void> {
  const running = client;
  client = undefined;
  // A server that has died cannot be asked to stop, and must not hold up the next one.
  await running?.dispose().catch(() => undefined);
}

async function explainFailure(command: string, cause: unknown): Promise<void> {
  const message = `Cannot start "${command}". Install earsmith, or set earsmith.path to it. (${String(cause)})`;
  if (await vscode.window.showErrorMessage(message, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "earsmith.path");
  }
}
