import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const LANGUAGES = ["cardwright", "cardwright-scenario"];
/** The settings that the server's command line is made from. */
const SETTINGS = ["cardwright.path", "cardwright.cards"];

let client: LanguageClient | undefined;
/** Restarts wait for one another, so that there is never a second server. */
let restarting = Promise.resolve();

export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    commands.registerCommand("cardwright.restart", restart),
    workspace.onDidChangeConfiguration(async (change) => {
      if (SETTINGS.some((setting) => change.affectsConfiguration(setting))) {
        await restart();
      }
    }),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  await stopping?.dispose();
}

function restart(): Promise<void> {
  restarting = restarting.then(deactivate).then(start, start);
  return restarting;
}

async function start(): Promise<void> {
  const settings = workspace.getConfiguration("cardwright");
  const command = settings.get<string>("path", "cardwright");
  const args = ["lsp", ...settings.get<string[]>("cards", []).map((path) => `--cards=${path}`)];
  const documentSelector = LANGUAGES.map((language) => ({ language }));
  const starting = new LanguageClient("cardwright", "Cardwright", { command, args }, { documentSelector });
  try {
    await starting.start();
    client = starting;
  } catch {
    void offerSettings(command);
  }
}

async function offerSettings(command: string): Promise<void> {
  const message = `Cardwright could not start "${command}". Install it, or say where it is.`;
  if (await window.showErrorMessage(message, "Open Settings")) {
    await commands.executeCommand("workbench.action.openSettings", "cardwright.path");
  }
}
