import { randomUUID } from "node:crypto";
import { Uri, type Webview } from "vscode";

/** The webview's document. The user's page inherits this policy, and its frame adds a stricter one. */
export function shellHtml(webview: Webview, dist: Uri): string {
  const nonce = randomUUID();
  const address = (name: string) => webview.asWebviewUri(Uri.joinPath(dist, name));
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource} 'unsafe-inline' data:`,
    `connect-src ${webview.cspSource}`,
    "img-src blob: data:",
    "font-src blob: data:",
    "media-src blob: data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
    <title>Tracewind preview</title>
    <link rel="stylesheet" href="${address("preview.css")}">
  </head>
  <body><script nonce="${nonce}" src="${address("preview.js")}"></script></body>
</html>`;
}
