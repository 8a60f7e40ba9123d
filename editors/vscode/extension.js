const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const settings = workspace.getConfiguration("talespin");
  const ruleset = settings.get("ruleset");
  const server = { command: settings.get("path"), args: ruleset ? ["lsp", "--ruleset", ruleset] : ["lsp"] };
  client = new LanguageClient("talespin", "TaleSpin", server, { documentSelector: [{ language: "tale" }] });
  return client.start();
};

exports.deactivate = () => client?.stop();
