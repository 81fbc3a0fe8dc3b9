// Starts `puzzle lsp`, which does everything but the highlighting.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = async function () {
  const command = vscode.workspace.getConfiguration("puzzle").get("path");
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "puz" }));
  client = new LanguageClient("puzzle", "puzzle", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Cannot start "${command} lsp". Install puzzle, or set puzzle.path.`);
  }
};

exports.deactivate = function () {
  return client?.isRunning() ? client.stop() : undefined;
};
