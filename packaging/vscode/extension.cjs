// Tells VS Code how to start `reticle debug`.
const vscode = require("vscode");

/** @param {import("vscode").DebugSession} session */
function createDebugAdapterDescriptor(session) {
    const executable = vscode.workspace.getConfiguration("reticle").get("executable");
    return new vscode.DebugAdapterExecutable(executable, ["debug"], { cwd: session.workspaceFolder?.uri.fsPath });
}

/** @param {import("vscode").ExtensionContext} context */
exports.activate = (context) => {
    context.subscriptions.push(vscode.debug.registerDebugAdapterDescriptorFactory("reticle", { createDebugAdapterDescriptor }));
};
