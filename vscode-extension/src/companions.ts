// The files of other languages that a film reads. The server gets their unsaved text, and offers nothing in them.

import {
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  type LanguageClient,
  type StaticFeature,
  TextDocumentSyncKind,
} from "vscode-languageclient/node";

const ENDINGS = "py,marioneta.toml,personaje.toml,tiempos.json,taller,mano,reparto,bestiario,montaje,cascada";

export function sharesCompanions(client: LanguageClient): StaticFeature {
  const documentSelector = [{ scheme: "file", pattern: `**/*.{${ENDINGS}}` }];
  const request = {
    id: "companions",
    registerOptions: { documentSelector, syncKind: TextDocumentSyncKind.Incremental as TextDocumentSyncKind },
  };
  return {
    fillClientCapabilities() {},
    initialize() {
      client.getFeature(DidOpenTextDocumentNotification.method).register(request);
      client.getFeature(DidChangeTextDocumentNotification.method).register(request);
      client.getFeature(DidCloseTextDocumentNotification.method).register(request);
    },
    getState: () => ({ kind: "static" }),
    clear() {},
  };
}
